#include "report/render/run_files.h"

#include "report/render/stl.h"
#include "report/render/target.h"

static tt_status write_picture(const char *path, const tt_sim *sim, const tt_inputs *inputs,
                               bool in_series, tt_error *error)
{
    tt_picture picture = tt_picture_default();
    picture.fixed_frame = in_series;
    tt_image image = {0};
    tt_status status = tt_picture_draw_targeted(sim, inputs, picture, &image, error);
    if (status == TT_OK)
        status = tt_image_write(path, &image, error);
    tt_image_clear(&image);
    return status;
}

const tt_drawing tt_run_drawing = {write_picture, tt_stl_write};
