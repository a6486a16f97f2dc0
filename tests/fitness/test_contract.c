/* What every score promises. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/trial.h"

enum { STEPS = 2300, MOST_COLUMNS = 64 };

/* Robots need a flat floor, so only their score gets them. */
static const char robots[] = "\n[world]\nroughness = 0\n[caste.robots]\ncount = 2\n"
                             "strategy = avoider\n[errand]\nnest = 8 8 4\nshelf = 20 20 4\n";

static const char *needs_of(const tt_score *score)
{
    if (strcmp(score->name, "ventilation") == 0)
        return "\n[air]\nwind = 0.02 0.01 0\nwarm = trail\ninterval = 300\n";
    if (strcmp(score->name, "foraging") == 0)
        return "\n[fitness.foraging]\nsource = queen\npheromone = trail\nroofed = 0\n"
               "[source.site]\npheromone = trail\nat = 4 4 ground+1\n";
    return strcmp(score->name, "retrieval") == 0 ? robots : "";
}

/* A small, busy world that has what any score needs. */
static tt_trial *scored_by(const tt_score *score, const char *more)
{
    return trial_make(FLAT,
                      "size = 28 24 20\nground = 4\nroughness = 2\n"
                      "[pheromone.trail]\ninterval = 50\ndiffusion = 0.001\n"
                      "[source.queen]\npheromone = trail\nat = 14 12 ground+1\nrate = 0\n"
                      "[shape.hole]\nmaterial = air\nat = 14 16 ground+3\nsize = 4 4 4\n"
                      "step = 700\n[target.wall]\nat = 14 5 ground+2\nsize = 12 2 4\n"
                      "[caste.workers]\ncount = 12\npickup_chance = 0.005\n"
                      "home = 2 2 10\ngoal = 25 21 10\n"
                      "[caste.workers.trail]\nlay_empty = 0.1\nattract_empty = 1\n"
                      "[fitness]\n%s = 1\n%s%s",
                      score->name, more, needs_of(score));
}

static size_t read_into(tt_trial *trial, double values[MOST_COLUMNS])
{
    size_t count = tt_fitness_column_count(tt_sim_config(tt_trial_sim(trial)));
    assert_in_range(count, 2, MOST_COLUMNS);
    memcpy(values, tt_trial_read(trial), count * sizeof *values);
    return count;
}

static void assert_same_values(tt_trial *first, tt_trial *second)
{
    double a[MOST_COLUMNS], b[MOST_COLUMNS];
    size_t count = read_into(first, a);
    read_into(second, b);
    assert_memory_equal(a, b, count * sizeof *a);
    assert_int_equal(tt_sim_hash(tt_trial_sim(first)), tt_sim_hash(tt_trial_sim(second)));
}

static void records_are_described(UNUSED void **state)
{
    for (const tt_score *const *score = tt_scores(); *score; score++) {
        assert_true(strlen((*score)->help) > 10);
        for (size_t i = 0; i < (*score)->detail_count; i++) {
            const tt_detail *detail = &(*score)->details[i];
            assert_true(tt_name_valid(detail->name) && detail->unit && strlen(detail->help) > 10);
            for (size_t j = 0; j < i; j++)
                assert_string_not_equal(detail->name, (*score)->details[j].name);
        }
    }
}

static void a_world_without_agents_scores_nothing(UNUSED void **state)
{
    for (const tt_score *const *score = tt_scores(); *score; score++) {
        tt_trial *trial = scored_by(*score, "[caste.workers]\ncount = 0\n[world]\nroughness = 6\n");
        tt_trial_run(trial, STEPS);
        assert_true(column(trial, "fitness") == 0);
        tt_trial_destroy(trial);
    }
}

static tt_status tape_array(tt_archive *archive, UNUSED const char *name, tt_element element,
                            size_t count, void *data, UNUSED tt_error *error)
{
    size_t size = element == TT_U8 ? 1 : element == TT_I64 || element == TT_F64 ? 8 : 4;
    size_t done = archive->loading ? fread(data, size, count, archive->context)
                                   : fwrite(data, size, count, archive->context);
    return done == count ? TT_OK : TT_FAILED;
}

static void copy_state(tt_trial *from, tt_trial *to)
{
    tt_error error;
    tt_archive archive = {false, tape_array, tmpfile()};
    assert_ok(tt_trial_transfer(from, &archive, &error));
    rewind(archive.context);
    archive.loading = true;
    assert_ok(tt_trial_transfer(to, &archive, &error));
    fclose(archive.context);
}

static void looking_and_restarting_change_nothing(UNUSED void **state)
{
    for (const tt_score *const *score = tt_scores(); *score; score++) {
        tt_trial *plain = scored_by(*score, ""), *watched = scored_by(*score, "[world]\nsteps = 9");
        tt_trial *restarted = scored_by(*score, "[world]\nterrain_seed = 5\n");
        BUILD(plain, within(norm(x - 14, y - 12, h), 5, 7) && (h > 3 || y != 12));
        copy_state(plain, watched);
        for (int step = 0; step <= 1133; step += 103) {
            tt_trial_run(watched, step);
            assert_between(column(watched, "fitness"), 0, 1);
            assert_between(tt_trial_progress(watched), 0, 1);
        }
        copy_state(watched, restarted);
        assert_same_values(watched, restarted);
        tt_trial_run(plain, STEPS);
        tt_trial_run(restarted, STEPS);
        assert_same_values(plain, restarted);
        tt_trial_destroy(plain);
        tt_trial_destroy(watched);
        tt_trial_destroy(restarted);
    }
}

static void any_terrain_can_be_scored(UNUSED void **state)
{
    for (const tt_score *const *score = tt_scores(); *score; score++)
        for (int tenths = 0; tenths <= 10; tenths += 2) {
            tt_trial *trial = scored_by(*score, "[source.line]\npheromone = trail\nat = 0 0 5\n"
                                                "to = 27 23 19\n[target.door]\nfill = clear\n"
                                                "at = 0 23 19\nthrough = z\n");
            unsigned seed = 1;
            DIG(trial, z > 0);
            BUILD(trial, rand_r(&seed) % 10 < tenths && norm(x - 14, y - 12, h) > tenths - 4);
            double value = column(trial, "fitness");
            assert_between(value, 0, 1);
            tt_trial_set_known(trial, 0);
            double stored = column(trial, "fitness");
            assert_true(isnan(stored) || (stored == value && !(*score)->needs_history));
            tt_trial_destroy(trial);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_are_described),
        cmocka_unit_test(a_world_without_agents_scores_nothing),
        cmocka_unit_test(looking_and_restarting_change_nothing),
        cmocka_unit_test(any_terrain_can_be_scored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
