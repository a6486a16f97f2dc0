#ifndef TT_TESTS_SUPPORT_ALLOCATIONS_H
#define TT_TESTS_SUPPORT_ALLOCATIONS_H

#include <stddef.h>

/* How often any library has asked for memory so far, whether or not it has been freed since. */
size_t allocations(void);

#endif
