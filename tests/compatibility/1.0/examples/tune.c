/* A program on libtermitune: the genetic algorithm tunes a swarm to roof over its queen.
 *
 *     cc -O2 tune.c -o tune $(pkg-config --cflags --libs termitune) && ./tune 400
 */
#include <stdio.h>
#include <stdlib.h>
#include <termitune.h>

enum { GENES = 2, USUAL_BUDGET = 400, UNSEEN_SEED = 1000000 };

static const char *const experiment[][3] = {
    {"world", "size", "24 24 16"},
    {"world", "ground", "4"},
    {"world", "steps", "800"},
    {"world", "warmup", "200"},
    {"pheromone.queen", "diffusion", "0.16"},
    {"source.queen", "pheromone", "queen"},
    {"source.queen", "at", "12 12 ground+1"},
    {"caste.builders", "count", "60"},
    {"caste.builders", "deposit_chance", "0.5"},
    {"caste.builders", "pickup_chance", "0.1"},
    {"caste.builders.queen", "pickup_high", "0.02"},
    {"fitness", "chamber_closure", "1"},
};

static const tt_gene_line genes[GENES] = {
    {"caste.builders.queen.deposit_low", "log 0.001 1"},
    {"caste.builders.queen.deposit_high", "ratio caste.builders.queen.deposit_low 1.1 4"},
};

/* The settings decide which tables the config gets, and then fill them. */
static tt_status configure(tt_config *config, tt_settings *settings, tt_error *error)
{
    for (size_t i = 0; i < TT_COUNT(experiment); i++)
        TT_TRY(tt_settings_add(settings, experiment[i][0], experiment[i][1], experiment[i][2],
                               "tune.c", error));
    TT_TRY(tt_sim_declare(config, settings, NULL, error));
    TT_TRY(tt_fitness_declare(config, settings, NULL, error));
    for (size_t i = 0; i < TT_COUNT(experiment); i++) {
        char key[TT_KEY_MAX];
        snprintf(key, sizeof key, "%s.%s", experiment[i][0], experiment[i][1]);
        TT_TRY(tt_config_set(config, key, experiment[i][2], error));
    }
    return TT_OK;
}

static tt_status evaluate(tt_config *config, const tt_space *space, const double *point,
                          uint32_t seed, double *fitness, tt_error *error)
{
    char value[TT_GENE_TEXT_MAX];
    for (size_t i = 0; i < GENES; i++)
        TT_TRY(tt_config_set(config, genes[i].key, tt_space_decode(space, point, i, value), error));
    tt_sim_def def = tt_sim_def_default(config);
    def.seed = seed;
    tt_trial *trial = NULL;
    TT_TRY(tt_trial_create(&def, &trial, error));
    tt_trial_run(trial, tt_sim_last_step(tt_trial_sim(trial)));
    *fitness = tt_trial_read(trial)[0];
    tt_trial_destroy(trial);
    return TT_OK;
}

static tt_status search(tt_config *config, const tt_space *space, tt_solver *solver, size_t budget,
                        tt_error *error)
{
    tt_outcome *outcomes = calloc(tt_solver_capacity(solver), sizeof *outcomes);
    if (!outcomes)
        return TT_FAIL_MEMORY(error);
    while (budget > 0) {
        tt_generation asked = tt_solver_ask(solver, budget);
        for (size_t i = 0; i < asked.count; i++)
            outcomes[i].failed = evaluate(config, space, asked.points + i * GENES, asked.seeds[i],
                                          &outcomes[i].fitness, error) != TT_OK;
        tt_solver_tell(solver, outcomes);
        budget -= asked.count;
    }
    free(outcomes);

    double best[TT_CANDIDATES_MAX * GENES], fitness = 0;
    tt_solver_candidates(solver, best);
    TT_TRY(evaluate(config, space, best, UNSEEN_SEED, &fitness, error));
    for (size_t i = 0; i < GENES; i++)
        printf("%s = %g\n", genes[i].key, tt_space_value(space, best, i));
    printf("fitness on an unseen seed = %g\n", fitness);
    return TT_OK;
}

static tt_status tune(tt_config *config, size_t budget, tt_error *error)
{
    const tt_algorithm *algorithm = NULL;
    tt_space *space = NULL;
    tt_solver *solver = NULL;
    TT_TRY(tt_algorithm_find("ga", &algorithm, error));
    TT_TRY(tt_space_create(genes, GENES, &space, error));
    tt_solver_setup setup = {.space = space, .seed = 1, .budget = budget};
    tt_status status = tt_solver_create(algorithm, &setup, &solver, error);
    if (status == TT_OK)
        status = search(config, space, solver, budget, error);
    tt_solver_destroy(solver);
    tt_space_destroy(space);
    return status;
}

int main(int argc, char **argv)
{
    tt_error error;
    tt_settings settings = {0};
    tt_config *config = NULL;
    tt_status status = tt_config_create(&config, &error);
    if (status == TT_OK)
        status = configure(config, &settings, &error);
    if (status == TT_OK)
        status = tune(config, argc > 1 ? strtoul(argv[1], NULL, 10) : USUAL_BUDGET, &error);
    if (status != TT_OK)
        fprintf(stderr, "tune: %s\n", error.message);
    tt_config_destroy(config);
    tt_settings_clear(&settings);
    return (int)status;
}
