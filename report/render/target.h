/** @file
 * An experiment's targets as something to draw.
 */
#ifndef TT_REPORT_RENDER_TARGET_H
#define TT_REPORT_RENDER_TARGET_H

#include "report/render/picture.h"

/** Densities that are solid where `[target.NAME]` wants soil, for tt_picture::target. The caller
 * frees `grid->values`, which is NULL if the experiment has no target. */
tt_status tt_picture_target(const tt_sim *sim, const tt_inputs *inputs, tt_grid *grid,
                            tt_error *error);

/** tt_picture_draw with the experiment's targets, if it has any. */
tt_status tt_picture_draw_targeted(const tt_sim *sim, const tt_inputs *inputs, tt_picture picture,
                                   tt_image *image, tt_error *error);

#endif
