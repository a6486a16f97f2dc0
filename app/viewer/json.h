/* Values that jansson would refuse, and with them the whole of an answer. */
#ifndef TT_APP_VIEWER_JSON_H
#define TT_APP_VIEWER_JSON_H

#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "termitune/common/error.h"

/* null for NaN and infinities. */
static inline json_t *tt_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static inline json_t *tt_json_triple(const float values[3])
{
    return json_pack("[ooo]", tt_json_number(values[0]), tt_json_number(values[1]),
                     tt_json_number(values[2]));
}

/* A file's name need not be UTF-8, which JSON must be. */
static inline json_t *tt_json_text(const char *text)
{
    json_t *string = json_string(text);
    return string ? string : json_string("(text that is not UTF-8)");
}

/* Writes and frees `value`, which is NULL if memory ran out while it was made. */
static inline tt_status tt_json_write(json_t *value, FILE *out, tt_error *error)
{
    int failed = json_dumpf(value, out, JSON_COMPACT);
    json_decref(value);
    return failed ? TT_FAIL_MEMORY(error) : TT_OK;
}

#endif
