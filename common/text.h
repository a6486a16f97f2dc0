/* Lists of texts that lie in one allocation, so that free() releases all. NULL is out of memory. */
#ifndef TT_COMMON_TEXT_H
#define TT_COMMON_TEXT_H

#include <stddef.h>

/* The copy ends in NULL. */
char **tt_text_list_copy(const char *const *texts, size_t count);

/* The words between commas or blanks. */
char **tt_text_list_split(const char *text, size_t *count);

#endif
