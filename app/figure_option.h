/* --figure NAME=VALUE, which `run` and `report` share. */
#ifndef TT_APP_FIGURE_OPTION_H
#define TT_APP_FIGURE_OPTION_H

#include "termitune/report/figure.h"

#define TT_FIGURE_OPTION(key)                                                                      \
    {                                                                                              \
        "figure", key, "NAME=VALUE", 0,                                                            \
            "How to draw, such as view=cut or size=1200x900; repeatable. --figure help lists the " \
            "names",                                                                               \
            0                                                                                      \
    }

/* Gives `figure`, which starts as zeros, its size. For `help` it prints the options and exits. */
tt_status tt_figure_option_take(tt_figure *figure, const char *text, tt_error *error);

#endif
