/** @file
 * Numbers as text, the same in every locale.
 */
#ifndef TT_COMMON_NUMBER_H
#define TT_COMMON_NUMBER_H

#include <stdbool.h>

enum { TT_NUMBER_MAX = 32 };

/** Reads all of `text` as a decimal number, `inf` or `nan`; false if it is anything else. */
bool tt_number_parse(const char *text, double *value);

/** Writes a short text that reads back as exactly `value`, and returns `text`. */
char *tt_number_format(double value, char text[TT_NUMBER_MAX]);

#endif
