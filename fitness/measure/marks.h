/* A byte a lattice point, for flood fills and components. A border of TT_BORDER all round saves
 * tests of bounds. With one layer it is a plan of the floor, and its indices, all below `plane`,
 * serve for other maps of the floor too. */
#ifndef TT_FITNESS_MEASURE_MARKS_H
#define TT_FITNESS_MEASURE_MARKS_H

#include "termitune/fitness/score.h"

/* Users of a grid number their own marks from TT_FIRST_MARK. */
enum { TT_BORDER, TT_AIR, TT_SOIL, TT_FIRST_MARK };

/* How many of `steps` count as neighbours: by a face, or by a face, an edge or a corner. */
enum { TT_BY_FACES = 6, TT_BY_CORNERS = 26 };

typedef struct tt_marks {
    int nx, ny, nz;
    int row, plane, size;
    int origin;               /* the index of (0, 0, 0) */
    int steps[TT_BY_CORNERS]; /* from an index to its neighbours' */
    uint8_t *at;
    int32_t *queue; /* room for every point */
} tt_marks;

typedef struct tt_spot {
    int x, y, z;
} tt_spot;

/* In `start`: a grid of the whole world, or of one layer. */
tt_marks tt_marks_of_world(const tt_scoring *scoring);
tt_marks tt_marks_of_floor(const tt_scoring *scoring);

static inline int tt_marks_index(const tt_marks *marks, int x, int y, int z)
{
    return marks->origin + z * marks->plane + y * marks->row + x;
}

static inline tt_spot tt_marks_spot(const tt_marks *marks, int index)
{
    int in_plane = (index - marks->origin) % marks->plane;
    return (tt_spot){in_plane % marks->row, in_plane / marks->row,
                     (index - marks->origin) / marks->plane};
}

/* The index of the air point beside an agent. */
static inline int tt_marks_agent(const tt_marks *marks, const tt_agents_view *agents, int agent)
{
    return tt_marks_index(marks, agents->ax[agent], agents->ay[agent], agents->az[agent]);
}

/* Marks every point TT_AIR or TT_SOIL. */
void tt_marks_load(tt_marks *marks, const tt_sim *sim);
void tt_marks_set_all(tt_marks *marks, uint8_t mark);

/* The next index from `index` on that has `mark`, or -1. */
int tt_marks_next(const tt_marks *marks, int index, uint8_t mark);

/* Turns the region of `start`'s mark into `to`, which must differ from it. Returns the number of
 * its points, and leaves them in the queue. */
int tt_marks_fill(tt_marks *marks, int start, int neighbours, uint8_t to);

/* Gives a mark to the first `count` points of the queue. */
void tt_marks_paint(tt_marks *marks, int count, uint8_t mark);

bool tt_marks_touches(const tt_marks *marks, int index, int neighbours, uint8_t mark);

#endif
