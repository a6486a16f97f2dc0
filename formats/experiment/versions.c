#include "formats/experiment/versions.h"

#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"
#include "termitune/fitness/fitness.h"
#include "termitune/optimizer/algorithm.h"

static const tt_param rows[] = {
    TT_INT(tt_versions, format, "0", 0, 1e6, "", TT_ADVANCED,
           "The version of the file's format. The program writes this section into stored "
           "experiments; 0 means any version."),
    TT_INT(tt_versions, model, "0", 0, 1e6, "", TT_ADVANCED,
           "The version of the simulator that made the results."),
    TT_INT(tt_versions, algorithm, "0", 0, 1e6, "", TT_ADVANCED,
           "The version of the search algorithm that made the results."),
    TT_TEXT(tt_versions, scores, "", TT_ADVANCED,
            "The versions of the scores, as NAME:VERSION; one that is left out has version 1."),
};
const tt_table tt_version_table = TT_TABLE(tt_versions, rows);

static int algorithm_version(const tt_config *config)
{
    for (size_t i = 0; i < tt_config_count(config); i++) {
        const tt_block *block = tt_config_block(config, i);
        if (block->record && strcmp(block->section, "optimizer") == 0)
            return ((const tt_algorithm *)block->record)->version;
    }
    return 0;
}

tt_versions tt_versions_now(const tt_config *config)
{
    tt_versions versions = {TT_FORMAT_VERSION, TT_MODEL_VERSION, algorithm_version(config), ""};
    for (size_t i = 0; i < tt_fitness_score_count(config); i++) {
        size_t used = strlen(versions.scores);
        int version = tt_fitness_score_version(config, i);
        if (version > 1)
            snprintf(versions.scores + used, sizeof versions.scores - used, "%s%s:%d",
                     used ? " " : "", tt_fitness_score(config, i).score->name, version);
    }
    return versions;
}

static int stored_version(const char *scores, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = scores; (at = strstr(at, name)); at += length)
        if ((at == scores || at[-1] == ' ') && at[length] == ':') {
            long version = strtol(at + length + 1, NULL, 10);
            return (int)TT_CLAMP(version, 1, 1000000);
        }
    return 1;
}

static void compare(tt_revisions *found, unsigned part, const char *kind, const char *name,
                    int stored, int now)
{
    if (part == 0 || stored == 0 || stored == now)
        return;
    size_t used = strlen(found->words);
    snprintf(found->words + used, sizeof found->words - used, "%sthe %s%s (version %d, now %d)",
             used ? " and " : "", kind, name, stored, now);
    found->parts |= part;
    found->newer |= stored > now;
}

tt_revisions tt_experiment_revisions(const tt_experiment *experiment, unsigned parts)
{
    const tt_config *config = experiment->config;
    const tt_versions *stored = tt_config_values(config, "version", &tt_version_table);
    tt_revisions found = {0};
    bool same_worlds =
        stored->model >= TT_MODEL_SAME_WORLDS_SINCE && stored->model <= TT_MODEL_VERSION;
    if (!experiment->external && !same_worlds)
        compare(&found, parts & TT_PART_MODEL, "model", "", stored->model, TT_MODEL_VERSION);
    /* Without a model's version the file was not stored with results. */
    for (size_t i = 0; i < tt_fitness_score_count(config) && stored->model; i++) {
        const char *name = tt_fitness_score(config, i).score->name;
        compare(&found, parts & TT_PART_SCORES, "score ", name,
                stored_version(stored->scores, name), tt_fitness_score_version(config, i));
    }
    compare(&found, parts & TT_PART_ALGORITHM, "search algorithm", "", stored->algorithm,
            algorithm_version(config));
    return found;
}

tt_status tt_experiment_check_parts(const tt_experiment *experiment, unsigned parts,
                                    tt_error *error)
{
    tt_revisions found = tt_experiment_revisions(experiment, parts);
    if (!found.parts)
        return TT_OK;
    const char *key = found.parts & TT_PART_MODEL    ? "model"
                      : found.parts & TT_PART_SCORES ? "scores"
                                                     : "algorithm";
    tt_status status = TT_FAIL_KEY(
        error, "version", key, "this program differs in %s, so these results cannot be continued%s",
        found.words, found.newer ? "; they need a later termitune" : " exactly");
    tt_experiment_locate(experiment, error);
    return status;
}
