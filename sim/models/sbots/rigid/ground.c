#include "sim/models/sbots/rigid/ground.h"

#define WALL 1e6
/* Heights that differ by more than this, beyond what the slopes explain, make a step. */
#define STEP 0.008
/* Touches whose normals agree to this cosine are one. */
#define ALIKE 0.8

static tt_prism *prism(const tt_ground *ground, int x, int y)
{
    return &ground->prisms[(y + 1) * (ground->nx + 2) + x + 1];
}

/* The column that holds a coordinate, from -1 to `count`. */
static int column(const tt_ground *ground, double metres, int count)
{
    double shifted = metres / ground->cell + 1.5;
    return (int)TT_CLAMP(shifted, 0, count + 1) - 1;
}

void tt_ground_allocate(tt_ground *ground, const tt_lattice *lattice, double cell, tt_arena *arena)
{
    size_t count = (size_t)(lattice->nx + 2) * (size_t)(lattice->ny + 2);
    *ground = (tt_ground){lattice->nx, lattice->ny, cell,
                          tt_arena_take_padded(arena, count, sizeof(tt_prism))};
}

/* The gentler of the rises before and after, so that a plane stays level up to its edge. */
static double slope(const tt_ground *ground, tt_prism *here, const tt_prism *before,
                    const tt_prism *after)
{
    double in = before->height < WALL ? here->height - before->height : 0;
    double out = after->height < WALL ? after->height - here->height : 0;
    double rise = in * out <= 0 ? 0 : fabs(in) < fabs(out) ? in : out;
    if (fabs(in - rise) > STEP || fabs(out - rise) > STEP)
        here->relief = TT_STEPPED;
    else if ((in != 0 || out != 0) && here->relief == TT_FLAT)
        here->relief = TT_UNEVEN;
    return rise / ground->cell;
}

void tt_ground_survey(tt_ground *ground, const tt_terrain *terrain)
{
    int top = terrain->lattice.nz - 1;
    for (int y = -1; y <= ground->ny; y++)
        for (int x = -1; x <= ground->nx; x++) {
            double height = WALL;
            if (tt_lattice_holds(&terrain->lattice, x, y, 0))
                height = ground->cell * (tt_terrain_solid(terrain, x, y, top)
                                             ? top + 0.5
                                             : tt_terrain_floor_height(terrain, x, y, top));
            *prism(ground, x, y) = (tt_prism){.height = height};
        }
    for (int y = 0; y < ground->ny; y++)
        for (int x = 0; x < ground->nx; x++) {
            tt_prism *here = prism(ground, x, y);
            here->slope_x = slope(ground, here, prism(ground, x - 1, y), prism(ground, x + 1, y));
            here->slope_y = slope(ground, here, prism(ground, x, y - 1), prism(ground, x, y + 1));
        }
}

double tt_ground_height(const tt_ground *ground, double x, double y)
{
    int i = column(ground, x, ground->nx), j = column(ground, y, ground->ny);
    const tt_prism *p = prism(ground, i, j);
    return p->height + p->slope_x * (x - i * ground->cell) + p->slope_y * (y - j * ground->cell);
}

typedef struct patch {
    int west, east, south, north;
} patch;

static patch patch_about(const tt_ground *ground, tt_xyz at, double reach)
{
    return (patch){
        column(ground, at.x - reach, ground->nx), column(ground, at.x + reach, ground->nx),
        column(ground, at.y - reach, ground->ny), column(ground, at.y + reach, ground->ny)};
}

static double peak(const tt_ground *ground, const tt_prism *p)
{
    return p->height + (fabs(p->slope_x) + fabs(p->slope_y)) * ground->cell / 2;
}

tt_relief tt_ground_around(const tt_ground *ground, tt_xyz at, double reach, double *highest)
{
    patch near = patch_about(ground, at, reach);
    tt_relief relief = TT_FLAT;
    double most = 0;
    for (int y = near.south; y <= near.north; y++)
        for (int x = near.west; x <= near.east; x++) {
            const tt_prism *p = prism(ground, x, y);
            relief = TT_MAX(relief, p->relief);
            most = TT_MAX(most, peak(ground, p));
        }
    *highest = most;
    return relief;
}

/* `centre` counts from the foot of the prism's axis. The depth is below 0 if they are apart. */
static tt_touch touch_prism(const tt_prism *p, double half, tt_xyz centre, double radius)
{
    tt_xyz up = {-p->slope_x, -p->slope_y, 1};
    double above = centre.z - (p->height + p->slope_x * centre.x + p->slope_y * centre.y);
    tt_xyz foot = tt_xyz_along(centre, up, -TT_MAX(above, 0) / tt_xyz_dot(up, up));
    foot.x = TT_CLAMP(foot.x, -half, half);
    foot.y = TT_CLAMP(foot.y, -half, half);
    foot.z = TT_MIN(centre.z, p->height + p->slope_x * foot.x + p->slope_y * foot.y);
    tt_xyz away = tt_xyz_sub(centre, foot);
    double distance = tt_xyz_length(away);
    if (distance < 1e-9)
        return (tt_touch){{0, 0, 1}, radius};
    return (tt_touch){tt_xyz_scale(away, 1 / distance), radius - distance};
}

static int note_touch(tt_touch touches[TT_MAX_TOUCHES], int count, tt_touch touch)
{
    int place = 0;
    while (place < count && tt_xyz_dot(touches[place].normal, touch.normal) < ALIKE)
        place++;
    if (place == TT_MAX_TOUCHES || (place < count && touches[place].depth >= touch.depth))
        return count;
    touches[place] = touch;
    return TT_MAX(count, place + 1);
}

int tt_ground_touch(const tt_ground *ground, tt_xyz centre, double radius,
                    tt_touch touches[TT_MAX_TOUCHES])
{
    patch near = patch_about(ground, centre, radius);
    double cell = ground->cell;
    /* What has been pushed into the wall comes back out of its side, not its top. */
    tt_xyz inside = {TT_CLAMP(centre.x, -0.499 * cell, (ground->nx - 0.501) * cell),
                     TT_CLAMP(centre.y, -0.499 * cell, (ground->ny - 0.501) * cell), centre.z};
    int count = 0;
    for (int y = near.south; y <= near.north; y++)
        for (int x = near.west; x <= near.east; x++) {
            const tt_prism *p = prism(ground, x, y);
            if (centre.z - radius > peak(ground, p))
                continue;
            tt_xyz local = {inside.x - x * cell, inside.y - y * cell, inside.z};
            tt_touch touch = touch_prism(p, cell / 2, local, radius);
            if (touch.depth > 0)
                count = note_touch(touches, count, touch);
        }
    return count;
}

static bool buried(const tt_ground *ground, tt_xyz at)
{
    return at.z < tt_ground_height(ground, at.x, at.y);
}

double tt_ground_ray(const tt_ground *ground, tt_xyz from, tt_xyz direction, double range)
{
    int strides = (int)(2 * range / ground->cell) + 1;
    for (int i = 1; i <= strides; i++) {
        double near = range * (i - 1) / strides, far = range * i / strides;
        if (!buried(ground, tt_xyz_along(from, direction, far)))
            continue;
        while (far - near > 0.0005) {
            double middle = (near + far) / 2;
            if (buried(ground, tt_xyz_along(from, direction, middle)))
                far = middle;
            else
                near = middle;
        }
        return (near + far) / 2;
    }
    return range;
}
