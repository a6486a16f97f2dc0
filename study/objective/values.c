#include "study/objective/values.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "optimizer/steps.h"

/* Above this a double no longer holds every whole number. */
static const double LARGEST_WHOLE = 9e15;

/* A spreadsheet turns `true` into `TRUE`, and `0.10` into `0.1`. */
static bool is_other_spelling(const char *word, const char *text)
{
    double a = 0, b = 0;
    return strcasecmp(word, text) == 0 ||
           (tt_number_parse(word, &a) && tt_number_parse(text, &b) && a == b);
}

static tt_status plain_word(const tt_gene *gene, const char *text, const char **plain,
                            tt_error *error)
{
    for (size_t i = 0; i < gene->levels; i++)
        if (strcmp(*plain = gene->choices[i], text) == 0)
            return TT_OK;
    size_t matches = 0;
    for (size_t i = 0; i < gene->levels; i++) {
        if (is_other_spelling(gene->choices[i], text)) {
            *plain = gene->choices[i];
            matches++;
        }
    }
    return matches == 1 ? TT_OK
                        : TT_FAIL(error, TT_BAD_INPUT, "%s: '%.200s' is not in '%s'", gene->key,
                                  text, gene->text);
}

tt_status tt_gene_plain(const tt_gene *gene, const char *text, char room[TT_NUMBER_MAX],
                        const char **plain, tt_error *error)
{
    *plain = text;
    if (!*text)
        return TT_OK;
    if (gene->choices)
        return plain_word(gene, text, plain, error);
    double number = 0;
    if (!tt_number_parse(text, &number) || isnan(number))
        return TT_FAIL(error, TT_BAD_INPUT, "%s: '%.200s' is no number", gene->key, text);
    if (!tt_gene_is_whole(gene))
        return TT_OK;
    if (number != floor(number) || fabs(number) > LARGEST_WHOLE)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: %.200s is not a whole number, as '%s' needs",
                       gene->key, text, gene->text);
    snprintf(room, TT_NUMBER_MAX, "%lld", (long long)number);
    *plain = room;
    return TT_OK;
}

bool tt_gene_counts(const tt_space *space, const char *const *texts, size_t index)
{
    for (const tt_gene *gene = tt_space_gene(space, index); gene->condition >= 0;) {
        const tt_gene *choice = tt_space_gene(space, (size_t)gene->condition);
        size_t level = 0;
        while (level < choice->levels &&
               strcmp(choice->choices[level], texts[gene->condition]) != 0)
            level++;
        if (level == choice->levels || !gene->when[level])
            return false;
        gene = choice;
    }
    return true;
}

tt_status tt_objective_values_init(tt_objective_values *v, const tt_experiment *experiment,
                                   tt_error *error)
{
    v->space = experiment->space;
    return tt_experiment_section(experiment, "values", v->defaults, &v->default_count, error);
}

/* A later value replaces an earlier one. */
static void put(tt_objective_values *v, const char *key, const char *value)
{
    int gene = tt_space_find(v->space, key);
    if (gene >= 0) {
        v->values[1 + gene] = value;
        return;
    }
    size_t place = 1 + tt_space_count(v->space);
    while (place < v->count && strcmp(v->keys[place], key) < 0)
        place++;
    bool known = place < v->count && strcmp(v->keys[place], key) == 0;
    if (strcmp(key, "seed") == 0 || (!known && v->count == TT_OBJECTIVE_VALUES_MAX))
        return;
    if (!known) {
        size_t later = v->count++ - place;
        memmove(v->keys + place + 1, v->keys + place, later * sizeof *v->keys);
        memmove(v->values + place + 1, v->values + place, later * sizeof *v->values);
    }
    v->keys[place] = key;
    v->values[place] = value;
}

static tt_status settle_genes(tt_objective_values *v, tt_error *error)
{
    const char **texts = v->values + 1;
    size_t genes = tt_space_count(v->space);
    for (size_t i = 0; i < genes; i++)
        TT_TRY(tt_gene_plain(tt_space_gene(v->space, i), texts[i], v->plain[i], &texts[i], error));
    for (size_t i = 0; i < genes; i++) {
        if (!tt_gene_counts(v->space, texts, i))
            texts[i] = "";
        else if (!*texts[i])
            return TT_FAIL(error, TT_BAD_INPUT,
                           "'%s' has no value; give it in [values], or with --set values.%s=V",
                           v->keys[1 + i], v->keys[1 + i]);
    }
    return TT_OK;
}

tt_status tt_objective_values_fill(tt_objective_values *v, const tt_job *job, tt_error *error)
{
    snprintf(v->seed, sizeof v->seed, "%u", job->seed);
    v->keys[0] = "seed";
    v->values[0] = v->seed;
    for (v->count = 1; v->count <= tt_space_count(v->space); v->count++) {
        v->keys[v->count] = tt_space_gene(v->space, v->count - 1)->key;
        v->values[v->count] = "";
    }
    for (size_t i = 0; i < v->default_count; i++)
        put(v, v->defaults[i].key, v->defaults[i].value);
    for (size_t i = 0; i < job->count; i++)
        put(v, job->keys[i], job->values[i]);
    return settle_genes(v, error);
}
