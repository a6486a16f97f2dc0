/* How far a place is enclosed, as rays from it over the upper hemisphere show. */
#ifndef TT_FITNESS_MEASURE_ENCLOSURE_H
#define TT_FITNESS_MEASURE_ENCLOSURE_H

#include "fitness/measure/rays.h"

/* A wall nearer than this, in cells, buries the queen rather than housing her. */
#define TT_NEAREST_WALL 3.0f

typedef enum tt_sight {
    TT_SEES_SKY,
    TT_SEES_WALL,
    TT_SEES_NEAR_SOIL,
    TT_SEES_GROUND, /* rock, a hillside or the side of a pit: nobody built it */
} tt_sight;

typedef struct tt_enclosure {
    tt_sky sky;
    float eye[3];
    uint8_t sights[TT_SKY_RAYS];
    float distances[TT_SKY_RAYS];
    double closure;
    double radius; /* the mean distance of the walls, or 0 */
} tt_enclosure;

/* Looks from `at` if it is given, else from the middle of the named source. */
void tt_enclosure_aim(tt_enclosure *enclosure, const tt_sim *sim, const char *source,
                      const tt_point *at);

/* Casts all rays, and sets everything that follows `eye`. */
void tt_enclosure_measure(tt_enclosure *enclosure, const tt_sim *sim);

/* Whether closure is at least `least`. Cheap while it is far from that. */
bool tt_enclosure_reaches(tt_enclosure *enclosure, const tt_sim *sim, double least);

#endif
