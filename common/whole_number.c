#include "common/whole_number.h"

#include <math.h>

#include "termitune/common/number.h"

tt_status tt_whole_number_parse(const char *text, int least, int most, int *value, tt_error *error)
{
    double number = 0;
    if (!tt_number_parse(text, &number) || number != floor(number) || number < least ||
        number > most)
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not a whole number from %d to %d", text, least,
                       most);
    *value = (int)number;
    return TT_OK;
}
