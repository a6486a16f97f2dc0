#include "optimizer/steps.h"

#include <math.h>

#include "termitune/common/maths.h"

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

bool tt_gene_is_whole(const tt_gene *gene)
{
    double step = tt_gene_step(gene);
    return !gene->choices && step >= 1 && step == floor(step) && gene->low == floor(gene->low);
}

double tt_gene_value_count(const tt_gene *gene)
{
    if (gene->levels)
        return (double)gene->levels;
    if (gene->low == gene->high)
        return 1;
    double step = tt_gene_step(gene);
    return step > 0 ? round((gene->high - gene->low) / step) + 1 : INFINITY;
}

double tt_gene_coordinate(const tt_gene *gene, double place)
{
    double step = tt_gene_step(gene);
    if (gene->kind != TT_GENE_LOG || gene->low == gene->high)
        return (place + 0.5) / tt_gene_value_count(gene);
    double from = 1 + place * step / gene->low, to = from + step / gene->low;
    return tt_log(from * to) / 2 / tt_log((gene->high + step) / gene->low);
}
