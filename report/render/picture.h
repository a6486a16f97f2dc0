/** @file
 * Shaded pictures of a simulation, drawn without a display.
 */
#ifndef TT_REPORT_RENDER_PICTURE_H
#define TT_REPORT_RENDER_PICTURE_H

#include <stdbool.h>

#include "report/render/image.h"
#include "report/render/levels.h"

typedef enum tt_picture_view {
    /** The whole view beside the cut-away, or beside the top view if no soil has moved; best at
     * 8:3. */
    TT_VIEW_PAIR,
    TT_VIEW_WHOLE, /**< From the front and above; best at 4:3, as is the cut-away. */
    TT_VIEW_CUT,   /**< Closer, without what lies in front of a plane. */
    TT_VIEW_TOP,   /**< Straight down, x to the right and y up; best in the shape of the world. */
} tt_picture_view;

/** A number that the picture chooses for itself unless it is given. */
typedef struct tt_optional {
    bool given;
    double value;
} tt_optional;

/** A figure (termitune/report/figure.h) with its layers looked up. */
typedef struct tt_picture {
    int width, height; /**< Of the whole image, in pixels. Time grows with their product. */
    tt_picture_view view;
    char cut_axis; /**< 'x', 'y' or 'z'; 0 means 'y'. */
    tt_optional cut_at, azimuth, elevation;
    /** Degrees to add to the azimuth. If it is given, the frame holds the world from every side. */
    tt_optional turned;
    float zoom; /**< 0 means 1. */
    /** Frames the whole world, up to `ceiling` if that is not 0, whatever stands in it. */
    bool fixed_frame;
    int ceiling;
    bool transparent, scale_bar, in_metres, step;
    uint32_t castes;     /**< Bit c: the agents of caste c, each with its pellet. */
    uint32_t pheromones; /**< Bit p: pheromone p as a coloured haze. */
    bool trails;         /**< Tints the ground with the pheromones that agents lay as they move. */
    bool sources;        /**< Sources and markers. */
    const tt_scalar_levels *scalar; /**< May be NULL. */
    const tt_grid *target;          /**< Drawn translucent; of the world's size. May be NULL. */
    /** A label for each point, in a grid of the world's size. Soil with a label above 0 takes
     * tt_palette_label's colour. May be NULL. */
    const tt_grid *labels;
} tt_picture;

static inline int tt_picture_cut_axis(const tt_picture *picture)
{
    return picture->cut_axis ? picture->cut_axis - 'x' : 1;
}

bool tt_picture_soil_moved(const tt_sim *sim);

/** Makes `image`, which the caller clears. */
tt_status tt_picture_draw(const tt_sim *sim, const tt_picture *picture, tt_image *image,
                          tt_error *error);

#endif
