/* Lists of texts that lie in one allocation, so that free() releases all. NULL is out of memory. */
#ifndef TT_OPTIMIZER_TEXTS_H
#define TT_OPTIMIZER_TEXTS_H

#include <stddef.h>

/* The copy ends in NULL. */
char **tt_texts_copy(const char *const *texts, size_t count);

/* The words between commas or blanks. */
char **tt_texts_split(const char *text, size_t *count);

#endif
