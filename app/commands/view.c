#include "app/command.h"
#include "app/viewer/viewer.h"

enum { OPTION_PORT = TT_FIRST_OWN_OPTION };

typedef struct view_options {
    int port;
    bool port_given;
} view_options;

static const struct argp_option options[] = {
    {"port", OPTION_PORT, "N", 0,
     "Listen on this port; 0 takes a free one (default: 8642 if it is free)", 0},
    {0},
};

static tt_status read_option(int key, const char *value, void *own, tt_error *error)
{
    (void)key;
    view_options *view = own;
    view->port_given = true;
    return tt_whole_number_parse(value, 0, UINT16_MAX, &view->port, error);
}

static tt_status view(const tt_arguments *arguments, tt_error *error)
{
    const view_options *own = arguments->own;
    return tt_viewer_run(arguments, own->port_given ? own->port : TT_VIEWER_ANY_PORT, error);
}

const tt_command tt_command_view = {
    .name = "view",
    .summary = "Watch a swarm build, in a browser",
    .operands = "EXP.ini|DIR",
    .least_operands = 1,
    .most_operands = 1,
    .help =
        "Serves a page on 127.0.0.1 and prints its address. There you can play the experiment, "
        "change its parameters as it runs, look inside what it built, and save the result. Given "
        "the folder of a search, the page shows its progress and replays any evaluation.",
    .examples = "  termitune view pillars\n"
                "  termitune view royal-chamber --seed 3 --set caste.builders.count=500\n"
                "  termitune view runs/royal-chamber --port 9000\n",
    .shared = TT_OPTION_SET | TT_OPTION_SEED,
    .options = options,
    .own_size = sizeof(view_options),
    .option = read_option,
    .run = view,
};
