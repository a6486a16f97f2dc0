#include "tests/support/solve.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/unit.h"

tt_space *space_of(size_t genes, const char *const *definitions)
{
    static char keys[TT_GENES_MAX][24];
    tt_gene_line lines[TT_GENES_MAX] = {0};
    for (size_t j = 0; j < genes; j++) {
        snprintf(keys[j], sizeof keys[j], "x%zu", j);
        lines[j] =
            (tt_gene_line){keys[j], definitions && *definitions ? *definitions++ : "real 0 1"};
    }
    tt_error error;
    tt_space *space = NULL;
    assert_ok(tt_space_create(lines, genes, &space, &error));
    return space;
}

solving solving_begin(const char *algorithm, tt_solver_setup setup)
{
    tt_error error;
    const tt_algorithm *record = NULL;
    assert_ok(tt_algorithm_find(algorithm, &record, &error));
    void *params = calloc(1, record->params.size + 1);
    assert_ok(tt_table_defaults(&record->params, params, &error));
    for (size_t i = 0; i < record->params.count; i++)
        if (record->params.rows[i].type == TT_PARAM_TEXT)
            assert_ok(tt_param_parse(&record->params.rows[i], TT_WHOLE, "size", params, &error));
    setup.params = setup.params ? setup.params : params;
    setup.objective_count = setup.objective_count ? setup.objective_count : 2;
    solving run = {
        .space = (tt_space *)setup.space, .genes = tt_space_count(setup.space), .seed = setup.seed};
    assert_ok(tt_solver_create(record, &setup, &run.solver, &error));
    free(params);
    return run;
}

static void add_to_hash(solving *run, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        run->hash = (run->hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3U;
}

size_t solving_step(solving *run, landscape function, size_t room)
{
    tt_generation asked = run->last = tt_solver_ask(run->solver, room);
    assert_in_range(asked.count, 1, room);
    assert_true(asked.count <= tt_solver_capacity(run->solver));
    tt_outcome *outcomes = calloc(asked.count + 1, sizeof *outcomes);
    for (size_t i = 0; i < asked.count; i++) {
        const double *point = asked.points + i * run->genes;
        for (size_t j = 0; j < run->genes; j++)
            assert_between(point[j], 0, 1);
        assert_true(asked.seeds[i] < run->asked + asked.count);
        tt_random noise = tt_random_make(run->seed, 0, run->asked, (uint32_t)i);
        outcomes[i] = function(point, run->genes, &noise);
    }
    add_to_hash(run, asked.points, asked.count * run->genes * sizeof *asked.points);
    add_to_hash(run, asked.seeds, asked.count * sizeof *asked.seeds);
    run->asked += (uint32_t)asked.count;
    tt_solver_tell(run->solver, outcomes);
    free(outcomes);
    return asked.count;
}

void solving_spend(solving *run, landscape function, size_t budget)
{
    while (budget > 0)
        budget -= solving_step(run, function, budget);
    assert_true(run->genes <= LANDSCAPE_GENES_MAX);
    run->candidate_count = tt_solver_candidates(run->solver, run->candidates);
    assert_in_range(run->candidate_count, 1, TT_CANDIDATES_MAX);
    for (size_t i = 0; i < run->candidate_count * run->genes; i++)
        assert_between(run->candidates[i], 0, 1);
}

void solving_end(solving *run)
{
    tt_solver_destroy(run->solver);
    tt_space_destroy(run->space);
}

double distance_squared(const double *point, size_t genes, double centre)
{
    double sum = 0;
    for (size_t j = 0; j < genes; j++)
        sum += (point[j] - centre) * (point[j] - centre);
    return sum;
}
