#include "study/objective/workspace.h"

#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/command_line.h"

/* For each rank, so that a region in which the program always fails does not fill the disk. */
enum { KEPT_FAILURES_MAX = 20 };
enum { OPEN_FOLDERS_MAX = 16 };

const char *const tt_own_placeholders[TT_OWN_PLACEHOLDERS] = {"id", "folder", "template",
                                                              "directory"};

static const tt_objective_params *params_of(const tt_experiment *experiment)
{
    return tt_config_values(experiment->config, "objective", &tt_objective_table);
}

tt_status tt_objective_directory(const tt_experiment *experiment, char path[TT_PATH_MAX],
                                 tt_error *error)
{
    const char *given = params_of(experiment)->directory;
    return tt_path_join(experiment->folder, given[0] ? given : experiment->folder, path, error);
}

tt_status tt_workspace_init(tt_workspace *w, const tt_experiment *experiment, tt_error *error)
{
    const tt_objective_params *params = w->params = params_of(experiment);
    bool files = params->template[0] || params->output[0];
    w->template = tt_template_of(experiment);
    w->runs_in_folder =
        params->run_in == TT_RUN_IN_FOLDER || (params->run_in == TT_RUN_IN_AUTO && files);
    w->has_folder = w->runs_in_folder || files || strcasestr(params->command, "{folder}");
    w->folder[0] = '\0';
    w->kept = 0;
    TT_TRY(tt_objective_directory(experiment, w->directory, error));
    const char *temporary = getenv("TMPDIR");
    if (!temporary || temporary[0] != '/')
        temporary = P_tmpdir;
    return tt_path_join(w->directory, params->scratch[0] ? params->scratch : temporary, w->scratch,
                        error);
}

const char *tt_workspace_cwd(const tt_workspace *w)
{
    return w->runs_in_folder ? w->folder : w->directory;
}

static tt_status make_folder(tt_workspace *w, tt_error *error)
{
    char name[TT_KEY_MAX], path[TT_PATH_MAX];
    snprintf(name, sizeof name, "termitune-%s-XXXXXX", w->id);
    TT_TRY(tt_path_join(w->scratch, name, path, error));
    if ((mkdir(w->scratch, 0777) != 0 && errno != EEXIST) || !mkdtemp(path))
        return TT_FAIL(error, TT_FAILED,
                       "cannot make a folder in %s: %s; objective.scratch names another place",
                       w->scratch, strerror(errno));
    memcpy(w->folder, path, sizeof w->folder);
    return tt_path_join(w->folder, w->template.name, w->filled, error);
}

static tt_status write_template(const tt_workspace *w, tt_error *error)
{
    FILE *out = fopen(w->filled, "we");
    if (out)
        tt_template_fill(&w->template, w->keys, w->values, w->count, out);
    bool written = out && !ferror(out);
    if (out && fclose(out) == 0 && written)
        return TT_OK;
    return TT_FAIL(error, TT_FAILED, "cannot write %s: %s", w->filled, strerror(errno));
}

/* Some simulators want the folder for their output to be there. */
static tt_status place_output(tt_workspace *w, tt_error *error)
{
    char *name = tt_placeholders_fill(w->params->output, w->keys, w->values, w->count);
    tt_status status =
        name ? tt_path_join(w->folder, name, w->output, error) : TT_FAIL_MEMORY(error);
    free(name);
    size_t length = strlen(w->folder);
    if (status != TT_OK || strncmp(w->output, w->folder, length) != 0)
        return status;
    for (char *slash = w->output + length; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(w->output, 0777);
        *slash = '/';
    }
    return TT_OK;
}

tt_status tt_workspace_enter(tt_workspace *w, uint64_t id, const tt_objective_values *given,
                             tt_error *error)
{
    const char *own[TT_OWN_PLACEHOLDERS] = {w->id, w->folder, w->filled, w->directory};
    snprintf(w->id, sizeof w->id, "%" PRIu64, id);
    memcpy(w->keys, given->keys, given->count * sizeof *w->keys);
    memcpy(w->values, given->values, given->count * sizeof *w->values);
    memcpy(w->keys + given->count, tt_own_placeholders, sizeof own);
    memcpy(w->values + given->count, own, sizeof own);
    w->count = given->count + TT_OWN_PLACEHOLDERS;
    if (w->has_folder)
        TT_TRY(make_folder(w, error));
    if (w->template.text)
        TT_TRY(write_template(w, error));
    return w->params->output[0] ? place_output(w, error) : TT_OK;
}

static const char *without_dot(const char *path)
{
    return strncmp(path, "./", 2) == 0 ? path + 2 : path;
}

/* Whether a word names a script or a model, which the fresh folder lacks. */
static bool is_left_behind(const tt_workspace *w, const char *word, char path[TT_PATH_MAX])
{
    struct stat file;
    tt_error ignored;
    return strcmp(without_dot(word), w->template.name) != 0 &&
           strcmp(without_dot(word), without_dot(w->params->output)) != 0 &&
           tt_path_join(w->directory, word, path, &ignored) == TT_OK && stat(path, &file) == 0 &&
           S_ISREG(file.st_mode);
}

char *tt_workspace_word(const tt_workspace *w, const char *word, bool is_program)
{
    char path[TT_PATH_MAX];
    char *filled = tt_placeholders_fill(word, w->keys, w->values, w->count);
    if (!filled || !w->runs_in_folder || (is_program && !strchr(filled, '/')) ||
        !is_left_behind(w, filled, path))
        return filled;
    free(filled);
    return strdup(path);
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *place)
{
    (void)file;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void tt_workspace_leave(tt_workspace *w, bool finished, tt_error *failure)
{
    if (!w->folder[0])
        return;
    int keep = w->params->keep;
    bool stays = finished && (keep == TT_KEEP_ALL ||
                              (keep == TT_KEEP_FAILED && failure && w->kept++ < KEPT_FAILURES_MAX));
    char host[HOST_NAME_MAX + 1] = "";
    if (!stays) {
        nftw(w->folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
    } else if (failure) {
        size_t used = strlen(failure->message);
        gethostname(host, sizeof host - 1);
        snprintf(failure->message + used, sizeof failure->message - used,
                 "\nIts folder is kept on %s: %s", host, w->folder);
    }
    w->folder[0] = '\0';
}
