#include "report/render/run_files.h"

#include "report/render/figure.h"
#include "report/render/stl.h"

static tt_status write_picture(const char *path, const tt_experiment *experiment, tt_trial *trial,
                               bool in_series, tt_error *error)
{
    tt_figure figure = {.size = sizeof figure, .fixed_frame = in_series};
    tt_image image;
    TT_TRY(tt_figure_draw(experiment, trial, &figure, NULL, &image, error));
    tt_status status = tt_image_write(path, &image, error);
    tt_image_clear(&image);
    return status;
}

const tt_drawing tt_run_drawing = {write_picture, tt_stl_write};
