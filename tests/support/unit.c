#include "tests/support/unit.h"

void check_ok(tt_status status, const tt_error *error, const char *file, int line)
{
    if (status == TT_OK)
        return;
    print_error("status %d: %s\n", status, error->message);
    _fail(file, line);
}

void check_refused(tt_status status, const tt_error *error, const char *words, const char *file,
                   int line)
{
    if (status == TT_BAD_INPUT && strstr(error->message, words))
        return;
    print_error("expected a refusal with '%s', got status %d: %s\n", words, status,
                status == TT_OK ? "" : error->message);
    _fail(file, line);
}

void check_between(double value, double low, double high, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%.17g is not in [%.17g, %.17g]\n", value, low, high);
    _fail(file, line);
}
