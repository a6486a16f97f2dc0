#include "formats/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fitness/scores/list.h"

typedef struct plugin_params {
    char file[TT_TEXT_MAX];
} plugin_params;

static const tt_param rows[] = {
    TT_PATH(plugin_params, file, TT_BASIC,
            "A shared object with a strategy or a score of your own. Loading it runs its code."),
};
const tt_table tt_plugin_table = TT_TABLE(plugin_params, rows);

/* Rank 0 loads experiments on two threads. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const tt_loaded_plugin *all_loaded;

/* A record from an older interface is shorter, and what it lacks stays zero. */
static tt_status take_record(void *ours, size_t our_size, const void *theirs, tt_error *error)
{
    size_t size = *(const size_t *)theirs;
    if (size > our_size)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "it was built for a newer termitune; compile it again with these headers");
    memcpy(ours, theirs, size);
    memcpy(ours, &our_size, sizeof our_size);
    return TT_OK;
}

static tt_status take_records(const tt_plugin *record, tt_loaded_plugin *plugin, tt_error *error)
{
    if (!record ||
        (record->interface_version == TT_PLUGIN_INTERFACE && !record->strategy && !record->score))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "it is no plug-in: it lacks TT_PLUGIN with a strategy or a score");
    if (record->interface_version != TT_PLUGIN_INTERFACE)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "it was built for version %d of the plug-in interface, and this program has "
                       "version %d; compile it again with these headers",
                       record->interface_version, TT_PLUGIN_INTERFACE);
    const tt_strategy *strategy = &plugin->strategy;
    const tt_score *score = &plugin->score;
    if (record->strategy)
        TT_TRY(take_record(&plugin->strategy, sizeof *strategy, record->strategy, error));
    if (record->score)
        TT_TRY(take_record(&plugin->score, sizeof *score, record->score, error));
    if (record->strategy && !(strategy->name && tt_name_valid(strategy->name) && strategy->help &&
                              strategy->needs && strategy->decide))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "its strategy must set size, a name in lower case, help, needs and decide");
    if (record->score && !(score->name && tt_name_valid(score->name) && score->finish))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "its score must have TT_SCORE with a name in lower case, and finish");
    return TT_OK;
}

static tt_status link_in(const char *path, tt_loaded_plugin *plugin, tt_error *error)
{
    /* One built with -ffast-math would switch on flush-to-zero, and so change every result. */
    fenv_t environment;
    fegetenv(&environment);
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    fesetenv(&environment);
    if (!handle)
        return TT_FAIL(error, TT_BAD_INPUT, "it cannot be loaded: %s", dlerror());
    tt_status status = take_records(dlsym(handle, "tt_plugin_record"), plugin, error);
    if (status != TT_OK)
        dlclose(handle);
    return status;
}

/* The descriptor stays open, because the loader knows a library by its path. */
static tt_status link_from_memory(tt_loaded_plugin *plugin, tt_error *error)
{
    int descriptor = memfd_create("termitune-plugin", MFD_CLOEXEC);
    if (descriptor < 0 || write(descriptor, plugin->bytes, plugin->size) != (ssize_t)plugin->size)
        return TT_FAIL(error, TT_FAILED, "cannot hold a plug-in in memory: %s", strerror(errno));
    char path[TT_NAME_MAX];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    return link_in(path, plugin, error);
}

static tt_status find_or_link(const char *path, const void *bytes, size_t size,
                              const tt_loaded_plugin **found, tt_error *error)
{
    for (*found = all_loaded; *found; *found = (*found)->next)
        if ((*found)->size == size && memcmp((*found)->bytes, bytes, size) == 0)
            return TT_OK;
    tt_loaded_plugin *plugin = calloc(1, sizeof *plugin + size);
    if (!plugin)
        return TT_FAIL_MEMORY(error);
    plugin->bytes = memcpy(plugin + 1, bytes, size);
    plugin->size = size;
    plugin->next = all_loaded;
    tt_status status = path ? link_in(path, plugin, error) : link_from_memory(plugin, error);
    if (status == TT_OK)
        *found = all_loaded = plugin;
    else
        free(plugin);
    return status;
}

