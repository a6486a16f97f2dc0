/** @file
 * A CSV file of results, which is also the checkpoint. Results arrive in any order and are written
 * in the order of their rows; those that must wait lie in PATH.waiting meanwhile, so a kill loses
 * none. Work that is resumed announces the same rows again and gets their results back.
 * optimizer/search/job_list.h is the easy way to use it.
 */
#ifndef TT_OPTIMIZER_SEARCH_JOURNAL_H
#define TT_OPTIMIZER_SEARCH_JOURNAL_H

#include "optimizer/job.h"
#include "termitune/common/error.h"

typedef struct tt_journal tt_journal;

/** The columns are labels, which are known beforehand, with a result's numbers and status among
 * them. For `id,seed,status,fitness,height,speed` the labels are id, seed and speed,
 * `labels_before` is 2, and `status_first` is true; if it is false the status is the last column.
 */
typedef struct tt_journal_def {
    const char *path; /**< NULL keeps nothing, and only puts results in order. */
    const char *const *labels;
    size_t label_count, labels_before;
    const char *const *numbers;
    size_t number_count;
    bool status_first;
    uint64_t first_id; /**< Of the job of row 0, where a folder has several journals. */
} tt_journal_def;

/** Reads the file if it exists, and refuses one that is damaged, with the line. Nothing is written
 * before the first new result. The definition's texts are not needed afterwards. */
tt_status tt_journal_open(const tt_journal_def *def, tt_journal **journal, tt_error *error);
void tt_journal_close(tt_journal *journal);

/** Announces the next row; the first is row 0. `*known` says that its result is stored already. A
 * stored row with other labels is refused. */
tt_status tt_journal_announce(tt_journal *journal, const char *const *labels, bool *known,
                              tt_error *error);

/** Stores the result of an announced row. */
tt_status tt_journal_record(tt_journal *journal, size_t row, const tt_result *result,
                            tt_error *error);

/** Gives the results in row order, each once and only after it is in the file; `*given` is false if
 * the next is not there yet. `result` lasts until the next call. */
tt_status tt_journal_take(tt_journal *journal, tt_result *result, bool *given, tt_error *error);

/** Whether an announced row that is not taken has its result, which is then safe in a file unless
 * it is the next to take. `result` lasts until the row is taken. */
bool tt_journal_peek(const tt_journal *journal, size_t row, tt_result *result);

/** Once all rows are taken: refuses a file that has more, and makes the file durable. */
tt_status tt_journal_finish(tt_journal *journal, tt_error *error);

#endif
