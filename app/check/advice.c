#include "app/check/advice.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "app/command.h"
#include "app/progress.h"
#include "common/clock.h"
#include "formats/experiment/building.h"
#include "formats/experiment/nonlocal.h"
#include "optimizer/options.h"
#include "termitune/common/number.h"
#include "termitune/fitness/fitness.h"
#include "termitune/optimizer/space.h"

/* Without a pilot: a step reads and writes about all of a simulation's memory. */
static const double BYTES_A_SECOND = 4e9;

static __attribute__((format(printf, 4, 5))) void warn(const tt_experiment *experiment,
                                                       const char *section, const char *name,
                                                       const char *format, ...)
{
    char text[TT_TEXT_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tt_error warning;
    tt_error_set_key(&warning, section, name, "%s", text);
    tt_error_prefix(&warning, "warning: ");
    tt_experiment_locate(experiment, &warning);
    tt_say("%s", warning.message);
}

/* NaN if the block has no such number. */
static double number_in(const tt_block *block, const char *name)
{
    char text[TT_TEXT_MAX];
    double value = NAN;
    for (size_t i = 0; i < block->table->count; i++) {
        const tt_param *param = &block->table->rows[i];
        if (strcmp(param->key, name) == 0 &&
            tt_number_parse(tt_param_format(param, TT_WHOLE, block->values, text), &value))
            return value;
    }
    return NAN;
}

static double number_of(const tt_config *config, const char *key)
{
    tt_slot slot = {0};
    tt_error error;
    return tt_config_find(config, key, &slot, &error) == TT_OK
               ? number_in(slot.block, slot.param->key)
               : NAN;
}

static const char *duration(double seconds, char text[TT_DURATION_MAX])
{
    if (seconds >= 10)
        return tt_duration_format(seconds, text);
    snprintf(text, TT_DURATION_MAX, "%.2g s", seconds);
    return text;
}

void tt_advise_cost(const tt_experiment *experiment, const tt_pilot *pilot)
{
    const tt_config *config = experiment->config;
    double bytes = (double)tt_sim_memory(config);
    double seconds =
        pilot ? pilot->seconds : number_of(config, "world.steps") * bytes / BYTES_A_SECOND;
    char text[TT_DURATION_MAX], basis[TT_KEY_MAX] = "guessed from its size";
    if (pilot)
        snprintf(basis, sizeof basis, "at the pace of its first %d steps", pilot->steps);
    tt_say("a run needs about %.0f MB of memory and %s of time (%s)", ceil(bytes / 1e6),
           duration(seconds, text), basis);

    size_t genes = tt_space_count(experiment->space);
    double budget = number_of(config, "optimizer.budget");
    if (genes > 0)
        tt_say("a search of %zu genes and %.0f runs needs about %s, divided by the ranks", genes,
               budget, duration(budget * seconds, text));
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (bytes > installed)
        warn(experiment, "world", "size", "this machine has only %.0f MB of memory",
             installed / 1e6);
}

static void advise_pheromone(const tt_experiment *experiment, const tt_pilot_pheromone *pheromone)
{
    static const char *const thresholds[] = {"deposit_low", "pickup_low"};
    for (size_t i = 0; i < tt_config_count(experiment->config); i++) {
        const tt_block *block = tt_config_block(experiment->config, i);
        const char *last_dot = strrchr(block->section, '.');
        if (!tt_key_within(block->section, "caste") || last_dot == strchr(block->section, '.') ||
            strcmp(last_dot + 1, pheromone->name) != 0)
            continue;
        for (size_t j = 0; j < sizeof thresholds / sizeof *thresholds; j++)
            if (number_in(block, thresholds[j]) > pheromone->peak)
                warn(experiment, block->section, thresholds[j],
                     "the pheromone '%s' never reaches %g; in a trial run its peak was %.3g",
                     pheromone->name, number_in(block, thresholds[j]), (double)pheromone->peak);
    }
    if (pheromone->peak == 0)
        warn(experiment, "pheromone", pheromone->name, "in a trial run nothing emitted or laid it");
}

static void advise_timing(const tt_experiment *experiment)
{
    static const char *const moments[][2] = {
        {"world", "warmup"}, {"change", "step"}, {"shape", "step"}, {"caste", "start_step"}};
    double last = number_of(experiment->config, "world.steps");
    for (size_t i = 0; i < tt_config_count(experiment->config); i++) {
        const tt_block *block = tt_config_block(experiment->config, i);
        for (size_t j = 0; j < sizeof moments / sizeof *moments; j++) {
            double step = number_in(block, moments[j][1]);
            if (tt_key_within(block->section, moments[j][0]) && step > 0 && step >= last)
                warn(experiment, block->section, moments[j][1],
                     "the run ends at step %.0f, before anything follows from this", last);
        }
    }
}

static void name_sense(const tt_nonlocal *use, void *context)
{
    (void)context;
    tt_say("%s.%s %s%s%s a sense that is not local. %s", use->section, use->name,
           use->sense ? "reads `" : "uses", use->sense ? use->sense : "", use->sense ? "`," : "",
           use->help);
}

void tt_advise_settings(const tt_experiment *experiment, const tt_pilot *pilot)
{
    if (!tt_fitness_counts(experiment->config))
        warn(experiment, "fitness", "combine", "no score has a weight, so the fitness is always 0");
    advise_timing(experiment);
    tt_experiment_visit_nonlocal(experiment, NULL, name_sense, NULL);
    for (int p = 0; pilot && p < pilot->pheromone_count; p++)
        if (pilot->pheromones[p].settled)
            advise_pheromone(experiment, &pilot->pheromones[p]);
}
