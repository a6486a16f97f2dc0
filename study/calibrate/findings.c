#include "study/calibrate/findings.h"

#include <math.h>
#include <stdlib.h>

#include "study/notes.h"
#include "termitune/common/maths.h"

const char *const tt_knowledge_names[TT_KNOWLEDGES] = {
    [TT_KNOWN_WELL] = "determined",     [TT_KNOWN_LOOSELY] = "loosely determined",
    [TT_KNOWN_AT_MOST] = "upper limit", [TT_KNOWN_AT_LEAST] = "lower limit",
    [TT_KNOWN_TWO_WAYS] = "two ranges", [TT_KNOWN_JOINTLY] = "only in combination",
    [TT_KNOWN_NOT] = "not determined",  [TT_KNOWN_UNUSED] = "not in use",
};

/* With fewer effective particles the ends of an interval are mostly noise. */
static const double LEAST_EFFECTIVE = 60, MOST_WIDENING = 1.5;

static bool read_particle(tt_inference *f, size_t row)
{
    const tt_space *space = f->calibration->problem->space;
    const char *texts[TT_INFERRED_MAX];
    double point[TT_INFERRED_MAX] = {0};
    for (size_t key = 0; key < f->keys; key++)
        texts[key] = tt_cell_text(f->posterior, row, f->by_key[key].gene->key);
    f->weights[row] = tt_cell_number(f->posterior, row, "weight");
    tt_error *error = &f->scratch->error;
    tt_status status = f->weights[row] > 0 && f->weights[row] <= 1
                           ? tt_space_encode(space, texts, point, error)
                           : TT_FAIL(error, TT_BAD_INPUT, "this row has no weight");
    if (!tt_scratch_ok(f->scratch, status)) {
        tt_error_prefix(error, "%s/posterior.csv:%zu: ", tt_folder_path(f->calibration->folder),
                        tt_csv_line(f->posterior, row));
        return false;
    }
    for (size_t key = 0; key < f->keys; key++) {
        tt_key_finding *it = &f->by_key[key];
        /* The particles of one whole number are spread over its share of the prior. */
        double spread = fmod((double)row * sqrt(2 + 3 * (double)key * (double)(key + 2)), 1) - 0.5;
        it->values[row] = tt_space_value(space, point, key);
        it->places[row] = point[key] + (it->gene->levels ? spread / (double)it->gene->levels : 0);
        it->weights[row] = texts[key][0] ? f->weights[row] : 0;
        it->share += it->weights[row];
    }
    return true;
}

static bool read_posterior(tt_inference *f)
{
    f->weights = tt_scratch_take(f->scratch, f->count, sizeof *f->weights);
    f->by_key = tt_scratch_take(f->scratch, f->keys, sizeof *f->by_key);
    if (!f->by_key)
        return false;
    for (size_t key = 0; key < f->keys; key++)
        f->by_key[key] = (tt_key_finding){
            .gene = tt_space_gene(f->calibration->problem->space, key),
            .values = tt_scratch_take(f->scratch, f->count, sizeof(double)),
            .places = tt_scratch_take(f->scratch, f->count, sizeof(double)),
            .weights = tt_scratch_take(f->scratch, f->count, sizeof(double)),
        };
    for (size_t row = 0; row < f->count; row++)
        if (f->scratch->status != TT_OK || !read_particle(f, row))
            return false;
    return true;
}

/* The medians need not go together, so the values to run are those of a particle near them. */
static size_t find_typical(const tt_inference *f)
{
    tt_estimate middles[TT_INFERRED_MAX];
    for (size_t key = 0; key < f->keys; key++)
        middles[key] = tt_inference_interval(f, f->by_key[key].places, f->by_key[key].weights);
    size_t best = 0;
    double least = INFINITY;
    for (size_t row = 0; row < f->count; row++) {
        double weight = f->weights[row] * f->effective;
        double distance = weight < 0.5 ? 1e3 * (1 - weight) : 0;
        for (size_t key = 0; key < f->keys; key++) {
            const tt_key_finding *it = &f->by_key[key];
            double off = (it->places[row] - middles[key].value) /
                         TT_MAX(middles[key].high - middles[key].low, 1e-12);
            if (it->gene->choices)
                off = 3 * (it->values[row] != it->estimate.value);
            distance += it->weights[row] > 0 ? off * off : 0;
        }
        if (distance < least) {
            least = distance;
            best = row;
        }
    }
    return best;
}

bool tt_inference_read(const tt_calibration *calibration, tt_scratch *scratch, tt_inference *f)
{
    *f =
        (tt_inference){.calibration = calibration,
                       .scratch = scratch,
                       .posterior = tt_calibration_table(calibration, "posterior.csv", scratch),
                       .predictions = tt_calibration_table(calibration, "predictions.csv", scratch),
                       .keys = tt_space_count(calibration->problem->space)};
    f->count = tt_table_rows(f->posterior);
    if (f->count == 0 || !read_posterior(f))
        return false;
    f->effective = tt_effective_count(f->weights, f->count);
    f->widening = sqrt(1 + tt_note_number(calibration->folder, "tolerance"));
    f->unsettled = f->effective < LEAST_EFFECTIVE || f->widening > MOST_WIDENING;
    for (size_t key = 0; key < f->keys; key++)
        tt_inference_judge_key(f, key);
    for (size_t key = 0; key < f->keys && scratch->status == TT_OK; key++)
        tt_inference_find_partners(f, key);
    f->typical = find_typical(f);
    tt_inference_judge_fit(f);
    return scratch->status == TT_OK;
}

void tt_inference_clear(tt_inference *findings)
{
    tt_csv_destroy(findings->posterior);
    tt_csv_destroy(findings->predictions);
}
