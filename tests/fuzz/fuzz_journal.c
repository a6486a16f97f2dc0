/* Any bytes are refused as a journal, or are rows after which a batch can go on. The bytes after a
 * form feed are the file of waiting results. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/search/journal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { ROWS = 4 };

static void put_file(const char *path, const uint8_t *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

static tt_status go_on(tt_journal *journal, tt_error *error)
{
    static const char *const ids[ROWS] = {"0", "1", "2", "3"};
    static const double fitness = 0.5;
    bool known[ROWS] = {false}, given = false;
    for (size_t row = 0; row < ROWS; row++)
        TT_TRY(tt_journal_announce(journal, &ids[row], &known[row], error));
    for (size_t row = 0; row < ROWS; row++) {
        tt_result result = {.numbers = &fitness, .count = 1, .message = ""};
        if (!known[row])
            TT_TRY(tt_journal_record(journal, row, &result, error));
        TT_TRY(tt_journal_take(journal, &result, &given, error));
        if (!given || result.count != 1)
            abort();
    }
    return TT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *feed = memchr(data, '\f', size);
    size_t first = feed ? (size_t)(feed - data) : size;
    put_file("fuzz.csv", data, first);
    put_file("fuzz.csv.waiting", data + first + (feed != NULL), size - first - (feed != NULL));

    static const char *const labels[] = {"id"}, *const numbers[] = {"fitness"};
    tt_journal_def def = {.path = "fuzz.csv",
                          .labels = labels,
                          .label_count = 1,
                          .labels_before = 1,
                          .numbers = numbers,
                          .number_count = 1,
                          .status_first = true};
    tt_error error = {0};
    tt_journal *journal = NULL;
    if ((tt_journal_open(&def, &journal, &error) != TT_OK || go_on(journal, &error) != TT_OK) &&
        !strstr(error.message, "fuzz.csv"))
        abort();
    tt_journal_close(journal);
    return 0;
}
