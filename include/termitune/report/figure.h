/** @file
 * A figure: a shaded picture of a trial as it stands, drawn without a display.
 */
#ifndef TT_REPORT_FIGURE_H
#define TT_REPORT_FIGURE_H

#include "../formats/experiment.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef enum tt_figure_view {
    TT_FIGURE_USUAL, /**< The pair; in a movie and in a report's small pictures, the whole. */
    TT_FIGURE_PAIR,  /**< The whole beside the cut, or beside the top if no soil has moved. */
    TT_FIGURE_WHOLE, /**< From the front and above. */
    TT_FIGURE_CUT,   /**< Closer, without what lies on the camera's side of a plane. */
    TT_FIGURE_TOP,   /**< Straight down. */
} tt_figure_view;

/** The axis across which the plane of the cut lies. */
typedef enum tt_figure_cut { TT_CUT_Y, TT_CUT_X, TT_CUT_Z } tt_figure_cut;

/** Bytes in tt_figure::layers, the final zero included. */
enum { TT_LAYERS_MAX = 1024 };

/** Set `.size = sizeof(tt_figure)`. With the rest zero it is the `world.png` of a run.
 * tt_figure_option says what each field means, under the field's name. */
typedef struct tt_figure {
    size_t size;
    int width, height;
    int view; /**< A tt_figure_view. */
    int cut;  /**< A tt_figure_cut. */
    double azimuth, elevation, cut_at;
    /** Each of those three counts only if it is marked as given. */
    int azimuth_given, elevation_given, cut_at_given;
    int ceiling;
    double zoom, colour_max;
    int fixed_frame, transparent, scale_bar, step; /**< 0 or 1. */
    char layers[TT_LAYERS_MAX];
    int in_metres; /**< 0 or 1. */
} tt_figure;

/** Sets an option from text, such as `view` to `cut` or `size` to `1200x900`. A failure changes
 * nothing. */
tt_status tt_figure_set(tt_figure *figure, const char *name, const char *value, tt_error *error);

/** The name, limits, choices and meaning of an option, or NULL after the last. */
const tt_param *tt_figure_option(size_t index);

/** Gives the bytes of a PNG file, which the caller frees. `experiment` is the trial's, and gives
 * the targets; with NULL they are not drawn. `figure` may be NULL. Drawing never changes the run.
 */
tt_status tt_figure_png(const tt_experiment *experiment, tt_trial *trial, const tt_figure *figure,
                        uint8_t **png, size_t *size, tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
