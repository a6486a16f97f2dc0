/* From the text of an experiment, as people save it, to settings. */
#ifndef TT_FORMATS_EXPERIMENT_READER_H
#define TT_FORMATS_EXPERIMENT_READER_H

#include <stdbool.h>

#include "common/text.h"
#include "termitune/common/settings.h"

/* Appends the headings and keys of `text`, in lower case, with the origins `ORIGIN:LINE`. */
tt_status tt_settings_read(tt_settings *settings, const char *text, size_t size, const char *origin,
                           tt_error *error);

/* Whether a key's value is taken as it stands, with any quotes and comment marks. */
bool tt_key_is_verbatim(const char *key);

/* The quote to put around a value so that it reads back as it is; mostly "". NULL if none will do.
 */
const char *tt_text_quote_for(const char *value);

/* Takes off a pair of quotes around the whole of a trimmed text, in place. */
char *tt_text_unquote(char *text);

/* If the message gives a line of this text and a column of the formula there, makes that a column
 * of the line, as an editor shows it. */
void tt_error_count_columns_in_file(tt_error *error, const char *text, size_t size,
                                    const char *origin);

#endif
