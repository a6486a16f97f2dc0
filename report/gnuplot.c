#include "report/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/file.h"

static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0) != 0x80;
}

static void put_byte(FILE *out, unsigned char byte, bool is_format)
{
    if (byte < ' ' || byte == 0x7f)
        fputc(' ', out);
    else if (byte == '"') /* versions differ on how many digits follow a `\0` */
        fputs("\\\"", out);
    else if (strchr("`\\@", byte))
        fprintf(out, "\\%o", byte);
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

/* Returns 0 or an errno. */
static int start(const char *folder, char *const *words, int output, int complaints, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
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

static tt_status run(const char *folder, char *const *words, int output, bool *missing,
                     tt_error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return TT_FAIL(error, TT_FAILED, "cannot run gnuplot: %s", strerror(errno));
    pid_t child = 0;
    int failure = start(folder, words, output, ends[1], &child);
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

static tt_status copy_output(const void *descriptor, FILE *file, tt_error *error)
{
    char bytes[BUFSIZ];
    ssize_t got = 0;
    for (off_t at = 0; (got = pread(*(const int *)descriptor, bytes, sizeof bytes, at)) > 0;
         at += got)
        fwrite(bytes, 1, (size_t)got, file);
    return got == 0 ? TT_OK : TT_FAIL(error, TT_FAILED, "cannot read a plot: %s", strerror(errno));
}

/* The plot is made in memory, so that no interruption leaves half of one behind. */
tt_status tt_gnuplot_run(const char *folder, const char *name, const char *format, bool *missing,
                         tt_error *error)
{
    char settings[PATH_MAX];
    char script[PATH_MAX];
    char file[PATH_MAX];
    snprintf(settings, sizeof settings, "format = '%s'; file = ''", format);
    snprintf(script, sizeof script, "./%s.gp", name);
    snprintf(file, sizeof file, "%s.%s", name, format);
    int output = memfd_create("plot", MFD_CLOEXEC);
    if (output < 0)
        return TT_FAIL(error, TT_FAILED, "cannot run gnuplot: %s", strerror(errno));
    /* -d keeps the user's ~/.gnuplot out of it. */
    tt_status status = run(folder, (char *[]){"gnuplot", "-d", "-e", settings, script, NULL},
                           output, missing, error);
    if (status != TT_OK)
        tt_error_prefix(error, "%s/%s: ", folder, file);
    else if (!*missing)
        status = tt_file_replace(folder, file, copy_output, &output, error);
    close(output);
    return status;
}
