#include "study/run/columns.h"

#include "termitune/fitness/fitness.h"

void tt_columns_put_names(tt_csv_writer *out, const tt_config *config)
{
    for (size_t i = 0, count = tt_fitness_column_count(config); i < count; i++) {
        tt_column column = tt_fitness_column(config, i);
        tt_csv_put_text(out, column.name);
    }
}

void tt_columns_put_values(tt_csv_writer *out, const tt_config *config, const double *values)
{
    for (size_t i = 0, count = tt_fitness_column_count(config); i < count; i++)
        tt_csv_put_number(out, values[i]);
}
