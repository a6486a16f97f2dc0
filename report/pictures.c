#include "report/pictures.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "fitness/target.h"
#include "formats/experiment/versions.h"
#include "report/render/figure.h"
#include "report/render/palette.h"
#include "termitune/fitness/trial.h"

enum { STAGES = 6, MOST_PHEROMONES = 6, SHEET_PIXELS = 1320, NEARLY_WHITE = 248 };
enum { PORTRAIT_HEIGHT = 480 };

bool tt_pictures_possible(const tt_page *page, const tt_experiment *experiment)
{
    return !page->options.no_pictures && !experiment->external &&
           !tt_experiment_revisions(experiment, TT_PART_MODEL).parts;
}

tt_shot tt_shot_of_row(tt_page *page, const tt_experiment *experiment, const tt_csv *table,
                       size_t row, const tt_scenario *scenario, uint32_t seed)
{
    tt_shot shot = {.experiment = experiment, .seed = seed};
    size_t columns = tt_csv_columns(table);
    shot.overrides = tt_page_scratch(page, columns + scenario->count, sizeof *shot.overrides);
    if (!shot.overrides)
        return shot;
    for (size_t column = 0; column < columns; column++) {
        tt_override cell = {tt_csv_name(table, column), tt_csv_text(table, row, column)};
        tt_slot slot;
        tt_error ignored;
        if (*cell.value && tt_config_find(experiment->config, cell.key, &slot, &ignored) == TT_OK)
            shot.overrides[shot.count++] = cell;
    }
    for (size_t i = 0; i < scenario->count; i++)
        shot.overrides[shot.count++] = (tt_override){scenario->keys[i], scenario->values[i]};
    return shot;
}

static tt_status start(const tt_shot *shot, tt_trial **trial, tt_error *error)
{
    tt_config *config = NULL;
    TT_TRY(tt_experiment_configure(shot->experiment, shot->overrides, shot->count, &config, error));
    tt_sim_def def = tt_sim_def_default(config);
    def.inputs = &shot->experiment->inputs;
    def.seed = shot->seed;
    tt_status status = tt_trial_create(&def, trial, error);
    tt_config_destroy(config);
    return status;
}

static bool started(tt_page *page, tt_status status, const tt_error *error)
{
    if (status != TT_OK && status != TT_BAD_INPUT && page->scratch.status == TT_OK)
        tt_page_ok(page, TT_FAIL(&page->scratch.error, status, "%s", error->message));
    return status == TT_OK;
}

static bool has_robots(const tt_sim *sim)
{
    for (int caste = 0; caste < tt_sim_caste_count(sim); caste++)
        if (tt_sim_caste(sim, caste).look == TT_LOOK_ROBOT)
            return true;
    return false;
}

/* A figure that does not suit the experiment fails the page. */
static void take(tt_page *page, const tt_shot *shot, tt_trial *trial, tt_figure figure,
                 tt_image *image)
{
    tt_page_ok(page,
               tt_figure_draw(shot->experiment, trial, &figure, NULL, image, &page->scratch.error));
}

static tt_figure chosen_figure(const tt_page *page)
{
    return page->options.figure ? *page->options.figure : (tt_figure){.size = sizeof(tt_figure)};
}

static tt_figure portrait(const tt_page *page)
{
    tt_figure figure = chosen_figure(page);
    if (!figure.width && !figure.height)
        figure.height = PORTRAIT_HEIGHT;
    return figure;
}

static tt_figure small(const tt_page *page, const tt_sim *sim, int width)
{
    tt_figure figure = chosen_figure(page);
    figure.width = width;
    figure.height = 0;
    figure.fixed_frame = true;
    figure.view = figure.view <= TT_FIGURE_PAIR ? TT_FIGURE_WHOLE : figure.view;
    /* Insects would only speckle a small picture, but robots are all that it has to show. */
    if (!figure.layers[0] && !has_robots(sim))
        snprintf(figure.layers, sizeof figure.layers, "-agents");
    return figure;
}

