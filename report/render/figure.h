/* Drawing a figure as pixels, for code that does more with them than save them. */
#ifndef TT_REPORT_RENDER_FIGURE_H
#define TT_REPORT_RENDER_FIGURE_H

#include "report/render/picture.h"
#include "termitune/report/figure.h"

/* A caller's record, which may be NULL, as one of this release's size with every value checked. */
tt_status tt_figure_take(const tt_figure *given, tt_figure *figure, tt_error *error);

/* The width and the height that its picture will have. */
void tt_figure_size(const tt_figure *figure, int size[2]);

/* Refuses layers that the trial lacks, without drawing. */
tt_status tt_figure_check(const tt_figure *figure, const tt_trial *trial, tt_error *error);

/* Makes `image`, which the caller clears. `experiment` may be NULL. A frame of a movie whose camera
 * turns gives the degrees so far as `turned`; any other picture gives NULL. */
tt_status tt_figure_draw(const tt_experiment *experiment, tt_trial *trial, const tt_figure *figure,
                         const double *turned, tt_image *image, tt_error *error);

/* Fixes the frame, the cut and the colours, as far as they are not given, to suit the trial's
 * present state, so that pictures of the steps that lead to it are alike. */
tt_status tt_figure_settle(const tt_experiment *experiment, tt_trial *trial, tt_figure *figure,
                           tt_error *error);

#endif
