/* A gate turns a stimulus into a factor, 0..1, on the chance to pick up or to deposit. */
#ifndef TT_SIM_MODELS_TERMITES_GATE_H
#define TT_SIM_MODELS_TERMITES_GATE_H

#include <math.h>
#include <stdbool.h>

typedef enum tt_rule { TT_RULE_RANGE, TT_RULE_RESPONSE, TT_RULE_LINEAR, TT_RULE_FELTELL } tt_rule;

/* With `low` alone it rises, with `high` alone it falls, and with both it is a band. */
typedef struct tt_gate {
    double low, high, exponent, floor;
    int rule; /* 0 for the caste's, else 1 + a tt_rule */
} tt_gate;

static inline bool tt_gate_in_use(const tt_gate *gate)
{
    return gate->low > 0 || !isinf(gate->high);
}

/* s^n / (s^n + threshold^n) */
double tt_response(double stimulus, double threshold, double exponent);

/* For any rule but Feltell's, which is a sum over several stimuli. */
double tt_gate_factor(const tt_gate *gate, tt_rule rule, double stimulus);

/* Multiplies each chance by the factor for its stimulus. */
void tt_gate_apply(const tt_gate *gate, tt_rule rule, const float *stimuli, int count,
                   double *chances);

#endif