/* A portrait, or with a `width` a small picture. Values that do not go together have no picture,
 * which is no reason to have no report. */
static void take_at_end(tt_page *page, const tt_shot *shot, int width, tt_image *image)
{
    tt_trial *trial = NULL;
    tt_error error;
    if (!started(page, start(shot, &trial, &error), &error))
        return;
    const tt_sim *sim = tt_trial_sim(trial);
    tt_trial_run(trial, tt_sim_last_step(sim));
    take(page, shot, trial, width ? small(page, sim, width) : portrait(page), image);
    tt_trial_destroy(trial);
}

static bool is_blank(const tt_image *image, int row)
{
    size_t bytes = 3 * (size_t)image->width;
    for (size_t i = 0; i < bytes; i++)
        if (image->pixels[(size_t)row * bytes + i] < NEARLY_WHITE)
            return false;
    return true;
}

/* Takes off the sky that all of these pictures have to spare, so that they keep one scale. */
static void crop(tt_image *images, size_t count)
{
    int spare = INT_MAX;
    for (const tt_image *image = images; image < images + count; image++) {
        int row = 0;
        while (image->pixels && row + 1 < image->height && is_blank(image, row))
            row++;
        spare = image->pixels ? TT_MIN(spare, TT_MAX(row - image->height / 20, 0)) : spare;
    }
    for (tt_image *image = images; image < images + count; image++) {
        if (!image->pixels)
            continue;
        size_t bytes = 3 * (size_t)image->width;
        image->height -= spare;
        memmove(image->pixels, image->pixels + (size_t)spare * bytes,
                (size_t)image->height * bytes);
        if (image->cover)
            memmove(image->cover, tt_image_cover(image, 0, spare),
                    (size_t)image->height * bytes / 3);
    }
}

/* Puts a picture on the page, keeps it in plots/ if it has a name, and frees it. */
static void show(tt_page *page, tt_image *image, const char *name, const char *caption)
{
    uint8_t *png = NULL;
    size_t size = 0;
    tt_html(page, "<figure>");
    if (image->pixels &&
        tt_page_ok(page, tt_image_encode(image, &png, &size, &page->scratch.error)))
        tt_html_image(page, "image/png", png, size, caption);
    tt_html(page, "<figcaption>%s</figcaption></figure>\n", caption);
    if (png && name)
        tt_page_ok(page, tt_page_store(page, name, "png", png, size, &page->scratch.error));
    free(png);
    tt_image_clear(image);
}

void tt_pictures_portrait(tt_page *page, const tt_shot *shot, const char *name)
{
    tt_image image = {0};
    take_at_end(page, shot, 0, &image);
    if (image.pixels)
        show(page, &image, name, shot->caption);
}

static void show_pheromones(tt_page *page, const tt_shot *shot, tt_trial *trial, const char *name)
{
    const tt_sim *sim = tt_trial_sim(trial);
    int count = TT_MIN(tt_sim_pheromone_count(sim), MOST_PHEROMONES);
    if (count == 0)
        return;
    bool cut = tt_picture_soil_moved(sim);
    tt_image images[MOST_PHEROMONES] = {0};
    for (int i = 0; i < count; i++) {
        tt_figure figure = small(page, sim, 600);
        figure.view = cut ? TT_FIGURE_CUT : TT_FIGURE_TOP;
        figure.fixed_frame = false;
        snprintf(figure.layers, sizeof figure.layers, "sources target pheromone.%s %s",
                 tt_sim_pheromone_name(sim, i), has_robots(sim) ? "agents" : "");
        take(page, shot, trial, figure, &images[i]);
    }
    crop(images, (size_t)count);
    tt_html(page,
            "<h3>Its pheromones at the end</h3>\n<p class=note>Each is drawn %s.</p>\n"
            "<div class=grid style='--columns:%d'>",
            cut ? "on the plane of the cut, with a contour wherever its concentration halves"
                : "from above, and darker where it is stronger",
            count % 3 ? 2 : 3);
    for (int i = 0; i < count; i++) {
        const char *pheromone = tt_sim_pheromone_name(sim, i);
        show(page, &images[i], tt_page_text(page, "%s-pheromone-%s", name, pheromone), pheromone);
    }
    tt_html(page, "</div>\n");
}

