#include "report/render/cut.h"

#include <stdlib.h>
#include <string.h>

#include "formats/world/volume.h"
#include "report/render/figurine.h"
#include "termitune/common/maths.h"

/* A hollow tells more than a wall. */
enum { WORTH_BUILT = 1, WORTH_ROOFED = 4 };

/* In cells. */
enum { LEVEL_CUT_RISE = 2 };

static int column_worth(const tt_sim *sim, int x, int y, int lowest)
{
    tt_volume soil = tt_volume_of_soil(sim), first = {soil.lattice, tt_sim_first_soil(sim)};
    int worth = 0;
    bool roofed = false;
    for (int z = soil.lattice.nz - 1; z >= lowest; z--) {
        bool solid = tt_volume_at(&soil, x, y, z) >= TT_SOLID;
        if (solid && tt_volume_at(&first, x, y, z) < TT_SOLID)
            worth += WORTH_BUILT;
        if (!solid && roofed)
            worth += WORTH_ROOFED;
        roofed = roofed || solid;
    }
    return worth;
}

static bool is_roofed(const tt_sim *sim, const float at[3])
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int x = TT_CLAMP((int)(at[0] + 0.5f), 0, lattice->nx - 1);
    int y = TT_CLAMP((int)(at[1] + 0.5f), 0, lattice->ny - 1);
    return column_worth(sim, x, y, TT_MAX((int)at[2] + 1, 0)) > 0;
}

/* NULL if there is none. One of many sources says little about the structure. */
static const float *telling_source(const tt_sim *sim)
{
    const float *point = NULL;
    int points = 0;
    for (int s = 0; s < tt_sim_source_count(sim); s++) {
        tt_source_view source = tt_sim_source(sim, s);
        if (tt_source_is_occupant(sim, source))
            return source.places[0];
        point = source.is_line ? point : source.places[0];
        points += !source.is_line;
    }
    return points == 1 && is_roofed(sim, point) ? point : NULL;
}

static int most_telling_plane(const tt_sim *sim, int axis)
{
    const int sides[2] = {tt_sim_lattice(sim)->nx, tt_sim_lattice(sim)->ny};
    int middle = sides[axis] / 2, best_plane = middle;
    int64_t best = 0;
    for (int plane = 0; plane < sides[axis]; plane++) {
        int64_t worth = 0;
        for (int along = 0; along < sides[1 - axis]; along++)
            worth += column_worth(sim, axis ? along : plane, axis ? plane : along, 0);
        /* Of like planes one near the middle is better, since something is left behind it. */
        worth *= 4 * sides[axis] - abs(plane - middle);
        if (worth > best) {
            best = worth;
            best_plane = plane;
        }
    }
    return best_plane;
}

void tt_cut_choose(const tt_sim *sim, int axis, float place[3])
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const float *source = telling_source(sim);
    if (source) {
        memcpy(place, source, 3 * sizeof *place);
    } else {
        place[0] = (float)(lattice->nx - 1) / 2;
        place[1] = (float)(lattice->ny - 1) / 2;
        if (axis < 2)
            place[axis] = (float)most_telling_plane(sim, axis);
        place[2] = tt_sim_ground(sim, place[0], place[1]);
    }
    if (axis == 2)
        place[2] = TT_MIN(place[2] + LEVEL_CUT_RISE, (float)(lattice->nz - 1));
}
