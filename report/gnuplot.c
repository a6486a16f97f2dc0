#include "report/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0) != 0x80;
}

static void put_byte(FILE *out, unsigned char byte, bool is_format)
{
    if (byte < ' ' || byte == 0x7f)
        fputc(' ', out);
    else if (strchr("\"'`\\@", byte))
        fprintf(out, "\\%04o", byte); /* after a zero gnuplot reads up to four digits in all */
    else if (byte == '%' && is_format)
        fputs("%%", out);
    else
        fputc(byte, out);
}

void tt_gnuplot_quote(FILE *out, const char *text, size_t room, bool is_format)
{
    size_t length = 0;
    for (const char *at = text; *at; at++)
        length += starts_character(*at);
    size_t head = length > room ? room / 3 : length;
    size_t cut = length > room ? length - room + 1 : 0;
    size_t seen = 0;
    fputc('"', out);
    for (const char *at = text; *at; at++) {
        seen += starts_character(*at);
        if (seen <= head || seen > head + cut)
            put_byte(out, (unsigned char)*at, is_format);
        else if (seen == head + 1 && starts_character(*at))
            fputs("…", out);
    }
    fputc('"', out);
}

/* Returns 0 or an errno. Standard error goes to `complaints`. */
static int start(const char *folder, char *const *words, int complaints, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, complaints, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
    int failure = posix_spawnp(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static tt_status await(pid_t child, int complaints, tt_error *error)
{
    char said[512] = "";
    char rest[512];
    size_t length = 0;
    for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);) {
        size_t room = sizeof said - 1 - length;
        got = room ? read(complaints, said + length, room) : read(complaints, rest, sizeof rest);
        length += room && got > 0 ? (size_t)got : 0;
    }
    int status = -1;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0 || status != 0)
        return TT_FAIL(error, TT_FAILED, "gnuplot failed: %s", said);
    return TT_OK;
}

static tt_status run(const char *folder, char *const *words, bool *missing, tt_error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return TT_FAIL(error, TT_FAILED, "cannot run gnuplot: %s", strerror(errno));
    pid_t child = 0;
    int failure = start(folder, words, ends[1], &child);
    close(ends[1]);
    tt_status status = TT_OK;
    if (failure == 0)
        status = await(child, ends[0], error);
    else if (failure == ENOENT)
        *missing = true;
    else
        status = TT_FAIL(error, TT_FAILED, "cannot run gnuplot: %s", strerror(failure));
    close(ends[0]);
    return status;
}

tt_status tt_gnuplot_run(const char *folder, const char *name, const char *format, bool *missing,
                         tt_error *error)
{
    char settings[PATH_MAX];
    char script[PATH_MAX];
    char draft[PATH_MAX];
    char final[PATH_MAX];
    int self = getpid();
    snprintf(settings, sizeof settings, "format = '%s'; file = 'draft-%d'", format, self);
    snprintf(script, sizeof script, "./%s.gp", name);
    snprintf(draft, sizeof draft, "%s/draft-%d", folder, self);
    snprintf(final, sizeof final, "%s/%s.%s", folder, name, format);
    /* -d keeps the user's ~/.gnuplot out of it. */
    tt_status status =
        run(folder, (char *[]){"gnuplot", "-d", "-e", settings, script, NULL}, missing, error);
    if (status == TT_OK && !*missing && rename(draft, final) != 0)
        status = TT_FAIL(error, TT_FAILED, "%s", strerror(errno));
    if (status != TT_OK) {
        unlink(draft);
        tt_error_prefix(error, "%s: ", final);
    }
    return status;
}
