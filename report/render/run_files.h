/* The pictures, the mesh and the movie that a run writes. */
#ifndef TT_REPORT_RENDER_RUN_FILES_H
#define TT_REPORT_RENDER_RUN_FILES_H

#include "study/run/recorder.h"
#include "termitune/report/movie.h"

/* `movie` must outlive the result. Its figure, which must be given, is that of the pictures too,
 * and its path may be NULL. */
tt_drawing tt_run_drawing(const tt_movie_def *movie);

#endif
