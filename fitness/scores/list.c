#include "fitness/fitness.h"

extern const tt_score tt_chamber_closure;

const tt_score *const *tt_scores(void)
{
    static const tt_score *const scores[] = {
        &tt_chamber_closure,
        NULL,
    };
    return scores;
}
