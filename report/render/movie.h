/* The stages of tt_movie_write, for a caller that has simulated the run once already. */
#ifndef TT_REPORT_RENDER_MOVIE_H
#define TT_REPORT_RENDER_MOVIE_H

#include "termitune/report/movie.h"

enum { TT_MAX_MOVIE_FRAMES = 100000 };

/* Refuses what would fail only after the run, such as an unknown format or a missing ffmpeg. */
tt_status tt_movie_check(const tt_movie_def *def, const tt_trial *trial, tt_error *error);

/* Runs `fresh` up to the step of `finished`, whose state settles the frame. */
tt_status tt_movie_film(const tt_experiment *experiment, tt_trial *fresh, tt_trial *finished,
                        const tt_movie_def *def, tt_error *error);

#endif
