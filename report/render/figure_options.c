/* A figure's options by name, and checking them. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/nearest.h"
#include "common/record.h"
#include "report/render/figure.h"
#include "termitune/common/maths.h"

/* `size` and `layers` are read by functions of their own. */
enum { SIZE, LAYERS, WIDTH, HEIGHT, AZIMUTH, ELEVATION, CUT_AT };

static const tt_param options[] = {
    [SIZE] = TT_TEXT(tt_figure, size, "", TT_BASIC, "The width and the height, as in 1200x900."),
    [LAYERS] = TT_TEXT(tt_figure, layers, "", TT_BASIC,
                       "What shows beside the soil, with commas between: agents, sources, trails, "
                       "target, a caste, a pheromone, a scalar, or none. With + or - before the "
                       "first, it adds to or takes from the usual four."),
    [WIDTH] = TT_INT(tt_figure, width, "0", 0, TT_MAX_IMAGE_SIDE, "pixels", TT_BASIC,
                     "The width; 0 follows the height."),
    [HEIGHT] = TT_INT(tt_figure, height, "0", 0, TT_MAX_IMAGE_SIDE, "pixels", TT_BASIC,
                      "The height; 0 follows the width."),
    [AZIMUTH] = TT_REAL(tt_figure, azimuth, "0", -720, 720, "degrees", TT_BASIC,
                        "Where the camera stands: at 0 it looks along y, and at 90 against x."),
    [ELEVATION] = TT_REAL(tt_figure, elevation, "0", 0, 90, "degrees", TT_BASIC,
                          "How steeply the camera looks down."),
    [CUT_AT] = TT_REAL(tt_figure, cut_at, "0", 0, TT_MAX_SIDE, "cells", TT_BASIC,
                       "Where on its axis the cut lies."),
    TT_CHOICE(tt_figure, cut, "y", "y x z", TT_BASIC, "The axis across which the cut lies."),
    TT_CHOICE(tt_figure, view, "usual", "usual pair whole cut top", TT_BASIC,
              "Two panels, or one of the whole world, of the cut or from the top."),
    TT_REAL(tt_figure, zoom, "0", 0, 100, "", TT_BASIC, "Enlarges about the middle; 1 fits."),
    TT_SWITCH(tt_figure, fixed_frame, "off", TT_BASIC,
              "Frames the world, whatever stands in it, so that pictures share a scale."),
    TT_INT(tt_figure, ceiling, "0", 0, TT_MAX_SIDE, "cells", TT_BASIC,
           "How high a fixed frame reaches; 0 for the world's height."),
    TT_SWITCH(tt_figure, transparent, "off", TT_BASIC, "Leaves the background clear, not white."),
    TT_SWITCH(tt_figure, scale_bar, "off", TT_BASIC, "Draws a bar of a round length."),
    TT_SWITCH(tt_figure, in_metres, "off", TT_BASIC,
              "The bar is in m or mm, by world.metres_per_cell, and not in cells."),
    TT_SWITCH(tt_figure, step, "off", TT_BASIC, "Writes the step in a corner."),
    TT_REAL(tt_figure, colour_max, "0", 0, 1e300, "", TT_BASIC,
            "The value of a scalar's darkest colour; 0 for its greatest value."),
};

const tt_param *tt_figure_option(size_t index)
{
    return index < TT_COUNT(options) ? &options[index] : NULL;
}

static tt_status set_size(tt_figure *figure, const char *value, tt_error *error)
{
    char sides[2][16], more = 0;
    if (sscanf(value, " %15[0-9]%*[ xX*,\xc3\x97]%15[0-9] %c", sides[0], sides[1], &more) != 2)
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not a size such as 1200x900", value);
    TT_TRY(tt_param_parse(&options[WIDTH], TT_WHOLE, sides[0], figure, error));
    return tt_param_parse(&options[HEIGHT], TT_WHOLE, sides[1], figure, error);
}

static tt_status set_layers(tt_figure *figure, const char *value, tt_error *error)
{
    size_t length = strlen(value);
    if (length >= sizeof figure->layers)
        return TT_FAIL(error, TT_BAD_INPUT, "the list is longer than %d bytes", TT_LAYERS_MAX - 1);
    for (size_t i = 0; i <= length; i++)
        figure->layers[i] = (char)tolower((unsigned char)value[i]);
    return TT_OK;
}

static tt_status set_option(tt_figure *figure, size_t option, const char *value, tt_error *error)
{
    figure->azimuth_given |= option == AZIMUTH;
    figure->elevation_given |= option == ELEVATION;
    figure->cut_at_given |= option == CUT_AT;
    if (option == SIZE)
        return set_size(figure, value, error);
    if (option == LAYERS)
        return set_layers(figure, value, error);
    return tt_param_parse(&options[option], TT_WHOLE, value, figure, error);
}

tt_status tt_figure_set(tt_figure *figure, const char *name, const char *value, tt_error *error)
{
    tt_figure changed;
    TT_TRY(TT_RECORD_COPY(tt_figure, &changed, figure, error));
    tt_nearest nearest = {.typed = name};
    size_t option = 0;
    for (; option < TT_COUNT(options) && strcmp(options[option].key, name) != 0; option++)
        tt_nearest_offer(&nearest, options[option].key);
    if (option == TT_COUNT(options))
        return TT_FAIL(error, TT_BAD_INPUT, "a figure has no option '%s'; the nearest is '%s'",
                       name, nearest.best);
    if (set_option(&changed, option, value, error) != TT_OK) {
        tt_error_prefix(error, "%s: ", name);
        return TT_BAD_INPUT;
    }
    changed.size = figure->size;
    memcpy(figure, &changed, TT_MIN(changed.size, sizeof changed));
    return TT_OK;
}

static bool is_allowed(const tt_param *option, const tt_figure *figure)
{
    const void *field = (const char *)figure + option->offset;
    double value = option->type == TT_PARAM_REAL ? *(const double *)field : *(const int *)field;
    double most = option->max;
    for (const char *letter = option->choices; *letter; letter++)
        most += *letter == ' ';
    return value >= option->min && value <= most;
}

tt_status tt_figure_take(const tt_figure *given, tt_figure *figure, tt_error *error)
{
    TT_TRY(TT_RECORD_COPY(tt_figure, figure, given, error));
    figure->layers[TT_LAYERS_MAX - 1] = '\0';
    for (size_t option = WIDTH; option < TT_COUNT(options); option++)
        if (!is_allowed(&options[option], figure))
            return TT_FAIL(error, TT_BAD_INPUT, "the figure's %s is outside its limits",
                           options[option].key);
    return TT_OK;
}
