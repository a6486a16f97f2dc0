#include "optimizer/search/job_list.h"

#include <stdlib.h>

#include "optimizer/search/late_rows.h"

struct tt_job_list {
    tt_job_list_def def;
    tt_journal *journal;
    const char **labels;
    size_t described, finished, delivered;
    size_t stored; /* in the journal's own file; behind `delivered` while a late row is out */
    tt_late_rows late;
    size_t sealed; /* the count at which the journal was last finished */
};

tt_status tt_job_list_create(const tt_job_list_def *def, tt_job_list **batch, tt_error *error)
{
    tt_job_list *b = *batch = malloc(sizeof *b);
    if (!b)
        return TT_FAIL_MEMORY(error);
    *b = (tt_job_list){.def = *def, .sealed = SIZE_MAX};
    b->labels = calloc(def->journal.label_count + 1, sizeof *b->labels);
    tt_status status =
        b->labels ? tt_journal_open(&def->journal, &b->journal, error) : TT_FAIL_MEMORY(error);
    if (status != TT_OK) {
        tt_job_list_destroy(b);
        *batch = NULL;
    }
    return status;
}

void tt_job_list_destroy(tt_job_list *batch)
{
    if (!batch)
        return;
    tt_journal_close(batch->journal);
    tt_late_rows_clear(&batch->late);
    free(batch->labels);
    free(batch);
}

/* Writes the rows that were waiting for a late one. */
static tt_status catch_up(tt_job_list *b, tt_error *error)
{
    tt_result result;
    for (bool given = true; given && b->stored < b->delivered; b->stored += given)
        TT_TRY(tt_journal_take(b->journal, &result, &given, error));
    return TT_OK;
}

static tt_status deliver(tt_job_list *b, tt_error *error)
{
    for (;;) {
        TT_TRY(catch_up(b, error));
        tt_result result;
        size_t index = b->delivered;
        bool late = index < b->described && tt_late_rows_has(&b->late, index), given = false;
        if (!late && b->stored == index) {
            TT_TRY(tt_journal_take(b->journal, &result, &given, error));
            b->stored += given;
        }
        if (!late && !given && !tt_journal_peek(b->journal, index, &result))
            break;
        b->delivered++;
        if (b->def.done)
            TT_TRY(b->def.done(b->def.context, index, late ? NULL : &result, error));
    }
    if (b->stored < b->def.count || b->sealed == b->def.count)
        return TT_OK;
    b->sealed = b->def.count;
    return tt_journal_finish(b->journal, error);
}

static tt_status next(void *context, tt_job *job, bool *given, tt_error *error)
{
    tt_job_list *b = context;
    *given = false;
    if (b->def.count == 0)
        return deliver(b, error);
    while (!*given && b->described < b->def.count) {
        bool known = false;
        *job = (tt_job){0};
        TT_TRY(b->def.describe(b->def.context, b->described, job, b->labels, error));
        job->id = b->def.journal.first_id + b->described++;
        TT_TRY(tt_journal_announce(b->journal, b->labels, &known, error));
        *given = !known;
        b->finished += known;
        if (known || tt_late_rows_has(&b->late, b->described - 1))
            TT_TRY(deliver(b, error));
    }
    return TT_OK;
}

static tt_status take(void *context, uint64_t id, const tt_result *result, tt_error *error)
{
    tt_job_list *b = context;
    TT_TRY(tt_journal_record(b->journal, id - b->def.journal.first_id, result, error));
    b->finished++;
    return deliver(b, error);
}

tt_producer tt_job_list_producer(tt_job_list *batch)
{
    return (tt_producer){next, take, batch};
}

void tt_job_list_extend(tt_job_list *batch, size_t more)
{
    batch->def.count += more;
}

tt_status tt_job_list_allow_late(tt_job_list *batch, const char *path, tt_error *error)
{
    return tt_late_rows_open(&batch->late, path, error);
}

bool tt_job_list_peek(const tt_job_list *batch, size_t index, tt_result *result)
{
    return !tt_late_rows_has(&batch->late, index) && tt_journal_peek(batch->journal, index, result);
}

tt_status tt_job_list_move_on(tt_job_list *batch, size_t count, tt_error *error)
{
    tt_result result;
    for (size_t row = batch->delivered; row < batch->delivered + count; row++)
        if (!tt_journal_peek(batch->journal, row, &result))
            TT_TRY(tt_late_rows_add(&batch->late, row, error));
    TT_TRY(tt_late_rows_save(&batch->late, error));
    return deliver(batch, error);
}

size_t tt_job_list_delivered(const tt_job_list *batch)
{
    return batch->delivered;
}

size_t tt_job_list_count(const tt_job_list *batch)
{
    return batch->def.count;
}

size_t tt_job_list_finished(const tt_job_list *batch)
{
    return batch->finished;
}
