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

/* Right angles are exact, so that a box that is turned by one keeps its faces. */
static double sine_of(double degrees)
{
    double sine = tt_sin(degrees * TT_PI / 180), whole = floor(sine + 0.5);
    return fabs(sine - whole) < 1e-12 ? whole : sine;
}

tt_rotation tt_rotation_of(const double degrees[3])
{
    tt_rotation all = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        tt_rotation one = {0};
        one.rows[axis][axis] = 1;
        one.rows[u][u] = one.rows[v][v] = sine_of(degrees[axis] + 90);
        one.rows[v][u] = sine_of(degrees[axis]);
        one.rows[u][v] = -one.rows[v][u];
        all = tt_rotation_after(all, one);
    }
    return all;
}

tt_rotation tt_rotation_after(tt_rotation first, tt_rotation then)
{
    tt_rotation both;
    for (int row = 0; row < 3; row++)
        tt_rotation_undo(&first, then.rows[row], both.rows[row]);
    return both;
}

void tt_rotation_apply(const tt_rotation *rotation, const double from[3], double to[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const double *row = rotation->rows[axis];
        to[axis] = row[0] * from[0] + row[1] * from[1] + row[2] * from[2];
    }
}

void tt_rotation_undo(const tt_rotation *rotation, const double from[3], double to[3])
{
    const double(*rows)[3] = rotation->rows;
    for (int axis = 0; axis < 3; axis++)
        to[axis] = rows[0][axis] * from[0] + rows[1][axis] * from[1] + rows[2][axis] * from[2];
}

double tt_rotation_extent(const tt_rotation *rotation, const double size[3], int axis)
{
    const double *row = rotation->rows[axis];
    return fabs(row[0]) * size[0] + fabs(row[1]) * size[1] + fabs(row[2]) * size[2];
}
