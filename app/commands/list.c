#include <string.h>
#include <unistd.h>

#include "app/command.h"
#include "app/listing/formulas.h"
#include "app/listing/parameters.h"
#include "formats/experiment/source.h"
#include "formats/plugin.h"

typedef struct list_options {
    bool format_given;
    tt_listing_format format;
} list_options;

static const struct argp_option options[] = {
    {"format", TT_FIRST_OWN_OPTION, "FORMAT", 0,
     "csv, text or markdown (default: text on a terminal, else csv)", 0},
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    (void)key;
    static const char *const names[] = {
        [TT_LISTING_CSV] = "csv", [TT_LISTING_TEXT] = "text", [TT_LISTING_MARKDOWN] = "markdown"};
    for (size_t i = 0; i < TT_COUNT(names); i++) {
        if (strcmp(value, names[i]) == 0) {
            *(list_options *)own = (list_options){true, (tt_listing_format)i};
            return TT_OK;
        }
    }
    return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not one of: csv text markdown", value);
}

static void put_strategies(const tt_listing *listing, const tt_strategy *const *list)
{
    for (; *list; list++)
        tt_listing_put(listing, (const char *const[]){(*list)->name,
                                                      (*list)->body ? (*list)->body : "walker",
                                                      (*list)->help});
}

static void list_strategies(const tt_experiment *experiment, tt_listing_format format)
{
    static const char *const columns[] = {"name", "body", "help", NULL};
    tt_listing listing = tt_listing_start(format, columns);
    put_strategies(&listing, tt_strategies());
    if (experiment)
        put_strategies(&listing, experiment->plugins->strategies);
}

static void put_scores(const tt_listing *listing, const tt_score *const *list)
{
    for (; *list; list++) {
        char details[TT_TEXT_MAX] = "";
        for (size_t i = 0; i < (*list)->detail_count; i++) {
            size_t used = strlen(details);
            snprintf(details + used, sizeof details - used, "%s%s", used ? " " : "",
                     (*list)->details[i].name);
        }
        tt_listing_put(listing, (const char *const[]){(*list)->name, details, (*list)->help});
    }
}

static void list_scores(const tt_experiment *experiment, tt_listing_format format)
{
    static const char *const columns[] = {"name", "details", "help", NULL};
    tt_listing listing = tt_listing_start(format, columns);
    put_scores(&listing, tt_scores());
    if (experiment)
        put_scores(&listing, experiment->plugins->scores);
}

static const char *const name_and_help[] = {"name", "help", NULL};

static void list_algorithms(tt_listing_format format)
{
    tt_listing listing = tt_listing_start(format, name_and_help);
    for (size_t i = 0; i < tt_algorithm_count(); i++)
        tt_listing_put(&listing,
                       (const char *const[]){tt_algorithm_at(i)->name, tt_algorithm_at(i)->help});
}

/* The first sentence of the comment with which the text starts. */
static void first_sentence(const char *text, char sentence[TT_TEXT_MAX])
{
    sentence[0] = '\0';
    while (*text == '#' || *text == ';') {
        text += strspn(text, "#; ");
        size_t length = strcspn(text, "\n"), used = strlen(sentence);
        if (length == 0)
            break;
        snprintf(sentence + used, TT_TEXT_MAX - used, "%s%.*s", used ? " " : "", (int)length, text);
        text += length + (text[length] != '\0');
    }
    for (char *stop = strstr(sentence, ". "); stop; stop = strstr(stop + 1, ". "))
        if (stop[2] >= 'A' && stop[2] <= 'Z')
            stop[1] = '\0';
}

static void list_experiments(tt_listing_format format)
{
    tt_listing listing = tt_listing_start(format, name_and_help);
    for (const tt_asset *asset = tt_assets; asset->path; asset++) {
        char name[TT_KEY_MAX], help[TT_TEXT_MAX];
        if (!tt_shipped_name(asset, name))
            continue;
        first_sentence(asset->data, help);
        tt_listing_put(&listing, (const char *const[]){name, help});
    }
}

static tt_status list(const char *what, const tt_experiment *experiment, tt_listing_format format,
                      tt_error *error)
{
    if (strcmp(what, "parameters") == 0)
        return tt_list_parameters(experiment, format, error);
    if (strcmp(what, "strategies") == 0)
        list_strategies(experiment, format);
    else if (strcmp(what, "scores") == 0)
        list_scores(experiment, format);
    else if (strcmp(what, "formulas") == 0)
        tt_list_formulas(experiment, format);
    else if (strcmp(what, "algorithms") == 0)
        list_algorithms(format);
    else if (strcmp(what, "experiments") == 0)
        list_experiments(format);
    else
        return TT_FAIL(error, TT_BAD_INPUT,
                       "'%s' is not one of: parameters strategies scores formulas algorithms "
                       "experiments",
                       what);
    return TT_OK;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    const list_options *own = arguments->own;
    tt_listing_format usual = isatty(STDOUT_FILENO) ? TT_LISTING_TEXT : TT_LISTING_CSV;
    tt_experiment *experiment = NULL;
    if (arguments->operands[1])
        TT_TRY(tt_experiment_load(arguments->operands[1], arguments->sets, &experiment, error));
    else if (arguments->sets[0])
        return TT_FAIL(error, TT_BAD_INPUT, "--set needs an experiment");
    tt_status status =
        list(arguments->operands[0], experiment, own->format_given ? own->format : usual, error);
    tt_experiment_destroy(experiment);
    return status;
}

const tt_command tt_command_list = {
    .name = "list",
    .summary = "List parameters, strategies, scores, formulas, algorithms or experiments",
    .operands = "parameters|strategies|scores|formulas|algorithms|experiments [EXP.ini]",
    .least_operands = 1,
    .most_operands = 2,
    .help = "Lists what the program offers. Given an experiment, it lists that experiment's own "
            "keys, and the strategies and scores of its plug-ins too. `formulas` names all that "
            "a formula may use.",
    .examples = "  termitune list experiments\n"
                "  termitune list parameters royal-chamber\n"
                "  termitune list formulas spires\n"
                "  termitune list scores --format csv",
    .shared = TT_OPTION_SET,
    .options = options,
    .own_size = sizeof(list_options),
    .option = option,
    .run = run,
};
