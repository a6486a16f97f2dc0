/* An experiment's table of measurements, `fitness.data_fit.file`. */
#ifndef TT_FORMATS_EXPERIMENT_DATA_H
#define TT_FORMATS_EXPERIMENT_DATA_H

#include "fitness/data/data.h"
#include "formats/experiment/experiment.h"
#include "termitune/common/callbacks.h"

/* As fopen, for reading a file or `shipped:NAME`. */
FILE *tt_input_open(const char *path);

/* Reads a file's bytes into a grid of one row, whose values the caller frees. A NULL `stream` is
 * one that could not be opened, and errno says why. */
tt_status tt_data_file_read(FILE *stream, const char *path, tt_grid *bytes, tt_error *error);

/* Refuses data in real units unless the experiment says what a cell or a step stands for. */
tt_status tt_data_check_scale(const tt_experiment *experiment, const tt_data *data,
                              const char *name, tt_error *error);

/* Reads the table, if the experiment has that score, to refuse a faulty one before any run. */
tt_status tt_experiment_check_data(const tt_experiment *experiment, tt_error *error);

/* Tells what had to be assumed to read that table. */
void tt_experiment_warn_of_data(const tt_experiment *experiment, const tt_callbacks *callbacks);

#endif
