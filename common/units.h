/* Units of length and time, real ones and the lattice's: `mm`, `cm^3`, `h`, `cells/step`, `1/s`. */
#ifndef TT_COMMON_UNITS_H
#define TT_COMMON_UNITS_H

#include <stdbool.h>

enum { TT_UNIT_MAX = 48 };

/* What a cell and a step stand for. */
typedef struct tt_scale {
    double metres_per_cell, seconds_per_step;
} tt_scale;

enum { TT_SCALE_OF_SPACE = 1 << 0, TT_SCALE_OF_TIME = 1 << 1 };

typedef struct tt_conversion {
    char unit[TT_UNIT_MAX];
    double factor;  /* a value in `unit`, times this, is in the model's unit */
    unsigned needs; /* the TT_SCALE_ parts that the factor depends on */
} tt_conversion;

/* Whether the text is made of known units of length and time only. */
bool tt_unit_known(const char *text);

/* From a user's unit, in lower case, to the model's. False if they measure different things. */
bool tt_unit_convert(const char *from, const char *model_unit, tt_scale scale,
                     tt_conversion *conversion);

/* The real unit in which `typical`, a value in the model's unit, reads best. Only cells and steps
 * are replaced, and only if `parts` has their TT_SCALE_ bit. False if nothing is replaced. */
bool tt_unit_real(const char *model_unit, double typical, tt_scale scale, unsigned parts,
                  tt_conversion *conversion);

#endif
