/* Which cubes of the terrain have changed, so that a page is sent only those. */
#ifndef TT_APP_VIEWER_CHUNKS_H
#define TT_APP_VIEWER_CHUNKS_H

#include <stdio.h>

#include "termitune/sim/view.h"

/* Points along a cube's side; those at the world's far sides may have fewer. */
enum { TT_CHUNK_SIDE = 16 };

/* Which kinds of soil there are. */
typedef struct tt_soil_kinds {
    bool ground, dug, rock;
    bool placed_by[UINT8_MAX + 1]; /* By sub-swarm; 0 for all other built soil. */
} tt_soil_kinds;

typedef struct tt_chunks {
    int counts[3], count;
    int version;         /* It rises whenever a look finds a change. At 0 all is air. */
    int *versions;       /* By cube, x fastest: when it last changed. */
    uint8_t *soil;       /* As it was at the last look. */
    bool grouped;        /* There are sub-swarms, whose deposits have colours of their own. */
    tt_soil_kinds kinds; /* At the last look. */
} tt_chunks;

tt_status tt_chunks_create(const tt_sim *sim, tt_chunks *chunks, tt_error *error);
void tt_chunks_clear(tt_chunks *chunks);

void tt_chunks_look(tt_chunks *chunks, const tt_sim *sim);

/* After going back in a run, the same soil may have been placed by another sub-swarm. */
void tt_chunks_distrust(tt_chunks *chunks);

typedef enum tt_chunk_content {
    TT_CHUNK_SOIL,  /* A density for each point. */
    TT_CHUNK_PAINT, /* Red, green, blue and 255 for a sub-swarm's deposit, else four zeros. */
} tt_chunk_content;

/* Writes a cube's points in the order (z, y, x). */
void tt_chunks_write(const tt_chunks *chunks, const tt_sim *sim, int chunk,
                     tt_chunk_content content, FILE *out);

#endif
