#include "optimizer/steps.h"

#include <math.h>

/* Below it, doubles add and multiply whole numbers exactly. */
static const double EXACT = 9e15;

double tt_step_value(double low, double step, double count)
{
    /* In units of the last decimal place the sum is exact, and one division rounds it. */
    double unit = 1;
    for (int places = 0; places <= 22 && (fabs(low) + count * step) * unit < EXACT; places++) {
        double start = round(low * unit), each = round(step * unit);
        if (start / unit == low && each / unit == step)
            return (start + count * each) / unit;
        unit *= 10;
    }
    return low + count * step;
}

double tt_step_count(double low, double high, double step)
{
    double count = round((high - low) / step);
    return tt_step_value(low, step, count) > high + 1e-9 * step ? count - 1 : count;
}
