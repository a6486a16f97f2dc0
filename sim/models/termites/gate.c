#include "sim/models/termites/gate.h"

#include "termitune/common/maths.h"

double tt_response(double stimulus, double threshold, double exponent)
{
    if (!(stimulus > 0))
        return 0;
    double ratio = threshold / stimulus, power = 1;
    if (exponent != floor(exponent))
        return 1 / (1 + tt_pow(ratio, exponent));
    for (int n = (int)exponent; n > 0; n /= 2, ratio *= ratio)
        power *= n % 2 ? ratio : 1;
    return 1 / (1 + power);
}

static double rising(const tt_gate *gate, tt_rule rule, double stimulus)
{
    if (gate->low == 0)
        return 1;
    if (rule == TT_RULE_RANGE)
        return stimulus >= gate->low;
    if (rule == TT_RULE_LINEAR)
        return TT_MIN(stimulus / gate->low, 1);
    return tt_response(stimulus, gate->low, gate->exponent);
}

static double falling(const tt_gate *gate, tt_rule rule, double stimulus)
{
    if (isinf(gate->high))
        return 1;
    if (rule == TT_RULE_RANGE || (rule == TT_RULE_LINEAR && gate->high <= gate->low))
        return stimulus <= gate->high;
    if (rule == TT_RULE_LINEAR)
        return TT_CLAMP((gate->high - stimulus) / (gate->high - gate->low), 0, 1);
    return 1 - tt_response(stimulus, gate->high, gate->exponent);
}

double tt_gate_factor(const tt_gate *gate, tt_rule rule, double stimulus)
{
    double open = rising(gate, rule, stimulus) * falling(gate, rule, stimulus);
    return gate->floor + (1 - gate->floor) * open;
}

void tt_gate_apply(const tt_gate *gate, tt_rule rule, const float *stimuli, int count,
                   double *chances)
{
    if (rule != TT_RULE_RANGE) {
        for (int i = 0; i < count; i++)
            chances[i] *= tt_gate_factor(gate, rule, stimuli[i]);
        return;
    }
    /* The usual rule, without branches: which side of a threshold comes next is a matter of luck.
     */
    double shut = gate->floor, open = gate->floor + (1 - gate->floor);
    double low = gate->low == 0 ? -INFINITY : gate->low, high = gate->high;
    for (int i = 0; i < count; i++) {
        double stimulus = stimuli[i];
        double factor = stimulus < low ? shut : open;
        chances[i] *= stimulus > high ? shut : factor;
    }
}
