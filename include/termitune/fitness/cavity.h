/** @file
 * The air inside a chamber, and its openings. The air is flooded from within and from outside at
 * once, the roomiest points first, so that the two floods meet where the way is narrowest.
 */
#ifndef TT_FITNESS_CAVITY_H
#define TT_FITNESS_CAVITY_H

#include "enclosure.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Further openings count as part of the last. */
enum { TT_MAX_OPENINGS = 64 };

/** Opening k is marked TT_OPENING + k, and belongs to the inside. */
enum { TT_OUTSIDE = TT_FIRST_MARK + 3, TT_INSIDE, TT_OPENING };

/** This record never grows. */
typedef struct tt_opening {
    int area;          /**< In points. */
    float bottom, top; /**< Above the first ground. */
} tt_opening;

/** Only the library makes one, so it may grow at the end. */
typedef struct tt_cavity {
    size_t size;
    tt_marks *marks;
    uint8_t *room;   /**< By index: the steps to the nearest soil. */
    int32_t *points; /**< The indices of the inside, those of the openings first. */
    int volume;      /**< How many there are; 0 if the eye is in soil. */
    int opening_points;
    int opening_count;
    tt_opening openings[TT_MAX_OPENINGS];
} tt_cavity;

/** In `start`. It is freed with the trial. */
tt_status tt_cavity_start(const tt_scoring *scoring, tt_cavity **cavity, tt_error *error);

/** Finds the cavity around the eye of an enclosure that has been measured. It is empty while there
 * are too few walls to speak of one. */
void tt_cavity_find(tt_cavity *cavity, const tt_sim *sim, const tt_enclosure *enclosure);

static inline bool tt_cavity_airtight(const tt_cavity *cavity)
{
    return cavity->volume > 0 && cavity->opening_count == 0;
}

/** The nearest opening within `reach` cells of a point, or -1. */
int tt_cavity_opening_near(const tt_cavity *cavity, tt_spot cell, int reach);

/** The opening through which a ray leaves, or -1. */
int tt_cavity_exit(const tt_cavity *cavity, const tt_sim *sim, const tt_enclosure *enclosure,
                   int ray);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
