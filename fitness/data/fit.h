/* The score `data_fit`: how near the other scores and details come to a table of measurements. The
 * trial shows it their columns at the table's steps. */
#ifndef TT_FITNESS_DATA_FIT_H
#define TT_FITNESS_DATA_FIT_H

#include "fitness/data/data.h"
#include "termitune/fitness/trial.h"

/* The input under this key holds the file's bytes as one row. */
#define TT_DATA_FIT_FILE "fitness.data_fit.file"

extern const tt_score tt_data_fit;

/* A definition, still without a file, for the config's own columns. It leaves room for `spare`
 * more. Its columns are NULL if the scratch has failed. */
tt_data_def tt_data_def_of(const tt_config *config, size_t spare, tt_scratch *scratch);

/* Reads the table of a config that has this score. */
tt_status tt_data_fit_read(const tt_config *config, const tt_inputs *inputs, tt_scratch *scratch,
                           tt_data *data, tt_error *error);

/* Whether the table has a measurement at the simulation's present step. */
bool tt_data_fit_due(const tt_scoring *scoring);
void tt_data_fit_record(const tt_scoring *scoring, const double *columns);

/* What has been recorded, by observable; NaN where there was no value or the step is still to come.
 * Returns how many there are. */
size_t tt_data_fit_values(const tt_scoring *scoring, double values[TT_DATA_POINTS_MAX]);

/* The same for a trial, and 0 if it lacks this score. */
size_t tt_trial_observables(const tt_trial *trial, double values[TT_DATA_POINTS_MAX]);

#endif
