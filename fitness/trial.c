#include "termitune/fitness/trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/record.h"
#include "fitness/data/fit.h"
#include "fitness/formula.h"
#include "fitness/memory.h"
#include "sim/module.h"
#include "termitune/common/maths.h"

enum { ALL_KNOWN = TT_KNOWN_AGENTS | TT_KNOWN_HISTORY };

typedef struct entry {
    tt_score score; /* a whole copy, since the record may be an older, shorter one */
    double weight;
    tt_scoring scoring;
    tt_memory memory;
    double *details; /* within the trial's values */
} entry;

struct tt_trial {
    tt_sim *sim;
    size_t count;
    entry *entries;
    const tt_scoring *fit; /* that of `data_fit`, if it is measured */
    double *values;        /* by column */
    double *progress;      /* likewise, so that measuring it leaves the values alone */
};

static const double *read_into(const tt_trial *trial, double *values);

static void show_columns_to_fit(const tt_trial *trial)
{
    if (trial->fit && tt_data_fit_due(trial->fit))
        tt_data_fit_record(trial->fit, read_into(trial, trial->progress));
}

static tt_status start_score(entry *it, const tt_inputs *inputs, tt_error *error)
{
    it->scoring.memory = &it->memory;
    it->scoring.state = tt_scoring_scratch(&it->scoring, 1, it->score.state_size);
    it->scoring.inputs = inputs;
    if (it->scoring.state && it->score.start)
        TT_TRY(it->score.start(&it->scoring, error));
    it->scoring.inputs = NULL;
    return it->memory.arena.failed ? TT_FAIL_MEMORY(error) : TT_OK;
}

static tt_status set_up(tt_trial *trial, const tt_sim_def *def, tt_error *error)
{
    TT_TRY(tt_sim_create(def, &trial->sim, error));
    const tt_config *config = tt_sim_config(trial->sim);
    TT_TRY(tt_fitness_check(config, def->inputs, error));
    size_t count = tt_fitness_score_count(config);
    trial->entries = calloc(count + 1, sizeof *trial->entries);
    trial->values = calloc(tt_fitness_column_count(config), sizeof *trial->values);
    trial->progress = calloc(tt_fitness_column_count(config), sizeof *trial->progress);
    if (!trial->entries || !trial->values || !trial->progress)
        return TT_FAIL_MEMORY(error);
    trial->count = count;
    double *details = trial->values + 1 + count;
    for (size_t i = 0; i < count; i++) {
        tt_measured measured = tt_fitness_score(config, i);
        trial->entries[i] = (entry){
            .weight = measured.weight,
            .scoring = {.sim = trial->sim, .params = measured.params, .known = ALL_KNOWN},
            .details = details,
        };
        TT_TRY(TT_RECORD_COPY(tt_score, &trial->entries[i].score, measured.score, error));
        details += measured.score->detail_count;
        TT_TRY(start_score(&trial->entries[i], def->inputs, error));
        if (measured.score == &tt_data_fit)
            trial->fit = &trial->entries[i].scoring;
    }
    show_columns_to_fit(trial);
    return TT_OK;
}

tt_status tt_trial_create(const tt_sim_def *def, tt_trial **trial, tt_error *error)
{
    *trial = calloc(1, sizeof **trial);
    if (!*trial)
        return TT_FAIL_MEMORY(error);
    tt_status status = set_up(*trial, def, error);
    if (status != TT_OK) {
        tt_trial_destroy(*trial);
        *trial = NULL;
    }
    return status;
}

void tt_trial_destroy(tt_trial *trial)
{
    if (!trial)
        return;
    for (size_t i = 0; i < trial->count; i++)
        tt_arena_free(&trial->entries[i].memory.arena);
    if (trial->sim)
        tt_sim_destroy(trial->sim);
    free(trial->entries);
    free(trial->values);
    free(trial->progress);
    free(trial);
}

tt_sim *tt_trial_sim(tt_trial *trial)
{
    return trial->sim;
}

void tt_trial_step(tt_trial *trial)
{
    tt_sim_step(trial->sim);
    int now = tt_sim_now(trial->sim);
    for (size_t i = 0; i < trial->count; i++) {
        entry *it = &trial->entries[i];
        it->scoring.known = ALL_KNOWN;
        if (it->score.observe && now % it->score.interval == 0)
            it->score.observe(&it->scoring);
    }
    show_columns_to_fit(trial);
}

size_t tt_trial_observables(const tt_trial *trial, double values[TT_DATA_POINTS_MAX])
{
    return trial->fit ? tt_data_fit_values(trial->fit, values) : 0;
}

void tt_trial_run(tt_trial *trial, int step)
{
    while (tt_sim_now(trial->sim) < step)
        tt_trial_step(trial);
}

static double finish(const entry *it, double *details)
{
    for (size_t i = 0; i < it->score.detail_count; i++)
        details[i] = NAN;
    if (it->score.needs_history && !(it->scoring.known & TT_KNOWN_HISTORY))
        return NAN;
    double value = it->score.finish(&it->scoring, details);
    return isnan(value) ? NAN : TT_CLAMP(value, 0.0, 1.0);
}

