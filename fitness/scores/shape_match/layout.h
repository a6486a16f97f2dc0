/* Whether what is built hangs together, and can be walked through, as the design does. All of it is
 * found from the design's points, whatever targets gave them. */
#ifndef TT_FITNESS_SCORES_SHAPE_MATCH_LAYOUT_H
#define TT_FITNESS_SCORES_SHAPE_MATCH_LAYOUT_H

#include "termitune/fitness/marks.h"

typedef struct tt_layout {
    const tt_sim *sim;
    const uint8_t *design; /* from tt_targets_lay_out; set it before measuring */
    tt_marks *marks;       /* a world to work on; the arrays go by its index */
    uint8_t *facts;
    int32_t *points, *numbers;
    uint8_t *roofed; /* by column, in the order (y, x) */
} tt_layout;

tt_status tt_layout_start(tt_layout *layout, const tt_scoring *scoring, tt_error *error);

typedef struct tt_joints {
    double joined; /* of the wanted soil that is built, the share in the main piece of its part */
    int breaks;    /* the places where a part is cut through */
    int fused;     /* the parts whose main piece is that of another too */
} tt_joints;

tt_joints tt_layout_joints(tt_layout *layout);

typedef struct tt_rooms {
    /* Of the room under the design's roofs, the share that can be reached from outside if and only
     * if it can in the design; 1 if there is none. It is no more than the share of the roofless
     * yards that can still be entered, on foot if they can in the design. */
    double reachable;
    int blocked; /* the doors and passages that are shut */
} tt_rooms;

/* For a visitor who is a cube of side `clearance`. With `digging`, clear targets in the first soil
 * are rooms too. */
tt_rooms tt_layout_rooms(tt_layout *layout, int clearance, bool digging);

#endif
