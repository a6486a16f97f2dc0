#include "sim/models/termites/thresholds.h"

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

static double rising(const tt_thresholds *thresholds, tt_threshold_rule rule, double stimulus)
{
    if (thresholds->low == 0)
        return 1;
    if (rule == TT_RULE_RANGE)
        return stimulus >= thresholds->low;
    if (rule == TT_RULE_LINEAR)
        return TT_MIN(stimulus / thresholds->low, 1);
    return tt_response(stimulus, thresholds->low, thresholds->exponent);
}

static double falling(const tt_thresholds *thresholds, tt_threshold_rule rule, double stimulus)
{
    if (isinf(thresholds->high))
        return 1;
    if (rule == TT_RULE_RANGE || (rule == TT_RULE_LINEAR && thresholds->high <= thresholds->low))
        return stimulus <= thresholds->high;
    if (rule == TT_RULE_LINEAR)
        return TT_CLAMP((thresholds->high - stimulus) / (thresholds->high - thresholds->low), 0, 1);
    return 1 - tt_response(stimulus, thresholds->high, thresholds->exponent);
}

double tt_thresholds_factor(const tt_thresholds *thresholds, tt_threshold_rule rule,
                            double stimulus)
{
    double open = rising(thresholds, rule, stimulus) * falling(thresholds, rule, stimulus);
    return thresholds->floor + (1 - thresholds->floor) * open;
}

void tt_thresholds_apply(const tt_thresholds *thresholds, tt_threshold_rule rule,
                         const float *stimuli, int count, double *chances)
{
    if (rule != TT_RULE_RANGE) {
        for (int i = 0; i < count; i++)
            chances[i] *= tt_thresholds_factor(thresholds, rule, stimuli[i]);
        return;
    }
    /* The usual rule, without branches: which side of a threshold comes next is a matter of luck.
     */
    double shut = thresholds->floor, open = thresholds->floor + (1 - thresholds->floor);
    double low = thresholds->low == 0 ? -INFINITY : thresholds->low, high = thresholds->high;
    for (int i = 0; i < count; i++) {
        double stimulus = stimuli[i];
        double factor = stimulus < low ? shut : open;
        chances[i] *= stimulus > high ? shut : factor;
    }
}
