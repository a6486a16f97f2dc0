#include "report/evolve/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/digits.h"
#include "report/evolve/values.h"
#include "report/flaws.h"
#include "study/notes.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { LISTED_GENES = 30, LISTED_RANGES = 8 };

static size_t column_of(const tt_csv *csv, const char *name)
{
    size_t column = SIZE_MAX;
    tt_csv_find(csv, name, &column);
    return column;
}

static void print_use_of_ranks(FILE *out, const tt_results *r)
{
    const tt_optimizer_params *options = r->problem->options;
    double ranks = tt_note_number(r->folder, "ranks");
    double busy =
        tt_note_number(r->folder, "busy_seconds") / tt_note_number(r->folder, "rank_seconds");
    if (!(ranks > 1 && isfinite(busy)))
        return;
    fprintf(out, "The ranks were busy %.0f%% of the time", 100 * busy);
    bool wasteful = busy < 0.6 && tt_note_number(r->folder, "seconds") > 10;
    if (wasteful && options->workers < ranks)
        fprintf(out, "; optimizer.workers = %.0f sizes a search for them", ranks);
    if (wasteful && !options->asynchronous)
        fputs("; if a few evaluations are slow, try optimizer.asynchronous = on", out);
    fputs(".\n", out);
}

static void print_cost(FILE *out, const tt_results *r)
{
    const char *reason = tt_folder_get(r->folder, "ended_by");
    size_t runs = r->evaluations ? tt_csv_rows(r->evaluations) : 0;
    bool spent = (double)runs >= tt_note_number(r->folder, "budget");
    const char *ending = spent ? "The search has spent its budget" : "The search is finished";
    if (!r->finished)
        ending = "The search is not finished";
    else if (strcmp(reason, "target") == 0)
        ending = "The search reached its target";
    else if (strcmp(reason, "stagnation") == 0)
        ending = "The search ended in stagnation";
    else if (strcmp(reason, "settled") == 0)
        ending = "The search has settled, as its second half gained less than the noise";
    else if (strcmp(reason, "exhausted") == 0)
        ending = "The search has run every set, and repeats showed no noise";
    char duration[TT_DURATION_MAX];
    const char *ranks = tt_folder_get(r->folder, "ranks");
    fprintf(out, "\n%s: %zu evaluations, %s on %s rank%s.\n", ending, runs,
            tt_duration_format(strtod(tt_folder_get(r->folder, "seconds"), NULL), duration), ranks,
            strcmp(ranks, "1") == 0 ? "" : "s");
    print_use_of_ranks(out, r);
}

static void print_failures(FILE *out, const tt_results *r)
{
    size_t counts[TT_ENDINGS] = {0};
    size_t column = column_of(r->evaluations, "status");
    for (size_t i = 0; i < tt_csv_rows(r->evaluations); i++) {
        tt_ending ending = TT_ENDED_OK;
        tt_ending_find(tt_csv_text(r->evaluations, i, column), &ending);
        counts[ending]++;
    }
    size_t failed = tt_csv_rows(r->evaluations) - counts[TT_ENDED_OK];
    if (failed == 0)
        return;
    fprintf(out, "%zu failed:", failed);
    for (int i = TT_ENDED_OK + 1; i < TT_ENDINGS; i++)
        if (counts[i])
            fprintf(out, " %zu %s%c", counts[i], tt_ending_name((tt_ending)i),
                    (failed -= counts[i]) ? ',' : ';');
    fprintf(out, " see %s/failures.log\n", tt_folder_path(r->folder));
}

static void print_recommendation(FILE *out, tt_scratch *scratch, const tt_results *r)
{
    tt_drift drift = tt_results_drift(scratch, r);
    size_t count = tt_csv_columns(r->best);
    int width = 0;
    for (size_t i = 0; i < count && i < LISTED_GENES; i++)
        width = TT_MAX(width, (int)strlen(tt_csv_name(r->best, i)));
    fprintf(out, "%s, in %s/best.ini:\n",
            r->finished ? "Recommended" : "Provisional and not validated",
            tt_folder_path(r->folder));
    for (size_t i = 0; i < count && i < LISTED_GENES; i++) {
        const char *text = tt_recommended_text(scratch, r, &drift, i);
        if (*text)
            fprintf(out, "  %-*s  %s\n", width, tt_csv_name(r->best, i), text);
    }
    if (count > LISTED_GENES)
        fprintf(out, "  and %zu more\n", count - LISTED_GENES);
}

static void print_validation(FILE *out, tt_scratch *scratch, const tt_results *r)
{
    tt_values worked = tt_values_sorted(scratch, (tt_values){r->validated, r->validated_count});
    size_t count = worked.count;
    tt_estimate mean = tt_fitness_within(r->experiment, tt_values_mean(scratch, worked));
    double unit = tt_unit_of(mean, tt_column_unit(scratch, r, "fitness"));
    if (count)
        fprintf(out, "Fitness on %zu unseen seeds: %s (%s)\n", count,
                tt_digits_text(scratch, mean.value, unit), tt_interval_words(scratch, mean, unit));
    if (count < r->validated_count)
        fprintf(out, "Warning: the recommendation failed on %zu of %zu unseen seeds.\n",
                r->validated_count - count, r->validated_count);
}

