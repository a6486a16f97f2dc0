#include "fitness/fitness.h"

const tt_score *const *tt_scores(void)
{
    static const tt_score *const scores[] = {
        NULL,
    };
    return scores;
}
