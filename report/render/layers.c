#include "report/render/layers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"

static const tt_sim *sim_of(const tt_trial *trial)
{
    return tt_trial_sim((tt_trial *)trial);
}

/* The name alone will do, unless a layer of another kind has it too. */
static bool names(const char *word, const char *kind, const char *name)
{
    char full[TT_KEY_MAX];
    snprintf(full, sizeof full, "%s.%s", kind, name);
    return strcmp(word, name) == 0 || strcmp(word, full) == 0;
}

static uint32_t switched(uint32_t bits, int bit, bool on)
{
    return on ? bits | 1U << bit : bits & ~(1U << bit);
}

static bool switch_usual(const char *word, bool on, tt_layers *layers)
{
    if (strcmp(word, "agents") == 0)
        layers->castes = on ? UINT32_MAX : 0;
    else if (strcmp(word, "sources") == 0)
        layers->sources = on;
    else if (strcmp(word, "trails") == 0)
        layers->trails = on;
    else if (strcmp(word, "target") == 0)
        layers->target = on;
    else
        return strcmp(word, "none") == 0;
    return true;
}

static bool switch_named(const tt_sim *sim, const char *word, bool on, tt_layers *layers)
{
    for (int p = 0; p < tt_sim_pheromone_count(sim); p++)
        if (names(word, "pheromone", tt_sim_pheromone_name(sim, p))) {
            layers->pheromones = switched(layers->pheromones, p, on);
            return true;
        }
    for (int c = 0; c < tt_sim_caste_count(sim); c++)
        if (names(word, "caste", tt_sim_caste(sim, c).name)) {
            layers->castes = switched(layers->castes, c, on);
            return true;
        }
    return false;
}

static tt_status list_layers(const void *trial, FILE *out, tt_error *error)
{
    (void)error;
    const tt_sim *sim = sim_of(trial);
    fputs("agents, sources, trails, target", out);
    for (int c = 0; c < tt_sim_caste_count(sim); c++)
        fprintf(out, ", caste.%s", tt_sim_caste(sim, c).name);
    for (int p = 0; p < tt_sim_pheromone_count(sim); p++)
        fprintf(out, ", pheromone.%s", tt_sim_pheromone_name(sim, p));
    for (size_t s = 0; s < tt_trial_scalar_count(trial); s++)
        fprintf(out, ", %s", tt_trial_scalar(trial, s).name);
    return TT_OK;
}

static tt_status refuse(const tt_trial *trial, const char *word, tt_error *error)
{
    char *known = NULL;
    TT_TRY(tt_memory_fill(list_layers, trial, &known, NULL, error));
    tt_error_set(error, "this experiment has no layer '%s'; it has %s", word, known);
    free(known);
    return TT_BAD_INPUT;
}

static tt_status switch_layer(const tt_trial *trial, const char *word, tt_layers *layers,
                              tt_error *error)
{
    bool on = *word != '-';
    word += *word == '-' || *word == '+';
    if (switch_usual(word, on, layers) || switch_named(sim_of(trial), word, on, layers))
        return TT_OK;
    for (int s = 0; s < (int)tt_trial_scalar_count(trial); s++) {
        if (strcmp(tt_trial_scalar(trial, (size_t)s).name, word) != 0)
            continue;
        if (on && layers->scalar >= 0 && layers->scalar != s)
            return TT_FAIL(error, TT_BAD_INPUT, "a figure shows one scalar, not both %s and %s",
                           tt_trial_scalar(trial, (size_t)layers->scalar).name, word);
        if (on || layers->scalar == s)
            layers->scalar = on ? s : -1;
        return TT_OK;
    }
    return refuse(trial, word, error);
}

tt_status tt_layers_choose(const char *list, const tt_trial *trial, tt_layers *layers,
                           tt_error *error)
{
    size_t count = 0;
    char **words = tt_text_list_split(list, &count);
    if (!words)
        return TT_FAIL_MEMORY(error);
    bool usual = count == 0 || strchr("+-", words[0][0]);
    *layers = (tt_layers){usual ? UINT32_MAX : 0, 0, usual, usual, usual, -1};
    tt_status status = TT_OK;
    for (size_t i = 0; i < count && status == TT_OK; i++)
        status = switch_layer(trial, words[i], layers, error);
    free(words);
    return status;
}
