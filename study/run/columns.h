/* The score columns of `run`, its log and `score`. */
#ifndef TT_STUDY_RUN_COLUMNS_H
#define TT_STUDY_RUN_COLUMNS_H

#include "common/csv.h"
#include "termitune/common/config.h"

void tt_columns_put_names(tt_csv_writer *out, const tt_config *config);
void tt_columns_put_values(tt_csv_writer *out, const tt_config *config, const double *values);

#endif
