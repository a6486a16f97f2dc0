/* What the probes say about moving one value away from the recommendation while all others stay.
 * The same reading chooses the next probes and fills the report. Memory is a scratch's. */
#ifndef TT_STUDY_EVOLVE_DRIFT_H
#define TT_STUDY_EVOLVE_DRIFT_H

#include "optimizer/standing.h"
#include "study/columns.h"

/* The phases in probes.csv: the file's own values, values drawn from the whole of the ranges, the
 * recommendation with one value moved in fixed steps, and with it moved to find an edge. */
#define TT_PROBE_OWN "own"
#define TT_PROBE_RANDOM "random"
#define TT_PROBE_MOVED "drift"
#define TT_PROBE_EDGE "edge"

/* One value that was tried in place of the recommended one. */
typedef struct tt_move {
    double value; /* for a choice, the place of its word */
    tt_runs runs;
    tt_standing standing;
    bool clears_limits; /* its means would keep them on all the validation's seeds */
    bool useless;       /* all its runs failed, or they clearly break a limit */
    double loss;        /* its mean loss of fitness; if it is useless, that of the worst probe */
    double error;       /* the standard error of that */
    double trend;       /* the loss, smoothed so that it never falls with the distance */
} tt_move;

/* The moves in one direction, the nearest first. A choice has all its words on the upper side. */
typedef struct tt_drift_side {
    tt_move *moves;
    size_t count;
    double bound; /* as far as the searched ranges let it go */
    double edge;  /* the farthest value that is shown to be safe, or else the recommended one */
    size_t hoped; /* the moves up to the farthest that may yet prove safe */
} tt_drift_side;

typedef struct tt_drift_gene {
    double value; /* the recommended one; NaN if the gene does not count */
    tt_drift_side sides[2];
    double importance; /* the mean loss between the bounds; NaN if it was not moved */
} tt_drift_gene;

/* Whether there are safe ranges, or why not. */
typedef enum tt_drift_state {
    TT_DRIFT_MEASURED,
    TT_DRIFT_UNMEASURED,
    TT_DRIFT_NO_LEAD,
    TT_DRIFT_TOO_NOISY,
    TT_DRIFT_BREAKS_LIMIT,
} tt_drift_state;

typedef struct tt_drift {
    /* The caller sets these, and zeroes the rest. */
    const tt_experiment *experiment;
    const tt_csv *best, *validation;
    tt_runs probes;
    bool planning; /* more probes will follow */

    tt_drift_state state;
    double fitness;   /* of the recommendation */
    double tolerable; /* the loss that is safe: a tenth of the fitness */
    bool of_lead;     /* where that says nothing, it is a tenth of the lead over random sets */
    double noise;     /* the standard deviation of one run's loss */
    size_t repeats;   /* the runs that must show a value to be safe */
    tt_values validated;
    tt_drift_gene *genes;
} tt_drift;

/* False means that the scratch has failed. */
bool tt_drift_read(tt_scratch *scratch, tt_drift *drift);

/* Whether a move's own runs speak for it: none failed, they keep the limits, and its loss is
 * tolerable, by a standard error once it has `repeats` runs. */
bool tt_move_passes(const tt_drift *drift, const tt_move *move);

/* Which of the validation's seeds a probe ran on. */
size_t tt_drift_seed_index(const tt_drift *drift, size_t run);

/* The value at this share of the way, in the gene's own scale. */
double tt_gene_between(const tt_gene *gene, double from, double to, double share);

/* The runs of one phase. */
tt_runs tt_runs_of_phase(tt_scratch *scratch, tt_runs runs, const char *phase);

#endif
