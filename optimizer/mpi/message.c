#include "optimizer/mpi/message.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Followed by the keys and then the values. */
typedef struct job_head {
    uint32_t experiment, seed;
    int32_t idle_steps;
    uint64_t id, count;
    const char *texts[]; /* room for the receiver to point at each */
} job_head;

/* Followed by the message and the error's key. */
typedef struct reply_head {
    int32_t status, ending;
    double seconds;
    uint64_t count;
    double numbers[];
} reply_head;

static tt_status allocate(tt_message_kind kind, size_t size, tt_message *message, tt_error *error)
{
    if (size > INT_MAX)
        return TT_FAIL(error, TT_FAILED, "%zu bytes are too many to send to a rank", size);
    *message = (tt_message){kind, calloc(1, size + 1), size};
    return message->bytes ? TT_OK : TT_FAIL_MEMORY(error);
}

tt_status tt_message_from_bytes(tt_message_kind kind, const void *bytes, size_t size,
                                tt_message *message, tt_error *error)
{
    TT_TRY(allocate(kind, size, message, error));
    if (bytes)
        memcpy(message->bytes, bytes, size);
    return TT_OK;
}

tt_status tt_message_from_job(const tt_job *job, tt_message *message, tt_error *error)
{
    size_t size = sizeof(job_head) + 2 * job->count * sizeof(char *);
    for (size_t i = 0; i < job->count; i++)
        size += strlen(job->keys[i]) + strlen(job->values[i]) + 2;
    TT_TRY(allocate(TT_MESSAGE_JOB, size, message, error));
    job_head *head = message->bytes;
    head->experiment = job->experiment;
    head->seed = job->seed;
    head->idle_steps = job->idle_steps;
    head->id = job->id;
    head->count = job->count;
    char *at = (char *)(head->texts + 2 * job->count);
    for (size_t i = 0; i < job->count; i++)
        at = stpcpy(at, job->keys[i]) + 1;
    for (size_t i = 0; i < job->count; i++)
        at = stpcpy(at, job->values[i]) + 1;
    return TT_OK;
}

tt_job tt_message_job(tt_message *message)
{
    job_head *head = message->bytes;
    const char *at = (const char *)(head->texts + 2 * head->count);
    for (size_t i = 0; i < 2 * head->count; i++) {
        head->texts[i] = at;
        at += strlen(at) + 1;
    }
    return (tt_job){.id = head->id,
                    .experiment = head->experiment,
                    .seed = head->seed,
                    .count = head->count,
                    .keys = head->texts,
                    .values = head->texts + head->count,
                    .idle_steps = head->idle_steps};
}

tt_status tt_message_from_reply(const tt_reply *reply, tt_message *message, tt_error *error)
{
    const tt_result *result = &reply->result;
    const char *text = result->message ? result->message : "";
    const char *key = reply->key ? reply->key : "";
    size_t length = strlen(text) + strlen(key) + 2;
    TT_TRY(allocate(TT_MESSAGE_REPLY, sizeof(reply_head) + result->count * sizeof(double) + length,
                    message, error));
    reply_head *head = message->bytes;
    head->status = (int32_t)reply->status;
    head->ending = (int32_t)result->ending;
    head->seconds = reply->seconds;
    head->count = result->count;
    for (size_t i = 0; i < result->count; i++)
        head->numbers[i] = result->numbers[i];
    stpcpy(stpcpy((char *)(head->numbers + head->count), text) + 1, key);
    return TT_OK;
}

tt_reply tt_message_reply(const tt_message *message)
{
    const reply_head *head = message->bytes;
    const char *text = (const char *)(head->numbers + head->count);
    return (tt_reply){(tt_status)head->status,
                      head->seconds,
                      {(tt_ending)head->ending, head->numbers, head->count, text},
                      text + strlen(text) + 1};
}
