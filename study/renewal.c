#include "study/renewal.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/notice.h"
#include "study/notes.h"
#include "termitune/common/maths.h"
#include "termitune/common/version.h"

static const char EARLIER[] = "earlier-";

typedef struct renewing {
    const tt_cluster_def *setup;
    const tt_renewal *how;
    tt_folder *top;
    tt_revisions revisions;
    int budget;
} renewing;

/* A place in the folder, and the same place in earlier-N/. */
typedef struct place {
    char now[TT_PATH_MAX], then[TT_PATH_MAX];
} place;

typedef tt_status visitor(renewing *r, const place *parent, const char *name, tt_error *error);

static bool is_directory(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static tt_status enter(const place *parent, const char *name, place *child, tt_error *error)
{
    TT_TRY(tt_path_join(parent->now, name, child->now, error));
    return tt_path_join(parent->then, name, child->then, error);
}

/* Passes over hidden files, such as the lock. */
static tt_status visit_entries(renewing *r, const place *at, visitor *visit, tt_error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(at->now, &entries, NULL, alphasort);
    if (count < 0)
        return TT_FAIL(error, TT_FAILED, "cannot read %s: %s", at->now, strerror(errno));
    tt_status status = TT_OK;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (status == TT_OK && name[0] != '.')
            status = visit(r, at, name, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

/* Within a folder of results only a few things define the work; within those, all do. */
static bool defines_work(const renewing *r, const place *parent, const char *name)
{
    const char *const always[] = {"folder.csv", "experiment.ini", "inputs", r->how->defining};
    for (size_t i = 0; i < TT_COUNT(always); i++)
        if (always[i] && strcmp(name, always[i]) == 0)
            return true;
    return !tt_folder_exists(parent->now);
}

/* Keeps the revisions of the first outdated experiment that the folder holds, at any depth. */
static tt_status find_revisions(renewing *r, const place *parent, const char *name, tt_error *error)
{
    place at;
    TT_TRY(enter(parent, name, &at, error));
    if (r->revisions.parts || !defines_work(r, parent, name) || strcmp(name, "inputs") == 0)
        return TT_OK;
    if (is_directory(at.now))
        return visit_entries(r, &at, find_revisions, error);
    if (strcmp(name, "experiment.ini") != 0)
        return TT_OK;
    tt_experiment *experiment = NULL;
    TT_TRY(tt_experiment_load(at.now, NULL, &experiment, error));
    r->revisions = tt_experiment_revisions(experiment, r->how->parts);
    tt_experiment_destroy(experiment);
    return TT_OK;
}

tt_status tt_folder_revisions(const char *path, const tt_renewal *renewal, unsigned parts,
                              tt_revisions *revisions, tt_error *error)
{
    tt_renewal how = {.parts = parts, .defining = renewal->defining};
    renewing r = {.how = &how};
    place top = {"", ""};
    snprintf(top.now, sizeof top.now, "%s", path);
    tt_status status = visit_entries(&r, &top, find_revisions, error);
    *revisions = r.revisions;
    return status;
}

/* Moves a result, and copies what defines the work unless an earlier try did. */
static tt_status set_aside(renewing *r, const place *parent, const char *name, tt_error *error)
{
    place at;
    TT_TRY(enter(parent, name, &at, error));
    if (tt_folder_exists(parent->now) && strncmp(name, EARLIER, strlen(EARLIER)) == 0)
        return TT_OK;
    bool done = access(at.then, F_OK) == 0;
    if (!defines_work(r, parent, name))
        return done || rename(at.now, at.then) == 0
                   ? TT_OK
                   : TT_FAIL(error, TT_FAILED, "cannot move %s: %s", at.now, strerror(errno));
    if (!is_directory(at.now))
        return done ? TT_OK : tt_file_copy(at.now, INT_MAX, parent->then, name, error);
    TT_TRY(tt_directory_make(parent->then, name, error));
    return visit_entries(r, &at, set_aside, error);
}

static tt_status reset_notes(tt_folder *folder, tt_error *error)
{
    static const char *const of_the_past[] = {"ended_by", "raised_budgets", "seconds",
                                              "busy_seconds"};
    for (size_t i = 0; i < TT_COUNT(of_the_past); i++)
        if (*tt_folder_get(folder, of_the_past[i]))
            TT_TRY(tt_folder_set(folder, of_the_past[i], "", error));
    TT_TRY(tt_folder_set(folder, "version", TT_VERSION, error));
    TT_TRY(tt_folder_set(folder, "state", "unfinished", error));
    return tt_folder_save(folder, NULL, error);
}

static tt_status adapt(const renewing *r, const tt_folder *earlier, tt_folder *folder,
                       tt_experiment **experiment, tt_error *error)
{
    int budget = 0;
    if (folder == r->top && r->how->inherit) {
        tt_legacy legacy = {earlier,
                            !tt_experiment_revisions(*experiment, TT_PARTS_MEASURING).parts,
                            r->budget, r->setup->callbacks};
        return r->how->inherit(&legacy, folder, experiment, error);
    }
    if (!*tt_folder_get(earlier, "raised_budgets"))
        return TT_OK;
    TT_TRY(tt_note_int(earlier, "budget", 1, INT_MAX, &budget, error));
    return tt_experiment_set_int(experiment, "optimizer.budget", budget, "folder.csv", error);
}

/* Stores the experiment again, with today's versions. It reads only the copy that was set aside, so
 * doing it twice does no harm. */
static tt_status restart(const renewing *r, const char *copy, tt_folder *folder, tt_error *error)
{
    tt_folder *earlier = NULL;
    tt_experiment *experiment = NULL;
    TT_TRY(tt_folder_look(copy, &earlier, error));
    tt_status status = tt_folder_load_experiment(earlier, &experiment, error);
    if (status == TT_OK)
        status = adapt(r, earlier, folder, &experiment, error);
    if (status == TT_OK)
        status = tt_folder_store_experiment(folder, experiment, error);
    tt_experiment_destroy(experiment);
    tt_folder_close(earlier);
    return status == TT_OK ? reset_notes(folder, error) : status;
}

static tt_status restart_each(renewing *r, const place *parent, const char *name, tt_error *error)
{
    place at;
    TT_TRY(enter(parent, name, &at, error));
    if (!defines_work(r, parent, name) || strcmp(name, "inputs") == 0)
        return TT_OK;
    if (is_directory(at.now))
        return visit_entries(r, &at, restart_each, error);
    if (strcmp(name, "experiment.ini") != 0 || !tt_folder_exists(parent->now))
        return TT_OK;
    if (strcmp(parent->now, tt_folder_path(r->top)) == 0)
        return restart(r, parent->then, r->top, error);
    tt_folder *folder = NULL;
    TT_TRY(tt_folder_open(r->setup, parent->now, &folder, error));
    tt_status status = restart(r, parent->then, folder, error);
    tt_folder_close(folder);
    return status;
}

/* The notes are copied before they tell of the renewal. */
static tt_status begin(renewing *r, tt_error *error)
{
    const char *path = tt_folder_path(r->top);
    char name[TT_NAME_MAX], earlier[TT_PATH_MAX], notes[TT_PATH_MAX];
    int number = 0;
    do {
        snprintf(name, sizeof name, "%s%d", EARLIER, ++number);
        TT_TRY(tt_path_join(path, name, earlier, error));
    } while (access(earlier, F_OK) == 0);
    TT_TRY(tt_directory_make(path, name, error));
    TT_TRY(tt_path_join(path, "folder.csv", notes, error));
    TT_TRY(tt_file_copy(notes, INT_MAX, earlier, "folder.csv", error));
    TT_TRY(tt_folder_set(r->top, "earlier", name, error));
    TT_TRY(tt_folder_set(r->top, "earlier_because", r->revisions.words, error));
    TT_TRY(tt_folder_set(r->top, "renewing", name, error));
    TT_TRY(tt_folder_set(r->top, "state", "unfinished", error));
    return tt_folder_save(r->top, NULL, error);
}

static tt_status carry_out(renewing *r, place *top, tt_error *error)
{
    TT_TRY(tt_path_join(top->now, tt_folder_get(r->top, "renewing"), top->then, error));
    TT_TRY(visit_entries(r, top, set_aside, error));
    tt_warn(r->setup->callbacks,
            "%s was begun before changes to %s. All its results are kept in %s, and the new "
            "ones are not mixed with them.",
            top->now, tt_folder_get(r->top, "earlier_because"), top->then);
    TT_TRY(visit_entries(r, top, restart_each, error));
    TT_TRY(reset_notes(r->top, error));
    TT_TRY(tt_folder_set(r->top, "renewing", "", error));
    return tt_folder_save(r->top, NULL, error);
}

/* Refuses a wish that the study would refuse, before anything is moved. */
static tt_status check_raise(const tt_folder *folder, const char *note, int wish, bool *raises,
                             tt_error *error)
{
    double now = tt_note_number(folder, note);
    *raises |= wish > now;
    if (wish == 0 || wish >= now)
        return TT_OK;
    if (now > 0)
        return TT_FAIL(error, TT_BAD_INPUT, "--%s is %.0f in %s, and can only be raised", note, now,
                       tt_folder_path(folder));
    return TT_FAIL(error, TT_BAD_INPUT, "--%s is not for the results of `%s` in %s", note,
                   tt_folder_get(folder, "command"), tt_folder_path(folder));
}

static tt_status renew(renewing *r, tt_resume_def *def, bool *finished, tt_error *error)
{
    place top = {"", ""};
    snprintf(top.now, sizeof top.now, "%s", tt_folder_path(r->top));
    if (!*tt_folder_get(r->top, "renewing")) {
        bool raises = false;
        TT_TRY(tt_folder_revisions(top.now, r->how, r->how->parts, &r->revisions, error));
        if (!r->revisions.parts)
            return TT_OK;
        if (r->revisions.newer)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s needs a later termitune: this one differs in %s", top.now,
                           r->revisions.words);
        TT_TRY(check_raise(r->top, "budget", def->budget, &raises, error));
        TT_TRY(check_raise(r->top, "repeats", def->repeats, &raises, error));
        *finished = !raises && strcmp(tt_folder_get(r->top, "state"), "finished") == 0;
        if (*finished) {
            tt_inform(r->setup->callbacks,
                      "%s was finished before changes to %s. It stays as it is.", top.now,
                      r->revisions.words);
            return TT_OK;
        }
        if (r->how->is_part_of_more && r->how->is_part_of_more(top.now))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s is part of a study that was begun with other versions; resume that "
                           "study's folder",
                           top.now);
        TT_TRY(begin(r, error));
    }
    if (r->how->inherit)
        def->budget = 0;
    return carry_out(r, &top, error);
}

tt_status tt_folder_renew(const tt_cluster_def *setup, const char *path, const tt_renewal *renewal,
                          tt_resume_def *def, tt_folder **finished, tt_error *error)
{
    renewing r = {setup, renewal, .budget = def->budget};
    bool is_finished = false;
    *finished = NULL;
    TT_TRY(tt_folder_open(setup, path, &r.top, error));
    tt_status status = renew(&r, def, &is_finished, error);
    if (is_finished)
        *finished = r.top;
    else
        tt_folder_close(r.top);
    return status;
}
