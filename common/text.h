/* Text as people type and paste it. */
#ifndef TT_COMMON_TEXT_H
#define TT_COMMON_TEXT_H

#include <stddef.h>

/* The bytes of a blank at `text`, or 0. Text pasted from a page or a paper has no-break spaces, and
 * a byte order mark may start any file that was joined to another. */
size_t tt_text_blank(const char *text);

/* These change `text` in place, and return where it now starts. */
char *tt_text_trim(char *text);
char *tt_text_lower(char *text);

/* Each list below lies in one allocation, so that free() releases all. NULL is out of memory. */

/* The copy ends in NULL. */
char **tt_text_list_copy(const char *const *texts, size_t count);

/* The words between commas or blanks. */
char **tt_text_list_split(const char *text, size_t *count);

#endif
