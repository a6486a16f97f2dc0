#include "app/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/command_line.h"
#include "common/file.h"
#include "optimizer/mpi/launcher.h"
#include "optimizer/mpi/pool.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { SET = 256, SEED, SEEDS, OUT, BUDGET, REPEATS, NO_REPORT, JOBS };
enum { OPTIONS_MAX = 32, HELP_MAX = 4096 };

/* In the order of the TT_OPTION_ bits. */
static const struct argp_option shared_options[] = {
    {"set", SET, "KEY=VALUE", 0, "Override a key of the experiment; repeatable", 0},
    {"seed", SEED, "N", 0, "The seed (default 1)", 0},
    {"seeds", SEEDS, "A-B", 0, "Every seed from A to B", 0},
    {"out", OUT, "DIR", 0, "The folder to write; one that holds other results is refused", 0},
    {"budget", BUDGET, "N", 0, "The simulations that a search may use", 0},
    {"repeats", REPEATS, "N", 0, "The searches with each experiment of a comparison", 0},
    {"no-report", NO_REPORT, NULL, 0, "Do not write report.html", 0},
    {"jobs", JOBS, "N", 0, "Use N cores of this host, without mpirun; the results are the same", 0},
};

typedef struct parser {
    const tt_command *command;
    struct argp_option options[OPTIONS_MAX];
    tt_arguments arguments;
    int set_count;
    int seed_option; /* SEED, SEEDS or 0 */
} parser;

void tt_say(const char *format, ...)
{
    char text[2 * sizeof(tt_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "termitune: %s\n", text);
}

tt_status tt_option_append(const char **list, size_t most, const char *value, tt_error *error)
{
    size_t count = 0;
    while (list[count])
        count++;
    if (count == most)
        return TT_FAIL(error, TT_BAD_INPUT, "it may be given %zu times at most", most);
    list[count] = value;
    return TT_OK;
}

tt_status tt_option_seeds(const char *text, uint32_t *first, uint32_t *last, tt_error *error)
{
    char start[TT_NUMBER_MAX];
    int low = 0, high = 0;
    size_t length = strcspn(text, "-");
    snprintf(start, sizeof start, "%.*s", (int)length, text);
    if (length >= sizeof start ||
        tt_whole_number_parse(start, 0, INT32_MAX, &low, error) != TT_OK ||
        tt_whole_number_parse(text[length] ? text + length + 1 : start, low, INT32_MAX, &high,
                              error))
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not a rising range such as 1-20, within 0-%d",
                       text, INT32_MAX);
    *first = (uint32_t)low;
    *last = (uint32_t)high;
    return TT_OK;
}

static tt_status take_seeds(parser *p, int key, const char *value, tt_error *error)
{
    int seed = 0;
    if (p->seed_option && p->seed_option != key)
        return TT_FAIL(error, TT_BAD_INPUT, "give --seed or --seeds, not both");
    if (key == SEED)
        TT_TRY(tt_whole_number_parse(value, 0, INT32_MAX, &seed, error));
    p->seed_option = key;
    p->arguments.seed_given = true;
    return tt_option_seeds(value, &p->arguments.first_seed, &p->arguments.last_seed, error);
}

static tt_status take_jobs(const char *value, int *jobs, tt_error *error)
{
    tt_launcher launcher = tt_launcher_find();
    if (launcher.joins && launcher.tasks != 1)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the launcher's ranks share the work already; leave it out");
    return tt_whole_number_parse(value, 1, TT_JOBS_MAX, jobs, error);
}

static tt_status take_option(parser *p, int key, const char *value, tt_error *error)
{
    tt_arguments *arguments = &p->arguments;
    switch (key) {
    case SET:
        arguments->sets[p->set_count++] = value;
        return TT_OK;
    case SEED:
    case SEEDS:
        return take_seeds(p, key, value, error);
    case OUT:
        arguments->out = value;
        return value[0] ? TT_OK : TT_FAIL(error, TT_BAD_INPUT, "the folder's name is empty");
    case BUDGET:
        return tt_whole_number_parse(value, 1, INT32_MAX, &arguments->budget, error);
    case REPEATS:
        return tt_whole_number_parse(value, 1, INT32_MAX, &arguments->repeats, error);
    case NO_REPORT:
        arguments->no_report = true;
        return TT_OK;
    case JOBS:
        return take_jobs(value, &arguments->jobs, error);
    default:
        return p->command->option(key, value, arguments->own, error);
    }
}

