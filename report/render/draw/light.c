#include "report/render/draw/light.h"

#include <stdlib.h>

#include "termitune/common/maths.h"

/* Far soil hides less, or the inside of a chamber would be black. */
static const float step_lengths[TT_SKY_STEPS] = {1.2f, 2, 3, 4.3f, 6, 8.5f, 12};
static const float step_hiding[TT_SKY_STEPS] = {0.9f, 0.85f, 0.75f, 0.6f, 0.5f, 0.4f, 0.25f};

void tt_light_init(tt_light *light, tt_volume soil, const tt_box *box, int top, double degrees)
{
    float sine = (float)tt_sin(degrees * TT_PI / 180),
          cosine = (float)tt_cos(degrees * TT_PI / 180);
    tt_vec sun = tt_vec_of(-0.66f * cosine + 0.36f * sine, -0.66f * sine - 0.36f * cosine, 0.66f);
    *light = (tt_light){soil, *box, top, .sun = tt_vec_unit(sun)};
    const double golden_angle = 2.399963229728653;
    for (int r = 0; r < TT_SKY_RAYS; r++) {
        float z = 1 - (2 * (float)r + 1) / TT_SKY_RAYS, ring = sqrtf(1 - z * z);
        tt_vec direction = tt_vec_of(ring * (float)tt_cos(r * golden_angle),
                                     ring * (float)tt_sin(r * golden_angle), z);
        light->sky[r].direction = direction;
        for (int s = 0; s < TT_SKY_STEPS; s++)
            for (int a = 0; a < 3; a++)
                light->sky[r].steps[s][a] = (int)lroundf(direction[a] * step_lengths[s]);
    }
}

tt_vec tt_light_normal(const tt_volume *volume, const int at[3])
{
    const tt_lattice *lattice = &volume->lattice;
    int sum[3] = {0};
    for (int k = -1; k <= 1; k++)
        for (int j = -1; j <= 1; j++)
            for (int i = -1; i <= 1; i++) {
                int density = tt_volume_at(volume, TT_CLAMP(at[0] + i, 0, lattice->nx - 1),
                                           TT_CLAMP(at[1] + j, 0, lattice->ny - 1),
                                           TT_CLAMP(at[2] + k, 0, lattice->nz - 1));
                int weight = (i ? 1 : 3) * (j ? 1 : 3) * (k ? 1 : 3) * density;
                sum[0] -= i * weight;
                sum[1] -= j * weight;
                sum[2] -= k * weight;
            }
    return tt_vec_of((float)sum[0], (float)sum[1], (float)sum[2]);
}

static int density_at(const tt_light *light, const int at[3], const int step[3])
{
    int x = at[0] + step[0], y = at[1] + step[1], z = at[2] + step[2];
    const tt_box *box = &light->box;
    bool inside = x >= box->low[0] && x <= box->high[0] && y >= box->low[1] && y <= box->high[1] &&
                  z >= box->low[2] && z <= box->high[2];
    return inside ? tt_volume_at(&light->soil, x, y, z) : 0;
}

float tt_light_sky(const tt_light *light, const int at[3], tt_vec normal)
{
    normal = tt_vec_unit(normal);
    float seen = 0, all = 0;
    for (int r = 0; r < TT_SKY_RAYS; r++) {
        float weight = tt_vec_dot(normal, light->sky[r].direction);
        if (weight <= 0)
            continue;
        float hidden = 0;
        for (int s = 0; s < TT_SKY_STEPS; s++) {
            float hiding = step_hiding[s] * (float)density_at(light, at, light->sky[r].steps[s]);
            hidden = TT_MAX(hidden, hiding);
        }
        seen += weight * (1 - hidden / 255);
        all += weight;
    }
    return seen / all;
}

static float sun_along(const tt_light *light, tt_vec origin, tt_vec direction)
{
    const float stride = 0.7f;
    tt_box box = light->box;
    box.high[2] = TT_CLAMP(light->top + 1, box.low[2] + 1, box.high[2]);
    int steps = (int)(tt_box_span(&box, origin, direction).leave / stride);
    float densest = 0;
    for (int s = 1; s <= steps && densest < 170; s++) {
        float density =
            tt_volume_sample(&light->soil, &box, origin + direction * stride * (float)s);
        densest = TT_MAX(densest, density);
    }
    return 1 - tt_smoothstep(60, 170, densest);
}

/* The sun has some width, so a shadow blurs with the distance from what casts it. */
float tt_light_sun(const tt_light *light, const int at[3])
{
    static const tt_vec rim[] = {{0.06f, -0.07f, 0, 0},
                                 {-0.06f, 0.07f, 0, 0},
                                 {0.04f, 0.03f, 0.06f, 0},
                                 {-0.04f, -0.03f, -0.06f, 0}};
    tt_vec origin = tt_vec_of((float)at[0], (float)at[1], (float)at[2]);
    float sum = 0, rays = 0;
    for (size_t r = 0; r < TT_COUNT(rim); r++) {
        sum += sun_along(light, origin, light->sun + rim[r]);
        rays++;
    }
    return sum / rays;
}
