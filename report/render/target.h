/** @file
 * An experiment's targets as something to draw.
 */
#ifndef TT_REPORT_RENDER_TARGET_H
#define TT_REPORT_RENDER_TARGET_H

#include "termitune/sim/view.h"

/** Densities that are solid where `[target.NAME]` wants soil and there was none at first, for
 * tt_picture::target. The caller frees `grid->values`, which is NULL if there is no target. */
tt_status tt_picture_target(const tt_sim *sim, const tt_inputs *inputs, tt_grid *grid,
                            tt_error *error);

#endif
