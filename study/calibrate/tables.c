#include "study/calibrate/tables.h"

#include <math.h>

#include "common/file.h"
#include "optimizer/search/row_layout.h"
#include "study/calibrate/findings.h"
#include "study/notes.h"
#include "termitune/common/maths.h"

/* Particles with less than this share of an even weight are left out. */
static const double LEAST_WEIGHT = 1e-4;

typedef struct sampled {
    const tt_space *space;
    const tt_sampler *sampler;
} sampled;

static tt_status fill_posterior(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const sampled *it = context;
    tt_posterior posterior = tt_sampler_posterior(it->sampler);
    tt_csv_writer out = {.file = file};
    size_t genes = tt_space_count(it->space);
    double least = LEAST_WEIGHT / (double)posterior.count, total = 0;
    for (size_t i = 0; i < posterior.count; i++)
        total += posterior.weights[i] >= least ? posterior.weights[i] : 0;
    for (size_t gene = 0; gene < genes; gene++)
        tt_csv_put_text(&out, tt_space_gene(it->space, gene)->key);
    tt_csv_put_text(&out, "weight");
    tt_csv_end_row(&out);
    for (size_t i = 0; i < posterior.count; i++) {
        char text[TT_GENE_TEXT_MAX];
        if (posterior.weights[i] < least)
            continue;
        for (size_t gene = 0; gene < genes; gene++)
            tt_csv_put_text(&out,
                            tt_gene_cell(it->space, tt_sampler_point(it->sampler, i), gene, text));
        tt_csv_put_number(&out, posterior.weights[i] / total);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

tt_status tt_posterior_write(const tt_calibration *c, const tt_sampler *sampler, tt_error *error)
{
    tt_posterior posterior = tt_sampler_posterior(sampler);
    TT_TRY(tt_file_replace(tt_folder_path(c->folder), "posterior.csv", fill_posterior,
                           &(sampled){c->problem->space, sampler}, error));
    TT_TRY(tt_note_set_number(c->folder, "particles", (double)posterior.count, error));
    TT_TRY(tt_note_set_number(c->folder, "tolerance", posterior.tolerance, error));
    return tt_folder_save(c->folder, NULL, error);
}

static void put_numbers(tt_csv_writer *out, const double *numbers, size_t count, double unit)
{
    for (size_t i = 0; i < count; i++)
        tt_csv_put_number(out, isfinite(numbers[i]) ? numbers[i] / unit : NAN);
}

static tt_status fill_estimates(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const tt_inference *f = context;
    tt_csv_writer out = {.file = file};
    fputs("key,estimate,low,high,probability,verdict\n", file);
    for (const tt_key_finding *it = f->by_key; it < f->by_key + f->keys; it++) {
        const char *const *words = it->gene->choices;
        for (size_t row = 0; row < (words ? it->gene->levels : 1); row++) {
            tt_csv_put_text(&out, it->gene->key);
            if (words)
                tt_csv_put_text(&out, words[row]);
            else
                tt_csv_put_number(&out, it->estimate.value);
            put_numbers(&out,
                        (double[]){it->estimate.low, it->estimate.high,
                                   words ? round(it->chances[row] * 1e4) / 1e4 : NAN},
                        3, 1);
            tt_csv_put_text(&out, tt_knowledge_names[it->knowledge]);
            tt_csv_end_row(&out);
        }
    }
    return TT_OK;
}

static tt_status fill_fit(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const tt_inference *f = context;
    const tt_data *data = &f->calibration->data;
    tt_csv_writer out = {.file = file};
    fputs("scenario,step,measure,unit,mean,sd,median,low,high,chance,deviation\n", file);
    for (size_t i = 0; i < data->count; i++) {
        const tt_datum *point = &data->points[i];
        const tt_datum_finding *it = &f->by_datum[i];
        tt_observable what = data->observables[point->observable];
        tt_csv_put_text(&out, point->scenario);
        tt_csv_put_number(&out, f->calibration->experiment->external ? NAN : (double)what.step);
        tt_csv_put_text(&out, data->columns[what.column].name);
        tt_csv_put_text(&out, data->units[what.column].unit);
        put_numbers(&out,
                    (double[]){point->mean, point->sd, it->fresh.value, it->fresh.low,
                               it->fresh.high, it->chance},
                    6, data->units[what.column].factor);
        put_numbers(&out, &it->deviation, 1, 1);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status fill_experiment(const void *context, FILE *file, tt_error *error)
{
    const tt_inference *f = context;
    tt_override values[TT_INFERRED_MAX];
    tt_write_options options = {.overrides = values, .stored = true};
    for (size_t key = 0; key < f->keys; key++) {
        const char *name = f->by_key[key].gene->key;
        values[options.override_count] =
            (tt_override){name, tt_cell_text(f->posterior, f->typical, name)};
        options.override_count += values[options.override_count].value[0] != '\0';
    }
    return tt_experiment_write(f->calibration->experiment, &options, file, error);
}

static tt_status write_files(const tt_inference *f, tt_error *error)
{
    const char *folder = tt_folder_path(f->calibration->folder);
    TT_TRY(tt_file_replace(folder, "estimates.csv", fill_estimates, f, error));
    TT_TRY(tt_file_replace(folder, "fitted.ini", fill_experiment, f, error));
    return f->by_datum ? tt_file_replace(folder, "fit.csv", fill_fit, f, error) : TT_OK;
}

tt_status tt_inference_write(const tt_calibration *calibration, bool *written, tt_error *error)
{
    tt_scratch scratch = {0};
    tt_inference findings;
    *written = tt_inference_read(calibration, &scratch, &findings) &&
               tt_scratch_ok(&scratch, write_files(&findings, &scratch.error));
    tt_inference_clear(&findings);
    return tt_scratch_release(&scratch, error);
}
