/* Values that a user wrote. No coordinate may decode to exactly 0.1, so the space is told that a
 * point stands for the values as written; a point that inherits a coordinate keeps its value. */
#ifndef TT_OPTIMIZER_SPACE_PINS_H
#define TT_OPTIMIZER_SPACE_PINS_H

#include "termitune/optimizer/space.h"

typedef struct tt_pin {
    size_t gene;
    double computed, written;
} tt_pin;

/* Sorted by gene, then by the computed value. */
typedef struct tt_pins {
    tt_pin *items;
    size_t count;
} tt_pins;

/* `values` has a number for each coordinate of the `count` points, or NaN where none was written.
 * It replaces the earlier pins. */
tt_status tt_space_pin(tt_space *space, const double *points, const double *values, size_t count,
                       tt_error *error);

const tt_pins *tt_space_pins(const tt_space *space);

/* The space takes over the items. */
void tt_space_keep_pins(tt_space *space, tt_pins pins);

#endif
