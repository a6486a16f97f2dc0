/* Numbers as other programs print them. */
#ifndef TT_COMMON_FOREIGN_NUMBER_H
#define TT_COMMON_FOREIGN_NUMBER_H

#include <stdbool.h>

/* As tt_number_parse, and also Fortran's `0.125D+02`, and `0.125-100` for an exponent of three
 * digits. */
bool tt_foreign_number_parse(const char *text, double *value);

#endif
