/* What the fresh runs say: whether the posterior explains the data, and whether it is too wide. */
#include <math.h>

#include <gsl/gsl_cdf.h>

#include "study/calibrate/findings.h"
#include "termitune/common/maths.h"

enum { LEAST_DRAWS = 10 };

/* The chance that data which do come from the model are said not to fit, at most. */
static const double FALSE_ALARM = 0.005;
/* Many small deviations are a misfit too, if this is their root mean square. */
static const double MOST_USUAL_DEVIATION = 2;
/* An exact posterior predicts each measurement at least as well as that measurement alone does, so
 * its `excess` is at most about 1. */
static const double MOST_EXCESS = 4;

/* One fresh particle's value of a datum: the mean of its runs that have one. */
static double predicted(const tt_inference *f, size_t particle, size_t datum)
{
    const tt_calibration *c = f->calibration;
    const char *name = c->numbers[1 + c->data.points[datum].observable];
    double sum = 0, count = 0;
    for (size_t run = 0; run < c->runs; run++) {
        size_t row =
            (particle * c->runs + run) * c->problem->scenario_count + c->scenario_of[datum];
        double value = tt_cell_number(f->predictions, row, name);
        sum += isnan(value) ? 0 : value;
        count += !isnan(value);
    }
    return count > 0 ? sum / count : NAN;
}

static tt_datum_finding judge_datum(const tt_inference *f, size_t datum, double *values)
{
    const tt_datum *point = &f->calibration->data.points[datum];
    double differences = 0, pairs = 0, mean = 0, variance = 0;
    for (size_t draw = 0; draw < f->draws; draw++) {
        double first = values[2 * draw] = predicted(f, 2 * draw, datum);
        double second = values[2 * draw + 1] = predicted(f, 2 * draw + 1, datum);
        differences += isnan(first - second) ? 0 : (first - second) * (first - second);
        pairs += !isnan(first - second);
    }
    size_t count = tt_sort_finite(values, 2 * f->draws);
    /* A measure that fresh runs hardly ever have is not explained. */
    if (count < 2)
        return (tt_datum_finding){{NAN, NAN, NAN}, NAN, NAN, INFINITY, 0};
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        variance += (values[i] - mean) * (values[i] - mean) / (double)(count - 1);
    double chance = pairs > 0 ? differences / pairs / 2 : variance, error = point->sd * point->sd;
    return (tt_datum_finding){
        .fresh = {tt_quantile(values, count, 0.5), tt_quantile(values, count, 0.05),
                  tt_quantile(values, count, 0.95)},
        .mean = mean,
        .chance = sqrt(chance),
        .deviation = (point->mean - mean) / sqrt(error + variance),
        .excess = (variance - chance) / (error + chance),
    };
}

void tt_inference_judge_fit(tt_inference *f)
{
    size_t count = f->calibration->data.count;
    f->draws = tt_table_rows(f->predictions) / tt_calibration_rows(f->calibration) / 2;
    if (f->draws < LEAST_DRAWS)
        return;
    double *values = tt_scratch_take(f->scratch, 2 * f->draws, sizeof *values), squares = 0;
    f->by_datum = tt_scratch_take(f->scratch, count, sizeof *f->by_datum);
    if (!values || !f->by_datum)
        return;
    for (size_t i = 0; i < count; i++) {
        const tt_datum_finding *it = &f->by_datum[i];
        f->by_datum[i] = judge_datum(f, i, values);
        squares += it->deviation * it->deviation;
        f->worst = fabs(it->deviation) > fabs(f->by_datum[f->worst].deviation) ? i : f->worst;
        f->unsettled |= it->excess > MOST_EXCESS;
    }
    /* The spread is estimated from the draws, hence Student's distribution. */
    double most = gsl_cdf_tdist_Qinv(FALSE_ALARM / 2 / (double)count, 2 * (double)f->draws - 1);
    f->misfit = fabs(f->by_datum[f->worst].deviation) > most ||
                (count >= 5 && sqrt(squares / (double)count) > MOST_USUAL_DEVIATION);
}
