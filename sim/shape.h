/** @file
 * Boxes, spheres and cylinders and their rotation, for the terrain and for targets.
 */
#ifndef TT_SIM_SHAPE_H
#define TT_SIM_SHAPE_H

typedef enum tt_form { TT_BOX, TT_SPHERE, TT_CYLINDER } tt_form;

/** The words for tt_form in a parameter table. */
#define TT_FORMS "box sphere cylinder"

/** How deep a place lies inside a shape, in cells; below 0 outside. `size` is the shape's extent
 * along x, y and z, and `offset` the place less its centre. A cylinder stands upright, and unequal
 * extents stretch a sphere or a cylinder. */
double tt_shape_depth(tt_form form, const double size[3], const double offset[3]);

typedef struct tt_rotation {
    double rows[3][3];
} tt_rotation;

/** So many degrees about x, then y, then z, each anticlockwise as seen from that axis's end. */
tt_rotation tt_rotation_of(const double degrees[3]);
tt_rotation tt_rotation_after(tt_rotation first, tt_rotation then);
void tt_rotation_apply(const tt_rotation *rotation, const double from[3], double to[3]);
void tt_rotation_undo(const tt_rotation *rotation, const double from[3], double to[3]);

/** The extent along one of the world's axes of a rotated box. */
double tt_rotation_extent(const tt_rotation *rotation, const double size[3], int axis);

#endif
