/* The hollow half of layout.h. A place is where the visitor's lowest corner can be. */
#include <string.h>

#include "fitness/scores/shape_match/gaps.h"
#include "fitness/scores/shape_match/layout.h"
#include "termitune/fitness/targets.h"

/* Facts beyond those of gaps.h. TT_PLANNED and TT_PRESENT are said of room for the visitor. */
enum { INDOORS = 16, OPEN_BY_DESIGN = 32, REACHED = 64, BESIDE_REACHED = 128 };

enum { OPEN = TT_FIRST_MARK, OUTSIDE };

/* A place that is built up counts as reached within so many cells of one that is: walls that are
 * somewhat too thick shut nothing. */
enum { LEEWAY = 3 };

/* Notes the air and the roofs of one row, after the rows above it. Returns whether any of it is
 * indoors. */
static bool note_row(tt_layout *layout, int y, int z, bool digging)
{
    const tt_lattice *lattice = tt_sim_lattice(layout->sim);
    int nx = lattice->nx, row = tt_lattice_index(lattice, 0, y, z), any = 0;
    const uint8_t *restrict soil = tt_sim_soil(layout->sim) + row;
    const uint8_t *restrict first = tt_sim_first_soil(layout->sim) + row;
    const uint8_t *restrict wish = layout->design + (z * lattice->ny + y) * nx;
    uint8_t *restrict facts = layout->facts + tt_marks_index(layout->marks, 0, y, z);
    uint8_t *restrict roofed = layout->roofed + y * nx;
    for (int x = 0; x < nx; x++) {
        int was_air = first[x] < TT_SOLID, wanted = was_air & (wish[x] == TT_TARGET_SOLID);
        int dug = !was_air & digging & (wish[x] == TT_TARGET_CLEAR);
        int planned = dug | (was_air & !wanted);
        int indoors = dug | (planned & roofed[x]);
        roofed[x] |= (uint8_t)wanted;
        any |= indoors;
        facts[x] =
            (uint8_t)(planned * TT_PLANNED | (soil[x] < TT_SOLID) * TT_PRESENT | indoors * INDOORS);
    }
    return any;
}

/* Keeps the air only where the next point along an axis is air too, or lies beyond the world.
 * A place is indoors if any of the cube is. */
static void narrow(tt_layout *layout, int step)
{
    const uint8_t *restrict at = layout->marks->at;
    uint8_t *facts = layout->facts;
    for (int index = 0, end = layout->marks->count - step; index < end; index++) {
        uint8_t beyond = at[index + step] == TT_BORDER ? TT_PLANNED | TT_PRESENT : 0;
        uint8_t next = facts[index + step] | beyond;
        facts[index] = (uint8_t)((facts[index] & next) | ((facts[index] | next) & INDOORS));
    }
}

static void fit_cube(tt_layout *layout, int clearance)
{
    for (int side = 1; side < clearance; side++) {
        narrow(layout, 1);
        narrow(layout, layout->marks->row);
        narrow(layout, layout->marks->plane);
    }
}

static void note_reach(tt_layout *layout, uint8_t room, uint8_t fact)
{
    uint8_t *at = layout->marks->at, *facts = layout->facts;
    int count = layout->marks->count;
    for (int index = 0; index < count; index++)
        at[index] = facts[index] & room ? OPEN : at[index] == TT_BORDER ? TT_BORDER : TT_AIR;
    tt_marks_fill_from_outside(layout->marks, OPEN, OUTSIDE);
    for (int index = 0; index < count; index++)
        facts[index] |= at[index] == OUTSIDE ? fact : 0;
}

static bool has(uint8_t facts, int all)
{
    return (facts & all) == all;
}

/* Spreads from what is reached into the built-up places indoors, which are listed in `points`. */
static void note_leeway(tt_layout *layout, int missed)
{
    uint8_t *facts = layout->facts;
    for (int round = 0; round < LEEWAY; round++) {
        int count = 0;
        for (const int32_t *point = layout->points; point < layout->points + missed; point++) {
            int around = 0;
            for (int face = 0; face < TT_BY_FACES; face++)
                around |= facts[*point + layout->marks->steps[face]];
            if (around & (REACHED | BESIDE_REACHED))
                layout->numbers[count++] = *point;
        }
        for (int i = 0; i < count; i++)
            facts[layout->numbers[i]] |= BESIDE_REACHED;
    }
}

tt_rooms tt_layout_rooms(tt_layout *layout, int clearance, bool digging)
{
    tt_marks *marks = layout->marks;
    uint8_t *facts = layout->facts;
    bool any = false;
    memset(layout->roofed, 0, (size_t)marks->plane);
    for (int z = marks->nz - 1; z >= 0; z--)
        for (int y = 0; y < marks->ny; y++)
            any |= note_row(layout, y, z, digging);
    if (!any)
        return (tt_rooms){1, 0};
    fit_cube(layout, clearance);
    note_reach(layout, TT_PLANNED, OPEN_BY_DESIGN);
    note_reach(layout, TT_PRESENT, REACHED);
    int missed = 0, places = 0, right = 0;
    for (int index = 0; index < marks->count; index++)
        if (has(facts[index], TT_PLANNED | INDOORS) && !(facts[index] & TT_PRESENT))
            facts[layout->points[missed++] = index] |= TT_MISSED;
    note_leeway(layout, missed);
    for (int index = 0; index < marks->count; index++) {
        if (!has(facts[index], TT_PLANNED | INDOORS))
            continue;
        places++;
        right += facts[index] & OPEN_BY_DESIGN ? (facts[index] & (REACHED | BESIDE_REACHED)) != 0
                                               : !(facts[index] & REACHED);
    }
    return (tt_rooms){places ? (double)right / places : 1,
                      tt_gaps_count_cuts(facts, marks, layout->points)};
}
