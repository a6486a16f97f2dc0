#include "study/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/csv.h"
#include "common/file.h"
#include "common/notice.h"
#include "study/mounts.h"
#include "study/objective/objective.h"
#include "termitune/common/number.h"
#include "termitune/common/version.h"

static const char NOTES[] = "folder.csv";
static const char LOCK[] = ".lock";

/* The ranks of a job that was just killed take a moment to notice. */
static const double LOCK_PATIENCE_SECONDS = 1.5;

struct tt_folder {
    char path[TT_PATH_MAX];
    int lock;
    const tt_callbacks *callbacks;
    tt_settings notes;
    double seconds, busy_seconds, rank_seconds; /* of earlier runs */
};

static bool holds(const char *folder, const char *name)
{
    char path[TT_PATH_MAX];
    tt_error ignored;
    return tt_path_join(folder, name, path, &ignored) == TT_OK && access(path, F_OK) == 0;
}

bool tt_folder_exists(const char *path)
{
    return holds(path, NOTES);
}

static tt_status start(const char *path, tt_folder **folder, tt_error *error)
{
    size_t length = strlen(path);
    *folder = NULL;
    /* Room is left for the names of the files in it. */
    if (length == 0 || length > TT_PATH_MAX - 2 * TT_KEY_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "the folder's name is empty or too long");
    *folder = calloc(1, sizeof **folder);
    if (!*folder)
        return TT_FAIL_MEMORY(error);
    while (length > 1 && path[length - 1] == '/')
        length--;
    memcpy((*folder)->path, path, length);
    (*folder)->lock = -1;
    return TT_OK;
}

static tt_status settle(tt_status status, tt_folder **folder)
{
    if (status != TT_OK) {
        tt_folder_close(*folder);
        *folder = NULL;
    }
    return status;
}

static tt_status lock(tt_folder *folder, double patience, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(folder->path, LOCK, path, error));
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock < 0)
        return TT_FAIL(error, TT_FAILED, "cannot write to %s: %s", folder->path, strerror(errno));
    struct flock whole = {.l_type = F_WRLCK};
    for (double end = tt_clock() + patience; fcntl(folder->lock, F_OFD_SETLK, &whole) != 0;) {
        if (errno != EAGAIN && errno != EACCES) {
            tt_warn(folder->callbacks,
                    "%s cannot be locked (%s), so take care to run only one job on it",
                    folder->path, strerror(errno));
            break;
        }
        if (tt_clock() >= end)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s is in use by another process (if a launcher started several, it did "
                           "not join them by MPI)",
                           folder->path);
        tt_sleep(0.02);
    }
    const char *option = tt_mount_local_locks(TT_MOUNTS, folder->path);
    if (option)
        tt_warn(folder->callbacks,
                "%s is mounted with %s, so other hosts do not see its lock; take care to run only "
                "one job on it",
                folder->path, option);
    return TT_OK;
}

bool tt_folder_busy(const tt_folder *folder)
{
    char path[TT_PATH_MAX];
    tt_error ignored;
    struct flock whole = {.l_type = F_WRLCK};
    int file = tt_path_join(folder->path, LOCK, path, &ignored) == TT_OK
                   ? open(path, O_RDONLY | O_CLOEXEC)
                   : -1;
    if (file < 0)
        return false;
    bool busy = fcntl(file, F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
    close(file);
    return busy;
}

/* A folder with our lock and no notes is a start that was killed before any work. */
static tt_status check_unused(const char *path, tt_error *error)
{
    if (tt_folder_exists(path))
        return TT_FAIL(error, TT_BAD_INPUT,
                       holds(path, "runs.csv")
                           ? "%s holds results already; choose another --out"
                           : "%s holds results already; `termitune resume` goes on with them, or "
                             "choose another --out",
                       path);
    DIR *directory = opendir(path);
    if (!directory)
        return TT_FAIL(error, TT_BAD_INPUT, "cannot use %s: %s", path, strerror(errno));
    bool empty = true;
    for (const struct dirent *entry = NULL; empty && (entry = readdir(directory));)
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(directory);
    if (empty || (holds(path, LOCK) && !holds(path, "evaluations.csv")))
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT, "%s is not empty; choose another --out", path);
}

