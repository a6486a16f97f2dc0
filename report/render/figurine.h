/* What stands in a world beside the soil, as pictures and the viewer both draw it. */
#ifndef TT_REPORT_RENDER_FIGURINE_H
#define TT_REPORT_RENDER_FIGURINE_H

#include "report/render/vector.h"
#include "termitune/sim/view.h"

typedef enum tt_figurine_form {
    TT_FORM_BALL, /* Of radius 1. */
    TT_FORM_QUEEN,
    TT_FORM_INSECT,
    TT_FORM_FLYER,
    TT_FORM_ROBOT,
    TT_FORMS,
} tt_figurine_form;

/* An ellipsoid. Its axes lead ahead, to the left and away from the surface. */
typedef struct tt_blob {
    float centre[3], radii[3];
    bool is_pellet; /* It has the colour of a pellet, and is there only while one is carried. */
} tt_blob;

/* A form's blobs, ending in one whose radii are 0. */
const tt_blob *tt_form_blobs(tt_figurine_form form);
tt_figurine_form tt_form_of_caste(tt_caste_view caste);

typedef struct tt_figurine {
    tt_vec place, heading, normal;
    tt_figurine_form form;
    float scale;
    uint32_t colour;
    bool loaded;
} tt_figurine;

typedef void tt_figurine_sink(void *context, const tt_figurine *figurine);

void tt_figurines_of_caste(const tt_sim *sim, int caste, tt_figurine_sink *sink, void *context);

/* Whether a score asks that the structure hold this point source. It is drawn as a queen. */
bool tt_source_is_occupant(const tt_sim *sim, tt_source_view source);

uint32_t tt_marker_colour(tt_marker marker);

/* Sources and markers, as TT_FORM_BALL and TT_FORM_QUEEN. Lines are strings of beads. */
void tt_figurines_of_props(const tt_sim *sim, tt_figurine_sink *sink, void *context);

/* The colour of a point of the soil that a sub-swarm placed, or else 0. */
uint32_t tt_deposit_colour(const tt_sim *sim, int index);

#endif
