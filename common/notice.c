#include "common/notice.h"

#include <stdarg.h>
#include <stdio.h>

#include "termitune/common/error.h"

static void send(const tt_callbacks *callbacks, tt_severity severity, const char *format,
                 va_list arguments)
{
    if (!callbacks || !callbacks->message)
        return;
    char text[2 * sizeof(tt_error)];
    vsnprintf(text, sizeof text, format, arguments);
    callbacks->message(callbacks->context, severity, text);
}

void tt_inform(const tt_callbacks *callbacks, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send(callbacks, TT_INFO, format, arguments);
    va_end(arguments);
}

void tt_warn(const tt_callbacks *callbacks, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send(callbacks, TT_WARNING, format, arguments);
    va_end(arguments);
}

bool tt_cancelled(const tt_callbacks *callbacks)
{
    return callbacks && callbacks->cancelled && callbacks->cancelled(callbacks->context);
}
