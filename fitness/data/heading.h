/* What a column of a table of measurements holds, by its name. */
#ifndef TT_FITNESS_DATA_HEADING_H
#define TT_FITNESS_DATA_HEADING_H

#include "fitness/data/data.h"

typedef enum tt_role {
    TT_ROLE_UNKNOWN,
    TT_ROLE_IGNORED,
    TT_ROLE_TIME,
    TT_ROLE_SCENARIO,
    TT_ROLE_MEASURE,
    TT_ROLE_UNIT,
    TT_ROLE_COUNT,
    TT_ROLE_SD,
    TT_ROLE_VALUE,
    TT_ROLES,
} tt_role;

typedef struct tt_heading {
    tt_role role;
    bool measured; /* it names a measure, and `column` is that one */
    size_t column;
    char name[TT_KEY_MAX]; /* without its unit and affixes */
    char unit[TT_UNIT_MAX];
} tt_heading;

/* Reads a column's name such as `time (h)` or `structure.top_sd`, or a cell that names a measure.
 */
tt_heading tt_heading_read(const tt_data_def *def, const char *text);

/* Names by which the header is found among the rows. */
const char **tt_headings_expected(const tt_data_def *def, tt_scratch *scratch, size_t *count);

/* The measure that `typed` was most likely meant to be. */
const char *tt_measure_nearest(const tt_data_def *def, const char *typed);

/* Whether `word` is one of the words in `list`, each of which stands between spaces. */
bool tt_word_among(const char *word, const char *list);

/* Copies a text in lower case and without blanks at its ends. */
void tt_copy_tidily(char *to, size_t room, const char *from, size_t length);

#endif
