#include "sim/shape.h"

#include <math.h>

#include "termitune/common/maths.h"

/* Depth in an ellipse or ellipsoid, to first order: the level set's value over its gradient. */
static double round_depth(const double size[3], const double offset[3], int axes)
{
    double level = 0, gradient = 0, smallest = INFINITY;
    for (int axis = 0; axis < axes; axis++) {
        double radius = size[axis] / 2, scaled = offset[axis] / radius;
        level += scaled * scaled;
        gradient += scaled * scaled / (radius * radius);
        smallest = TT_MIN(smallest, radius);
    }
    return level == 0 ? smallest : (1 - sqrt(level)) * sqrt(level / gradient);
}

double tt_shape_depth(tt_form form, const double size[3], const double offset[3])
{
    int round_axes = form == TT_SPHERE ? 3 : form == TT_CYLINDER ? 2 : 0;
    double depth = round_axes ? round_depth(size, offset, round_axes) : INFINITY;
    for (int axis = round_axes; axis < 3; axis++)
        depth = TT_MIN(depth, size[axis] / 2 - fabs(offset[axis]));
    return depth;
}
