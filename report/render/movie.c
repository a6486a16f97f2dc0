#include "report/render/movie.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "common/record.h"
#include "report/render/ffmpeg.h"
#include "report/render/figure.h"
#include "termitune/common/maths.h"

/* ffmpeg holds all the frames of a GIF, at four bytes a pixel, until it has chosen the palette. */
enum { MOST_GIF_PIXELS = 500000000 };

enum { STEPS_BETWEEN_ASKING = 256 };

/* A definition with its records copied and its defaults filled in. */
typedef struct movie {
    tt_movie_def def;
    tt_figure figure;
    tt_callbacks callbacks;
    tt_movie_format format;
} movie;

static tt_status choose_format(movie *it, tt_error *error)
{
    const char *ending = it->def.path ? strrchr(it->def.path, '.') : NULL;
    if (!ending || (strcasecmp(ending, ".mp4") != 0 && strcasecmp(ending, ".gif") != 0))
        return TT_FAIL(error, TT_BAD_INPUT, "a movie's name must end in .mp4 or .gif");
    it->format = strcasecmp(ending, ".gif") == 0 ? TT_MOVIE_GIF : TT_MOVIE_MP4;
    if (it->format == TT_MOVIE_MP4 && it->figure.transparent)
        return TT_FAIL(error, TT_BAD_INPUT, "an MP4 cannot be transparent, but a GIF can");
    int size[2];
    tt_figure_size(&it->figure, size);
    if (it->format == TT_MOVIE_GIF && (double)size[0] * size[1] * it->def.frames > MOST_GIF_PIXELS)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the frames of a GIF may have %d million pixels in all; choose fewer or "
                       "smaller ones, or an MP4",
                       MOST_GIF_PIXELS / 1000000);
    return TT_OK;
}

static tt_status take(const tt_movie_def *def, movie *it, tt_error *error)
{
    TT_TRY(TT_RECORD_COPY(tt_movie_def, &it->def, def, error));
    TT_TRY(TT_RECORD_COPY(tt_callbacks, &it->callbacks, it->def.callbacks, error));
    TT_TRY(tt_figure_take(it->def.figure, &it->figure, error));
    if (it->figure.view == TT_FIGURE_USUAL)
        it->figure.view = TT_FIGURE_WHOLE;
    it->def.frames = it->def.frames ? it->def.frames : TT_MOVIE_FRAMES;
    if (it->def.frames < 2 || it->def.frames > TT_MAX_MOVIE_FRAMES)
        return TT_FAIL(error, TT_BAD_INPUT, "a movie has 2 to %d frames", TT_MAX_MOVIE_FRAMES);
    if (!isfinite(it->def.turn))
        return TT_FAIL(error, TT_BAD_INPUT, "a movie's turn must be a number of degrees");
    return choose_format(it, error);
}

tt_status tt_movie_check(const tt_movie_def *def, const tt_trial *trial, tt_error *error)
{
    movie it;
    TT_TRY(take(def, &it, error));
    TT_TRY(tt_figure_check(&it.figure, trial, error));
    return tt_ffmpeg_check(error);
}

static tt_status run_to(const movie *it, tt_trial *trial, int step, tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    do {
        if (it->callbacks.cancelled && it->callbacks.cancelled(it->callbacks.context))
            return TT_FAIL(error, TT_STOPPED, "stopped");
        tt_trial_run(trial, TT_MIN(step, tt_sim_now(sim) + STEPS_BETWEEN_ASKING));
    } while (tt_sim_now(sim) < step);
    return TT_OK;
}

static tt_status put_frames(const movie *it, const tt_experiment *experiment, tt_trial *trial,
                            int last, tt_ffmpeg *ffmpeg, tt_error *error)
{
    int first = tt_sim_now(tt_trial_sim(trial));
    for (int frame = 0; frame < it->def.frames; frame++) {
        double share = (double)frame / (it->def.frames - 1), turned = share * it->def.turn;
        TT_TRY(run_to(it, trial, first + (int)lround(share * (last - first)), error));
        tt_image image;
        TT_TRY(tt_figure_draw(experiment, trial, &it->figure, it->def.turn != 0 ? &turned : NULL,
                              &image, error));
        tt_status status =
            frame == 0 ? tt_ffmpeg_start(ffmpeg, it->def.path, it->format, &image, error) : TT_OK;
        if (status == TT_OK)
            status = tt_ffmpeg_put(ffmpeg, &image, error);
        tt_image_clear(&image);
        TT_TRY(status);
    }
    return TT_OK;
}

tt_status tt_movie_film(const tt_experiment *experiment, tt_trial *fresh, tt_trial *finished,
                        const tt_movie_def *def, tt_error *error)
{
    movie it;
    tt_ffmpeg ffmpeg = {0};
    TT_TRY(take(def, &it, error));
    TT_TRY(tt_figure_settle(experiment, finished, &it.figure, error));
    int last = tt_sim_now(tt_trial_sim(finished));
    return tt_ffmpeg_finish(&ffmpeg, put_frames(&it, experiment, fresh, last, &ffmpeg, error),
                            error);
}

static tt_status run_and_film(const tt_experiment *experiment, tt_trial *fresh, tt_trial *ahead,
                              const tt_movie_def *def, tt_error *error)
{
    movie it;
    TT_TRY(take(def, &it, error));
    TT_TRY(tt_movie_check(def, fresh, error));
    TT_TRY(run_to(&it, ahead, tt_sim_last_step(tt_trial_sim(ahead)), error));
    return tt_movie_film(experiment, fresh, ahead, def, error);
}

tt_status tt_movie_write(const tt_experiment *experiment, uint32_t seed, const tt_movie_def *def,
                         tt_error *error)
{
    tt_trial *fresh = NULL, *ahead = NULL;
    tt_status status = tt_experiment_trial(experiment, seed, &fresh, error);
    if (status == TT_OK)
        status = tt_experiment_trial(experiment, seed, &ahead, error);
    if (status == TT_OK)
        status = run_and_film(experiment, fresh, ahead, def, error);
    tt_trial_destroy(fresh);
    tt_trial_destroy(ahead);
    return status;
}
