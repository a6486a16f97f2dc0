/* The section [soil]: what the soil bears, for the score `strength` and for breaking alike. */
#ifndef TT_SIM_SOIL_PARAMS_H
#define TT_SIM_SOIL_PARAMS_H

#include "termitune/common/config.h"

typedef struct tt_soil_params {
    double tensile_strength, compressive_strength;
    int interval, breaks;
} tt_soil_params;

extern const tt_table tt_soil_table;

#endif
