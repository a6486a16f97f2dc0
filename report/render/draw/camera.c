#include "report/render/draw/camera.h"

#include "report/render/cut.h"
#include "report/render/figurine.h"
#include "termitune/common/maths.h"

/* In cells. */
enum { CUT_MARGIN = 7, LEAST_CUT_REACH = 14, CUT_FLOOR = 3 };

/* The least and greatest x and y that a picture must hold. */
typedef struct extent {
    const tt_camera *camera;
    float low[2], high[2];
} extent;

/* In degrees. */
typedef struct angles {
    double azimuth, elevation;
} angles;

static const angles whole_angles = {24, 33}, top_angles = {0, 90};
static const angles cut_angles[3] = {{74, 20}, {16, 20}, {24, 50}};

/* A ray may not run along a lattice plane. */
static double off_axis(double degrees)
{
    return fabs(remainder(degrees, 90)) < 0.001 ? degrees - 0.002 : degrees;
}

static void turn(tt_camera *camera, const tt_picture *picture)
{
    bool is_top = picture->view == TT_VIEW_TOP;
    angles usual = is_top                         ? top_angles
                   : picture->view == TT_VIEW_CUT ? cut_angles[camera->cut_axis]
                                                  : whole_angles;
    camera->swing = (picture->azimuth.given ? picture->azimuth.value - usual.azimuth : 0) +
                    picture->turned.value;
    double tilt = picture->elevation.given && !is_top ? picture->elevation.value : usual.elevation;
    double azimuth = off_axis(usual.azimuth + camera->swing) * TT_PI / 180;
    double elevation = off_axis(tilt) * TT_PI / 180;
    float sine = (float)tt_sin(azimuth), cosine = (float)tt_cos(azimuth);
    float level = (float)tt_cos(elevation);
    camera->right = tt_vec_of(cosine, sine, 0);
    camera->forward = tt_vec_of(-sine * level, cosine * level, (float)-tt_sin(elevation));
    camera->down = tt_vec_cross(camera->forward, camera->right);
}

/* Narrows the box along x or y to what was built behind the cut, less some stray pellets. */
static void narrow(const tt_sim *sim, const float cut[3], int axis, tt_box *box)
{
    tt_volume soil = tt_volume_of_soil(sim), first = {soil.lattice, tt_sim_first_soil(sim)};
    int counts[TT_MAX_SIDE] = {0}, total = 0;
    for (int z = 0; z < soil.lattice.nz; z++)
        for (int y = box->low[1]; y <= box->high[1]; y++)
            for (int x = box->low[0]; x <= box->high[0]; x++)
                if (tt_volume_at(&soil, x, y, z) >= TT_SOLID &&
                    tt_volume_at(&first, x, y, z) < TT_SOLID) {
                    counts[axis ? y : x]++;
                    total++;
                }
    if (total == 0)
        return;
    int low = box->low[axis], high = box->high[axis], centre = (int)cut[axis];
    for (int left_out = counts[low]; left_out <= total / 200; left_out += counts[low])
        low++;
    for (int left_out = counts[high]; left_out <= total / 200; left_out += counts[high])
        high--;
    box->low[axis] = TT_MAX(box->low[axis], TT_MIN(low - CUT_MARGIN, centre - LEAST_CUT_REACH));
    box->high[axis] = TT_MIN(box->high[axis], TT_MAX(high + CUT_MARGIN, centre + LEAST_CUT_REACH));
}

/* Leaves out the depths, where all is solid, and the empty sky. */
static void trim_height(const tt_sim *sim, const float cut[3], tt_box *box)
{
    tt_volume soil = tt_volume_of_soil(sim);
    int lowest_air = (int)cut[2], highest_soil = lowest_air;
    for (int z = 0; z < soil.lattice.nz; z++)
        for (int y = box->low[1]; y <= box->high[1]; y++)
            for (int x = box->low[0]; x <= box->high[0]; x++)
                if (tt_volume_at(&soil, x, y, z) >= TT_SOLID)
                    highest_soil = TT_MAX(highest_soil, z);
                else
                    lowest_air = TT_MIN(lowest_air, z);
    box->low[2] = TT_MAX(lowest_air - CUT_FLOOR, 0);
    box->high[2] = TT_MIN(highest_soil + CUT_MARGIN, box->high[2]);
}

static void cut_away(const tt_sim *sim, const tt_picture *picture, const float cut[3],
                     tt_camera *camera)
{
    tt_box *box = &camera->box;
    int axis = camera->cut_axis;
    if (axis < 2 && camera->forward[axis] > 0)
        camera->cut_at = box->low[axis] = TT_MIN(camera->cut_at, box->high[axis] - 1);
    else
        camera->cut_at = box->high[axis] = TT_MAX(camera->cut_at, 1);
    if (picture->fixed_frame || picture->target)
        return;
    narrow(sim, cut, 0, box);
    narrow(sim, cut, 1, box);
    trim_height(sim, cut, box);
}

