/* The values of a table of measurements one by one, whatever its form. */
#ifndef TT_FITNESS_DATA_ENTRIES_H
#define TT_FITNESS_DATA_ENTRIES_H

#include "fitness/data/data.h"

typedef struct tt_entry {
    const char *scenario;
    tt_observable observable;
    double time;      /* in steps, before rounding */
    double value, sd; /* in the model's unit; `sd` is NaN if none is given */
    size_t line;
} tt_entry;

typedef struct tt_entries {
    tt_entry *items;
    size_t count;
} tt_entries;

/* It fills in the data's units, needs and first notes. */
tt_status tt_entries_read(const tt_data_def *def, tt_scratch *scratch, tt_data *data,
                          tt_entries *entries, tt_error *error);

/* Adds a note unless it is there already. The text must live as long as the data. */
void tt_data_note(tt_data *data, const char *text);

#endif
