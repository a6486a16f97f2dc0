/* What a column of a table of measurements holds, by its name. */
#ifndef TT_FITNESS_DATA_HEADING_H
#define TT_FITNESS_DATA_HEADING_H

#include "fitness/data/data.h"

typedef enum tt_heading_kind {
    TT_HEADING_UNKNOWN,
    TT_HEADING_IGNORED,
    TT_HEADING_TIME,
    TT_HEADING_SCENARIO,
    TT_HEADING_MEASURE,
    TT_HEADING_UNIT,
    TT_HEADING_COUNT,
    TT_HEADING_SD,
    TT_HEADING_VALUE,
    TT_HEADING_KINDS,
} tt_heading_kind;

typedef struct tt_heading {
    tt_heading_kind kind;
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

/* Copies a text in lower case, with plain spaces for its blanks and none at its ends. */
void tt_copy_tidily(char *to, size_t room, const char *from, size_t length);

#endif
