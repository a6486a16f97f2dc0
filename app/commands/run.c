#include "study/run/run.h"
#include "app/command.h"
#include "app/progress.h"
#include "report/render/run_files.h"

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
    tt_run_def *run = own;
    switch (key) {
    case STEPS:
        run->steps_given = true;
        return tt_whole_number_parse(value, 0, INT32_MAX, &run->steps, error);
    case FROM:
        run->from = value;
        return TT_OK;
    case SCENARIO:
        run->scenario = value;
        return TT_OK;
    case THREADS:
        return tt_whole_number_parse(value, 1, THREADS_MAX, &run->threads, error);
    case SCORES_EVERY:
        return tt_whole_number_parse(value, 1, INT32_MAX, &run->recording.every.scores, error);
    case TRACKS_EVERY:
        return tt_whole_number_parse(value, 1, INT32_MAX, &run->recording.every.tracks, error);
    default:
        return tt_whole_number_parse(value, 1, INT32_MAX, &run->recording.every.pictures, error);
    }
}

static tt_status simulate(const tt_arguments *arguments, tt_error *error)
{
    tt_terminal terminal;
    tt_callbacks callbacks = tt_terminal_callbacks(&terminal);
    tt_cluster_def setup = {.size = sizeof setup,
                            .callbacks = &callbacks,
                            .kernels = arguments->kernels,
                            .command_line = arguments->command_line,
                            .jobs = arguments->jobs};
    tt_run_def run = *(const tt_run_def *)arguments->own;
    run.setup = &setup;
    run.experiment = arguments->operands[0];
    run.sets = arguments->sets;
    run.first_seed = arguments->first_seed;
    run.last_seed = arguments->last_seed;
    run.seed_given = arguments->seed_given;
    run.out = arguments->out;
    run.recording.drawing = &tt_run_drawing;
    run.rows = stdout;
    return tt_run_seeds(&run, error);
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
    .shared = TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_SEEDS | TT_OPTION_OUT | TT_OPTION_JOBS,
    .options = options,
    .own_size = sizeof(tt_run_def),
    .option = option,
    .run = simulate,
};
