/* Reads the genes' definitions. space_point.c maps points to values. */
#include "termitune/optimizer/space.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/nearest.h"
#include "optimizer/space_pins.h"
#include "optimizer/steps.h"
#include "termitune/common/number.h"

#define REFUSE(gene, error, ...) TT_FAIL_KEY(error, "search", (gene)->key, __VA_ARGS__)

/* A gene and the memory that it points to. */
typedef struct entry {
    tt_gene gene; /* first, so that a gene leads to its entry */
    double step;
    char *key, *text, *letters;
    const char **words;
    size_t count;   /* of words */
    size_t defined; /* the words before `if` */
    bool *when;
} entry;

struct tt_space {
    size_t count;
    tt_pins pins;
    entry entries[];
};

static const char *const kinds[] = {[TT_GENE_REAL] = "real",
                                    [TT_GENE_LOG] = "log",
                                    [TT_GENE_INT] = "int",
                                    [TT_GENE_CHOICE] = "choice",
                                    [TT_GENE_RATIO] = "ratio"};

static size_t place_of(const char *word, const char *const *words, size_t count)
{
    size_t place = 0;
    while (place < count && strcmp(words[place], word) != 0)
        place++;
    return place;
}

/* The first `=` after the `if` is a word of its own, with or without spaces around it. A word in
 * quotes may hold spaces. */
static tt_status split(entry *entry, tt_error *error)
{
    const char *from = entry->text;
    char *to = entry->letters;
    bool condition = false;
    bool before_equals = false;
    while (*(from += strspn(from, " \t\r\n"))) {
        if (*from == '"' || *from == '\'') {
            const char *end = strchr(from + 1, *from);
            if (!end || end == from + 1 || !strchr(" \t\r\n", end[1]))
                return REFUSE(&entry->gene, error, "quotes must enclose one whole word: %s", from);
            entry->words[entry->count++] = memcpy(to, from + 1, (size_t)(end - from - 1));
            to += end - from;
            from = end + 1;
            continue;
        }
        size_t length = strcspn(from, before_equals ? " \t\r\n=" : " \t\r\n");
        if (length == 0) {
            length = 1;
            before_equals = false;
        }
        entry->words[entry->count++] = memcpy(to, from, length);
        if (!condition && strcmp(to, "if") == 0)
            condition = before_equals = true;
        from += length;
        to += length + 1;
    }
    entry->defined = place_of("if", entry->words, entry->count);
    return TT_OK;
}

static tt_status copy_line(entry *entry, const tt_gene_line *line, tt_error *error)
{
    size_t length = strlen(line->text);
    entry->key = strdup(line->key);
    entry->text = strdup(line->text);
    entry->letters = calloc(length + 1, 2);
    entry->words = calloc(length + 1, sizeof *entry->words);
    if (!entry->key || !entry->text || !entry->letters || !entry->words)
        return TT_FAIL_MEMORY(error);
    entry->gene = (tt_gene){.key = entry->key, .text = entry->text, .base = -1, .condition = -1};
    return split(entry, error);
}

static tt_status read_bound(const tt_gene *gene, bool whole, const char *word, double *bound,
                            tt_error *error)
{
    if (!tt_number_parse(word, bound))
        return REFUSE(gene, error, "'%s' is not a number%s", word,
                      strchr(word, ',') ? "; put a space between numbers, and a point in decimals"
                                        : "");
    if (!(fabs(*bound) <= 1e100))
        return REFUSE(gene, error, "the bound %s is not between -1e100 and 1e100", word);
    if (whole && (*bound != floor(*bound) || fabs(*bound) > 1e14))
        return REFUSE(gene, error, "an int's bounds are whole numbers up to 1e14, and %s is not",
                      word);
    if ((gene->kind == TT_GENE_LOG || gene->kind == TT_GENE_RATIO) && *bound < 1e-100)
        return REFUSE(gene, error, "a %s's bounds must be above 0 (1e-100 or more), and %s is not",
                      kinds[gene->kind], word);
    return TT_OK;
}

/* The high end comes down to the last value that a whole step reaches. */
static tt_status read_step(entry *entry, bool whole, const char *word, tt_error *error)
{
    tt_gene *gene = &entry->gene;
    if (!tt_number_parse(word, &entry->step) || !(entry->step > 0 && isfinite(entry->step)) ||
        (whole && entry->step != floor(entry->step)))
        return REFUSE(gene, error, "the step '%s' is not a %snumber above 0", word,
                      whole ? "whole " : "");
    double steps = tt_step_count(gene->low, gene->high, entry->step);
    if (steps > 1e15 || (steps == 0 && gene->low < gene->high))
        return REFUSE(gene, error, "the step %s is too %s for the range", word,
                      steps == 0 ? "large" : "small");
    gene->high = tt_step_value(gene->low, entry->step, steps);
    return TT_OK;
}

