/* Takes the place of view.c in a build without the viewer's libraries. */
#include "app/command.h"

static const struct argp_option options[] = {
    {"port", TT_FIRST_OWN_OPTION, "N", 0, "The port to serve on", 0},
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    (void)key;
    return tt_whole_number_parse(value, 0, UINT16_MAX, own, error);
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    (void)arguments;
    return TT_FAIL(error, TT_FAILED,
                   "this build has no viewer: install libmicrohttpd, jansson and three.js "
                   "(scripts/setup.sh does), and run make again");
}

const tt_command tt_command_view = {
    .name = "view",
    .summary = "Watch a run in the browser (not in this build)",
    .operands = "EXP.ini",
    .most_operands = 1,
    .help = "This build lacks the viewer's libraries: libmicrohttpd, jansson and three.js.",
    .examples = "  scripts/setup.sh && make && build/termitune view royal-chamber",
    .shared = TT_OPTION_SET | TT_OPTION_SEED,
    .options = options,
    .own_size = sizeof(int),
    .option = option,
    .run = run,
};
