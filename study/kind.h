/* A kind of study is one record, and one entry in study/study.c. Its report is a record in
 * report/. */
#ifndef TT_STUDY_KIND_H
#define TT_STUDY_KIND_H

#include "study/renewal.h"
#include "termitune/study/study.h"

typedef struct tt_study_kind tt_study_kind;

struct tt_study {
    const tt_study_kind *kind;
    tt_cluster *cluster;
    void *state;       /* tt_study_kind::state_size bytes, zero at first */
    tt_folder *folder; /* the state's; `start` and `resume` set it */
    bool no_report;    /* `resume` may set it, if the folder was begun so */
    bool has_run;
    bool is_history;    /* finished under other versions: it has no state, and nothing to run */
    bool dead_end;      /* `conclude` sets it if going on would fail in the same way */
    const char *answer; /* `conclude` sets it; see tt_study_answer */
};

struct tt_study_kind {
    const char *name; /* the note `command` of its folders */
    size_t state_size;
    /* Checks its own kind of definition, and makes the folder. */
    tt_status (*start)(tt_study *study, const void *def, tt_error *error);
    tt_status (*resume)(tt_study *study, const char *path, const tt_resume_def *def,
                        tt_error *error);
    /* Does the work that is left, and writes the results. */
    tt_status (*conclude)(tt_study *study, tt_error *error);
    /* Frees what the state holds, also after a failure. */
    void (*clear)(void *state);
    /* How a folder goes on after the model, a score or the algorithm has changed. If it is NULL,
     * `resume` must refuse such a folder. */
    const tt_renewal *renewal;
};

extern const tt_study_kind tt_study_evolve, tt_study_sweep, tt_study_compare, tt_study_run_seeds;
extern const tt_study_kind tt_study_calibrate, tt_study_design;

tt_status tt_study_start(const tt_study_kind *kind, tt_cluster *cluster, const void *def,
                         tt_study **study, tt_error *error);

/* The kind that wrote a folder. */
tt_status tt_study_kind_of(const char *path, const tt_study_kind **kind, tt_error *error);

#endif
