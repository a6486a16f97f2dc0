/* One ray a pixel, and more only where that left an edge. */
#include <stdlib.h>

#include "report/render/draw/surface.h"

/* The sum of the differences in red, green and blue from which neighbours form an edge. */
enum { EDGE_CONTRAST = 42 };

static tt_vec colour_along(const tt_scene *scene, tt_surface *surface, tt_vec origin, float *depth)
{
    const tt_camera *camera = &scene->camera;
    tt_ray_hit hit = tt_tracer_cast(&scene->soil, &camera->box, origin, camera->forward);
    *depth = hit.depth;
    if (hit.face == TT_HIT_NOTHING)
        return tt_vec_of(1, 1, 1);
    return tt_surface_colour(surface, origin + camera->forward * hit.depth, hit.face);
}

static bool contrast(const uint8_t *a, const uint8_t *b)
{
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]) > EDGE_CONTRAST;
}

static void mark_edges(const tt_image *image, bool *edges)
{
    int width = image->width;
    for (int y = 0; y < image->height; y++, edges += width)
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = tt_image_pixel(image, x, y);
            if (x > 0 && contrast(pixel, pixel - 3))
                edges[x] = edges[x - 1] = true;
            if (y > 0 && contrast(pixel, pixel - 3 * width))
                edges[x] = edges[x - width] = true;
        }
}

static void smooth_pixel(tt_scene *scene, tt_surface *surface, int x, int y)
{
    /* With the centre, no two of these share a row or a column. */
    static const float spots[4][2] = {{0.3f, 0.1f}, {0.9f, 0.3f}, {0.7f, 0.9f}, {0.1f, 0.7f}};
    uint8_t *pixel = tt_image_pixel(&scene->image, x, y);
    tt_vec sum = tt_colour_load(pixel);
    int hits = *tt_scene_depth(scene, x, y) < INFINITY;
    for (int s = 0; s < 4; s++) {
        tt_vec origin =
            tt_camera_origin(&scene->camera, (float)x + spots[s][0], (float)y + spots[s][1]);
        float depth;
        sum += colour_along(scene, surface, origin, &depth);
        hits += depth < INFINITY;
    }
    tt_colour_store(sum / 5, pixel);
    if (scene->image.cover)
        *tt_image_cover(&scene->image, x, y) = (uint8_t)(255 * hits / 5);
}

static void draw(tt_scene *scene, tt_surface *surface, bool *edges)
{
    const tt_image *image = &scene->image;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            float *depth = tt_scene_depth(scene, x, y);
            tt_vec colour = colour_along(scene, surface, tt_scene_origin(scene, x, y), depth);
            if (*depth < INFINITY)
                tt_colour_store(colour, tt_image_pixel(image, x, y));
            if (*depth < INFINITY && image->cover)
                *tt_image_cover(image, x, y) = 255;
        }
    mark_edges(image, edges);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (*edges++)
                smooth_pixel(scene, surface, x, y);
}

tt_status tt_draw_terrain(tt_scene *scene, tt_error *error)
{
    tt_surface *surface;
    TT_TRY(tt_surface_create(scene, &surface, error));
    bool *edges = calloc((size_t)scene->image.width * (size_t)scene->image.height, sizeof *edges);
    tt_status status = edges ? TT_OK : TT_FAIL_MEMORY(error);
    if (edges)
        draw(scene, surface, edges);
    free(edges);
    tt_surface_destroy(surface);
    return status;
}