static tt_status claim(tt_folder *folder, const char *name, tt_error *error)
{
    bool made = !name && tt_directory_make_new(folder->path);
    for (int i = 1; name && !made && (i == 1 || errno == EEXIST); i++) {
        snprintf(folder->path, sizeof folder->path, i == 1 ? "runs/%.200s" : "runs/%.200s-%d", name,
                 i);
        made = tt_directory_make_new(folder->path);
    }
    if (!made && errno != EEXIST)
        return TT_FAIL(error, TT_FAILED, "cannot make %s: %s", folder->path, strerror(errno));
    TT_TRY(check_unused(folder->path, error));
    TT_TRY(lock(folder, 0, error));
    /* Another process may have come and gone since the first look. */
    return check_unused(folder->path, error);
}

static tt_status create(const tt_cluster_def *setup, tt_folder *folder, const char *name,
                        const char *command, tt_error *error)
{
    folder->callbacks = setup->callbacks;
    TT_TRY(claim(folder, name, error));
    TT_TRY(tt_folder_set(folder, "command", command, error));
    if (setup->command_line)
        TT_TRY(tt_folder_set(folder, "command_line", setup->command_line, error));
    if (setup->fitness)
        TT_TRY(tt_folder_set(folder, "fitness_from", "function", error));
    TT_TRY(tt_folder_set(folder, "version", TT_VERSION, error));
    return tt_folder_set(folder, "state", "unfinished", error);
}

tt_status tt_folder_create(const tt_cluster_def *setup, const char *path, const char *name,
                           const char *command, tt_folder **folder, tt_error *error)
{
    TT_TRY(start(path ? path : "runs", folder, error));
    return settle(create(setup, *folder, path ? NULL : name, command, error), folder);
}

static tt_status read_notes(tt_folder *folder, bool locking, tt_error *error)
{
    if (!tt_folder_exists(folder->path))
        return TT_FAIL(error, TT_BAD_INPUT,
                       holds(folder->path, LOCK)
                           ? "the work in %s has not begun; give its first command again"
                           : "%s is not a folder of results: it has no folder.csv",
                       folder->path);
    if (locking)
        TT_TRY(lock(folder, LOCK_PATIENCE_SECONDS, error));
    char path[TT_PATH_MAX];
    tt_csv *csv = NULL;
    TT_TRY(tt_path_join(folder->path, NOTES, path, error));
    TT_TRY(tt_csv_read(path, &csv, error));
    tt_status status = TT_OK;
    for (size_t i = 0; i < tt_csv_rows(csv) && status == TT_OK; i++)
        status = tt_folder_set(folder, tt_csv_text(csv, i, 0), tt_csv_text(csv, i, 1), error);
    tt_csv_destroy(csv);
    tt_number_parse(tt_folder_get(folder, "seconds"), &folder->seconds);
    tt_number_parse(tt_folder_get(folder, "busy_seconds"), &folder->busy_seconds);
    if (!tt_number_parse(tt_folder_get(folder, "rank_seconds"), &folder->rank_seconds))
        folder->rank_seconds = folder->seconds * strtod(tt_folder_get(folder, "ranks"), NULL);
    if (status == TT_OK && !tt_folder_get(folder, "command")[0])
        return TT_FAIL(error, TT_BAD_INPUT, "%s is damaged: it names no command", path);
    return status;
}

static bool has_own_fitness(const tt_folder *folder)
{
    return tt_folder_get(folder, "fitness_from")[0];
}

static tt_status reopen(const tt_cluster_def *setup, tt_folder *folder, tt_error *error)
{
    folder->callbacks = setup->callbacks;
    TT_TRY(read_notes(folder, true, error));
    if (has_own_fitness(folder) && !setup->fitness)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s was made with a fitness function from Python or C; resume it from "
                       "there, with the same function",
                       folder->path);
    if (!has_own_fitness(folder) && setup->fitness)
        return TT_FAIL(
            error, TT_BAD_INPUT,
            "%s was made with the experiment's own fitness; resume it without a fitness function",
            folder->path);
    return TT_OK;
}

tt_status tt_folder_open(const tt_cluster_def *setup, const char *path, tt_folder **folder,
                         tt_error *error)
{
    TT_TRY(start(path, folder, error));
    return settle(reopen(setup, *folder, error), folder);
}

