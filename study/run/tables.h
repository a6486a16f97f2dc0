/* The tables that a run's scores and modules hand out, as CSV files. */
#ifndef TT_STUDY_RUN_TABLES_H
#define TT_STUDY_RUN_TABLES_H

#include "termitune/fitness/trial.h"

/* Writes each as FOLDER/NAME.csv, and refuses to overwrite a file. */
tt_status tt_tables_write(const char *folder, tt_trial *trial, tt_error *error);

#endif
