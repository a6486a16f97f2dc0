/* Thresholds turn a stimulus into a factor, 0..1, on the chance to pick up or to deposit. */
#ifndef TT_SIM_MODELS_TERMITES_THRESHOLDS_H
#define TT_SIM_MODELS_TERMITES_THRESHOLDS_H

#include <math.h>
#include <stdbool.h>

typedef enum tt_threshold_rule {
    TT_RULE_RANGE,
    TT_RULE_RESPONSE,
    TT_RULE_LINEAR,
    TT_RULE_FELTELL
} tt_threshold_rule;

/* The factor rises with `low` alone, falls with `high` alone, and is a band with both. */
typedef struct tt_thresholds {
    double low, high, exponent, floor;
    int rule; /* 0 for the caste's, else 1 + a tt_threshold_rule */
} tt_thresholds;

static inline bool tt_thresholds_in_use(const tt_thresholds *thresholds)
{
    return thresholds->low > 0 || !isinf(thresholds->high);
}

/* s^n / (s^n + threshold^n) */
double tt_response(double stimulus, double threshold, double exponent);

/* For any rule but Feltell's, which is a sum over several stimuli. */
double tt_thresholds_factor(const tt_thresholds *thresholds, tt_threshold_rule rule,
                            double stimulus);

/* Multiplies each chance by the factor for its stimulus. */
void tt_thresholds_apply(const tt_thresholds *thresholds, tt_threshold_rule rule,
                         const float *stimuli, int count, double *chances);

#endif