static void print_limit(FILE *out, tt_scratch *scratch, const tt_results *r, const tt_limit *limit,
                        size_t scenario)
{
    const tt_problem *problem = r->problem;
    const char *name = problem->numbers[limit->number];
    tt_problem by_row = *problem;
    by_row.scenario_count = 1;
    size_t *rows = tt_scratch_take(scratch, r->validated_count, sizeof *rows);
    tt_runs runs = {&by_row, r->validation, .places = rows};
    size_t within = 0;
    for (; rows && runs.count < r->validated_count; runs.count++) {
        rows[runs.count] = runs.count * problem->scenario_count + scenario;
        double value = tt_cell_number(r->validation, rows[runs.count], name);
        within += value >= limit->at_least && value <= limit->at_most;
    }
    double violation = 0, mean = tt_runs_limited(runs, limit, &violation);
    const char *where = problem->scenarios[scenario].name;
    fprintf(out, "Limit %s%s%s is %s: %s averages %s, and is within it on %zu of %zu seeds (%s)\n",
            limit->name, where[0] ? " in " : "", where,
            violation > 0 || isnan(mean) ? "BROKEN" : "kept", name,
            tt_digits_text(scratch, mean, tt_limit_unit(limit, mean, NAN)), within, runs.count,
            tt_limit_words(scratch, problem, limit));
}

static double option(const tt_results *r, char axis, const char *end)
{
    char key[TT_KEY_MAX];
    char text[TT_TEXT_MAX] = "";
    tt_error ignored;
    snprintf(key, sizeof key, "optimizer.map_%c_%s", axis, end);
    double value = 0;
    return tt_config_get(r->experiment->config, key, text, &ignored) == TT_OK &&
                   tt_number_parse(text, &value)
               ? value
               : NAN;
}

/* Values beyond an axis pile up in its end cells, which leaves the map nearly empty. */
static void print_axis_misfit(FILE *out, const tt_results *r, int index)
{
    char axis = index ? 'y' : 'x';
    const char *name = r->problem->numbers[r->problem->descriptors[index]];
    size_t column = column_of(r->evaluations, name);
    double low = option(r, axis, "low");
    double high = option(r, axis, "high");
    double least = INFINITY;
    double most = -INFINITY;
    size_t outside = 0;
    for (size_t i = 0; i < tt_csv_rows(r->evaluations); i++) {
        double value = tt_csv_number(r->evaluations, i, column);
        outside += value < low || value > high;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    if (4 * outside > tt_csv_rows(r->evaluations))
        fprintf(out,
                "Warning: %s ran from %g to %g, but the map covers %g to %g; set "
                "optimizer.map_%c_low and optimizer.map_%c_high.\n",
                name, least, most, low, high, axis, axis);
}

static void print_ranges_to_widen(FILE *out, const tt_results *r)
{
    const tt_space *space = r->problem->space;
    for (size_t i = 0, listed = 0; i < tt_space_count(space) && listed < LISTED_RANGES; i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        tt_slot slot = {0};
        tt_error ignored;
        bool known = tt_config_find(r->experiment->config, gene->key, &slot, &ignored) == TT_OK;
        if (gene->kind == TT_GENE_CHOICE ||
            (known && gene->least <= slot.param->min && gene->most >= slot.param->max))
            continue;
        listed++;
        fprintf(out, "  %s = %s", gene->key, gene->text);
        if (known)
            fprintf(out, "   (it may be %g to %g)", slot.param->min, slot.param->max);
        putc('\n', out);
    }
}

static void print_flatness(FILE *out, const tt_results *r)
{
    double fitness = tt_flat_fitness(r);
    if (isnan(fitness))
        return;
    if (fitness == 1 && tt_experiment_fitness_is_share(r->experiment)) {
        fputs("Every set reached the highest fitness, so the values above are no better than any "
              "others.\nAsk more of the swarm, or lower world.steps.\n",
              out);
        return;
    }
    fprintf(out,
            "The search found nothing: every fitness was %s, so the values above mean nothing.\n"
            "%s, give it a set that works with optimizer.start, or widen the ranges:\n",
            fitness == 0 ? "zero" : "the same",
            r->experiment->external ? "Check that the program reads its values"
                                    : "Raise world.steps or the number of agents");
    print_ranges_to_widen(out, r);
}

static void print_all(FILE *out, tt_scratch *scratch, const tt_results *r)
{
    print_cost(out, r);
    if (!r->evaluations || !r->best)
        return;
    print_failures(out, r);
    print_recommendation(out, scratch, r);
    if (!r->finished || !r->validation)
        return;
    print_validation(out, scratch, r);
    for (size_t i = 0; i < r->problem->limit_count; i++)
        for (size_t s = 0; s < r->problem->scenario_count; s++)
            print_limit(out, scratch, r, &r->problem->limits[i], s);
    if (r->pareto)
        fprintf(out, "Pareto front: %zu parameter sets in %s/pareto.csv\n", tt_csv_rows(r->pareto),
                tt_folder_path(r->folder));
    if (r->archive)
        fprintf(out, "Map: %zu filled cells in %s/archive.csv\n", tt_csv_rows(r->archive),
                tt_folder_path(r->folder));
    for (int axis = 0; axis < 2 && r->archive; axis++)
        print_axis_misfit(out, r, axis);
    print_flatness(out, r);
}

tt_status tt_summary_write(const void *folder, FILE *out, tt_error *error)
{
    tt_results *results = NULL;
    TT_TRY(tt_results_read(folder, &results, error));
    tt_scratch scratch = {0};
    print_all(out, &scratch, results);
    tt_results_destroy(results);
    return tt_scratch_release(&scratch, error);
}
