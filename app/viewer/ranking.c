#include "app/viewer/ranking.h"

#include "optimizer/standing.h"

enum { LISTED = 20 };

typedef struct ranked {
    size_t row;
    tt_standing standing;
} ranked;

static json_t *describe_run(ranked run)
{
    return json_pack("{sI so sb}", "row", (json_int_t)run.row, "fitness",
                     tt_json_number(run.standing.fitness), "breaks", run.standing.violation > 0);
}

/* Gives its place, which is LISTED if it is too poor for the list. */
static size_t insert(const tt_problem *problem, ranked best[LISTED + 1], size_t count, ranked run)
{
    size_t place = count;
    for (; place > 0 && tt_standing_compare(problem, run.standing, best[place - 1].standing) < 0;
         place--)
        best[place] = best[place - 1];
    best[place] = run;
    return place;
}

json_t *tt_describe_ranking(const tt_results *results)
{
    const tt_problem *problem = results->problem;
    json_t *leaders = json_array(), *breaking = json_array(), *listed = json_array();
    ranked best[LISTED + 1];
    size_t count = 0, runs = tt_runs_all(problem, results->evaluations).count;
    for (size_t i = 0; i < runs; i++) {
        ranked run = {i * problem->scenario_count,
                      tt_run_standing(problem, results->evaluations, i)};
        if (run.standing.failures)
            continue;
        for (size_t s = 0; s < problem->scenario_count && run.standing.violation > 0; s++)
            json_array_append_new(breaking, json_integer((json_int_t)run.row + (json_int_t)s));
        if (insert(problem, best, count, run) == 0)
            json_array_append_new(leaders, describe_run(run));
        count += count < LISTED;
    }
    for (size_t i = 0; i < count; i++)
        json_array_append_new(listed, describe_run(best[i]));
    return json_pack("{so so so}", "leaders", leaders, "best", listed, "breaking", breaking);
}