static const double *read_into(const tt_trial *trial, double *values)
{
    const tt_config *config = tt_sim_config(trial->sim);
    for (size_t i = 0; i < trial->count; i++) {
        const entry *it = &trial->entries[i];
        values[1 + i] = finish(it, values + (it->details - trial->values));
    }
    /* A formula with no value fails the run even without a weight, since it may be a limit. In a
     * world without its history an empty cell is no fault. */
    bool failed = !tt_formula_scores_read(config, values) && tt_trial_has_history(trial);
    values[0] = failed ? NAN : tt_fitness_combine(config, values + 1);
    return values;
}

const double *tt_trial_read(tt_trial *trial)
{
    return read_into(trial, trial->values);
}

double tt_trial_progress(tt_trial *trial)
{
    for (size_t i = 0; i < trial->count; i++) {
        const entry *it = &trial->entries[i];
        double value = 0;
        if (it->weight > 0 && tt_score_is_formula(&it->score)) {
            value = read_into(trial, trial->progress)[0];
            return TT_CLAMP(value, 0.0, 1.0);
        }
        if (it->weight > 0)
            value = it->score.progress ? it->score.progress(&it->scoring)
                                       : finish(it, trial->progress + trial->count);
        trial->progress[i] = TT_CLAMP(value, 0.0, 1.0);
    }
    return tt_fitness_combine(tt_sim_config(trial->sim), trial->progress);
}

void tt_trial_export(tt_trial *trial, tt_export *out)
{
    tt_sim_export(trial->sim, out);
    for (const entry *it = trial->entries; it < trial->entries + trial->count; it++)
        if (it->score.tables)
            it->score.tables(&it->scoring, out);
}

tt_attainment tt_trial_verdict(tt_trial *trial, size_t score, char words[TT_VERDICT_MAX])
{
    const entry *it = &trial->entries[score];
    words[0] = '\0';
    if (tt_score_is_formula(&it->score))
        return tt_formula_score_verdict(tt_sim_config(trial->sim), it->score.name,
                                        tt_trial_read(trial), words);
    if (!it->score.verdict)
        return TT_AIM_UNSTATED;
    double value = finish(it, it->details);
    return isnan(value) ? TT_AIM_UNSTATED
                        : it->score.verdict(&it->scoring, value, it->details, words);
}

size_t tt_trial_scalar_count(const tt_trial *trial)
{
    size_t count = tt_modules_scalar_count(trial->sim);
    for (size_t i = 0; i < trial->count; i++)
        count += trial->entries[i].score.scalar_count;
    return count;
}

/* The score that has a scalar, or NULL for a module's. `*scalar` becomes its number there. */
static const entry *owner_of(const tt_trial *trial, size_t *scalar)
{
    if (*scalar < tt_modules_scalar_count(trial->sim))
        return NULL;
    *scalar -= tt_modules_scalar_count(trial->sim);
    const entry *it = trial->entries;
    for (; *scalar >= it->score.scalar_count; it++)
        *scalar -= it->score.scalar_count;
    return it;
}

tt_scalar tt_trial_scalar(const tt_trial *trial, size_t scalar)
{
    const entry *it = owner_of(trial, &scalar);
    return it ? it->score.scalars[scalar] : tt_modules_scalar(trial->sim, scalar);
}

void tt_trial_scalar_read(tt_trial *trial, size_t scalar, float *values)
{
    const entry *it = owner_of(trial, &scalar);
    if (it)
        it->score.read_scalar(&it->scoring, scalar, values);
    else
        tt_modules_scalar_read(trial->sim, scalar, values);
}

static tt_status transfer_score(entry *it, tt_archive *archive, tt_error *error)
{
    /* A file that lacks this score leaves the value that means "no history". */
    uint32_t known = archive->loading ? TT_KNOWN_AGENTS : it->scoring.known;
    char path[TT_KEY_MAX];
    snprintf(path, sizeof path, "scores/%s/known", it->score.name);
    TT_TRY(archive->array(archive, path, TT_U32, 1, &known, error));
    it->scoring.known = known;
    return tt_memory_transfer(&it->memory, it->score.name, archive, error);
}

tt_status tt_trial_transfer(tt_trial *trial, tt_archive *archive, tt_error *error)
{
    TT_TRY(tt_sim_transfer(trial->sim, archive, error));
    for (size_t i = 0; i < trial->count; i++)
        TT_TRY(transfer_score(&trial->entries[i], archive, error));
    return TT_OK;
}

void tt_trial_set_known(tt_trial *trial, unsigned known)
{
    for (size_t i = 0; i < trial->count; i++)
        trial->entries[i].scoring.known = known;
}

bool tt_trial_has_history(const tt_trial *trial)
{
    for (size_t i = 0; i < trial->count; i++)
        if (!(trial->entries[i].scoring.known & TT_KNOWN_HISTORY))
            return false;
    return true;
}