tt_status tt_folder_look(const char *path, tt_folder **folder, tt_error *error)
{
    TT_TRY(start(path, folder, error));
    return settle(read_notes(*folder, false, error), folder);
}

void tt_folder_close(tt_folder *folder)
{
    if (!folder)
        return;
    if (folder->lock >= 0)
        close(folder->lock);
    tt_settings_clear(&folder->notes);
    free(folder);
}

const char *tt_folder_path(const tt_folder *folder)
{
    return folder->path;
}

static tt_setting *find_note(const tt_folder *folder, const char *key)
{
    for (size_t i = 0; i < folder->notes.count; i++)
        if (strcmp(folder->notes.items[i].name, key) == 0)
            return &folder->notes.items[i];
    return NULL;
}

const char *tt_folder_get(const tt_folder *folder, const char *key)
{
    const tt_setting *note = find_note(folder, key);
    return note ? note->value : "";
}

tt_status tt_folder_set(tt_folder *folder, const char *key, const char *value, tt_error *error)
{
    tt_setting *note = find_note(folder, key);
    if (!note)
        return tt_settings_add(&folder->notes, "", key, value, "", error);
    char *copy = strdup(value);
    if (!copy)
        return TT_FAIL_MEMORY(error);
    free(note->value);
    note->value = copy;
    return TT_OK;
}

static tt_status fill_notes(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const tt_settings *notes = context;
    tt_csv_writer out = {.file = file};
    fputs("key,value\n", file);
    for (size_t i = 0; i < notes->count; i++) {
        tt_csv_put_text(&out, notes->items[i].name);
        tt_csv_put_text(&out, notes->items[i].value);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status note_number(tt_folder *folder, const char *key, double value, tt_error *error)
{
    char text[TT_NUMBER_MAX];
    return tt_folder_set(folder, key, tt_number_format(round(value * 1000) / 1000, text), error);
}

tt_status tt_folder_save(tt_folder *folder, const tt_cluster *cluster, tt_error *error)
{
    tt_pool_usage usage = cluster ? tt_cluster_usage(cluster) : (tt_pool_usage){0};
    if (cluster && (usage.evaluations || !find_note(folder, "ranks"))) {
        TT_TRY(note_number(folder, "seconds", folder->seconds + usage.seconds, error));
        TT_TRY(
            note_number(folder, "busy_seconds", folder->busy_seconds + usage.busy_seconds, error));
        TT_TRY(note_number(folder, "rank_seconds",
                           folder->rank_seconds + usage.seconds * tt_cluster_ranks(cluster),
                           error));
        TT_TRY(note_number(folder, "ranks", tt_cluster_ranks(cluster), error));
    }
    return tt_file_replace(folder->path, NOTES, fill_notes, &folder->notes, error);
}

static tt_status fill_experiment(const void *experiment, FILE *file, tt_error *error)
{
    return tt_experiment_write(experiment, &(tt_write_options){.stored = true}, file, error);
}

tt_status tt_folder_store_experiment(tt_folder *folder, const tt_experiment *experiment,
                                     tt_error *error)
{
    TT_TRY(tt_folder_set(folder, "name", experiment->name, error));
    TT_TRY(tt_experiment_store_inputs(experiment, folder->path, error));
    tt_experiment *anchored = NULL;
    if (experiment->external) {
        char directory[TT_PATH_MAX];
        TT_TRY(tt_objective_directory(experiment, directory, error));
        TT_TRY(tt_experiment_derive(experiment, &(tt_override){"objective.directory", directory}, 1,
                                    experiment->origin, &anchored, error));
    }
    tt_status status = tt_file_replace(folder->path, "experiment.ini", fill_experiment,
                                       anchored ? anchored : experiment, error);
    tt_experiment_destroy(anchored);
    return status;
}

tt_status tt_folder_load_experiment(const tt_folder *folder, tt_experiment **experiment,
                                    tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(folder->path, "experiment.ini", path, error));
    TT_TRY(tt_experiment_load(path, NULL, experiment, error));
    (*experiment)->callback_fitness = has_own_fitness(folder);
    char *name = strdup(tt_folder_get(folder, "name"));
    if (name) {
        free((*experiment)->name);
        (*experiment)->name = name;
    }
    return TT_OK;
}
