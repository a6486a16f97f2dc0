#include "termitune/common/number.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool tt_number_parse(const char *text, double *value)
{
    /* strtod would take 0x10 for sixteen. */
    if (strpbrk(text, "xX"))
        return false;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    char *end = NULL;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end != text && *end == '\0';
}

char *tt_number_format(double value, char text[TT_NUMBER_MAX])
{
    /* The sign of a NaN depends on the CPU. */
    if (isnan(value))
        return memcpy(text, "nan", sizeof "nan");
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, TT_NUMBER_MAX, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    uselocale(previous);
    freelocale(plain);
    return text;
}
