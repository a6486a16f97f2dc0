/* Command lines, without a shell. The caller frees what these return. */
#ifndef TT_APP_SEARCH_WORDS_H
#define TT_APP_SEARCH_WORDS_H

#include <stdio.h>

#include "common/error.h"

/* Splits as a shell would, with quotes and backslashes, and expands nothing. The list ends in NULL
 * and is one allocation. */
tt_status tt_words_split(const char *line, char ***words, tt_error *error);

/* Replaces each {KEY}, in any letter case, and leaves other braces alone. NULL is out of memory. */
char *tt_word_fill(const char *word, const char *const *keys, const char *const *values,
                   size_t count);

/* Writes a word so that a shell reads it back as it is. */
void tt_word_quote(const char *word, FILE *out);

#endif