static tt_status read_range(entry *entry, tt_error *error)
{
    tt_gene *gene = &entry->gene;
    const char *const *words = entry->words;
    bool ratio = gene->kind == TT_GENE_RATIO, whole = strstr(words[0], "int") != NULL;
    bool stepped = !ratio && entry->defined == 5 && strcmp(words[3], "step") == 0;
    size_t first = ratio ? 2 : 1;
    if (entry->defined != first + 2 && !stepped)
        return REFUSE(gene, error, "expected '%s %sLOW HIGH'%s, not '%s'", words[0],
                      ratio ? "KEY " : "", ratio ? "" : ", perhaps with 'step SIZE' after it",
                      gene->text);
    TT_TRY(read_bound(gene, whole, words[first], &gene->low, error));
    TT_TRY(read_bound(gene, whole, words[first + 1], &gene->high, error));
    if (gene->low > gene->high)
        return REFUSE(gene, error, "the low end, %s, must be below the high end, %s", words[first],
                      words[first + 1]);
    if (stepped || whole)
        TT_TRY(read_step(entry, whole, stepped ? words[4] : "1", error));
    if (gene->kind == TT_GENE_INT)
        gene->levels = (size_t)((gene->high - gene->low) / entry->step) + 1;
    else if (gene->low == gene->high && !ratio)
        gene->levels = 1;
    return TT_OK;
}

static tt_status read_choices(entry *entry, tt_error *error)
{
    tt_gene *gene = &entry->gene;
    gene->choices = entry->words + 1;
    gene->levels = entry->defined - 1;
    gene->high = (double)gene->levels - 1;
    entry->step = 1;
    if (gene->levels < 2 || gene->levels > TT_GENE_CHOICES_MAX)
        return REFUSE(gene, error, "a choice needs 2 to %d words with spaces between, not %zu",
                      TT_GENE_CHOICES_MAX, gene->levels);
    for (size_t i = 0; i < gene->levels; i++) {
        const char *word = gene->choices[i];
        size_t length = strlen(word);
        if (length >= TT_GENE_TEXT_MAX)
            return REFUSE(gene, error, "a choice's word has at most %d bytes, not %zu",
                          TT_GENE_TEXT_MAX - 1, length);
        if (word[length - 1] == ',')
            return REFUSE(gene, error, "put only spaces between a choice's words: '%s'", word);
        if (place_of(word, gene->choices, i) < i)
            return REFUSE(gene, error, "the choice lists '%s' twice", word);
    }
    return TT_OK;
}

static tt_status read_definition(entry *entry, tt_error *error)
{
    tt_gene *gene = &entry->gene;
    size_t kind_count = sizeof kinds / sizeof *kinds;
    size_t kind = entry->defined ? place_of(entry->words[0], kinds, kind_count) : kind_count;
    if (entry->defined && strcmp(entry->words[0], "logint") == 0)
        kind = TT_GENE_LOG;
    if (kind == kind_count)
        return REFUSE(
            gene, error,
            "expected 'real LOW HIGH', 'log LOW HIGH', 'int LOW HIGH', 'logint LOW HIGH', "
            "'choice A B ...' or 'ratio KEY LOW HIGH', not '%s'",
            gene->text);
    gene->kind = (tt_gene_kind)kind;
    return kind == TT_GENE_CHOICE ? read_choices(entry, error) : read_range(entry, error);
}

static tt_status find_other(const tt_space *space, const tt_gene *gene, const char *key, int *index,
                            tt_error *error)
{
    *index = tt_space_find(space, key);
    if (*index >= 0)
        return TT_OK;
    tt_nearest nearest = {.typed = key};
    for (size_t i = 0; i < space->count; i++)
        if (&space->entries[i].gene != gene || space->count == 1)
            tt_nearest_offer(&nearest, space->entries[i].key);
    return REFUSE(gene, error, "'%s' is not in [search]; the nearest key there is '%s'", key,
                  nearest.best);
}

static tt_status link_base(const tt_space *space, entry *entry, tt_error *error)
{
    tt_gene *gene = &entry->gene;
    TT_TRY(find_other(space, gene, entry->words[1], &gene->base, error));
    const tt_gene *base = tt_space_gene(space, (size_t)gene->base);
    if (base->kind == TT_GENE_CHOICE || base->low < 0)
        return REFUSE(gene, error, "a ratio multiplies a number of 0 or more, but %s is '%s'",
                      base->key, base->text);
    return TT_OK;
}