static tt_status open_locked(const char *path, const void *bytes, size_t size,
                             const tt_loaded_plugin **plugin, tt_error *error)
{
    pthread_mutex_lock(&lock);
    tt_status status = find_or_link(path, bytes, size, plugin, error);
    pthread_mutex_unlock(&lock);
    return status;
}

tt_status tt_plugin_open_bytes(const void *bytes, size_t size, const tt_loaded_plugin **plugin,
                               tt_error *error)
{
    return open_locked(NULL, bytes, size, plugin, error);
}

static tt_status open_descriptor(const char *path, int descriptor, const tt_loaded_plugin **plugin,
                                 tt_error *error)
{
    struct stat about;
    if (fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0 ||
        about.st_size > TT_MAX_PLUGIN_BYTES)
        return TT_FAIL(error, TT_BAD_INPUT, "it is no file of 1 to %d bytes", TT_MAX_PLUGIN_BYTES);
    size_t size = (size_t)about.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return TT_FAIL(error, TT_FAILED, "%s", strerror(errno));
    tt_status status = open_locked(path, bytes, size, plugin, error);
    munmap(bytes, size);
    return status;
}

tt_status tt_plugin_open(const char *path, const tt_loaded_plugin **plugin, tt_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: %s", path, strerror(errno));
    tt_status status = open_descriptor(path, descriptor, plugin, error);
    close(descriptor);
    if (status != TT_OK)
        tt_error_prefix(error, "%s: ", path);
    return status;
}

static bool has_strategy(const tt_strategy *const *list, const char *name)
{
    while (*list && strcmp((*list)->name, name) != 0)
        list++;
    return *list != NULL;
}

static bool has_score(const tt_score *const *list, const char *name)
{
    while (*list && strcmp((*list)->name, name) != 0)
        list++;
    return *list != NULL;
}

tt_status tt_plugins_add(tt_plugins *plugins, const char *key, const tt_loaded_plugin *plugin,
                         tt_error *error)
{
    const char *strategy = plugin->strategy.name, *score = plugin->score.name;
    if (plugins->count == TT_MAX_PLUGINS)
        return TT_FAIL(error, TT_BAD_INPUT, "more than %d plug-ins", TT_MAX_PLUGINS);
    /* `formula` came after release 1.0, whose plug-ins were free to take that name. */
    if (strategy &&
        ((has_strategy(tt_strategies(), strategy) && strcmp(strategy, "formula") != 0) ||
         has_strategy(plugins->strategies, strategy)))
        return TT_FAIL(error, TT_BAD_INPUT, "there is a strategy called '%s' already", strategy);
    if (score && (tt_score_name_is_reserved(score) || has_score(plugins->scores, score)))
        return TT_FAIL(error, TT_BAD_INPUT, "there is a score called '%s' already", score);

    size_t strategies = 0, scores = 0;
    for (size_t i = 0; i < plugins->count; i++) {
        strategies += plugins->strategies[i] != NULL;
        scores += plugins->scores[i] != NULL;
    }
    plugins->strategies[strategies] = strategy ? &plugin->strategy : NULL;
    plugins->scores[scores] = score ? &plugin->score : NULL;
    snprintf(plugins->keys[plugins->count], TT_KEY_MAX, "%s", key);
    plugins->loaded[plugins->count++] = plugin;
    return TT_OK;
}

const tt_loaded_plugin *tt_plugins_find(const tt_plugins *plugins, const char *key)
{
    for (size_t i = 0; i < plugins->count; i++)
        if (strcmp(plugins->keys[i], key) == 0)
            return plugins->loaded[i];
    return NULL;
}
