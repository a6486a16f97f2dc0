/* How much of the sky and the sun a lattice point sees. Blending these between points gives soft
 * shadows at a small part of the cost of a ray for each pixel. */
#ifndef TT_REPORT_RENDER_DRAW_LIGHT_H
#define TT_REPORT_RENDER_DRAW_LIGHT_H

#include "report/render/draw/box.h"

enum { TT_SKY_RAYS = 40, TT_SKY_STEPS = 7 };

typedef struct tt_light {
    tt_volume soil;
    tt_box box;
    int top;    /* No soil lies above this layer. */
    tt_vec sun; /* Towards it. */
    struct {
        tt_vec direction;
        int steps[TT_SKY_STEPS][3];
    } sky[TT_SKY_RAYS];
} tt_light;

/* The sun stands in the south-west, turned by `degrees` to follow a camera. */
void tt_light_init(tt_light *light, tt_volume soil, const tt_box *box, int top, double degrees);

/* Away from the soil, smoothed over the 27 points around; its length says how clear that is. */
tt_vec tt_light_normal(const tt_volume *volume, const int at[3]);

/* Each is 1 in the open and 0 when hidden. */
float tt_light_sky(const tt_light *light, const int at[3], tt_vec normal);
float tt_light_sun(const tt_light *light, const int at[3]);

/* The light on a surface that sees these shares of the sky and the sun. */
static inline tt_vec tt_light_on(const tt_light *light, tt_vec normal, float sky, float sun)
{
    /* The sun is warm, the sky cool, and what the ground throws back warm again. */
    tt_vec ambient = tt_vec_mix(tt_vec_of(0.36f, 0.31f, 0.27f), tt_vec_of(0.46f, 0.49f, 0.56f),
                                0.5f + 0.5f * normal[2]);
    float facing = tt_vec_dot(normal, light->sun);
    return ambient * (0.12f + 0.88f * sky) +
           tt_vec_of(0.86f, 0.80f, 0.70f) * (facing > 0 ? facing * sun : 0);
}

#endif
