#include "report/render/run_files.h"

#include "report/render/figure.h"
#include "report/render/movie.h"
#include "report/render/stl.h"

static tt_status check(const void *options, const tt_trial *trial, tt_error *error)
{
    const tt_movie_def *movie = options;
    return movie->path ? tt_movie_check(movie, trial, error)
                       : tt_figure_check(movie->figure, trial, error);
}

static tt_status write_picture(const void *options, const char *path,
                               const tt_experiment *experiment, tt_trial *trial, bool in_series,
                               tt_error *error)
{
    tt_figure figure = *((const tt_movie_def *)options)->figure;
    figure.fixed_frame |= in_series;
    tt_image image;
    TT_TRY(tt_figure_draw(experiment, trial, &figure, NULL, &image, error));
    tt_status status = tt_image_write(path, &image, error);
    tt_image_clear(&image);
    return status;
}

static tt_status write_movie(const void *options, const char *path, const tt_experiment *experiment,
                             tt_trial *fresh, tt_trial *finished, tt_error *error)
{
    tt_movie_def movie = *(const tt_movie_def *)options;
    movie.path = path;
    return tt_movie_film(experiment, fresh, finished, &movie, error);
}

tt_drawing tt_run_drawing(const tt_movie_def *movie)
{
    return (tt_drawing){movie, check, write_picture, write_movie, tt_stl_write};
}
