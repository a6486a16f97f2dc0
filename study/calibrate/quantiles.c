/* Quantiles of weighted particles. */
#include "study/calibrate/findings.h"

#include <math.h>
#include <stdlib.h>

typedef struct weighted {
    double value, weight;
} weighted;

static int by_value(const void *first, const void *second)
{
    const weighted *a = first, *b = second;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value)
                                : (a->weight > b->weight) - (a->weight < b->weight);
}

void tt_inference_quantiles(const tt_inference *findings, const double *values,
                            const double *weights, const double *shares, size_t count,
                            double *quantiles)
{
    weighted *sorted = calloc(findings->count, sizeof *sorted);
    size_t used = 0, place = 0;
    double total = 0, below = 0;
    if (!sorted)
        tt_scratch_ok(findings->scratch, TT_FAIL_MEMORY(&findings->scratch->error));
    for (size_t i = 0; sorted && i < findings->count; i++) {
        total += weights[i];
        if (weights[i] > 0)
            sorted[used++] = (weighted){values[i], weights[i]};
    }
    if (used)
        qsort(sorted, used, sizeof *sorted, by_value);
    for (size_t i = 0; i < count; i++) {
        while (place + 1 < used && below + sorted[place].weight < shares[i] * total)
            below += sorted[place++].weight;
        quantiles[i] = used ? sorted[place].value : NAN;
    }
    free(sorted);
}

tt_estimate tt_inference_interval(const tt_inference *findings, const double *values,
                                  const double *weights)
{
    double found[3];
    tt_inference_quantiles(findings, values, weights, (double[]){0.05, 0.5, 0.95}, 3, found);
    return (tt_estimate){found[1], found[0], found[2]};
}
