#include "tests/support/allocations.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t calls;

size_t allocations(void)
{
    return calls;
}

/* NOLINTBEGIN: the names are the C library's and the sanitizer's. */
#pragma GCC visibility push(default)
#ifdef __SANITIZE_ADDRESS__

void __sanitizer_malloc_hook(const volatile void *block, size_t size)
{
    (void)block, (void)size;
    calls++;
}

#else

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size)
{
    calls++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    calls++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    calls++;
    return __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    calls++;
    return __libc_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}

#endif
#pragma GCC visibility pop
/* NOLINTEND */
