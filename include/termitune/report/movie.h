/** @file
 * A run as a movie, MP4 or GIF. The program `ffmpeg` encodes it.
 */
#ifndef TT_REPORT_MOVIE_H
#define TT_REPORT_MOVIE_H

#include "../common/callbacks.h"
#include "figure.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Frames a second, and in a movie unless it says otherwise. */
enum { TT_MOVIE_RATE = 25, TT_MOVIE_FRAMES = 150 };

/** Set `.size = sizeof(tt_movie_def)` and the path; the rest may be zero. */
typedef struct tt_movie_def {
    size_t size;
    const char *path; /**< Its ending, `.mp4` or `.gif`, chooses the format. */
    const tt_figure *figure;
    int frames;                    /**< Spread evenly from the first step to the last. */
    double turn;                   /**< Degrees by which the camera goes round in that time. */
    const tt_callbacks *callbacks; /**< For `cancelled`. */
} tt_movie_def;

/** Simulates the seed twice: once to see what the frame must hold, and once to draw. A failure
 * leaves the file as it was. */
tt_status tt_movie_write(const tt_experiment *experiment, uint32_t seed, const tt_movie_def *def,
                         tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
