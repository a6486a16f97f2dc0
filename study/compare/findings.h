/* What a comparison's folder says so far: a few measures of each search, and the statistics of two
 * experiments on one of them. The unit is always the search. Memory is a scratch's. */
#ifndef TT_STUDY_COMPARE_FINDINGS_H
#define TT_STUDY_COMPARE_FINDINGS_H

#include "study/columns.h"
#include "study/compare/comparison.h"
#include "study/compare/progress.h"
#include "study/compare/robustness.h"

typedef enum tt_measure {
    TT_MEASURE_FITNESS,   /* of the recommendation on unseen seeds, under --test if given */
    TT_MEASURE_AS_TUNED,  /* the same without --test */
    TT_MEASURE_REACHED,   /* evaluations until half a generation reached the target */
    TT_MEASURE_FIRST_RUN, /* evaluations until a single run did */
    TT_MEASURE_EFFORT,    /* TT_MEASURE_REACHED, or the budget if it never did */
    TT_MEASURE_WORKING,   /* the share of random sets that reach the target */
    TT_MEASURE_PERTURBED, /* mean fitness over all perturbations */
    TT_MEASURE_CHANGED,   /* mean fitness over all changed conditions */
    TT_MEASURE_PERTURBATION,
    TT_MEASURE_CONDITION = TT_MEASURE_PERTURBATION + TT_PERTURBATIONS,
    TT_MEASURES = TT_MEASURE_CONDITION + TT_CONDITIONS_MAX,
} tt_measure;

typedef struct tt_search_summary {
    bool finished;
    int seed;
    size_t evaluations;
    tt_search_course course;
    double measures[TT_MEASURES]; /* NaN where unknown */
    /* For the measures that are a fitness. Of perturbed and changed runs, each of which has other
     * values, one that breaks a limit counts as a failure. */
    tt_standing standings[TT_MEASURE_CHANGED + 1];
    double *limited; /* for each limit, its mean in the runs behind TT_MEASURE_FITNESS */
} tt_search_summary;

typedef struct tt_findings {
    tt_scratch *scratch;
    const tt_comparison *comparison;
    double sign, target;
    tt_search_summary *searches; /* the repeats of the first arm, then of the next */
    size_t working[TT_ARMS_MAX], tried[TT_ARMS_MAX]; /* random sets */
    tt_endings endings;
    bool limits_unknown; /* robustness.csv is older, and lacks the limited columns */
} tt_findings;

/* False means that the scratch has failed. */
bool tt_findings_read(tt_scratch *scratch, const tt_comparison *comparison, tt_findings *findings);

/* `repeat` counts from 0 here. */
tt_search_summary *tt_findings_search(const tt_findings *findings, size_t arm, size_t repeat);

/* An arm's known values of a measure, sorted. */
tt_values tt_findings_values(const tt_findings *findings, size_t arm, int measure);

/* Those of all its searches together. */
tt_standing tt_findings_standing(const tt_findings *findings, size_t arm, int measure);

/* How many of its recommendations fail or break a limit on the unseen seeds. */
size_t tt_findings_flawed(const tt_findings *findings, size_t arm);

typedef enum tt_verdict { TT_NO_DIFFERENCE, TT_A_BETTER, TT_B_BETTER, TT_EQUIVALENT } tt_verdict;

typedef struct tt_pair {
    size_t a, b;
    tt_estimate difference;
    /* If the searches differ in their failures or limits, fitness alone does not order them. Then
     * the test and the effect size are of their ranks. */
    bool ranked;
    double raw_p, p_value, effect_size;
    double lead; /* of `a` in what was tested */
    tt_verdict verdict;
} tt_pair;

enum { TT_PAIRS_MAX = TT_ARMS_MAX * (TT_ARMS_MAX - 1) / 2 };

/* Tests every pair of arms on a measure, with Holm's correction, and returns how many there are. */
size_t tt_findings_pairs(const tt_findings *findings, int measure, tt_pair pairs[TT_PAIRS_MAX]);

/* `no difference shown`, `equivalent` or `LABEL is ` and the word given, such as `better`. */
const char *tt_verdict_text(const tt_findings *findings, const tt_pair *pair, const char *better);

#endif
