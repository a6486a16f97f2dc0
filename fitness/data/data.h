/* Measurements that a model is fitted to, from a table as people keep it. docs/calibrating.md
 * describes the forms that it may have. */
#ifndef TT_FITNESS_DATA_DATA_H
#define TT_FITNESS_DATA_DATA_H

#include "common/scratch.h"
#include "common/units.h"
#include "termitune/fitness/fitness.h"

enum { TT_DATA_BYTES_MAX = 1 << 20, TT_DATA_POINTS_MAX = 300, TT_DATA_NOTES_MAX = 16 };

/* What is measured and when. */
typedef struct tt_observable {
    size_t column; /* among tt_data_def::columns */
    int step;
} tt_observable;

/* A mean and its error, in the model's unit. */
typedef struct tt_datum {
    size_t observable;
    const char *scenario; /* "" if the table names none */
    double mean, sd;
    size_t replicates;
    size_t line;
} tt_datum;

typedef struct tt_data_def {
    const char *name; /* starts the messages */
    const char *bytes;
    size_t size;
    /* What may be measured. One with an empty name only holds its place. */
    const tt_column *columns;
    size_t column_count;
    bool timeless; /* for another program's scores, which have no steps and no known units */
    tt_scale scale;
    int last_step;
} tt_data_def;

typedef struct tt_data {
    tt_observable *observables; /* by step, then column */
    size_t observable_count;
    tt_datum *points; /* by scenario, then as the observables; the rows' order does not matter */
    size_t count;
    const tt_column *columns;
    tt_conversion *units; /* by column, as the table first gave it */
    tt_conversion time_unit;
    unsigned needs; /* the TT_SCALE_ parts that its units relied on */
    /* What the reader had to assume or leave out, for the user. */
    const char *notes[TT_DATA_NOTES_MAX];
    size_t note_count;
} tt_data;

/* The memory is the scratch's, and the definition's columns must outlive the data. */
tt_status tt_data_read(const tt_data_def *def, tt_scratch *scratch, tt_data *data, tt_error *error);

#endif
