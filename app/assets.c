#include "app/assets.h"

#include <string.h>

const tt_asset *tt_asset_find(const char *path)
{
    for (const tt_asset *asset = tt_assets; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset;
    return NULL;
}
