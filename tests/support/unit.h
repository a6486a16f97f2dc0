/* cmocka with the headers that it expects, and assertions for our statuses and doubles. */
#ifndef TT_TESTS_SUPPORT_UNIT_H
#define TT_TESTS_SUPPORT_UNIT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "termitune/common/error.h"

#define UNUSED __attribute__((unused))

void check_ok(tt_status status, const tt_error *error, const char *file, int line);
void check_refused(tt_status status, const tt_error *error, const char *words, const char *file,
                   int line);
void check_between(double value, double low, double high, const char *file, int line);

/* The first two expect a `tt_error error` in scope. */
#define assert_ok(call) check_ok(call, &error, __FILE__, __LINE__)
#define assert_refused(call, words) check_refused(call, &error, words, __FILE__, __LINE__)
#define assert_between(value, low, high) check_between(value, low, high, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))

#endif
