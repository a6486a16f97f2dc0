/* What stands in a world beside the soil, as pictures and the viewer both draw it. */
#ifndef TT_REPORT_RENDER_FIGURE_H
#define TT_REPORT_RENDER_FIGURE_H

#include "report/render/vector.h"
#include "termitune/sim/view.h"

typedef enum tt_figure_form {
    TT_FORM_BALL, /* Of radius 1. */
    TT_FORM_QUEEN,
    TT_FORM_INSECT,
    TT_FORM_FLYER,
    TT_FORM_ROBOT,
    TT_FORMS,
} tt_figure_form;

/* An ellipsoid. Its axes lead ahead, to the left and away from the surface. */
typedef struct tt_blob {
    float centre[3], radii[3];
    bool is_pellet; /* It has the colour of a pellet, and is there only while one is carried. */
} tt_blob;

/* A form's blobs, ending in one whose radii are 0. */
const tt_blob *tt_form_blobs(tt_figure_form form);
tt_figure_form tt_form_of_caste(tt_caste_view caste);

typedef struct tt_figure {
    tt_vec place, heading, normal;
    tt_figure_form form;
    float scale;
    uint32_t colour;
    bool loaded;
} tt_figure;

typedef void tt_figure_sink(void *context, const tt_figure *figure);

void tt_figures_of_caste(const tt_sim *sim, int caste, tt_figure_sink *sink, void *context);

/* Sources and markers, as TT_FORM_BALL and TT_FORM_QUEEN. Lines are strings of beads. */
void tt_figures_of_props(const tt_sim *sim, tt_figure_sink *sink, void *context);

/* The colour of a point of the soil that a sub-swarm placed, or else 0. */
uint32_t tt_deposit_colour(const tt_sim *sim, int index);

#endif
