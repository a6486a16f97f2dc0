/* One `[target.NAME]`: its settings, and the lattice points that it holds. */
#ifndef TT_FITNESS_MEASURE_REGION_H
#define TT_FITNESS_MEASURE_REGION_H

#include "fitness/target.h"
#include "sim/shape.h"

enum { TT_FILL_SOLID, TT_FILL_CLEAR };
enum { TT_THROUGH_X, TT_THROUGH_Y, TT_THROUGH_Z, TT_THROUGH_AUTO, TT_THROUGH_NONE };
enum { TT_UP_X, TT_UP_Y, TT_UP_Z, TT_UP_AUTO };

typedef struct tt_target_params {
    int form, fill;
    tt_point at;
    double size[3], rotation[3];
    char file[TT_TEXT_MAX];
    int up;
    double height;
    int through;
} tt_target_params;

extern const tt_table tt_target_table;

/* Checks every target. */
tt_status tt_target_check(const tt_config *config, const tt_inputs *inputs, tt_error *error);

/* The grid of a target that is a file, or NULL. */
const tt_grid *tt_target_grid(const tt_block *block, const tt_inputs *inputs);

/* Whether a file's grid is a shape that is scaled and placed. If not, it is a height map, or it has
 * the world's size and lies in it point for point. */
bool tt_target_is_placed(const tt_target_params *target, const tt_grid *grid, const int world[3]);

typedef struct tt_region {
    const tt_target_params *target;
    const tt_grid *grid;
    const tt_sim *sim;
    int low[3], high[3]; /* it holds no point beyond these */
    tt_point at;
    double size[3];       /* of a form */
    tt_rotation rotation; /* of a form */
    bool placed;
    int corner[2]; /* where a placed grid begins */
} tt_region;

tt_region tt_region_of(const tt_block *block, const tt_sim *sim, const tt_inputs *inputs);
bool tt_region_holds(const tt_region *region, const int point[3]);

/* For TT_FOR_BOX, which takes `int point[3]` through a box, both corners included. */
static inline bool tt_box_first(const int low[3], const int high[3], int point[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] = low[axis];
    return low[0] <= high[0] && low[1] <= high[1] && low[2] <= high[2];
}

static inline bool tt_box_next(const int low[3], const int high[3], int point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (++point[axis] <= high[axis])
            return true;
        point[axis] = low[axis];
    }
    return false;
}

#define TT_FOR_BOX(point, low, high)                                                               \
    for (bool tt_more = tt_box_first(low, high, point); tt_more;                                   \
         tt_more = tt_box_next(low, high, point))

#endif
