/* Plain measurements of what was built, from which users compose goals. */
#include <stdlib.h>

#include "termitune/fitness/marks.h"
#include "termitune/fitness/spread.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    double prominence;
} params;

static const tt_param rows[] = {
    TT_REAL(params, prominence, "3", 1, 1e4, "cells", TT_ADVANCED,
            "A peak rises this far above the ground, and above every way to a higher one."),
};

enum {
    VOLUME,
    TOP,
    FOOTPRINT,
    PARTS,
    LARGEST,
    DUG,
    ENCLOSED,
    SHELTERED,
    SURFACE,
    OVERHANG,
    PEAKS,
    PEAK_SPACING
};

static const tt_detail detail_rows[] = {
    [VOLUME] = {"volume", "cells^3", "The points that were air at first and are solid now."},
    [TOP] = {"top", "cells", "How far the highest of them reaches above the first ground."},
    [FOOTPRINT] = {"footprint", "cells^2", "The columns that hold any of them."},
    [PARTS] = {"parts", "", "The separate bodies that they make, joined by faces."},
    [LARGEST] = {"largest", "cells^3", "The volume of the largest part."},
    [DUG] = {"dug", "cells^3", "The points that were solid at first and are air now."},
    [ENCLOSED] = {"enclosed", "cells^3", "The air with no way to the top or a side of the world."},
    [SHELTERED] = {"sheltered", "cells^3", "The air that has built soil straight above it."},
    [SURFACE] = {"surface", "cells^2", "The faces between built points and air."},
    [OVERHANG] = {"overhang", "cells^2", "Those of them that look down."},
    [PEAKS] = {"peaks", "", "The separate summits of what is built."},
    [PEAK_SPACING] = {"peak_spacing", "cells",
                      "The mean distance to the nearest peak; empty below 2 peaks."},
};

enum { BUILT = TT_FIRST_MARK, COUNTED, OPEN };

/* A column of the floor with built soil in it. */
typedef struct column {
    float top;
    int32_t cell;
} column;

typedef struct state {
    tt_marks *marks, *floor;
    float *tops; /* by the floor's index */
    column *columns;
    double (*peaks)[2];
} state;

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_marks_of_world(scoring, &s->marks, error));
    TT_TRY(tt_marks_of_floor(scoring, &s->floor, error));
    size_t cells = (size_t)s->floor->plane;
    s->tops = tt_scoring_scratch(scoring, cells, sizeof *s->tops);
    s->columns = tt_scoring_scratch(scoring, cells, sizeof *s->columns);
    s->peaks = tt_scoring_scratch(scoring, cells, sizeof *s->peaks);
    return TT_OK;
}

typedef struct census {
    int built, dug, sheltered, first_air, columns;
} census;

/* Marks the built points of one column, from the top down, and lists it if it has any. */
static void survey_column(state *s, const tt_sim *sim, int x, int y, census *sum)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim), *first = tt_sim_first_soil(sim);
    int highest = -1;
    for (int z = lattice->nz - 1; z >= 0; z--) {
        int index = tt_lattice_index(lattice, x, y, z);
        bool was = first[index] >= TT_SOLID, is = soil[index] >= TT_SOLID;
        s->marks->at[tt_marks_index(s->marks, x, y, z)] = !is ? TT_AIR : was ? TT_SOIL : BUILT;
        sum->built += is && !was;
        sum->dug += was && !is;
        sum->first_air += !was;
        sum->sheltered += !is && highest >= 0;
        if (is && !was && highest < 0)
            highest = z;
    }
    int cell = tt_marks_index(s->floor, x, y, 0);
    s->tops[cell] = 0;
    if (highest < 0)
        return;
    s->tops[cell] = TT_MAX((float)highest + 0.5f - tt_sim_ground(sim, (float)x, (float)y), 0);
    s->columns[sum->columns++] = (column){s->tops[cell], cell};
}

