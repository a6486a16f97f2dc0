/* Files that the build embeds in the library (ASSETS in the Makefile), so that it finds them in the
 * checkout, once installed and on an MPI worker alike. */
#ifndef TT_COMMON_ASSETS_H
#define TT_COMMON_ASSETS_H

#include <stddef.h>

typedef struct tt_asset {
    const char *path; /* as in the source tree: `experiments/royal-chamber.ini` */
    const char *data; /* followed by a zero byte */
    size_t size;
} tt_asset;

/* Sorted by path, and ending in an entry whose path is NULL. scripts/embed.sh writes it. */
extern const tt_asset tt_assets[];

/* NULL if there is none. */
const tt_asset *tt_asset_find(const tt_asset *assets, const char *path);

#endif
