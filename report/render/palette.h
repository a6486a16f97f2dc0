/** @file
 * The colours of pictures and of the viewer, as 0xRRGGBB in sRGB, for legends too. They differ in
 * lightness as well as hue, so that colour-blind readers can tell them apart.
 */
#ifndef TT_REPORT_RENDER_PALETTE_H
#define TT_REPORT_RENDER_PALETTE_H

#include <stdint.h>

enum {
    TT_COLOUR_GROUND = 0xe2d3b3, /**< The first ground. */
    TT_COLOUR_BUILT = 0xd9772f,  /**< Soil that agents placed. */
    TT_COLOUR_PELLET = 0xffb02e, /**< Soil that one carries. */
    TT_COLOUR_DUG = 0xb49f80,    /**< Ground from which they took soil. */
    TT_COLOUR_ROCK = 0x8a9099,
    TT_COLOUR_GROUND_CUT = 0x9c8466, /**< Cut faces, and the world's sides. */
    TT_COLOUR_BUILT_CUT = 0x8f3f17,
    TT_COLOUR_MARKER = 0x555d6b,
    TT_COLOUR_TARGET = 0x56b4e9,
};

/** These differ for as many as there can be. A source has the colour of its pheromone. */
uint32_t tt_palette_caste(int caste);
uint32_t tt_palette_pheromone(int pheromone);
/** For a label from 1. */
uint32_t tt_palette_label(int label);
/** Of soil that a sub-swarm placed when `progress` of the run, 0 to 1, was over: the older the
 * paler. */
uint32_t tt_palette_deposit(int group, float progress);
/** From pale at 0 to dark at 1. */
uint32_t tt_palette_scalar(float share);

#endif
