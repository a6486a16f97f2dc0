/* Calling a caller's callbacks, which may be NULL. */
#ifndef TT_COMMON_NOTICE_H
#define TT_COMMON_NOTICE_H

#include "termitune/common/callbacks.h"

void tt_inform(const tt_callbacks *callbacks, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void tt_warn(const tt_callbacks *callbacks, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

bool tt_cancelled(const tt_callbacks *callbacks);

#endif
