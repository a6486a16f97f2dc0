/* The hollow half of layout.h. A place is where the visitor's lowest corner can be. */
#include <string.h>

#include "fitness/scores/shape_match/gaps.h"
#include "fitness/scores/shape_match/layout.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/targets.h"

/* Facts beyond those of gaps.h. TT_PLANNED and TT_PRESENT are said of room for the visitor. */
enum { INDOORS = 16, OPEN_BY_DESIGN = 32, REACHED = 64, BESIDE_REACHED = 128 };

enum { OPEN = TT_FIRST_MARK, OUTSIDE };

/* On foot one gets over what is so high. */
enum { STEP = 2 };

/* The shut places of a smaller yard count as a share of so many: a sealed cranny is no shut yard.
 */
enum { SMALLEST_YARD = 27 };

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

/* Marks OUTSIDE the places with the fact `room` that can be reached. */
static void flood(tt_layout *layout, uint8_t room, bool on_foot)
{
    tt_marks *marks = layout->marks;
    uint8_t *at = marks->at, *facts = layout->facts;
    for (int index = 0, count = marks->count; index < count; index++)
        at[index] = facts[index] & room ? OPEN : at[index] == TT_BORDER ? TT_BORDER : TT_AIR;
    for (int y = 0; y < marks->ny && on_foot; y++)
        for (int x = 0; x < marks->nx; x++) {
            int lowest_air = (int)tt_sim_ground(layout->sim, (float)x, (float)y) + 1;
            for (int z = TT_MAX(lowest_air + STEP + 1, 0); z < marks->nz; z++)
                at[tt_marks_index(marks, x, y, z)] = TT_AIR;
        }
    tt_marks_fill_from_outside(marks, OPEN, OUTSIDE);
}

static void note_reach(tt_layout *layout, uint8_t room, uint8_t fact)
{
    uint8_t *at = layout->marks->at, *facts = layout->facts;
    int count = layout->marks->count;
    flood(layout, room, false);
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

/* Adds to `points` the free places of a layer that have no roof, but the design's walls on all four
 * sides: those of a yard, a cup or a flue. Returns the new count. */
static int list_yards(tt_layout *layout, int z, int count)
{
    int nx = layout->marks->nx, ny = layout->marks->ny;
    const uint8_t *wish = layout->design + z * ny * nx;
    int32_t *first_y = layout->numbers, *last_y = first_y + nx;
    if (!memchr(wish, TT_TARGET_SOLID, (size_t)nx * (size_t)ny))
        return count;
    for (int x = 0; x < nx; x++)
        first_y[x] = ny, last_y[x] = -1;
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++)
            if (wish[y * nx + x] == TT_TARGET_SOLID) {
                first_y[x] = TT_MIN(first_y[x], y);
                last_y[x] = y;
            }
    for (int y = 0; y < ny; y++, wish += nx) {
        const uint8_t *first = memchr(wish, TT_TARGET_SOLID, (size_t)nx);
        const uint8_t *last = memrchr(wish, TT_TARGET_SOLID, (size_t)nx);
        for (const uint8_t *at = first; first && at < last; at++) {
            int x = (int)(at - wish), index = tt_marks_index(layout->marks, x, y, z);
            if (first_y[x] < y && y < last_y[x] &&
                has(layout->facts[index], TT_PLANNED | TT_PRESENT) &&
                !(layout->facts[index] & INDOORS))
                layout->points[count++] = index;
        }
    }
    return count;
}

/* Of the listed places that can be reached in the design, the share that can be now. */
static double share_open(tt_layout *layout, int count, bool on_foot)
{
    const uint8_t *at = layout->marks->at;
    int places = 0, shut = 0;
    flood(layout, TT_PLANNED, on_foot);
    for (int i = 0; i < count; i++)
        if (at[layout->points[i]] == OUTSIDE)
            layout->numbers[places++] = layout->points[i];
    if (places > 0)
        flood(layout, TT_PRESENT, on_foot);
    for (int i = 0; i < places; i++)
        shut += at[layout->numbers[i]] != OUTSIDE;
    return 1 - (double)shut / TT_MAX(places, SMALLEST_YARD);
}

/* If each listed place lies under the open sky, no flood is needed. */
static bool all_see_the_sky(const tt_layout *layout, int count)
{
    const tt_marks *marks = layout->marks;
    for (int i = 0; i < count; i++)
        for (int index = layout->points[i]; marks->at[index] != TT_BORDER; index += marks->plane)
            if (!(layout->facts[index] & TT_PRESENT))
                return false;
    return true;
}

static double judge_yards(tt_layout *layout)
{
    int count = 0;
    for (int z = 0; z < layout->marks->nz; z++)
        count = list_yards(layout, z, count);
    if (count == 0)
        return 1;
    double from_above = all_see_the_sky(layout, count) ? 1 : share_open(layout, count, false);
    double on_foot = share_open(layout, count, true);
    return TT_MIN(from_above, on_foot);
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
    fit_cube(layout, clearance);
    double yards = judge_yards(layout);
    if (!any)
        return (tt_rooms){yards, 0};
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
    return (tt_rooms){TT_MIN(places ? (double)right / places : 1, yards),
                      tt_gaps_count_cuts(facts, marks, layout->points)};
}
