#include "report/render/cut.h"

#include <stdlib.h>
#include <string.h>

#include "formats/world/volume.h"
#include "termitune/common/maths.h"

/* A hollow tells more than a wall. */
enum { WORTH_BUILT = 1, WORTH_ROOFED = 4 };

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

static bool is_telling(const tt_sim *sim, tt_source_view source)
{
    if (source.is_line)
        return false;
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const float *at = source.places[0];
    int x = TT_CLAMP((int)(at[0] + 0.5f), 0, lattice->nx - 1);
    int y = TT_CLAMP((int)(at[1] + 0.5f), 0, lattice->ny - 1);
    return strcmp(source.name, "queen") == 0 ||
           column_worth(sim, x, y, TT_MAX((int)at[2] + 1, 0)) > 0;
}

void tt_cut_choose(const tt_sim *sim, float place[3])
{
    for (int s = 0; s < tt_sim_source_count(sim); s++)
        if (is_telling(sim, tt_sim_source(sim, s))) {
            memcpy(place, tt_sim_source(sim, s).places[0], 3 * sizeof *place);
            return;
        }
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int best_y = lattice->ny / 2;
    int64_t best = 0;
    for (int y = 0; y < lattice->ny; y++) {
        int64_t worth = 0;
        for (int x = 0; x < lattice->nx; x++)
            worth += column_worth(sim, x, y, 0);
        /* Of like planes one near the middle is better, since something is left behind it. */
        worth *= 4 * lattice->ny - abs(y - lattice->ny / 2);
        if (worth > best) {
            best = worth;
            best_y = y;
        }
    }
    place[0] = (float)(lattice->nx - 1) / 2;
    place[1] = (float)best_y;
    place[2] = tt_sim_ground(sim, place[0], place[1]);
}
