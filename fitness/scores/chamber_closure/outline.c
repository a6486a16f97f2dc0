#include "fitness/scores/chamber_closure/outline.h"

#include <math.h>

#include "termitune/common/maths.h"

/* Once the plan is stretched to equal spread in all directions, every triangle is equilateral. The
 * size of the mean of (x + iy)^3 is then 8^1.5 / 10, and it is 0 for a shape with a centre. */
static double triangularity(const tt_marks *plan, int count)
{
    double mean_x = 0, mean_y = 0;
    for (int i = 0; i < count; i++) {
        tt_spot cell = tt_marks_spot(plan, plan->queue[i]);
        mean_x += (double)cell.x / count;
        mean_y += (double)cell.y / count;
    }
    double xx = 1.0 / 12, xy = 0, yy = 1.0 / 12; /* a cell's own spread */
    for (int i = 0; i < count; i++) {
        tt_spot cell = tt_marks_spot(plan, plan->queue[i]);
        xx += (cell.x - mean_x) * (cell.x - mean_x) / count;
        xy += (cell.x - mean_x) * (cell.y - mean_y) / count;
        yy += (cell.y - mean_y) * (cell.y - mean_y) / count;
    }
    double real = 0, imaginary = 0;
    for (int i = 0; i < count; i++) {
        tt_spot cell = tt_marks_spot(plan, plan->queue[i]);
        double u = (cell.x - mean_x) / sqrt(xx);
        double v = (cell.y - mean_y - xy / xx * (cell.x - mean_x)) / sqrt(yy - xy * xy / xx);
        real += u * (u * u - 3 * v * v) / count;
        imaginary += v * (3 * u * u - v * v) / count;
    }
    return sqrt(real * real + imaginary * imaginary) / (0.8 * sqrt(8));
}

tt_outline tt_outline_measure(const tt_cavity *cavity, const tt_sim *sim, const float eye[3],
                              const double along[2], tt_marks *plan)
{
    if (cavity->volume == 0)
        return (tt_outline){0};
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, offset = 0;
    int top = 0, columns = 0;
    tt_marks_set_all(plan, TT_SOIL);
    for (int i = 0; i < cavity->volume; i++) {
        tt_spot cell = tt_marks_spot(cavity->marks, cavity->points[i]);
        double x = cell.x - (double)eye[0], y = cell.y - (double)eye[1];
        const double turned[2] = {x * along[0] + y * along[1], y * along[0] - x * along[1]};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = TT_MIN(low[axis], turned[axis]);
            high[axis] = TT_MAX(high[axis], turned[axis]);
        }
        offset += turned[0];
        top = TT_MAX(top, cell.z);
        int column = tt_marks_index(plan, cell.x, cell.y, 0);
        if (plan->at[column] == TT_SOIL)
            plan->at[plan->queue[columns++] = column] = TT_AIR;
    }
    return (tt_outline){
        .length = high[0] - low[0] + 1,
        .width = high[1] - low[1] + 1,
        .height = top + 0.5 - tt_sim_ground(sim, eye[0], eye[1]),
        .offset = offset / cavity->volume,
        .triangularity = triangularity(plan, columns),
    };
}