static void describe_parts(tt_marks *marks, double *details)
{
    int parts = 0, largest = 0, surface = 0, overhang = 0;
    for (int index = 0; (index = tt_marks_next(marks, index, BUILT)) >= 0; parts++) {
        int count = tt_marks_fill(marks, index, TT_BY_FACES, COUNTED);
        largest = TT_MAX(largest, count);
        for (const int32_t *point = marks->queue; point < marks->queue + count; point++) {
            for (int face = 0; face < TT_BY_FACES; face++)
                surface += marks->at[*point + marks->steps[face]] == TT_AIR;
            overhang += marks->at[*point - marks->plane] == TT_AIR;
        }
    }
    details[PARTS] = parts;
    details[LARGEST] = largest;
    details[SURFACE] = surface;
    details[OVERHANG] = overhang;
}

static int count_enclosed(tt_marks *marks)
{
    tt_marks_fill_from_outside(marks, TT_AIR, OPEN);
    int enclosed = 0;
    for (int index = 0; index < marks->count; index++)
        enclosed += marks->at[index] == TT_AIR;
    return enclosed;
}

static int higher_first(const void *first, const void *second)
{
    const column *a = first, *b = second;
    return a->top != b->top ? (a->top < b->top) - (a->top > b->top) : a->cell - b->cell;
}

/* Marks the columns around `summit` that rise above `level`, and gives their centre. It is no peak
 * if they join those of a higher summit, which have been marked before. */
static bool mark_summit(state *s, int summit, float level, double centre[2])
{
    tt_marks *floor = s->floor;
    bool alone = true;
    int count = 0;
    double x = 0, y = 0;
    floor->at[floor->queue[count++] = summit] = OPEN;
    for (int done = 0; done < count; done++) {
        tt_spot spot = tt_marks_spot(floor, floor->queue[done]);
        x += spot.x;
        y += spot.y;
        for (int i = 0; i < TT_BY_CORNERS; i++) {
            int next = floor->queue[done] + floor->steps[i];
            alone &= floor->at[next] != COUNTED;
            if (floor->at[next] == TT_AIR && s->tops[next] > level)
                floor->at[floor->queue[count++] = next] = OPEN;
        }
    }
    tt_marks_paint(floor, count, COUNTED);
    centre[0] = x / count;
    centre[1] = y / count;
    return alone;
}

/* The columns are in order of height. */
static int find_peaks(state *s, int columns, float prominence)
{
    int peaks = 0;
    tt_marks_set_all(s->floor, TT_AIR);
    for (const column *it = s->columns; it < s->columns + columns && it->top >= prominence; it++)
        if (s->floor->at[it->cell] == TT_AIR)
            peaks += mark_summit(s, it->cell, it->top - prominence, s->peaks[peaks]);
    return peaks;
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    census sum = {0};
    for (int y = 0; y < s->marks->ny; y++)
        for (int x = 0; x < s->marks->nx; x++)
            survey_column(s, scoring->sim, x, y, &sum);
    qsort(s->columns, (size_t)sum.columns, sizeof *s->columns, higher_first);
    details[VOLUME] = sum.built;
    details[TOP] = sum.columns ? s->columns[0].top : 0;
    details[FOOTPRINT] = sum.columns;
    details[DUG] = sum.dug;
    details[SHELTERED] = sum.sheltered;
    describe_parts(s->marks, details);
    details[ENCLOSED] = count_enclosed(s->marks);
    int peaks = find_peaks(s, sum.columns, (float)p->prominence);
    details[PEAKS] = peaks;
    if (peaks >= 2)
        details[PEAK_SPACING] = tt_spread_spacing(s->peaks, peaks, NULL);
    return tt_share(sum.built, sum.first_air);
}

const tt_score tt_structure = {
    TT_SCORE("structure",
             "The share of the first air that is built up; its details measure what was built."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .start = start,
    .finish = finish,
};