static error_t parse(int key, char *value, struct argp_state *state)
{
    parser *p = state->input;
    tt_arguments *arguments = &p->arguments;
    if (key == ARGP_KEY_ARG) {
        if (arguments->operand_count == p->command->most_operands)
            argp_error(state, "unexpected argument '%s'", value);
        arguments->operands[arguments->operand_count++] = value;
        return 0;
    }
    if (key == ARGP_KEY_END && arguments->operand_count < p->command->least_operands)
        argp_error(state, "expected %s", p->command->operands);
    for (const struct argp_option *option = p->options; option->name; option++) {
        tt_error error;
        if (option->key != key)
            continue;
        if (take_option(p, key, value, &error) != TT_OK)
            argp_error(state, "--%s: %s", option->name, error.message);
        return 0;
    }
    return ARGP_ERR_UNKNOWN;
}

static void gather_options(parser *p)
{
    size_t count = 0;
    for (size_t i = 0; i < TT_COUNT(shared_options); i++)
        if (p->command->shared & 1U << i)
            p->options[count++] = shared_options[i];
    for (const struct argp_option *own = p->command->options; own && own->name; own++)
        if (count < OPTIONS_MAX - 1)
            p->options[count++] = *own;
}

static tt_status fill_command_line(const void *argv, FILE *out, tt_error *error)
{
    (void)error;
    fputs("termitune", out);
    for (char *const *word = argv; *word; word++) {
        putc(' ', out);
        tt_shell_quote(*word, out);
    }
    return TT_OK;
}

static tt_status parse_and_run(parser *p, int argc, char **argv, tt_error *error)
{
    const tt_command *command = p->command;
    char name[TT_NAME_MAX], help[HELP_MAX];
    snprintf(name, sizeof name, "termitune %s", command->name);
    snprintf(help, sizeof help, "%s\vExamples:\n%s", command->help, command->examples);
    gather_options(p);
    /* Before argp, which reorders the words. */
    TT_TRY(tt_memory_fill(fill_command_line, argv, &p->arguments.command_line, NULL, error));

    struct argp argp = {
        .options = p->options, .parser = parse, .args_doc = command->operands, .doc = help};
    char *typed = argv[0];
    argv[0] = name;
    argp_err_exit_status = TT_BAD_INPUT;
    error_t failure = argp_parse(&argp, argc, argv, 0, NULL, p);
    argv[0] = typed;
    if (failure)
        return TT_FAIL(error, TT_FAILED, "cannot read the options: %s", strerror(failure));

    tt_status status =
        tt_kernel_set_find(getenv("TERMITUNE_KERNELS"), &p->arguments.kernels, error);
    if (status == TT_OK)
        return command->run(&p->arguments, error);
    tt_error_prefix(error, "TERMITUNE_KERNELS: ");
    return status;
}

tt_status tt_command_execute(const tt_command *command, int argc, char **argv, tt_error *error)
{
    parser p = {.command = command, .arguments = {.first_seed = 1, .last_seed = 1}};
    tt_arguments *arguments = &p.arguments;
    arguments->operands = calloc((size_t)argc + 1, sizeof *arguments->operands);
    arguments->sets = calloc((size_t)argc + 1, sizeof *arguments->sets);
    arguments->own = calloc(1, command->own_size + 1);
    tt_status status = arguments->operands && arguments->sets && arguments->own
                           ? parse_and_run(&p, argc, argv, error)
                           : TT_FAIL_MEMORY(error);
    free(arguments->operands);
    free(arguments->sets);
    free(arguments->own);
    free(arguments->command_line);
    return status;
}
