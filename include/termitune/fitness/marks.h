/** @file
 * A byte a lattice point, for flood fills and connected parts. A border of TT_BORDER all round
 * saves tests of bounds. With one layer it is a plan of the floor, and its indices, all below
 * `plane`, serve for other maps of the floor too.
 */
#ifndef TT_FITNESS_MARKS_H
#define TT_FITNESS_MARKS_H

#include "score.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Users of a grid number their own marks from TT_FIRST_MARK. */
enum { TT_BORDER, TT_AIR, TT_SOIL, TT_FIRST_MARK };

/** How many of `steps` count as neighbours: by a face, or by a face, an edge or a corner. */
enum { TT_BY_FACES = 6, TT_BY_CORNERS = 26 };

/** Only the library makes one, so it may grow at the end. */
typedef struct tt_marks {
    size_t size;
    int nx, ny, nz;
    int row, plane;           /**< From an index to its neighbour's in y and in z. */
    int count;                /**< Of the indices, the border included. */
    int origin;               /**< The index of (0, 0, 0). */
    int steps[TT_BY_CORNERS]; /**< From an index to its neighbours'. */
    uint8_t *at;              /**< The marks, by index. */
    int32_t *queue;           /**< Room for every index. */
} tt_marks;

/** A lattice point. This record never grows. */
typedef struct tt_spot {
    int x, y, z;
} tt_spot;

/** In `start`: a grid of the whole world, or of one layer. It is freed with the trial. */
tt_status tt_marks_of_world(const tt_scoring *scoring, tt_marks **marks, tt_error *error);
tt_status tt_marks_of_floor(const tt_scoring *scoring, tt_marks **marks, tt_error *error);

static inline int tt_marks_index(const tt_marks *marks, int x, int y, int z)
{
    return marks->origin + z * marks->plane + y * marks->row + x;
}

static inline tt_spot tt_marks_spot(const tt_marks *marks, int index)
{
    int in_plane = (index - marks->origin) % marks->plane;
    tt_spot spot = {in_plane % marks->row, in_plane / marks->row,
                    (index - marks->origin) / marks->plane};
    return spot;
}

/** The index of the air point beside an agent. */
static inline int tt_marks_agent(const tt_marks *marks, const tt_agents_view *agents, int agent)
{
    return tt_marks_index(marks, agents->ax[agent], agents->ay[agent], agents->az[agent]);
}

/** Marks every point of a world's grid TT_AIR or TT_SOIL. */
void tt_marks_load(tt_marks *marks, const tt_sim *sim);
void tt_marks_set_all(tt_marks *marks, uint8_t mark);

/** The next index from `index` on that has `mark`, or -1. */
int tt_marks_next(const tt_marks *marks, int index, uint8_t mark);

/** Turns the region of `start`'s mark into `to`, which must differ from it. Returns the number of
 * its points, and leaves them in the queue. */
int tt_marks_fill(tt_marks *marks, int start, int neighbours, uint8_t to);

/** Turns into `to` every region of `from` that reaches the top or a side of the world. */
void tt_marks_fill_from_outside(tt_marks *marks, uint8_t from, uint8_t to);

/** Gives a mark to the first `count` points of the queue. */
void tt_marks_paint(tt_marks *marks, int count, uint8_t mark);

bool tt_marks_touches(const tt_marks *marks, int index, int neighbours, uint8_t mark);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
