#include "termitune/common/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tt_error_set(tt_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->key[0] = '\0';
}

void tt_error_set_key(tt_error *error, const char *section, const char *name, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    snprintf(error->key, sizeof error->key, "%s.%s", section, name);
    tt_error_prefix(error, "%s: ", error->key);
}

void tt_error_prefix(tt_error *error, const char *format, ...)
{
    char text[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    strncat(text, error->message, sizeof text - strlen(text) - 1);
    memcpy(error->message, text, sizeof text);
}
