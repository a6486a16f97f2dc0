/* Where one evaluation of an [objective] takes place: its fresh folder with the filled template,
 * and what the placeholders of its command stand for. */
#ifndef TT_STUDY_OBJECTIVE_WORKSPACE_H
#define TT_STUDY_OBJECTIVE_WORKSPACE_H

#include "common/file.h"
#include "optimizer/options.h"
#include "study/objective/template.h"
#include "study/objective/values.h"

/* `id`, `folder`, `template` and `directory`. A user's own name of the same spelling comes first.
 */
enum { TT_OWN_PLACEHOLDERS = 4 };
extern const char *const tt_own_placeholders[TT_OWN_PLACEHOLDERS];

typedef struct tt_workspace {
    const tt_objective_params *params;
    tt_template template;
    char directory[TT_PATH_MAX], scratch[TT_PATH_MAX];
    bool has_folder, runs_in_folder;
    size_t kept; /* folders of failures */

    char folder[TT_PATH_MAX]; /* empty between evaluations */
    char filled[TT_PATH_MAX], output[TT_PATH_MAX], id[TT_NUMBER_MAX];
    const char *keys[TT_OBJECTIVE_VALUES_MAX + TT_OWN_PLACEHOLDERS];
    const char *values[TT_OBJECTIVE_VALUES_MAX + TT_OWN_PLACEHOLDERS];
    size_t count;
} tt_workspace;

/* The program's own directory, in which it is looked for. */
tt_status tt_objective_directory(const tt_experiment *experiment, char path[TT_PATH_MAX],
                                 tt_error *error);

/* The experiment must outlive it. */
tt_status tt_workspace_init(tt_workspace *workspace, const tt_experiment *experiment,
                            tt_error *error);

/* Prepares an evaluation. Call tt_workspace_leave after a failure too. */
tt_status tt_workspace_enter(tt_workspace *workspace, uint64_t id, const tt_objective_values *given,
                             tt_error *error);

const char *tt_workspace_cwd(const tt_workspace *workspace);

/* A word of the command as the program gets it, for the caller to free; NULL is out of memory. */
char *tt_workspace_word(const tt_workspace *workspace, const char *word, bool is_program);

/* Removes the folder or keeps it. If it stays for a `failure`, that message says where. */
void tt_workspace_leave(tt_workspace *workspace, bool finished, tt_error *failure);

#endif
