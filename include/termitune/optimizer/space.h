/** @file
 * The search space: genes, and the map between a point of the unit cube and their values.
 *
 *     real LO HI            uniform
 *     log LO HI             uniform in the logarithm
 *     int LO HI             whole numbers, both ends included
 *     logint LO HI          whole numbers, uniform in the logarithm: `log LO HI step 1`
 *     choice A B ...        words
 *     ratio KEY LO HI       the value of the gene KEY times a ratio on a log scale
 *
 * Equal ends fix the value. After the ends of the first four, `step S` allows only LO, LO + S and
 * so on. Any of them may end in `if KEY = WORD [WORD ...]`, where KEY is a choice gene.
 */
#ifndef TT_OPTIMIZER_SPACE_H
#define TT_OPTIMIZER_SPACE_H

#include <stdbool.h>
#include <stddef.h>

#include "../common/error.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

enum {
    TT_GENES_MAX = 1000,
    TT_GENE_CHOICES_MAX = 1000,
    TT_GENE_TEXT_MAX = 256, /**< Bytes in a value's text, the final zero included. */
};

typedef enum tt_gene_kind {
    TT_GENE_REAL,
    TT_GENE_LOG,
    TT_GENE_INT,
    TT_GENE_CHOICE,
    TT_GENE_RATIO,
} tt_gene_kind;

typedef struct tt_gene {
    const char *key;
    const char *text; /**< The definition, as it was given. */
    tt_gene_kind kind;
    double low, high;   /**< As written: for a ratio, of the ratio. For a choice 0, levels - 1. */
    double least, most; /**< Of the value itself; only a ratio's differ from `low` and `high`. */
    size_t levels;      /**< The values of an int or a choice; 1 for equal ends; else 0. */
    const char *const *choices; /**< A choice's `levels` words, else NULL. */
    int base;                   /**< The gene that a ratio multiplies, else -1. */
    int condition;              /**< The choice gene after `if`, else -1. */
    const bool *when;           /**< For each word of `condition`, whether this gene counts. */
} tt_gene;

/** A line of `[search]`. */
typedef struct tt_gene_line {
    const char *key, *text;
} tt_gene_line;

typedef struct tt_space tt_space;

/** Copies the lines, which become the genes in the same order; a line may refer to a later one.
 * There may be none. A refusal's key is `search.KEY`. */
tt_status tt_space_create(const tt_gene_line *lines, size_t count, tt_space **space,
                          tt_error *error);
void tt_space_destroy(tt_space *space);

/** The number of genes, which is the length of a point. */
size_t tt_space_count(const tt_space *space);
const tt_gene *tt_space_gene(const tt_space *space, size_t index);
/** The index of the gene with this key, or -1. */
int tt_space_find(const tt_space *space, const char *key);

/** Which of an int's or a choice's levels a coordinate means, from 0. */
size_t tt_gene_level(const tt_gene *gene, double coordinate);

/** Whether a gene counts at `point`: its condition holds, and so does that gene's own. */
bool tt_space_active(const tt_space *space, const double *point, size_t index);

/** A gene's value at `point`, always within its bounds; for a choice, the place of its word.
 * A gene that does not count has a value too. */
double tt_space_value(const tt_space *space, const double *point, size_t index);

/** Writes that value so that it reads back exactly, and returns `text`. */
char *tt_space_decode(const tt_space *space, const double *point, size_t index,
                      char text[TT_GENE_TEXT_MAX]);

/** The point of one text a gene. It decodes to the same words and whole numbers, and to the same
 * reals but for rounding. A NULL or empty text means the middle of the range. A value out of
 * bounds is refused with a message that starts with the gene's key. */
tt_status tt_space_encode(const tt_space *space, const char *const *texts, double *point,
                          tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
