/** @file
 * Elementary functions built from + - * / and sqrt alone. The C library's give other last bits on
 * other CPUs, so whatever decides a run or a search uses these. They are good to about 1e-14.
 */
#ifndef TT_COMMON_MATHS_H
#define TT_COMMON_MATHS_H

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#define TT_PI 3.14159265358979323846

#define TT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TT_MAX(a, b) ((a) > (b) ? (a) : (b))
/** A NaN becomes `low`, so the result is safe to cast to an integer. */
#define TT_CLAMP(x, low, high) ((x) > (low) ? TT_MIN(x, high) : (low))
#define TT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

double tt_exp(double x);
double tt_log(double x);
/** For `base` >= 0. */
double tt_pow(double base, double exponent);
/** For angles up to about 1e6. */
double tt_sin(double x);
double tt_cos(double x);
double tt_atan2(double y, double x);
double tt_tanh(double x);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