static void introduce(tt_page *page, const tt_shot *shot, const tt_sim *sim)
{
    bool builds = tt_picture_soil_moved(sim) || tt_target_any(shot->experiment->config);
    tt_html(page, "<h2>What it %s</h2>\n<p>The recommended parameters at the last step",
            builds ? "builds" : "does");
    if (chosen_figure(page).view <= TT_FIGURE_PAIR)
        tt_html(page, ": the whole world on the left, and %s on the right",
                builds ? "cut open" : "from above");
    tt_html(page, ".</p>\n");
    if (builds)
        tt_pictures_legend(page, shot->experiment);
}

void tt_pictures_story(tt_page *page, const tt_shot *shot, const char *name)
{
    tt_trial *trial = NULL;
    tt_error error;
    if (!started(page, start(shot, &trial, &error), &error)) {
        tt_html(page, "<p class=warning>There is no picture: %s.</p>\n", error.message);
        return;
    }
    long last = tt_sim_last_step(tt_trial_sim(trial));
    long first = TT_MIN(tt_sim_warmup(tt_trial_sim(trial)), last);
    tt_image stages[STAGES] = {0};
    int steps[STAGES];
    for (long i = 1; i <= STAGES; i++) {
        /* Most changes early, so the early stages lie closer together. */
        steps[i - 1] = (int)(first + (last - first) * i * i / STAGES / STAGES);
        tt_trial_run(trial, steps[i - 1]);
        take(page, shot, trial, small(page, tt_trial_sim(trial), 480), &stages[i - 1]);
    }
    tt_image end = {0};
    take(page, shot, trial, portrait(page), &end);
    introduce(page, shot, tt_trial_sim(trial));
    show(page, &end, name, shot->caption);
    crop(stages, STAGES);
    tt_html(page, "<h3>That run, step by step</h3>\n<div class=grid>");
    for (int i = 0; i < STAGES; i++)
        show(page, &stages[i], tt_page_text(page, "%s-stage-%d", name, i + 1),
             tt_page_text(page, "step %d", steps[i]));
    tt_html(page, "</div>\n");
    show_pheromones(page, shot, trial, name);
    tt_trial_destroy(trial);
}

void tt_pictures_grid(tt_page *page, const tt_shot *shots, size_t count, size_t columns)
{
    tt_image *images = tt_page_scratch(page, count, sizeof *images);
    if (!images)
        return;
    for (size_t i = 0; i < count && page->scratch.status == TT_OK; i++)
        if (shots[i].experiment)
            take_at_end(page, &shots[i], TT_MIN(SHEET_PIXELS / (int)columns, 480), &images[i]);
    crop(images, count);
    tt_html(page, "<div class='grid sheet' style='--columns:%d'>", (int)columns);
    for (size_t i = 0; i < count; i++) {
        if (images[i].pixels)
            show(page, &images[i], NULL, shots[i].caption);
        else
            tt_html(page, "<span>%s</span>",
                    shots[i].experiment ? "these values do not go together" : "");
    }
    tt_html(page, "</div>\n");
}

static void swatch(tt_page *page, unsigned colour, const char *meaning)
{
    tt_html(page, "<span class=swatch style='background:%s'></span>%s ",
            tt_page_text(page, "#%06x", colour), meaning);
}

void tt_pictures_legend(tt_page *page, const tt_experiment *experiment)
{
    tt_html(page, "<p class=note>");
    swatch(page, TT_COLOUR_BUILT, "Soil that was placed,");
    if (tt_target_any(experiment->config))
        swatch(page, TT_COLOUR_TARGET, "the target (like glass),");
    swatch(page, TT_COLOUR_GROUND, "the first ground,");
    swatch(page, TT_COLOUR_DUG, "where it was dug.");
    tt_html(page, "Cut faces are darker. Sources of pheromone and trails have "
                  "their pheromone's colour.</p>\n");
}
