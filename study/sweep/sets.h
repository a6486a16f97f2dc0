/* The parameter sets of a sweep, as the text of design.csv: `id`, then a column a key. An empty
 * cell leaves the experiment's own value. */
#ifndef TT_STUDY_SWEEP_SETS_H
#define TT_STUDY_SWEEP_SETS_H

#include "formats/experiment/experiment.h"
#include "optimizer/problem.h"
#include "termitune/common/callbacks.h"

typedef enum tt_sweep_kind {
    TT_SWEEP_GRID,
    TT_SWEEP_FILE,
    TT_SWEEP_SAMPLE,
    TT_SWEEP_SENSITIVITY,
    TT_SWEEP_KINDS,
} tt_sweep_kind;

enum { TT_GRID_KEYS_MAX = 20, TT_SWEEP_SETS_MAX = 1000000, TT_SWEEP_CELLS_MAX = 20000000 };

/* `grid`, `design`, `sample` and `sensitivity`: the options, and the values of the note `design`.
 */
extern const char *const tt_sweep_kind_names[TT_SWEEP_KINDS];

typedef struct tt_sweep_sets_def {
    tt_sweep_kind kind;
    const char *grids[TT_GRID_KEYS_MAX]; /* KEY=V1,V2,... */
    size_t grid_count;
    const char *file;
    int count; /* of a sample's sets, or of the base samples */
    const tt_callbacks *callbacks;
} tt_sweep_sets_def;

/* Checks every key and value, and writes the design. The caller checks the stream for errors. */
tt_status tt_sweep_sets_write(const tt_sweep_sets_def *request, const tt_experiment *experiment,
                              const tt_problem *problem, FILE *out, size_t *sets, tt_error *error);

#endif
