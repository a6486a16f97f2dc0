/* Times one experiment for scripts/bench/speed.py:
 *     step EXPERIMENT KERNELS THREADS [KEY=VALUE...]
 * Prints a name and a number a line; a name that comes again is another lap, to be added. In
 * microseconds: `copy`, which is C; `setup`; the `run`; the final `reading` of the scores; without
 * scores, the steps while some agents are `waiting` and while all are `building`; and further steps
 * with all `resting`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "formats/experiment/experiment.h"
#include "sim/state.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/trial.h"

enum { FIELDS = 3, FIELD_BYTES = 64 * 64 * 32 * 4, COPIES = 200, LAPS = 100 };

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
}

/* C, the unit of the benchmark: the time to copy three fields, at its quickest. */
static double copy_time(void)
{
    static _Alignas(64) char from[FIELDS][FIELD_BYTES], to[FIELDS][FIELD_BYTES];
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    memset(from, 1, sizeof from);
    double least = 1e30;
    for (int round = 0; round < COPIES; round++) {
        double start = microseconds();
        for (int field = 0; field < FIELDS; field++)
            copy(to[field], from[field], FIELD_BYTES);
        double took = microseconds() - start;
        least = TT_MIN(least, took);
    }
    return least;
}

static void step_trial(void *trial)
{
    tt_trial_step(trial);
}

static void step_sim(void *sim)
{
    tt_sim_step(sim);
}

static void time_steps(const char *name, int steps, void (*step)(void *), void *what)
{
    printf("%s_steps %d\n", name, steps);
    for (int lap = 1, done = 0; lap <= LAPS; lap++) {
        double start = microseconds();
        for (; done < (long long)steps * lap / LAPS; done++)
            step(what);
        printf("%s %g\n", name, microseconds() - start);
    }
}

static tt_status time_trial(const tt_sim_def *def, tt_error *error)
{
    tt_trial *trial = NULL;
    double start = microseconds();
    TT_TRY(tt_trial_create(def, &trial, error));
    printf("setup %g\n", microseconds() - start);
    time_steps("run", tt_sim_last_step(tt_trial_sim(trial)), step_trial, trial);
    start = microseconds();
    tt_trial_read(trial);
    double read = microseconds();
    tt_trial_destroy(trial);
    printf("reading %g\nsetup %g\n", read - start, microseconds() - read);
    return TT_OK;
}

/* The step from which every agent walks and builds. */
static int last_start(const tt_sim *sim)
{
    int last = tt_sim_warmup(sim);
    for (int caste = 0; caste < sim->swarm.caste_count; caste++)
        last = TT_MAX(last, sim->swarm.castes[caste].common->start_step);
    return TT_MIN(last, tt_sim_last_step(sim));
}

static tt_status rest(tt_sim *sim, tt_error *error)
{
    for (int caste = 0; caste < tt_sim_caste_count(sim); caste++) {
        char key[TT_KEY_MAX];
        snprintf(key, sizeof key, "caste.%s.start_step", tt_sim_caste(sim, caste).name);
        TT_TRY(tt_sim_set(sim, key, "1e9", error));
    }
    return TT_OK;
}

static tt_status time_bare(const tt_sim_def *def, tt_error *error)
{
    tt_sim *sim = NULL;
    TT_TRY(tt_sim_create(def, &sim, error));
    printf("agents %d\n", tt_sim_agents(sim).count);
    int steps = tt_sim_last_step(sim) - last_start(sim);
    time_steps("waiting", last_start(sim), step_sim, sim);
    time_steps("building", steps, step_sim, sim);
    tt_status status = rest(sim, error);
    time_steps("resting", steps / 4, step_sim, sim);
    tt_sim_destroy(sim);
    return status;
}

static tt_status measure(const tt_experiment *experiment, char **words, tt_error *error)
{
    tt_sim_def def = tt_experiment_sim_def(experiment);
    def.threads = (int)strtol(words[3], NULL, 10);
    TT_TRY(tt_kernel_set_find(words[2], &def.kernels, error));
    printf("copy %g\n", copy_time());
    TT_TRY(time_trial(&def, error));
    return time_bare(&def, error);
}

int main(int count, char **words)
{
    tt_error error = {.message = "usage: step EXPERIMENT KERNELS THREADS [KEY=VALUE...]"};
    tt_experiment *experiment = NULL;
    tt_status status = TT_BAD_INPUT;
    if (count >= 4)
        status = tt_experiment_load(words[1], (const char *const *)words + 4, &experiment, &error);
    if (status == TT_OK)
        status = measure(experiment, words, &error);
    tt_experiment_destroy(experiment);
    if (status != TT_OK)
        fprintf(stderr, "%s\n", error.message);
    return (int)status;
}