static tt_status link_condition(const tt_space *space, entry *entry, tt_error *error)
{
    tt_gene *gene = &entry->gene;
    const char *const *words = entry->words + entry->defined;
    size_t count = entry->count - entry->defined;
    if (count < 4 || strcmp(words[2], "=") != 0)
        return REFUSE(gene, error, "expected 'if KEY = WORD ...' at the end of '%s'", gene->text);
    TT_TRY(find_other(space, gene, words[1], &gene->condition, error));
    const tt_gene *choice = tt_space_gene(space, (size_t)gene->condition);
    if (choice->kind != TT_GENE_CHOICE)
        return REFUSE(gene, error, "'if' needs a choice, but %s is '%s'", choice->key,
                      choice->text);
    gene->when = entry->when = calloc(choice->levels, sizeof *entry->when);
    if (!entry->when)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 3; i < count; i++) {
        size_t place = place_of(words[i], choice->choices, choice->levels);
        if (place == choice->levels)
            return REFUSE(gene, error, "%s is never '%s': it is '%s'", choice->key, words[i],
                          choice->text);
        entry->when[place] = true;
    }
    return TT_OK;
}

/* A chain of ratios, or of conditions, that is longer than the space must be a circle. */
static tt_status follow_links(const tt_space *space, tt_gene *gene, tt_error *error)
{
    size_t links = 0;
    gene->least = gene->low;
    gene->most = gene->high;
    for (const tt_gene *other = gene; other->base >= 0;) {
        if (++links > space->count)
            return REFUSE(gene, error, "its ratios go round in a circle");
        other = tt_space_gene(space, (size_t)other->base);
        gene->least *= other->low;
        gene->most *= other->high;
    }
    if (!isfinite(gene->most))
        return REFUSE(gene, error, "its ratios multiply to a number that is too large");
    links = 0;
    for (const tt_gene *other = gene; other->condition >= 0;) {
        if (++links > space->count)
            return REFUSE(gene, error, "its conditions go round in a circle");
        other = tt_space_gene(space, (size_t)other->condition);
    }
    return TT_OK;
}

static tt_status read_lines(tt_space *space, const tt_gene_line *lines, tt_error *error)
{
    for (size_t i = 0; i < space->count; i++) {
        entry *entry = &space->entries[i];
        TT_TRY(copy_line(entry, &lines[i], error));
        if (tt_space_find(space, entry->key) != (int)i)
            return REFUSE(entry, error, "it is searched twice");
        TT_TRY(read_definition(entry, error));
    }
    for (size_t i = 0; i < space->count; i++) {
        entry *entry = &space->entries[i];
        if (entry->gene.kind == TT_GENE_RATIO)
            TT_TRY(link_base(space, entry, error));
        if (entry->defined < entry->count)
            TT_TRY(link_condition(space, entry, error));
    }
    for (size_t i = 0; i < space->count; i++)
        TT_TRY(follow_links(space, &space->entries[i].gene, error));
    return TT_OK;
}

tt_status tt_space_create(const tt_gene_line *lines, size_t count, tt_space **space,
                          tt_error *error)
{
    *space = NULL;
    if (count > TT_GENES_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "[search] has %zu keys, and the limit is %d", count,
                       TT_GENES_MAX);
    tt_space *made = calloc(1, sizeof *made + count * sizeof(entry));
    if (!made)
        return TT_FAIL_MEMORY(error);
    made->count = count;
    tt_status status = read_lines(made, lines, error);
    if (status == TT_OK)
        *space = made;
    else
        tt_space_destroy(made);
    return status;
}

void tt_space_destroy(tt_space *space)
{
    for (size_t i = 0; space && i < space->count; i++) {
        entry *entry = &space->entries[i];
        free(entry->key);
        free(entry->text);
        free(entry->letters);
        free(entry->words);
        free(entry->when);
    }
    if (space)
        free(space->pins.items);
    free(space);
}

const tt_pins *tt_space_pins(const tt_space *space)
{
    return &space->pins;
}

void tt_space_keep_pins(tt_space *space, tt_pins pins)
{
    free(space->pins.items);
    space->pins = pins;
}

double tt_gene_step(const tt_gene *gene)
{
    return ((const entry *)gene)->step;
}

size_t tt_space_count(const tt_space *space)
{
    return space->count;
}

const tt_gene *tt_space_gene(const tt_space *space, size_t index)
{
    return &space->entries[index].gene;
}

int tt_space_find(const tt_space *space, const char *key)
{
    for (size_t i = 0; i < space->count && space->entries[i].key; i++)
        if (strcmp(space->entries[i].key, key) == 0)
            return (int)i;
    return -1;
}
