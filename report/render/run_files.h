/* The pictures and the mesh that a run writes. */
#ifndef TT_REPORT_RENDER_RUN_FILES_H
#define TT_REPORT_RENDER_RUN_FILES_H

#include "study/run/recorder.h"

extern const tt_drawing tt_run_drawing;

#endif
