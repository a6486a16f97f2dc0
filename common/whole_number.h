/* Reading a count, such as an option's or a note's. */
#ifndef TT_COMMON_WHOLE_NUMBER_H
#define TT_COMMON_WHOLE_NUMBER_H

#include "termitune/common/error.h"

tt_status tt_whole_number_parse(const char *text, int least, int most, int *value, tt_error *error);

#endif
