/* Random valid experiments, in which any feature may meet any other. */
#include "tests/support/unit.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/state.h"
#include "tests/support/allocations.h"
#include "tests/support/invariants.h"
#include "tests/support/world.h"

/* The widest kernels in portable form, for CPUs that cannot run AVX-512 itself. */
#define LANES 16
#pragma GCC diagnostic ignored "-Wpsabi"
#include "sim/kernels/all.h"
static const tt_kernels sixteen_lanes = KERNELS;

/* The experiments from WITHOUT_AIR on have air. */
enum { EXPERIMENTS = 40, WITHOUT_AIR = 30, AIR_LINES = 12, STEPS = 120 };

/* Every line stands for one of the values after its key, picked at random. */
/* clang-format off */
static const char *const menu[] = {
    "[world]", "size|17 9 10|32 16 12|8 21 24|40 8 9", "ground|2|4|6", "roughness|0|0|2",
    "roughness_scale|6|12", "warmup|0|10", "edges|reflect|centre",
    "[shape.s]", "form|box|sphere|cylinder", "material|soil|rock|air", "at|4 4 ground|6 3 8",
    "size|3 4 5|6 2 2", "step|0|0|30|90",
    "[pheromone.a]", "diffusion|0|0.01|0.16|0.4", "decay|0|0.01|0.5", "permeability|0|0.1|1",
    "wind|0 0 0|0 0 0|0.3 -0.1 0.05", "borders|absorb|reflect", "interval|1|0|7",
    "constant_decay|0|0|0.001", "cap|inf|inf|0.5", "interpolate_sensing|on|off",
    "[pheromone.b]", "phase|gas|liquid", "evaporation|0|0.05|1", "vapour|0|1", "interval|1|3",
    "interpolate_placing|on|off", "borders|absorb|reflect",
    "[source.s]", "pheromone|a|b", "at|3 3 ground+1|7 7 8|0 0 0", "to|none|7 0 ground+0.5",
    "sinks|off|on",
    "[caste.c]", "count|1|13|37|530", "speed|0.2|0.5|1", "rule|range|response|linear|feltell",
    "pickup_chance|0.01|0.2", "deposit_chance|0.05|1", "climb_loaded|0|0.5", "turn_noise|0|0.2|1",
    "max_turn|0.8|3.14", "collisions|off|off|avoid|bounce|halt", "pellet_radius|1.2|1.8|3",
    "sensor_noise|0|0.5", "breakdown|0|0.002", "action_failure|0|0.3", "pickup_pause|0|5",
    "pickup_alone|1|0.2", "deposit_curvature|0|2", "deposit_untouched|1|0.3",
    "[caste.c.a]", "attract_loaded|0|2|-50", "lay_empty|0|0.1", "deposit_low|0|0.01",
    "deposit_high|inf|1", "pickup_high|inf|0.5",
    "[caste.c.b]", "attract_empty|0|1", "mark_deposit|0|1", "lay_loaded|0|0.05",
    "[caste.d]", "count|0|5|20", "arrives_loaded|off|on", "entry|none|1 1 ground",
    "exit|none|6 6 ground", "goal|none|6 6 ground", "home|none|1 5 ground", "homing|0|0.3",
    "leaves_after_deposit|off|on", "start_step|0|70",
    "[change.wind]", "step|20|100", "key|pheromone.b.wind.y", "value|0|0.2",
    "[change.move]", "step|40|80", "key|source.s.at", "value|5 2 ground+2",
    /* The last AIR_LINES. */
    "[air]", "wind|0 0 0|0.05 0.02 0|-0.6 0.3 0.1", "permeability|0|0.001|1", "warm||a|b",
    "buoyancy|0.1|-0.1", "interval|7|50", "[pheromone.b]", "carried|0|0.4|1",
    "[change.gust]", "step|10|60", "key|air.wind.y", "value|0|-0.2",
};
/* clang-format on */

static tt_config *random_experiment(uint32_t number)
{
    char text[8192], *end = text;
    tt_random random = tt_random_make(number, 0, 0, 0);
    size_t lines = TT_COUNT(menu) - (number % EXPERIMENTS < WITHOUT_AIR ? AIR_LINES : 0);
    for (size_t i = 0; i < lines; i++) {
        uint32_t values = 0;
        for (const char *c = menu[i]; *c; c++)
            values += *c == '|';
        const char *value = menu[i];
        for (uint32_t skip = values ? tt_random_below(&random, values) + 1 : 0; skip > 0; skip--)
            value += strcspn(value, "|") + 1;
        end += sprintf(end, values ? "%.*s = %.*s\n" : "%.*s\n", (int)strcspn(menu[i], "|"),
                       menu[i], (int)strcspn(value, "|"), value);
    }
    return config_make("%s", text);
}

