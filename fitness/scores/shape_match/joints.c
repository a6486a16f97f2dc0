/* The solid half of layout.h. */
#include "fitness/scores/shape_match/gaps.h"
#include "fitness/scores/shape_match/layout.h"
#include "termitune/fitness/targets.h"
#include "termitune/fitness/terms.h"

enum { OPEN = TT_FIRST_MARK, SEEN };

/* A part with less of it built is too small to be fused with another. */
enum { SMALLEST_PIECE = 8 };

tt_status tt_layout_start(tt_layout *layout, const tt_scoring *scoring, tt_error *error)
{
    TT_TRY(tt_marks_of_world(scoring, &layout->marks, error));
    size_t count = (size_t)layout->marks->count;
    layout->sim = scoring->sim;
    layout->facts = tt_scoring_scratch(scoring, count, 1);
    layout->points = tt_scoring_scratch(scoring, count, sizeof(int32_t));
    layout->numbers = tt_scoring_scratch(scoring, count, sizeof(int32_t));
    layout->roofed = tt_scoring_scratch(scoring, (size_t)layout->marks->plane, 1);
    return TT_OK;
}

static void note_facts(tt_layout *layout)
{
    const tt_lattice *lattice = tt_sim_lattice(layout->sim);
    int nx = lattice->nx;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++) {
            int row = tt_lattice_index(lattice, 0, y, z);
            const uint8_t *restrict soil = tt_sim_soil(layout->sim) + row;
            const uint8_t *restrict first = tt_sim_first_soil(layout->sim) + row;
            const uint8_t *restrict below = z > 0 ? first - lattice->plane : first;
            const uint8_t *restrict wish = layout->design + (z * lattice->ny + y) * nx;
            uint8_t *restrict facts = layout->facts + tt_marks_index(layout->marks, 0, y, z);
            for (int x = 0; x < nx; x++) {
                int was_air = first[x] < TT_SOLID, planned = was_air & (wish[x] == TT_TARGET_SOLID);
                int present = was_air & (soil[x] >= TT_SOLID);
                facts[x] =
                    (uint8_t)(planned * TT_PLANNED | present * TT_PRESENT |
                              (planned & !present) * TT_MISSED | (below[x] >= TT_SOLID) * TT_FOOT);
            }
        }
}

/* Marks OPEN the points that have a fact, and no others. */
static void open_where(tt_layout *layout, uint8_t fact)
{
    uint8_t *restrict at = layout->marks->at;
    const uint8_t *restrict facts = layout->facts;
    for (int index = 0, count = layout->marks->count; index < count; index++)
        at[index] = facts[index] & fact ? OPEN : at[index] == TT_BORDER ? TT_BORDER : TT_AIR;
}

/* Numbers the pieces of new soil from 0, and zeroes a tally in `points` for each. */
static void number_pieces(tt_layout *layout)
{
    tt_marks *marks = layout->marks;
    open_where(layout, TT_PRESENT);
    for (int index = 0, piece = 0; (index = tt_marks_next(marks, index, OPEN)) >= 0; piece++) {
        int count = tt_marks_fill(marks, index, TT_BY_FACES, SEEN);
        for (int i = 0; i < count; i++)
            layout->numbers[marks->queue[i]] = piece;
        layout->points[piece] = 0;
    }
}

typedef struct share_out {
    int built, most; /* the part's points that are built, and those of them in its main piece */
    int main;
} share_out;

/* Of the part whose points are in the queue. A tally's lowest bit is left alone: it tells that the
 * piece is the main one of an earlier part. */
static share_out share_among_pieces(tt_layout *layout, int count)
{
    const int32_t *part = layout->marks->queue;
    share_out it = {0};
    for (int i = 0; i < count; i++) {
        if (!(layout->facts[part[i]] & TT_PRESENT))
            continue;
        int piece = layout->numbers[part[i]], held = (layout->points[piece] += 2) / 2;
        it = held > it.most ? (share_out){it.built + 1, held, piece}
                            : (share_out){it.built + 1, it.most, it.main};
    }
    for (int i = 0; i < count; i++)
        if (layout->facts[part[i]] & TT_PRESENT)
            layout->points[layout->numbers[part[i]]] &= 1;
    return it;
}

tt_joints tt_layout_joints(tt_layout *layout)
{
    tt_marks *marks = layout->marks;
    note_facts(layout);
    tt_joints joints = {.breaks = tt_gaps_count_cuts(layout->facts, marks, layout->points)};
    number_pieces(layout);
    open_where(layout, TT_PLANNED);
    int built = 0, joined = 0;
    for (int index = 0; (index = tt_marks_next(marks, index, OPEN)) >= 0;) {
        share_out it = share_among_pieces(layout, tt_marks_fill(marks, index, TT_BY_FACES, SEEN));
        built += it.built;
        joined += it.most;
        if (it.most >= SMALLEST_PIECE) {
            joints.fused += layout->points[it.main];
            layout->points[it.main] = 1;
        }
    }
    joints.joined = 1 - tt_share(built - joined, built);
    return joints;
}
