/** @file
 * Pictures of structures. No world is stored, so each is simulated again from its values and seed.
 */
#ifndef TT_REPORT_PICTURES_H
#define TT_REPORT_PICTURES_H

#include "report/columns.h"

/** A run to show. */
typedef struct tt_shot {
    const tt_experiment *experiment; /**< NULL leaves a place on a sheet empty. */
    tt_override *overrides;
    size_t count;
    uint32_t seed;
    const char *caption; /**< Plain text. */
} tt_shot;

/** Whether pictures are wanted, and this program would draw what the stored experiment gave. */
bool tt_pictures_possible(const tt_page *page, const tt_experiment *experiment);

/** The run in `scenario` of the values that a table's row has under the experiment's keys. */
tt_shot tt_shot_of_row(tt_page *page, const tt_experiment *experiment, const tt_csv *table,
                       size_t row, const tt_scenario *scenario, uint32_t seed);

/** A large picture with a cut-away, which is also kept as plots/`name`.png. */
void tt_pictures_portrait(tt_page *page, const tt_shot *shot, const char *name);

/** A section on the recommendation: the same, the structure as it grows and each pheromone. */
void tt_pictures_story(tt_page *page, const tt_shot *shot, const char *name);

/** Small pictures at one scale, in rows of `columns`. */
void tt_pictures_grid(tt_page *page, const tt_shot *shots, size_t count, size_t columns);

/** A sentence that says what the colours mean. */
void tt_pictures_legend(tt_page *page, const tt_experiment *experiment);

#endif
