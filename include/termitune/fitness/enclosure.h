/** @file
 * How far a place is enclosed, as rays from it over the upper hemisphere show.
 */
#ifndef TT_FITNESS_ENCLOSURE_H
#define TT_FITNESS_ENCLOSURE_H

#include "rays.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** The rays are spread evenly, from the zenith down to the horizon. */
enum { TT_SKY_RAYS = 512 };

/** A wall nearer than this, in cells, buries what lies at the eye rather than housing it. */
#define TT_NEAREST_WALL 3.0f

typedef enum tt_sight {
    TT_SEES_SKY,
    TT_SEES_WALL,
    TT_SEES_NEAR_SOIL,
    TT_SEES_GROUND, /**< Rock, a hillside or the side of a pit: nobody built it. */
} tt_sight;

/** Only the library makes one, so it may grow at the end. */
typedef struct tt_enclosure {
    size_t size;
    float eye[3];
    float directions[TT_SKY_RAYS][3];
    uint8_t sights[TT_SKY_RAYS]; /**< Each a tt_sight. */
    float distances[TT_SKY_RAYS];
    double closure; /**< The share of the rays that see a wall, of those that see no ground. */
    double radius;  /**< The mean distance of the walls, or 0. */
} tt_enclosure;

/** In `start`. It is freed with the trial. */
tt_status tt_enclosure_start(const tt_scoring *scoring, tt_enclosure **enclosure, tt_error *error);

/** Looks from `at` if it is given, else from the middle of the named source. */
void tt_enclosure_aim(tt_enclosure *enclosure, const tt_sim *sim, const char *source,
                      const tt_point *at);

/** Casts all rays, and sets everything that follows `directions`. */
void tt_enclosure_measure(tt_enclosure *enclosure, const tt_sim *sim);

/** Whether closure is at least `least`. Cheap while it is far from that. */
bool tt_enclosure_reaches(tt_enclosure *enclosure, const tt_sim *sim, double least);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
