#include "study/compare/differences.h"

#include <fnmatch.h>
#include <string.h>

#include "termitune/common/maths.h"

static const char *const aspects[] = {"steps", "worlds", "scores", "scenarios", "limits"};
enum { STEPS, WORLDS, SCORES, SCENARIOS, LIMITS };

static const char *unfairness(const char *key)
{
    static const struct {
        const char *pattern;
        int aspect;
    } patterns[] = {
        {"world.steps", STEPS},       {"world.*", WORLDS},       {"shape.*", WORLDS},
        {"source.*", WORLDS},         {"change.*", WORLDS},      {"pheromone.*.wind", WORLDS},
        {"fitness.*", SCORES},        {"target.*", SCORES},      {"objective.command", SCORES},
        {"objective.scores", SCORES}, {"scenario.*", SCENARIOS}, {"optimizer.scenarios", SCENARIOS},
        {"limit.*", LIMITS},          {"score.*", SCORES},       {"air.*", WORLDS},
    };
    for (size_t i = 0; i < TT_COUNT(patterns); i++)
        if (fnmatch(patterns[i].pattern, key, 0) == 0)
            return aspects[patterns[i].aspect];
    return NULL;
}

/* A file counts by what it holds, wherever it lies. */
static const char *describe_grid(tt_scratch *scratch, const tt_grid *grid)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < (size_t)grid->size[0] * (size_t)grid->size[1] * (size_t)grid->size[2];
         i++)
        hash = (hash ^ grid->values[i]) * 16777619U + 1;
    return tt_scratch_text(scratch, "a file (checksum %08x)", hash);
}

static const char *value_of(tt_scratch *scratch, const tt_experiment *experiment, const char *key)
{
    int gene = tt_space_find(experiment->space, key);
    if (gene >= 0)
        return tt_scratch_text(scratch, "searched: %s",
                               tt_space_gene(experiment->space, (size_t)gene)->text);
    const tt_grid *grid = tt_inputs_find(&experiment->inputs, key);
    if (grid)
        return describe_grid(scratch, grid);
    char text[TT_TEXT_MAX];
    tt_error ignored;
    if (tt_config_get(experiment->config, key, text, &ignored) == TT_OK)
        return tt_scratch_text(scratch, "%s", text);
    const tt_setting *setting = tt_settings_find(&experiment->settings, key);
    return setting ? setting->value : NULL;
}

typedef struct finder {
    tt_scratch *scratch;
    const tt_experiment *experiments[TT_ARMS_MAX];
    size_t arms;
    tt_difference *found;
    size_t count;
} finder;

static void consider(finder *finder, size_t arm, const char *key)
{
    if (strcmp(key, "optimizer.seed") == 0 || finder->count == TT_DIFFERENCES_MAX)
        return;
    for (size_t i = 0; i < finder->count; i++)
        if (strcmp(finder->found[i].key, key) == 0)
            return;
    tt_difference difference = {.key = key, .unfair = unfairness(key)};
    const char *own = value_of(finder->scratch, finder->experiments[arm], key);
    bool differs = false;
    for (size_t i = 0; own && i < finder->arms; i++) {
        difference.values[i] = value_of(finder->scratch, finder->experiments[i], key);
        differs = differs || !difference.values[i] || strcmp(difference.values[i], own) != 0;
    }
    if (differs)
        finder->found[finder->count++] = difference;
}

static void consider_arm(finder *finder, size_t arm)
{
    const tt_experiment *experiment = finder->experiments[arm];
    for (size_t i = 0; i < tt_config_count(experiment->config); i++) {
        const tt_block *block = tt_config_block(experiment->config, i);
        for (size_t row = 0; row < block->table->count && strcmp(block->section, "version") != 0;
             row++)
            consider(finder, arm,
                     tt_scratch_text(finder->scratch, "%s.%s", block->section,
                                     block->table->rows[row].key));
    }
    for (size_t i = 0; i < tt_space_count(experiment->space); i++)
        consider(finder, arm, tt_space_gene(experiment->space, i)->key);
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const tt_setting *item = &experiment->settings.items[i];
        if (*item->name &&
            (tt_is_scenario_section(item->section) || strcmp(item->section, "values") == 0))
            consider(finder, arm,
                     tt_scratch_text(finder->scratch, "%s.%s", item->section, item->name));
    }
}

size_t tt_differences_find(tt_scratch *scratch, const tt_comparison *comparison, bool tested,
                           tt_difference **differences)
{
    finder finder = {.scratch = scratch,
                     .arms = comparison->arm_count,
                     .found = tt_scratch_take(scratch, TT_DIFFERENCES_MAX, sizeof(tt_difference))};
    for (size_t i = 0; i < finder.arms; i++)
        finder.experiments[i] =
            tested ? comparison->arms[i].tested : comparison->arms[i].experiment;
    for (size_t i = 0; finder.found && i < finder.arms; i++)
        consider_arm(&finder, i);
    *differences = finder.found;
    return finder.count;
}

const char *const *tt_differences_warnings(tt_scratch *scratch, const tt_comparison *comparison)
{
    static const char *const none[] = {NULL};
    const char **warnings = tt_scratch_take(scratch, TT_COUNT(aspects) + 1, sizeof *warnings);
    if (!warnings)
        return none;
    tt_difference *differences = NULL;
    size_t count = tt_differences_find(scratch, comparison, true, &differences);
    size_t warned = 0;
    for (size_t aspect = 0; aspect < TT_COUNT(aspects); aspect++) {
        const char *first = NULL;
        size_t keys = 0;
        for (size_t i = 0; i < count; i++)
            if (differences[i].unfair == aspects[aspect] && keys++ == 0)
                first = differences[i].key;
        if (first)
            warnings[warned++] = tt_scratch_text(
                scratch,
                "the experiments' %s differ (%s%s), so their fitness may not mean the same",
                aspects[aspect], first,
                keys > 1 ? tt_scratch_text(scratch, " and %zu more", keys - 1) : "");
    }
    return warnings;
}
