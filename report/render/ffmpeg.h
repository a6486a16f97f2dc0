/* The program ffmpeg, which takes a movie's frames one by one. */
#ifndef TT_REPORT_RENDER_FFMPEG_H
#define TT_REPORT_RENDER_FFMPEG_H

#include <sys/types.h>

#include "common/file.h"
#include "report/render/image.h"

typedef enum tt_movie_format { TT_MOVIE_MP4, TT_MOVIE_GIF } tt_movie_format;

/* Zero it to start. */
typedef struct tt_ffmpeg {
    pid_t pid;
    int frames, complaints; /* Descriptors. */
    const char *path;
    char draft[TT_PATH_MAX];
} tt_ffmpeg;

/* Says what to install if ffmpeg is missing. */
tt_status tt_ffmpeg_check(tt_error *error);

/* For frames of the size of `first`. */
tt_status tt_ffmpeg_start(tt_ffmpeg *ffmpeg, const char *path, tt_movie_format format,
                          const tt_image *first, tt_error *error);
tt_status tt_ffmpeg_put(tt_ffmpeg *ffmpeg, const tt_image *frame, tt_error *error);

/* Gives the file its name if `status` and ffmpeg are both content, and else removes it. */
tt_status tt_ffmpeg_finish(tt_ffmpeg *ffmpeg, tt_status status, tt_error *error);

#endif
