/** @file
 * Statuses and messages. Library code never prints or exits: it returns a status and fills in a
 * message that names the cause.
 */
#ifndef TT_COMMON_ERROR_H
#define TT_COMMON_ERROR_H

/** Bytes in a user's name (of a caste, say) and in a full key, the final zero included. */
enum { TT_NAME_MAX = 48, TT_KEY_MAX = 192 };

/** The values are the program's exit codes. */
typedef enum tt_status { TT_OK = 0, TT_FAILED = 1, TT_BAD_INPUT = 2, TT_STOPPED = 130 } tt_status;

typedef struct tt_error {
    char message[2048];
    char key[TT_KEY_MAX]; /**< The parameter at fault, or empty; a reader looks up its line. */
} tt_error;

/** Sets the message and clears the key. */
void tt_error_set(tt_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/** Sets the key to "SECTION.NAME" and the message to that key, a colon and the text. */
void tt_error_set_key(tt_error *error, const char *section, const char *name, const char *format,
                      ...) __attribute__((format(printf, 4, 5)));

/** Puts text, such as a file and line, before the message. */
void tt_error_prefix(tt_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/** For `return TT_FAIL(error, TT_BAD_INPUT, "...", ...)`. */
#define TT_FAIL(error, status, ...) (tt_error_set((error), __VA_ARGS__), (tt_status)(status))

/** For `return TT_FAIL_KEY(error, "world", "ground", "...", ...)`. */
#define TT_FAIL_KEY(error, ...) (tt_error_set_key((error), __VA_ARGS__), (tt_status)TT_BAD_INPUT)

#define TT_FAIL_MEMORY(error) TT_FAIL(error, TT_FAILED, "out of memory")

/** Returns from the calling function if the call fails. */
#define TT_TRY(call)                                                                               \
    do {                                                                                           \
        tt_status tt_tried = (call);                                                               \
        if (tt_tried != TT_OK)                                                                     \
            return tt_tried;                                                                       \
    } while (0)

#endif
