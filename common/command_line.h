/* Command lines, without a shell. The caller frees what these return. */
#ifndef TT_COMMON_COMMAND_LINE_H
#define TT_COMMON_COMMAND_LINE_H

#include <stdio.h>

#include "termitune/common/error.h"

/* Splits as a shell would, with quotes and backslashes, and expands nothing. The list ends in NULL
 * and is one allocation. */
tt_status tt_command_line_split(const char *line, char ***words, tt_error *error);

/* Which key's {KEY}, in any letter case, the text starts with; `count` if none. */
size_t tt_placeholder_at(const char *text, const char *const *keys, size_t count);

/* Replaces each {KEY}, in any letter case, and leaves other braces alone. NULL is out of memory. */
char *tt_placeholders_fill(const char *word, const char *const *keys, const char *const *values,
                           size_t count);

/* Writes a word so that a shell reads it back as it is. */
void tt_shell_quote(const char *word, FILE *out);

#endif
