#include "termitune/study/design.h"

#include <string.h>

#include "app/studies.h"
#include "formats/experiment/experiment.h"
#include "termitune/common/number.h"

enum { SIZE = TT_FIRST_OWN_OPTION, UP, BEACONS, BEACON_HEIGHT, ANY_SENSE };

typedef struct design_options {
    int size, beacons;
    const char *up;
    bool height_given, any_sense;
    double height;
} design_options;

static const struct argp_option options[] = {
    {"size", SIZE, "CELLS", 0, "The shape's longest side (default 24 for a mesh, and a grid's own)",
     0},
    {"up", UP, "x|y|z", 0, "The shape's axis that points up (default z; y for glTF, FBX, Collada)",
     0},
    {"beacons", BEACONS, "N", 0, "The most sources to add (default 16 for a target, else 0)", 0},
    {"beacon-height", BEACON_HEIGHT, "CELLS", 0,
     "How far above the ground they may stand (default any height)", 0},
    {"any-sense", ANY_SENSE, NULL, 0, "Let rules read the height too, which is no local sense", 0},
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    design_options *design = own;
    switch (key) {
    case SIZE:
        return tt_whole_number_parse(value, 2, TT_MAX_SIDE, &design->size, error);
    case UP:
        design->up = value;
        return strlen(value) == 1 && strchr("xyzXYZ", value[0])
                   ? TT_OK
                   : TT_FAIL(error, TT_BAD_INPUT, "'%s' is not x, y or z", value);
    case BEACONS:
        TT_TRY(tt_whole_number_parse(value, 0, TT_MAX_BEACONS, &design->beacons, error));
        design->beacons -= design->beacons == 0;
        return TT_OK;
    case BEACON_HEIGHT:
        design->height_given = tt_number_parse(value, &design->height) && design->height >= 0;
        return design->height_given
                   ? TT_OK
                   : TT_FAIL(error, TT_BAD_INPUT, "'%s' is no number of cells", value);
    default:
        design->any_sense = true;
        return TT_OK;
    }
}

static tt_status load_goal(const tt_arguments *arguments, tt_experiment **goal, tt_error *error)
{
    const design_options *own = arguments->own;
    const char *operand = arguments->operands[0];
    if (tt_design_names_shape(operand)) {
        tt_shape_goal_def def = {sizeof def, operand, own->size, own->up, arguments->sets};
        TT_TRY(tt_design_shape_goal(&def, goal, error));
        return tt_search_options_apply(arguments, goal, error);
    }
    if (own->size || own->up)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "--size and --up are for a shape's file; in %s, set `size` and `up` of the "
                       "target",
                       operand);
    return tt_search_experiment_load(arguments, goal, error);
}

static tt_status create(tt_cluster *cluster, const tt_arguments *arguments, tt_study **study,
                        tt_error *error)
{
    const design_options *own = arguments->own;
    tt_experiment *goal = NULL;
    tt_status status = load_goal(arguments, &goal, error);
    tt_design_def def = {.size = sizeof def,
                         .experiment = goal,
                         .out = arguments->out,
                         .beacons = own->beacons,
                         .beacon_height = own->height_given ? &own->height : NULL,
                         .any_sense = own->any_sense,
                         .no_report = arguments->no_report};
    if (status == TT_OK)
        status = tt_design_create(cluster, &def, study, error);
    tt_experiment_destroy(goal);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_study_main(create, arguments, error);
}

const tt_command tt_command_design = {
    .name = "design",
    .summary = "Invent the swarm that builds a shape or reaches a goal",
    .operands = "SHAPE|GOAL.ini",
    .least_operands = 1,
    .most_operands = 1,
    .help =
        "SHAPE is a mesh (STL, OBJ, PLY, OFF, glTF, 3MF), a .npy array, a world file, or "
        "`teapot`. The design chooses the world and the swarm, and places as few sources as "
        "will do. GOAL.ini has a [world], a [fitness] and any targets or sources, and no caste; "
        "for a score other than shape_match the rules are grown from small sets, and what is "
        "not needed is taken away. Either is then tuned and measured on unseen seeds. The "
        "folder has best.ini, rules.txt and a report. The budget is by default 300 runs for a "
        "shape and 1,200 to 5,000 for another goal.",
    .examples = "  termitune design teapot --size 32 --jobs 2\n"
                "  termitune design bunny.stl --up y --beacons 8 --set world.roughness=2\n"
                "  mpirun termitune design goals/dome\n",
    .shared = TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_BUDGET | TT_OPTION_OUT |
              TT_OPTION_NO_REPORT | TT_OPTION_JOBS,
    .options = options,
    .own_size = sizeof(design_options),
    .option = option,
    .run = run,
};
