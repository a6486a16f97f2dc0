/* Loading plug-ins. One stays loaded until the program ends, since configs point into it, and is
 * known by its bytes, which travel to MPI workers and into a folder of results. */
#ifndef TT_FORMATS_PLUGIN_H
#define TT_FORMATS_PLUGIN_H

#include "termitune/termitune.h"

enum { TT_MAX_PLUGINS = 16, TT_MAX_PLUGIN_BYTES = 1 << 28 };

typedef struct tt_loaded_plugin {
    void *bytes;
    size_t size;
    tt_strategy strategy; /* its name is NULL if the plug-in has none */
    tt_score score;       /* likewise */
    const struct tt_loaded_plugin *next;
} tt_loaded_plugin;

/* Those of one experiment. */
typedef struct tt_plugins {
    size_t count;
    char keys[TT_MAX_PLUGINS][TT_KEY_MAX]; /* `plugin.NAME.file` */
    const tt_loaded_plugin *loaded[TT_MAX_PLUGINS];
    const tt_strategy *strategies[TT_MAX_PLUGINS + 1]; /* ends in NULL */
    const tt_score *scores[TT_MAX_PLUGINS + 1];        /* ends in NULL */
} tt_plugins;

/* The keys of [plugin.NAME]. */
extern const tt_table tt_plugin_table;

tt_status tt_plugin_open(const char *path, const tt_loaded_plugin **plugin, tt_error *error);
tt_status tt_plugin_open_bytes(const void *bytes, size_t size, const tt_loaded_plugin **plugin,
                               tt_error *error);

/* Refuses a strategy or score whose name is taken. */
tt_status tt_plugins_add(tt_plugins *plugins, const char *key, const tt_loaded_plugin *plugin,
                         tt_error *error);

/* NULL if there is none. */
const tt_loaded_plugin *tt_plugins_find(const tt_plugins *plugins, const char *key);

#endif
