#include "common/foreign_number.h"

#include <stdio.h>
#include <string.h>

#include "termitune/common/number.h"

enum { DIGITS_MAX = 100 };

bool tt_foreign_number_parse(const char *text, double *value)
{
    if (tt_number_parse(text, value))
        return true;
    size_t length = *text == '-' || *text == '+';
    length += strspn(text + length, "0123456789.");
    const char *exponent = text + length;
    bool lettered = *exponent && strchr("dDqQ", *exponent);
    bool bare = (*exponent == '-' || *exponent == '+') && strlen(exponent) == 4 &&
                memchr(text, '.', length);
    char plain[DIGITS_MAX + 2];
    if (!(lettered || bare) || strlen(text) > DIGITS_MAX)
        return false;
    snprintf(plain, sizeof plain, "%.*se%s", (int)length, text, exponent + lettered);
    return tt_number_parse(plain, value);
}
