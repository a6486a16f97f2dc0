/* Carries messages between rank 0's main thread and the workers. Worker 0 is rank 0's second
 * thread, reached through memory; the others are reached through MPI. Waiting costs almost no CPU.
 */
#ifndef TT_OPTIMIZER_POST_H
#define TT_OPTIMIZER_POST_H

#include "optimizer/message.h"

typedef struct tt_post tt_post;

bool tt_post_launched(void);

tt_status tt_post_open(tt_post **post, tt_error *error);
void tt_post_close(tt_post *post);

int tt_post_rank(const tt_post *post);
int tt_post_ranks(const tt_post *post);

/* The dispatcher's side. Sending never waits, and takes the message over. */
void tt_post_send(tt_post *post, int worker, tt_message message);
/* False if no reply came before `deadline`, on the clock of tt_clock. A reply may lie
 * unseen for `patience` seconds. */
bool tt_post_collect(tt_post *post, double deadline, double patience, int *worker,
                     tt_message *reply);

/* A worker's side. */
tt_message tt_post_receive(tt_post *post);
bool tt_post_pending(tt_post *post);
void tt_post_reply(tt_post *post, tt_message reply);

#endif
