#include "optimizer/search/job_list.h"

#include <stdlib.h>

struct tt_job_list {
    tt_job_list_def def;
    tt_journal *journal;
    const char **labels;
    size_t described, finished, delivered;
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
    free(batch->labels);
    free(batch);
}

static tt_status deliver(tt_job_list *b, tt_error *error)
{
    for (;;) {
        tt_result result;
        bool given = false;
        TT_TRY(tt_journal_take(b->journal, &result, &given, error));
        if (!given)
            break;
        size_t index = b->delivered++;
        if (b->def.done)
            TT_TRY(b->def.done(b->def.context, index, &result, error));
    }
    if (b->delivered < b->def.count || b->sealed == b->def.count)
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
        job->id = b->described++;
        TT_TRY(tt_journal_announce(b->journal, b->labels, &known, error));
        *given = !known;
        b->finished += known;
        if (known)
            TT_TRY(deliver(b, error));
    }
    return TT_OK;
}

static tt_status take(void *context, uint64_t id, const tt_result *result, tt_error *error)
{
    tt_job_list *b = context;
    TT_TRY(tt_journal_record(b->journal, id, result, error));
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

size_t tt_job_list_count(const tt_job_list *batch)
{
    return batch->def.count;
}

size_t tt_job_list_finished(const tt_job_list *batch)
{
    return batch->finished;
}
