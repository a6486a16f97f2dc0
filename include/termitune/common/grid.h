/** @file
 * The contents of input files, which the program reads and hands to the library.
 */
#ifndef TT_COMMON_GRID_H
#define TT_COMMON_GRID_H

#include <stddef.h>
#include <stdint.h>

#include "error.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Soil densities 0..255 in the order (z, y, x), with no gaps. */
typedef struct tt_grid {
    int size[3]; /**< x, y, z */
    uint8_t *values;
} tt_grid;

/** The grid in the file that a TT_PARAM_PATH parameter names. */
typedef struct tt_input {
    char key[TT_KEY_MAX]; /**< `world.terrain`, for one. */
    tt_grid grid;
} tt_input;

typedef struct tt_inputs {
    tt_input *items;
    size_t count;
} tt_inputs;

/** The grid for a full key, or NULL. `inputs` may be NULL. */
const tt_grid *tt_inputs_find(const tt_inputs *inputs, const char *key);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
