/* Points and lines that emit a pheromone. */
#ifndef TT_SIM_SOURCE_H
#define TT_SIM_SOURCE_H

#include "sim/field.h"

typedef struct tt_source {
    const char *name;
    const tt_source_params *params;
    int pheromone;
    tt_point at, to; /* what the places were made from */
    int count;
    float (*places)[3];
    tt_outlet *outlets;
    float *clearances; /* of each place above the soil, which a sinking source keeps */
    float share;       /* of the rate, for each place */
} tt_source;

void tt_point_locate(const tt_terrain *terrain, const tt_point *point, float position[3]);

void tt_source_allocate(tt_source *source, const tt_lattice *lattice, tt_arena *arena);

/* Lays out the places, if the source is new or has been moved. */
void tt_source_tune(tt_source *source, const tt_terrain *terrain);

/* Sinks, and emits for one interval of the field. */
void tt_source_emit(tt_source *source, const tt_terrain *terrain, tt_field *field);

#endif
