#include "study/objective/check.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/command_line.h"
#include "common/nearest.h"
#include "common/notice.h"
#include "study/assignment.h"
#include "study/objective/objective.h"
#include "study/objective/pattern.h"
#include "study/objective/values.h"

/* Whether the program is one of a folder in PATH, which may be relative to where it runs. */
static bool is_in_path(const char *directory, const char *program)
{
    const char *folders = getenv("PATH");
    /* Without PATH the C library has its own list, so only starting the program can tell. */
    if (!folders)
        return true;
    for (size_t length = 0;; folders += length + 1) {
        char path[2 * TT_PATH_MAX];
        length = strcspn(folders, ":");
        snprintf(path, sizeof path, "%s/%.*s/%s", folders[0] == '/' ? "" : directory, (int)length,
                 folders, program);
        if (access(path, X_OK) == 0)
            return true;
        if (!folders[length])
            return false;
    }
}

static tt_status check_program(const char *directory, const char *program, tt_error *error)
{
    /* A placeholder names another program in each evaluation. */
    if (strchr(program, '{'))
        return TT_OK;
    if (!strchr(program, '/'))
        return is_in_path(directory, program)
                   ? TT_OK
                   : TT_FAIL_KEY(error, "objective", "command",
                                 "cannot run %s: it is not in PATH; for one in %s, write ./%s",
                                 program, directory, program);
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(directory, program, path, error));
    return access(path, X_OK) == 0
               ? TT_OK
               : TT_FAIL_KEY(error, "objective", "command", "cannot run %s in %s: %s", program,
                             directory, strerror(errno));
}

static const tt_objective_params *params_of(const tt_experiment *experiment)
{
    return tt_config_values(experiment->config, "objective", &tt_objective_table);
}

/* A stream gets every name as a column. */
static bool reaches_program(const tt_experiment *experiment, const char *name)
{
    char placeholder[TT_KEY_MAX];
    snprintf(placeholder, sizeof placeholder, "{%s}", name);
    const char *template = tt_template_of(experiment).text;
    return params_of(experiment)->mode != TT_MODE_ONCE ||
           strcasestr(params_of(experiment)->command, placeholder) ||
           (template && strcasestr(template, placeholder));
}

/* Other braces belong to the program, so only a word that is close to an unused name is a slip. */
static tt_status find_slip(const tt_experiment *experiment, const char *key, const char *text,
                           const char *name, tt_error *error)
{
    for (const char *at = text; at && (at = strchr(at, '{')); at++) {
        char word[TT_OBJECTIVE_NAME_MAX];
        size_t length = strcspn(at + 1, "{}");
        snprintf(word, sizeof word, "%.*s", (int)length, at + 1);
        if (at[1 + length] != '}' || !tt_objective_name_valid(word) || !tt_is_slip_for(word, name))
            continue;
        if (strcmp(word, "seed") != 0 && tt_space_find(experiment->space, word) < 0 &&
            !tt_objective_default(experiment, word) &&
            tt_placeholder_at(at, tt_own_placeholders, TT_OWN_PLACEHOLDERS) == TT_OWN_PLACEHOLDERS)
            return TT_FAIL_KEY(error, "objective", key,
                               "it has {%s}, which is no name, and lacks {%s}", word, name);
    }
    return TT_OK;
}

static tt_status check_spelling(void *context, const char *name, tt_error *error)
{
    const tt_experiment *experiment = *(const tt_experiment **)context;
    if (reaches_program(experiment, name))
        return TT_OK;
    TT_TRY(find_slip(experiment, "command", params_of(experiment)->command, name, error));
    return find_slip(experiment, "template", tt_template_of(experiment).text, name, error);
}

static tt_status check_files(const tt_objective_params *params, tt_error *error)
{
    const char *output = params->output;
    if (params->mode != TT_MODE_ONCE && (params->template[0] || output[0] || params->pattern[0] ||
                                         params->run_in == TT_RUN_IN_FOLDER))
        return TT_FAIL_KEY(
            error, "objective", "mode",
            "a stream has no template, output, pattern or fresh folder; they are for mode = once");
    /* Elsewhere one evaluation could read the answer of another. */
    if (output[0] == '/' || strstr(output, "../") || strcasestr(output, "{directory}"))
        return TT_FAIL_KEY(error, "objective", "output",
                           "it must lie in the evaluation's fresh folder; if the program needs a "
                           "whole path, give it {folder}/NAME, and here NAME");
    tt_pattern *pattern = NULL;
    TT_TRY(tt_pattern_create(params, &pattern, error));
    tt_pattern_destroy(pattern);
    return TT_OK;
}

static tt_status check_defaults(const tt_experiment *experiment, tt_error *error)
{
    for (size_t i = 0; i < tt_space_count(experiment->space); i++) {
        const tt_gene *gene = tt_space_gene(experiment->space, i);
        const char *text = tt_objective_default(experiment, gene->key);
        char room[TT_NUMBER_MAX];
        if (text && tt_gene_plain(gene, text, room, &text, error) != TT_OK) {
            snprintf(error->key, sizeof error->key, "values.%s", gene->key);
            return TT_BAD_INPUT;
        }
    }
    return TT_OK;
}

tt_status tt_objective_check_program(const tt_experiment *experiment, tt_error *error)
{
    if (!experiment->external)
        return TT_OK;
    char directory[TT_PATH_MAX], **words = NULL;
    TT_TRY(tt_objective_directory(experiment, directory, error));
    TT_TRY(tt_command_line_split(params_of(experiment)->command, &words, error));
    tt_status status = check_program(directory, words[0], error);
    free(words);
    if (status == TT_OK)
        status = check_files(params_of(experiment), error);
    if (status == TT_OK)
        status = tt_keys_visit(experiment, check_spelling, &experiment, error);
    if (status == TT_OK)
        status = check_defaults(experiment, error);
    if (status != TT_OK)
        tt_experiment_locate(experiment, error);
    return status;
}

typedef struct warner {
    const tt_experiment *experiment;
    const tt_callbacks *callbacks;
} warner;

static tt_status warn_if_unused(void *context, const char *name, tt_error *error)
{
    (void)error;
    const warner *w = context;
    if (!reaches_program(w->experiment, name))
        tt_warn(w->callbacks,
                "objective.command%s has no {%s}, so the program never gets that value",
                params_of(w->experiment)->template[0] ? ", like the template," : "", name);
    return TT_OK;
}

void tt_objective_warn(const tt_experiment *experiment, const tt_callbacks *callbacks)
{
    tt_error ignored;
    if (experiment->external)
        tt_keys_visit(experiment, warn_if_unused, &(warner){experiment, callbacks}, &ignored);
}
