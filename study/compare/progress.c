#include "study/compare/progress.h"

#include <math.h>
#include <string.h>

#include "termitune/common/maths.h"

static tt_values plain_column(tt_scratch *scratch, const tt_csv *table, const char *name)
{
    tt_values values = tt_values_make(scratch, tt_table_rows(table));
    for (; values.items && values.count < tt_table_rows(table); values.count++)
        values.items[values.count] = tt_cell_number(table, values.count, name);
    return values;
}

static void follow_records(tt_scratch *scratch, const tt_problem *problem, tt_values merits,
                           tt_search_course *course)
{
    size_t count = 0;
    double best = -INFINITY;
    for (size_t run = 0; run < merits.count; best = fmax(best, merits.items[run++]))
        count += merits.items[run] > best;
    double *fitness = tt_scratch_take(scratch, count, sizeof *fitness);
    double *spent = tt_scratch_take(scratch, count, sizeof *spent);
    if (!fitness || !spent)
        return;
    course->record = (tt_values){fitness, count};
    course->record_spent = (tt_values){spent, count};
    best = -INFINITY;
    for (size_t run = 0; run < merits.count; best = fmax(best, merits.items[run++])) {
        if (merits.items[run] > best) {
            *fitness++ = problem->sign * merits.items[run];
            *spent++ = (double)((run + 1) * problem->scenario_count);
        }
    }
}

/* `merits` are sorted in place, a generation at a time. */
static void follow_medians(const tt_results *results, tt_values merits, tt_search_course *course)
{
    const tt_problem *problem = results->problem;
    for (size_t i = 0, first = 0; course->median.items && i < course->spent.count; i++) {
        size_t end = (size_t)TT_CLAMP(course->spent.items[i] / (double)problem->scenario_count,
                                      (double)first, (double)merits.count);
        while (first < end &&
               !strcmp(tt_cell_text(results->evaluations, first * problem->scenario_count, "phase"),
                       "race"))
            first++;
        double *sorted = merits.items + first;
        size_t sound = tt_sort_finite(sorted, end - first), flawed = end - first - sound;
        double place = ((double)sound - (double)flawed - 1) / 2;
        course->median.items[course->median.count++] =
            place < 0 ? NAN
                      : problem->sign *
                            tt_quantile(sorted, sound, sound > 1 ? place / (double)(sound - 1) : 0);
        if (i == 0)
            course->start = problem->sign * tt_quantile(sorted, sound, 0.5);
        first = end;
    }
}

tt_search_course tt_search_course_of(tt_scratch *scratch, const tt_results *results)
{
    tt_scratch brief = {0};
    tt_runs runs = tt_runs_all(results->problem, results->evaluations);
    tt_values merits = tt_values_make(&brief, runs.count);
    for (; merits.items && merits.count < runs.count; merits.count++) {
        tt_standing run = tt_run_standing(runs.problem, runs.table, merits.count);
        merits.items[merits.count] =
            tt_standing_is_sound(run) ? runs.problem->sign * run.fitness : NAN;
    }
    tt_search_course course = {plain_column(scratch, results->generations, "evaluations"),
                               .start = NAN};
    course.median = tt_values_make(scratch, course.spent.count);
    if (merits.items) {
        follow_records(scratch, runs.problem, merits, &course);
        follow_medians(results, merits, &course);
    }
    tt_scratch_ok(scratch, tt_scratch_release(&brief, &scratch->error));
    return course;
}
