/* The points that the targets want built, on the first ground, and how much each one matters. */
#ifndef TT_STUDY_DESIGN_SITE_H
#define TT_STUDY_DESIGN_SITE_H

#include "common/arena.h"
#include "formats/experiment/experiment.h"
#include "termitune/common/callbacks.h"

enum { TT_SITE_AIR, TT_SITE_WANTED, TT_SITE_SOIL, TT_SITE_CLEAR };

/* Its arrays are in the order (z, y, x). */
typedef struct tt_site {
    int size[3];
    size_t points;
    uint8_t *kinds;
    uint8_t *roles;      /* of the first soil, from tt_soil_roles */
    float *ground;       /* the height of each column */
    bool grounded;       /* every target follows the ground */
    size_t volume;       /* the wanted points */
    int low[3], high[3]; /* their bounds */
    /* After tt_site_weigh. */
    uint16_t *depths; /* steps to the other side of the wanted surface, from 1 */
    float *weights;   /* 1, and more where a thin part carries much or a door leads to much */
    bool *slender;    /* the point is in a leg or a neck that is thinner than a pellet */
    tt_arena arena;
} tt_site;

/* Hills that change with the seed are left out. Clear the site after a failure too. */
tt_status tt_site_survey(const tt_experiment *experiment, tt_site *site, tt_error *error);
tt_status tt_site_weigh(tt_site *site, tt_error *error);
void tt_site_clear(tt_site *site);

void tt_site_point(const tt_site *site, size_t index, int point[3]);

/* Clears each point of `solid` that nothing joins to the soil. `queue` has room for every point. */
void tt_site_keep_standing(const tt_site *site, uint8_t *solid, int32_t *queue);

/* Warns of targets that are too thin for the cells, do not touch the ground or cannot bear their
 * weight, and says what would do. `standing` gets the wanted points that can be built, and may be
 * NULL. */
tt_status tt_site_advise(const tt_experiment *experiment, const tt_callbacks *callbacks,
                         size_t *standing, tt_error *error);

#endif
