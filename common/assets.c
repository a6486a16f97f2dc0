#include "common/assets.h"

#include <string.h>

const tt_asset *tt_asset_find(const tt_asset *assets, const char *path)
{
    for (const tt_asset *asset = assets; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset;
    return NULL;
}
