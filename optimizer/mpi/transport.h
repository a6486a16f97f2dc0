/* Carries messages between rank 0's main thread and the workers. Worker 0 is rank 0's second
 * thread, reached through memory; the others are reached through MPI. Waiting costs almost no CPU.
 */
#ifndef TT_OPTIMIZER_MPI_TRANSPORT_H
#define TT_OPTIMIZER_MPI_TRANSPORT_H

#include "optimizer/mpi/message.h"

typedef struct tt_transport tt_transport;

bool tt_transport_launched(void);

tt_status tt_transport_open(tt_transport **transport, tt_error *error);
void tt_transport_close(tt_transport *transport);

int tt_transport_rank(const tt_transport *transport);
int tt_transport_ranks(const tt_transport *transport);

/* The dispatcher's side. Sending never waits, and takes the message over. */
void tt_transport_send(tt_transport *transport, int worker, tt_message message);
/* False if no reply came before `deadline`, on the clock of tt_clock. A reply may lie
 * unseen for `patience` seconds. */
bool tt_transport_collect(tt_transport *transport, double deadline, double patience, int *worker,
                          tt_message *reply);

/* A worker's side. */
tt_message tt_transport_receive(tt_transport *transport);
bool tt_transport_pending(tt_transport *transport);
void tt_transport_reply(tt_transport *transport, tt_message reply);

#endif
