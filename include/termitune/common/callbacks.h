/** @file
 * How long work talks to its caller. The library itself prints nothing and handles no signal.
 */
#ifndef TT_COMMON_CALLBACKS_H
#define TT_COMMON_CALLBACKS_H

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef enum tt_severity { TT_INFO, TT_WARNING } tt_severity;

/** The library fills it in. Later releases add fields at the end. */
typedef struct tt_progress {
    size_t size;
    const char *title;  /**< What is going on, such as `search` or `race`. */
    size_t done, total; /**< Evaluations. */
    double best;        /**< The best fitness so far, or NaN. */
    double seconds;     /**< Since this stretch of work began. */
    size_t evaluated;   /**< In those seconds, so without the results that a journal had. */
    bool ended;         /**< The last call of this stretch. */
} tt_progress;

/** Set `.size = sizeof(tt_callbacks)`. Any function may be NULL. */
typedef struct tt_callbacks {
    size_t size;
    void *context;
    /** One message, with no line break at its end. */
    void (*message)(void *context, tt_severity severity, const char *text);
    /** Called about ten times a second, on the thread that runs the study. */
    void (*progress)(void *context, const tt_progress *progress);
    /** Asked as often, from any thread. True ends the work with TT_STOPPED, and its folder can be
     * resumed. */
    bool (*cancelled)(void *context);
} tt_callbacks;

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
