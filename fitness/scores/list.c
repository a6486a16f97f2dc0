#include "fitness/scores/list.h"

#include <string.h>

extern const tt_score tt_chamber_closure;
extern const tt_score tt_pillar_spacing;
extern const tt_score tt_gallery_coverage;
extern const tt_score tt_trail_stability;
extern const tt_score tt_floor_coverage;
extern const tt_score tt_excavation;
extern const tt_score tt_mobility;
extern const tt_score tt_shape_match;
extern const tt_score tt_shade;
extern const tt_score tt_repair;
extern const tt_score tt_retrieval;
extern const tt_score tt_wayfinding;
extern const tt_score tt_crossing;
extern const tt_score tt_structure;
extern const tt_score tt_data_fit;
extern const tt_score tt_zone;
extern const tt_score tt_ventilation;
extern const tt_score tt_strength;
extern const tt_score tt_span;
extern const tt_score tt_foraging;

const tt_score *const *tt_scores(void)
{
    /* The order of the columns. */
    static const tt_score *const scores[] = {
        &tt_chamber_closure,
        &tt_pillar_spacing,
        &tt_gallery_coverage,
        &tt_trail_stability,
        &tt_floor_coverage,
        &tt_excavation,
        &tt_mobility,
        &tt_shape_match,
        &tt_shade,
        &tt_repair,
        &tt_retrieval,
        &tt_wayfinding,
        &tt_crossing,
        &tt_structure,
        &tt_data_fit,
        &tt_zone,
        &tt_ventilation,
        &tt_strength,
        &tt_span,
        &tt_foraging,
        NULL,
    };
    return scores;
}

bool tt_score_name_is_reserved(const char *name)
{
    for (const tt_score *const *score = tt_scores(); *score != &tt_structure; score++)
        if (strcmp((*score)->name, name) == 0)
            return true;
    return false;
}
