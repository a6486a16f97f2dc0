/* Figurines as the page's instance buffers want them: four floats for each (x, y, z, scale), then
 * four bytes for each heading and load, for each normal, and for each colour. */
#ifndef TT_APP_VIEWER_TROOPS_H
#define TT_APP_VIEWER_TROOPS_H

#include <stdio.h>

#include "report/render/figurine.h"

/* The page draws a troop at a time: one for each form of prop, then one for each caste. */
enum { TT_PROP_TROOPS = TT_FORM_QUEEN + 1 };

static inline int tt_troop_count(const tt_sim *sim)
{
    return TT_PROP_TROOPS + tt_sim_caste_count(sim);
}

tt_figurine_form tt_troop_form(const tt_sim *sim, int troop);
void tt_troop_write(const tt_sim *sim, int troop, FILE *out);

#endif
