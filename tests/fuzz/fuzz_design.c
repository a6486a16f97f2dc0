/* Any bytes are refused as a design, or are a table in which every field can be read. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/csv.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const keys[] = {"rate", "world.steps"};
    tt_error error = {0};
    tt_csv *csv = NULL;
    if (tt_csv_parse("fuzz.csv", (const char *)data, size, keys, 2, &csv, &error) != TT_OK) {
        if (!strstr(error.message, "fuzz.csv"))
            abort();
        return 0;
    }
    for (size_t row = 0; row < tt_csv_rows(csv); row++) {
        for (size_t column = 0; column < tt_csv_columns(csv); column++) {
            (void)tt_csv_number(csv, row, column);
            if (strlen(tt_csv_text(csv, row, column)) > size || tt_csv_line(csv, row) > size)
                abort();
        }
    }
    tt_csv_destroy(csv);
    return 0;
}
