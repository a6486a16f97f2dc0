/* Whether the targets could stand at all, if they were built exactly. */
#ifndef TT_STUDY_DESIGN_LOADS_H
#define TT_STUDY_DESIGN_LOADS_H

#include "formats/experiment/experiment.h"

enum { TT_LOADS_WORDS_MAX = 480 };

/* Says which part of the targets cannot stand, finished or on the way, and what would do. `words`
 * is empty if all stands, or if the experiment neither measures strength nor has a [soil]. */
tt_status tt_loads_judge(const tt_experiment *experiment, char words[TT_LOADS_WORDS_MAX],
                         tt_error *error);

#endif
