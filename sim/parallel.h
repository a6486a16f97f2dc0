/* Runs independent pieces of work on several threads. */
#ifndef TT_SIM_PARALLEL_H
#define TT_SIM_PARALLEL_H

static inline void tt_parallel_for(int threads, int count, void (*work)(void *context, int piece),
                                   void *context)
{
    /* OpenMP allocates and takes locks even for a team of one. */
    if (threads < 2 || count < 2) {
        for (int piece = 0; piece < count; piece++)
            work(context, piece);
        return;
    }
#pragma omp parallel for num_threads(threads) schedule(static)
    for (int piece = 0; piece < count; piece++)
        work(context, piece);
}

#endif
