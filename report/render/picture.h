/** @file
 * Shaded pictures of a simulation on a white ground, drawn without a display.
 */
#ifndef TT_REPORT_RENDER_PICTURE_H
#define TT_REPORT_RENDER_PICTURE_H

#include <stdbool.h>

#include "report/render/image.h"
#include "termitune/sim/sim.h"

typedef enum tt_picture_view {
    /** The whole view beside the cut-away, or beside the top view if no soil has moved; best at
     * 8:3. */
    TT_VIEW_PAIR,
    TT_VIEW_WHOLE, /**< From the front and above; best at 4:3, as is the cut-away. */
    TT_VIEW_CUT,   /**< Closer, without what lies in front of an upright plane. */
    TT_VIEW_TOP,   /**< Straight down, x to the right and y up; best in the shape of the world. */
} tt_picture_view;

typedef struct tt_picture {
    int width, height; /**< Of the whole image, in pixels. Time grows with their product. */
    tt_picture_view view;
    /** Whether the cut goes through `cut`. If not, it goes through the first point source with
     * soil above it or named `queen`, or else where it shows the most of what was built. */
    bool cut_given;
    float cut[3];
    /** Frames the whole world at its full height, whatever stands in it, so that pictures of
     * several steps, seeds or parameter sets share one scale. */
    bool fixed_frame;
    uint32_t pheromones; /**< Bit p: pheromone p as a coloured haze. */
    bool trails;         /**< Tints the ground with the pheromones that agents lay as they move. */
    bool agents;         /**< Coloured by caste, each with its pellet. */
    bool sources;        /**< Sources, such as the queen, and markers. */
    const tt_grid *target; /**< Drawn translucent; of the world's size. May be NULL. */
    /** A label for each point, in a grid of the world's size. Soil with a label above 0 takes
     * tt_palette_label's colour. May be NULL. */
    const tt_grid *labels;
} tt_picture;

/** The picture of `world.png`: the pair at 1600 x 600 with trails, agents and sources. */
tt_picture tt_picture_default(void);

/** The whole view at 240 x 180 in a fixed frame, with trails and sources, for contact sheets. */
tt_picture tt_picture_thumbnail(void);

bool tt_picture_soil_moved(const tt_sim *sim);

/** Makes `image`, which the caller clears. */
tt_status tt_picture_draw(const tt_sim *sim, const tt_picture *picture, tt_image *image,
                          tt_error *error);

/** Draws into a PNG file. */
tt_status tt_picture_write(const char *path, const tt_sim *sim, const tt_picture *picture,
                           tt_error *error);

#endif
