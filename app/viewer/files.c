#include "app/viewer/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/assets.h"
#include "common/file.h"
#include "termitune/common/maths.h"

/* The files of app/viewer/page/. scripts/embed.sh writes it. */
extern const tt_asset tt_page_assets[];

/* The Makefile passes its THREE. */
#ifndef TT_THREE_FOLDER
#define TT_THREE_FOLDER "/usr/share/javascript/three"
#endif

#define THREE_PATH "/three/"

enum { LARGEST_LIBRARY = 1 << 24 };

/* Only newer releases have the last. */
static const char *const libraries[] = {
    "build/three.module.js", "examples/jsm/controls/OrbitControls.js", "build/three.core.js"};
enum { NEEDED_LIBRARIES = 2 };

static tt_status locate(const char *library, char path[TT_PATH_MAX], tt_error *error)
{
    const char *chosen = getenv("TERMITUNE_THREE");
    return tt_path_join(chosen && *chosen ? chosen : TT_THREE_FOLDER, library, path, error);
}

tt_status tt_page_files_check(tt_error *error)
{
    for (size_t i = 0; i < NEEDED_LIBRARIES; i++) {
        char path[TT_PATH_MAX];
        TT_TRY(locate(libraries[i], path, error));
        if (access(path, R_OK) != 0)
            return TT_FAIL(error, TT_FAILED,
                           "the viewer needs three.js, but cannot read %s; install the package "
                           "libjs-three, or name its folder in TERMITUNE_THREE",
                           path);
    }
    return TT_OK;
}

static const char *find_library(const char *path)
{
    for (size_t i = 0; i < TT_COUNT(libraries); i++)
        if (strncmp(path, THREE_PATH, strlen(THREE_PATH)) == 0 &&
            strcmp(path + strlen(THREE_PATH), libraries[i]) == 0)
            return libraries[i];
    return NULL;
}

static const tt_asset *find_asset(const char *path)
{
    char name[TT_PATH_MAX];
    snprintf(name, sizeof name, "app/viewer/page%s", strcmp(path, "/") == 0 ? "/index.html" : path);
    return tt_asset_find(tt_page_assets, name);
}

const char *tt_page_file_type(const char *path)
{
    static const char *const types[][2] = {{".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    if (!find_library(path) && !find_asset(path))
        return NULL;
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < TT_COUNT(types); i++)
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    return "text/html; charset=utf-8";
}

/* Newer controls import three.js by a bare name, which a browser finds only through a script inside
 * the page. The page's security policy allows none. */
static void put_library(const char *text, FILE *out)
{
    static const char bare[] = "} from 'three';";
    const char *found = strstr(text, bare);
    if (found)
        fprintf(out, "%.*s} from '" THREE_PATH "%s';", (int)(found - text), text, libraries[0]);
    fputs(found ? found + strlen(bare) : text, out);
}

tt_status tt_page_file_write(const char *path, FILE *out, tt_error *error)
{
    const tt_asset *asset = find_asset(path);
    if (asset) {
        fwrite(asset->data, 1, asset->size, out);
        return TT_OK;
    }
    char file[TT_PATH_MAX], *bytes;
    size_t size;
    TT_TRY(locate(find_library(path), file, error));
    TT_TRY(tt_file_read(file, LARGEST_LIBRARY, &bytes, &size, error));
    put_library(bytes, out);
    free(bytes);
    return TT_OK;
}
