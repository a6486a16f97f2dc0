/* Places where a thing that is whole in the design is cut in two in the world. The thing is soil
 * for a cut beam, and the room to walk in for a blocked door. */
#ifndef TT_FITNESS_SCORES_SHAPE_MATCH_GAPS_H
#define TT_FITNESS_SCORES_SHAPE_MATCH_GAPS_H

#include "termitune/fitness/marks.h"

/* What is known of a point. A gap is what is TT_MISSED, which only what is planned and not present
 * can be. TT_FOOT is for soil: a point that lies on the first ground. */
enum { TT_PLANNED = 1, TT_PRESENT = 2, TT_MISSED = 4, TT_FOOT = 8 };

/* Counts the gaps whose sides are not joined within a few cells of them. A hole in a wall is none,
 * since the wall goes round it. `facts` go by the index of `marks`, a world to work on, and are 0
 * on its border. `near` has room for every index. */
int tt_gaps_count_cuts(const uint8_t *facts, tt_marks *marks, int32_t *near);

#endif
