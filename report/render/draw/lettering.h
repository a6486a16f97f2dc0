/* Lines and small letters drawn with a round pen, so that a picture needs no font. */
#ifndef TT_REPORT_RENDER_DRAW_LETTERING_H
#define TT_REPORT_RENDER_DRAW_LETTERING_H

#include "report/render/image.h"

typedef struct tt_pen {
    tt_image *image;
    float size; /* The height of a digit, in pixels. The pen's width follows from it. */
} tt_pen;

/* Places are in pixels from the top left. Dark ink gets a white rim, to show on any ground. */
void tt_pen_bar(tt_pen pen, float left, float right, float y);

/* `y` is the baseline. It knows digits, small letters and some signs; others leave a gap. */
void tt_pen_write(tt_pen pen, float x, float y, const char *text);
float tt_pen_measure(tt_pen pen, const char *text);

#endif