static uint64_t hash_with(const tt_config *config, const tt_kernels *kernels, int threads)
{
    tt_sim_def def = tt_sim_def_default(config);
    def.threads = threads;
    tt_sim *sim = sim_from(def);
    sim->kernels = kernels;
    sim_run(sim, STEPS);
    uint64_t hash = tt_sim_hash(sim);
    tt_sim_destroy(sim);
    return hash;
}

static void invariants_hold_and_a_step_allocates_nothing(UNUSED void **state)
{
    for (uint32_t number = 0; number < 3 * EXPERIMENTS; number++) {
        tt_config *config = random_experiment(number);
        tt_sim *sim = sim_from(tt_sim_def_default(config));
        for (int part = 0; part < 3; part++) {
            size_t before = allocations();
            sim_run(sim, STEPS / 3);
            assert_int_equal(allocations(), before);
            assert_sound(sim);
        }
        tt_sim_destroy(sim);
        tt_config_destroy(config);
    }
}

static void kernel_sets_and_threads_give_one_hash(UNUSED void **state)
{
    for (uint32_t number = 0; number < EXPERIMENTS; number++) {
        tt_config *config = random_experiment(number);
        uint64_t hash = hash_with(config, &sixteen_lanes, 1);
        for (tt_kernel_set set = TT_KERNELS_SCALAR; set <= TT_KERNELS_AVX512; set++)
            if (tt_kernels_get(set))
                assert_int_equal(hash_with(config, tt_kernels_get(set), 1), hash);
        if (number % 3 == 0)
            assert_int_equal(hash_with(config, tt_kernels_get(TT_KERNELS_BEST), 3), hash);
        tt_config_destroy(config);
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

static void a_restarted_run_equals_an_unbroken_one(UNUSED void **state)
{
    for (uint32_t number = 0; number < EXPERIMENTS; number++) {
        tt_error error;
        tt_config *config = random_experiment(number);
        tt_sim_def def = tt_sim_def_default(config);
        tt_sim *unbroken = sim_from(def);
        def.seed = 99;
        tt_sim *restarted = sim_from(def);
        int stop = 10 * (int)(number % 11) + (int)(number % 2);
        tt_archive archive = {false, tape_array, tmpfile()};
        sim_run(unbroken, stop);
        assert_ok(tt_sim_transfer(unbroken, &archive, &error));
        rewind(archive.context);
        archive.loading = true;
        assert_ok(tt_sim_transfer(restarted, &archive, &error));
        fclose(archive.context);
        sim_run(unbroken, STEPS - stop);
        sim_run(restarted, STEPS - stop);
        assert_int_equal(tt_sim_hash(restarted), tt_sim_hash(unbroken));
        tt_sim_destroy(unbroken);
        tt_sim_destroy(restarted);
        tt_config_destroy(config);
    }
}

static void assert_hashes(uint32_t first, uint32_t end, const char *expected)
{
    uint64_t all = 0;
    for (uint32_t number = first; number < end; number++) {
        tt_config *config = random_experiment(number);
        all = 31 * all + hash_with(config, tt_kernels_get(TT_KERNELS_BEST), 1);
        tt_config_destroy(config);
    }
    char text[32];
    snprintf(text, sizeof text, "%d %016" PRIx64, TT_MODEL_SAME_WORLDS_SINCE, all);
    assert_string_equal(text, expected);
}

/* If this changes on purpose, raise TT_MODEL_VERSION and TT_MODEL_SAME_WORLDS_SINCE to it. */
static void results_are_those_of_this_model_version(UNUSED void **state)
{
    assert_hashes(0, WITHOUT_AIR, "1 16bbf5e8e9ac499a");
    assert_hashes(WITHOUT_AIR, EXPERIMENTS, "1 19dc5fd09b011fc8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invariants_hold_and_a_step_allocates_nothing),
        cmocka_unit_test(kernel_sets_and_threads_give_one_hash),
        cmocka_unit_test(a_restarted_run_equals_an_unbroken_one),
        cmocka_unit_test(results_are_those_of_this_model_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