static void place_cut(const tt_sim *sim, const tt_picture *picture, tt_camera *camera)
{
    float cut[3];
    int axis = camera->cut_axis;
    tt_cut_choose(sim, axis, cut);
    if (picture->cut_at.given && axis == tt_picture_cut_axis(picture))
        cut[axis] = (float)picture->cut_at.value;
    for (int a = 0; a < 3; a++)
        cut[a] = TT_CLAMP(cut[a], 0, (float)camera->box.high[a]);
    camera->cut_at = (int)(cut[axis] + 0.5f);
    if (picture->view == TT_VIEW_CUT)
        cut_away(sim, picture, cut, camera);
}

static void include(extent *extent, tt_vec place)
{
    tt_vec point = tt_camera_project(extent->camera, place);
    for (int a = 0; a < 2; a++) {
        extent->low[a] = TT_MIN(extent->low[a], point[a]);
        extent->high[a] = TT_MAX(extent->high[a], point[a]);
    }
}

static void include_skyline(extent *extent, tt_volume volume)
{
    const tt_box *box = &extent->camera->box;
    for (int y = box->low[1]; y <= box->high[1]; y++)
        for (int x = box->low[0]; x <= box->high[0]; x++) {
            int z = box->high[2];
            while (z > box->low[2] && tt_volume_at(&volume, x, y, z) < TT_SOLID)
                z--;
            include(extent, tt_vec_of((float)x, (float)y, (float)z + 1));
        }
}

static void include_figurine(void *context, const tt_figurine *figurine)
{
    extent *extent = context;
    if (tt_box_holds(&extent->camera->box, figurine->place, 1))
        include(extent, figurine->place + tt_vec_of(0, 0, figurine->scale));
}

/* What the world's box sweeps out as the camera goes round it. */
static void include_cylinder(extent *extent, const tt_box *world)
{
    tt_vec middle = tt_vec_of((float)world->high[0], (float)world->high[1], 0) / 2;
    float radius = sqrtf(tt_vec_dot(middle, middle));
    tt_vec right = extent->camera->right * radius, back = tt_vec_of(-right[1], right[0], 0);
    include(extent, middle - right);
    include(extent, middle + right);
    include(extent, middle - back);
    include(extent, middle + back + tt_vec_of(0, 0, (float)world->high[2]));
}

static extent measure(const tt_camera *camera, const tt_sim *sim, const tt_picture *picture)
{
    extent extent = {camera, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    bool in_air = picture->pheromones || (picture->scalar && !picture->scalar->about.in_soil);
    bool full_height = picture->fixed_frame || in_air;
    tt_box box = picture->turned.given ? tt_box_of(tt_sim_lattice(sim)) : camera->box;
    if (picture->fixed_frame && picture->ceiling > 0)
        box.high[2] = TT_MIN(box.high[2], picture->ceiling);
    if (picture->turned.given) {
        include_cylinder(&extent, &box);
        return extent;
    }
    for (int corner = 0; corner < (full_height ? 8 : 4); corner++) {
        tt_vec place = {0};
        for (int a = 0; a < 3; a++)
            place[a] = (float)(corner >> a & 1 ? box.high[a] : box.low[a]);
        include(&extent, place);
    }
    if (full_height)
        return extent;
    include_skyline(&extent, tt_volume_of_soil(sim));
    if (picture->target)
        include_skyline(&extent, tt_volume_of_grid(picture->target));
    if (picture->sources)
        tt_figurines_of_props(sim, include_figurine, &extent);
    for (int c = 0; c < tt_sim_caste_count(sim); c++)
        if (picture->castes >> c & 1)
            tt_figurines_of_caste(sim, c, include_figurine, &extent);
    return extent;
}

tt_camera tt_camera_aim(const tt_sim *sim, const tt_picture *picture)
{
    tt_camera camera = {.box = tt_box_of(tt_sim_lattice(sim)), .scale = 1};
    camera.cut_axis = picture->view == TT_VIEW_TOP ? 2 : tt_picture_cut_axis(picture);
    turn(&camera, picture);
    if (picture->view == TT_VIEW_CUT || picture->scalar)
        place_cut(sim, picture, &camera);
    extent extent = measure(&camera, sim, picture);
    float width = (float)picture->width, height = (float)picture->height;
    float filled =
        (picture->view == TT_VIEW_TOP ? 1 : 0.95f) * (picture->zoom > 0 ? picture->zoom : 1);
    camera.scale = filled * TT_MIN(width / (extent.high[0] - extent.low[0]),
                                   height / (extent.high[1] - extent.low[1]));
    camera.corner = camera.right * (extent.low[0] + extent.high[0] - width / camera.scale) / 2 +
                    camera.down * (extent.low[1] + extent.high[1] - height / camera.scale) / 2;
    return camera;
}
