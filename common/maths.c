#include "termitune/common/maths.h"

#include <math.h>

/* Constants in two parts; the first has few bits, so that its multiples are exact. */
static const double ln2_head = 0x1.62e42feep-1, ln2_tail = 0x1.a39ef35793c76p-33;
static const double quarter_turn_head = 0x1.921fb544p0, quarter_turn_tail = 0x1.0b4611a626331p-34;

double tt_exp(double x)
{
    if (isnan(x))
        return x;
    if (x > 710)
        return INFINITY;
    if (x < -708)
        return 0;
    double halvings = floor(x / (ln2_head + ln2_tail) + 0.5);
    double rest = (x - halvings * ln2_head) - halvings * ln2_tail;
    double sum = 1;
#pragma GCC unroll 13
    for (int n = 13; n >= 1; n--)
        sum = 1 + sum * (rest * (1.0 / n));
    return ldexp(sum, (int)halvings);
}

double tt_log(double x)
{
    if (!(x > 0))
        return x == 0 ? -INFINITY : NAN;
    if (isinf(x))
        return x;
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        exponent--;
    }
    /* log m = 2 (s + s^3/3 + s^5/5 + ...) with s = (m - 1)/(m + 1) */
    double s = (mantissa - 1) / (mantissa + 1), sum = 0;
#pragma GCC unroll 11
    for (int n = 21; n >= 1; n -= 2)
        sum = 1.0 / n + sum * (s * s);
    return exponent * ln2_head + (2 * s * sum + exponent * ln2_tail);
}

double tt_pow(double base, double exponent)
{
    if (exponent == 0 || base == 1)
        return 1;
    return exponent == 1 ? base : tt_exp(exponent * tt_log(base));
}

/* sin(x + quarters * pi/2) */
static double shifted_sine(double x, int quarters)
{
    if (!(fabs(x) < 1e15))
        return NAN;
    double turns = floor(x * (2 / TT_PI) + 0.5);
    double rest = (x - turns * quarter_turn_head) - turns * quarter_turn_tail;
    long long quadrant = ((long long)turns + quarters) & 3;
    double sine = 1, cosine = 1;
#pragma GCC unroll 8
    for (int n = 16; n >= 2; n -= 2) {
        sine = 1 - sine * (rest * rest * (1.0 / (n * (n + 1))));
        cosine = 1 - cosine * (rest * rest * (1.0 / (n * (n - 1))));
    }
    double value = quadrant & 1 ? cosine : sine * rest;
    return quadrant & 2 ? -value : value;
}

double tt_sin(double x)
{
    return shifted_sine(x, 0);
}

double tt_cos(double x)
{
    return shifted_sine(x, 1);
}

/* For t in [0, 1]. Halving the angle twice makes the series short. */
static double arctangent(double t)
{
    t /= 1 + sqrt(1 + t * t);
    t /= 1 + sqrt(1 + t * t);
    double sum = 0;
#pragma GCC unroll 12
    for (int n = 23; n >= 1; n -= 2)
        sum = 1.0 / n - sum * (t * t);
    return 4 * t * sum;
}

double tt_atan2(double y, double x)
{
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = up <= across ? arctangent(up / across) : TT_PI / 2 - arctangent(across / up);
    if (x < 0)
        angle = TT_PI - angle;
    return y < 0 ? -angle : angle;
}

double tt_tanh(double x)
{
    double fall = tt_exp(-2 * fabs(x));
    return copysign((1 - fall) / (1 + fall), x);
}
