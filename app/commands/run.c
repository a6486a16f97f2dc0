#include "app/run/runner.h"
#include "app/run/seeds.h"

enum {
    STEPS = TT_FIRST_OWN_OPTION,
    FROM,
    SCENARIO,
    THREADS,
    SCORES_EVERY,
    TRACKS_EVERY,
    PICTURE_EVERY,
};
enum { THREADS_MAX = 1024 };

static const struct argp_option options[] = {
    {"steps", STEPS, "N", 0, "The last step, any warm-up included, also with --from", 0},
    {"from", FROM, "WORLD.vtkhdf", 0, "Go on from a stored world, as if never stopped", 0},
    {"scenario", SCENARIO, "NAME", 0, "Apply the lines of [scenario.NAME]", 0},
    {"threads", THREADS, "N", 0, "Threads for one large world; the result is the same", 0},
    {"scores-every", SCORES_EVERY, "N", 0, "Log the scores every N steps to DIR/scores.csv", 0},
    {"tracks-every", TRACKS_EVERY, "N", 0, "Log the agents every N steps to DIR/tracks.csv", 0},
    {"picture-every", PICTURE_EVERY, "N", 0, "Save a picture every N steps in DIR/pictures/", 0},
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    tt_run_options *run = own;
    switch (key) {
    case STEPS:
        run->steps_given = true;
        return tt_option_int(value, 0, INT32_MAX, &run->steps, error);
    case FROM:
        run->from = value;
        return TT_OK;
    case SCENARIO:
        run->scenario = value;
        return TT_OK;
    case THREADS:
        return tt_option_int(value, 1, THREADS_MAX, &run->threads, error);
    case SCORES_EVERY:
        return tt_option_int(value, 1, INT32_MAX, &run->every.scores, error);
    case TRACKS_EVERY:
        return tt_option_int(value, 1, INT32_MAX, &run->every.tracks, error);
    default:
        return tt_option_int(value, 1, INT32_MAX, &run->every.pictures, error);
    }
}

const tt_command tt_command_run = {
    .name = "run",
    .summary = "Simulate an experiment and print its scores",
    .operands = "EXP.ini",
    .least_operands = 1,
    .most_operands = 1,
    .help =
        "Simulates the experiment and prints a CSV row a seed: the fitness, each score with its "
        "details, and a hash of the final state. With --out it writes the world, its surface "
        "as STL and a picture; for several seeds into DIR/seed-N/.",
    .examples = "  termitune run royal-chamber --out dome\n"
                "  termitune run my.ini --set caste.builders.count=100 --steps 500\n"
                "  termitune run my.ini --out film --scores-every 50 --picture-every 100\n"
                "  termitune run my.ini --from film/world.vtkhdf --steps 9000\n"
                "  mpirun termitune run royal-chamber --seeds 1-100 > seeds.csv",
    .shared = TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_SEEDS | TT_OPTION_OUT,
    .options = options,
    .own_size = sizeof(tt_run_options),
    .option = option,
    .run = tt_run_seeds,
};
