/* The tests of a comparison's recommendations, as robustness.csv names them. */
#ifndef TT_STUDY_COMPARE_ROBUSTNESS_H
#define TT_STUDY_COMPARE_ROBUSTNESS_H

#include "common/csv.h"
#include "study/compare/comparison.h"

typedef enum tt_test {
    TT_TEST_COMMON,    /* the recommendation under --test, on every validation seed */
    TT_TEST_RANDOM,    /* values from the whole of the ranges */
    TT_TEST_PERTURBED, /* the level is a percentage */
    TT_TEST_CONDITION, /* the level is a condition */
    TT_TEST_KINDS,
} tt_test;

enum { TT_PERTURBATIONS = 6 };

extern const char *const tt_test_names[TT_TEST_KINDS];
extern const int tt_perturbations[TT_PERTURBATIONS];

/* Whether robustness.csv has a column for each limited measurement. */
bool tt_robustness_has_limits(const tt_comparison *comparison, const tt_csv *table);

#endif
