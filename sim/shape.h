/** @file
 * Boxes, spheres and cylinders, for the terrain and for targets.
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

#endif
