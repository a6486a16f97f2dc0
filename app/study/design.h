/* The parameter sets of a sweep, as the text of design.csv: `id`, then a column a key. An empty
 * cell leaves the experiment's own value. */
#ifndef TT_APP_STUDY_DESIGN_H
#define TT_APP_STUDY_DESIGN_H

#include "app/experiment/experiment.h"
#include "optimizer/problem.h"

typedef enum tt_design_kind {
    TT_DESIGN_GRID,
    TT_DESIGN_FILE,
    TT_DESIGN_SAMPLE,
    TT_DESIGN_SENSITIVITY,
    TT_DESIGN_KINDS,
} tt_design_kind;

enum { TT_GRID_KEYS_MAX = 20, TT_DESIGN_SETS_MAX = 1000000, TT_DESIGN_CELLS_MAX = 20000000 };

/* `grid`, `design`, `sample` and `sensitivity`: the options, and the values of the note `design`.
 */
extern const char *const tt_design_names[TT_DESIGN_KINDS];

typedef struct tt_design_request {
    tt_design_kind kind;
    const char *grids[TT_GRID_KEYS_MAX]; /* KEY=V1,V2,... */
    size_t grid_count;
    const char *file;
    int count; /* of a sample's sets, or of the base samples */
} tt_design_request;

/* Checks every key and value, and writes the design. The caller checks the stream for errors. */
tt_status tt_design_write(const tt_design_request *request, const tt_experiment *experiment,
                          const tt_problem *problem, FILE *out, size_t *sets, tt_error *error);

#endif
