#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/command.h"
#include "app/figure_option.h"
#include "app/progress.h"
#include "common/text.h"
#include "report/render/movie.h"
#include "report/render/run_files.h"
#include "study/run/run.h"
#include "termitune/common/number.h"

enum {
    STEPS = TT_FIRST_OWN_OPTION,
    FROM,
    SCENARIO,
    THREADS,
    SCORES_EVERY,
    TRACKS_EVERY,
    PICTURE_EVERY,
    WORLD_EVERY,
    WRITE,
    FIGURE,
    MOVIE,
    FRAMES,
    TURN,
};
enum { THREADS_MAX = 1024 };

typedef struct run_options {
    tt_run_def run;
    tt_figure figure; /* Its size is 0 unless an option was given. */
    tt_movie_def movie;
    bool files_given;
} run_options;

static const struct argp_option options[] = {
    {"steps", STEPS, "N", 0, "The last step, any warm-up included, also with --from", 0},
    {"from", FROM, "WORLD.vtkhdf", 0, "Go on from a stored world, as if never stopped", 0},
    {"scenario", SCENARIO, "NAME", 0, "Apply the lines of [scenario.NAME]", 0},
    {"threads", THREADS, "N", 0, "Threads for one large world; the result is the same", 0},
    {"scores-every", SCORES_EVERY, "N", 0, "Log the scores every N steps to DIR/scores.csv", 0},
    {"tracks-every", TRACKS_EVERY, "N", 0, "Log the agents every N steps to DIR/tracks.csv", 0},
    {"picture-every", PICTURE_EVERY, "N", 0, "Save a picture every N steps in DIR/pictures/", 0},
    {"world-every", WORLD_EVERY, "N", 0,
     "Save the world every N steps; ParaView plays DIR/worlds.vtkhdf.series", 0},
    {"write", WRITE, "LIST", 0,
     "The last step's files: any of world,stl,picture,tables, or none (default: all)", 0},
    TT_FIGURE_OPTION(FIGURE),
    {"movie", MOVIE, "FILE", 0, "Film the run as FILE.mp4 or FILE.gif, through ffmpeg", 0},
    {"frames", FRAMES, "N", 0, "The movie's frames, at 25 a second (default 150)", 0},
    {"turn", TURN, "DEGREES", 0, "Turn the camera this far during the movie", 0},
    {0},
};

static tt_status leave_out_all_but(const char *list, unsigned *left_out, tt_error *error)
{
    /* In the order of the TT_FILE_ bits. */
    static const tt_param kind = {.type = TT_PARAM_CHOICE,
                                  .choices = "world stl picture tables none"};
    size_t count = 0;
    char **words = tt_text_list_split(list, &count);
    if (!words)
        return TT_FAIL_MEMORY(error);
    tt_status status = count ? TT_OK : TT_FAIL(error, TT_BAD_INPUT, "the list is empty");
    for (size_t i = 0; i < count && status == TT_OK; i++) {
        int bit = 0;
        status = tt_param_parse(&kind, TT_WHOLE, words[i], &bit, error);
        *left_out &= ~(1U << bit);
    }
    free(words);
    return status;
}

static tt_status output_option(int key, const char *value, run_options *own, tt_error *error)
{
    switch (key) {
    case WRITE:
        if (!own->files_given)
            own->run.recording.left_out = ~0U;
        own->files_given = true;
        return leave_out_all_but(value, &own->run.recording.left_out, error);
    case FIGURE:
        return tt_figure_option_take(&own->figure, value, error);
    case MOVIE:
        own->movie.path = value;
        return TT_OK;
    case FRAMES:
        return tt_whole_number_parse(value, 2, TT_MAX_MOVIE_FRAMES, &own->movie.frames, error);
    default:
        return tt_number_parse(value, &own->movie.turn) && isfinite(own->movie.turn)
                   ? TT_OK
                   : TT_FAIL(error, TT_BAD_INPUT, "'%s' is not a number of degrees", value);
    }
}

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    tt_run_def *run = &((run_options *)own)->run;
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
    case PICTURE_EVERY:
        return tt_whole_number_parse(value, 1, INT32_MAX, &run->recording.every.pictures, error);
    case WORLD_EVERY:
        return tt_whole_number_parse(value, 1, INT32_MAX, &run->recording.every.worlds, error);
    default:
        return output_option(key, value, own, error);
    }
}

/* An option that would do nothing is a mistake. */
static tt_status check_outputs(const run_options *own, const char *out, tt_error *error)
{
    const tt_recording *recording = &own->run.recording;
    bool pictures = out && (recording->every.pictures || !(recording->left_out & TT_FILE_PICTURE));
    if (own->files_given && !out)
        return TT_FAIL(error, TT_BAD_INPUT, "--write needs a folder: give --out DIR");
    if ((own->movie.frames || own->movie.turn != 0) && !own->movie.path)
        return TT_FAIL(error, TT_BAD_INPUT, "--frames and --turn need --movie FILE");
    if (own->figure.size && !pictures && !own->movie.path)
        return TT_FAIL(
            error, TT_BAD_INPUT,
            "--figure needs something to draw: give --out DIR with its picture, or --movie FILE");
    return TT_OK;
}

static tt_status simulate(const tt_arguments *arguments, tt_error *error)
{
    run_options *own = arguments->own;
    TT_TRY(check_outputs(own, arguments->out, error));
    tt_terminal terminal;
    tt_callbacks callbacks = tt_terminal_callbacks(&terminal);
    tt_cluster_def setup = {.size = sizeof setup,
                            .callbacks = &callbacks,
                            .kernels = arguments->kernels,
                            .command_line = arguments->command_line,
                            .jobs = arguments->jobs};
    tt_run_def run = own->run;
    run.setup = &setup;
    run.experiment = arguments->operands[0];
    run.sets = arguments->sets;
    run.first_seed = arguments->first_seed;
    run.last_seed = arguments->last_seed;
    run.seed_given = arguments->seed_given;
    run.out = arguments->out;
    run.movie = own->movie.path;
    run.check_drawing = own->figure.size || run.movie;
    own->figure.size = sizeof own->figure;
    own->movie.size = sizeof own->movie;
    own->movie.figure = &own->figure;
    run.recording.drawing = tt_run_drawing(&own->movie);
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
                "  termitune run mound --out paper --write picture --figure view=cut\n"
                "  termitune run pillars --movie pillars.mp4 --turn 90\n"
                "  mpirun termitune run royal-chamber --seeds 1-100 > seeds.csv",
    .shared = TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_SEEDS | TT_OPTION_OUT | TT_OPTION_JOBS,
    .options = options,
    .own_size = sizeof(run_options),
    .option = option,
    .run = simulate,
};
