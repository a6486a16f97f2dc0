/* The goal that a shape's file stands for. */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "common/assets.h"
#include "common/file.h"
#include "common/record.h"
#include "formats/experiment/building.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "termitune/sim/view.h"
#include "termitune/study/design.h"

/* Builders dig no nearer to the shape than QUARRY_GAP, so the margin holds their quarry. */
enum { LEAST_MARGIN = 8, QUARRY_GAP = 4, HEADROOM = 6, LEAST_GROUND = 5, SETS_MAX = 1000 };

/* The quarry holds so many times the soil that is needed. */
static const double SOIL_TO_SPARE = 1.8;

/* The shape is first read in a world that holds any. */
static const char roomy_world[] = "[world]\nsize = 641 641 641\n[target.shape]\n";

static bool is_shipped(const char *name)
{
    char path[TT_KEY_MAX];
    snprintf(path, sizeof path, "experiments/shapes/%.*s.obj", TT_NAME_MAX, name);
    return tt_asset_find(tt_assets, path) != NULL;
}

bool tt_design_names_shape(const char *name)
{
    const char *dot = strrchr(basename(name), '.');
    if (dot)
        return strcasecmp(dot, ".ini") != 0 && strcasecmp(dot, ".txt") != 0;
    return access(name, F_OK) != 0 && is_shipped(name);
}

static tt_status locate(const char *name, char path[TT_PATH_MAX], tt_error *error)
{
    bool exists = access(name, F_OK) == 0, shipped = is_shipped(name);
    if (!exists && !shipped && strncmp(name, "shipped:", strlen("shipped:")) != 0)
        return TT_FAIL(error, TT_BAD_INPUT, "there is no file '%s'", name);
    snprintf(path, TT_PATH_MAX, !exists && shipped ? "shipped:shapes/%s.obj" : "%s", name);
    return TT_OK;
}

/* Unless `all`, it takes only those of the user's overrides that shape the target. */
static tt_status parse_goal(const tt_shape_goal_def *def, const char *text, bool all,
                            tt_experiment **experiment, tt_error *error)
{
    static const char key[] = "target.shape.file: ";
    char path[TT_PATH_MAX], folder[TT_PATH_MAX], file[TT_PATH_MAX + TT_KEY_MAX];
    char size[TT_KEY_MAX], up[TT_KEY_MAX];
    TT_TRY(locate(def->path, path, error));
    if (!getcwd(folder, sizeof folder))
        return TT_FAIL(error, TT_FAILED, "the working folder is gone");
    snprintf(file, sizeof file, "target.shape.file=%s", path);
    snprintf(size, sizeof size, "target.shape.size=%d %d %d", def->longest, def->longest,
             def->longest);
    snprintf(up, sizeof up, "target.shape.up=%s", def->up ? def->up : "auto");
    const char *sets[SETS_MAX + 4] = {file, size, up};
    for (size_t i = 0, count = 3; def->sets && def->sets[i]; i++) {
        if (i == SETS_MAX)
            return TT_FAIL(error, TT_BAD_INPUT, "there may be at most %d overrides", SETS_MAX);
        if (all || (tt_key_within(def->sets[i], "target.shape") &&
                    !strcasestr(def->sets[i], "target.shape.at")))
            sets[count++] = def->sets[i];
    }
    tt_status status =
        tt_experiment_parse(text, strlen(text), def->path, folder, sets, experiment, error);
    /* The user wrote no such key, so the message starts at the file's path. */
    const char *cause = status == TT_OK ? NULL : strstr(error->message, key);
    if (cause)
        memmove(error->message, cause + strlen(key), strlen(cause + strlen(key)) + 1);
    return status;
}

static void choose_world(const tt_grid *shape, int hills, int size[3], int *ground)
{
    double volume = 0;
    for (size_t i = 0; i < tt_grid_bytes(shape->size); i++)
        volume += shape->values[i] >= TT_SOLID;
    int longest = TT_MAX(TT_MAX(shape->size[0], shape->size[1]), shape->size[2]);
    int margin = TT_MAX(LEAST_MARGIN, longest / 3), gap = QUARRY_GAP * margin / LEAST_MARGIN;
    for (int axis = 0; axis < 2; axis++)
        size[axis] = shape->size[axis] + 2 * margin;
    double quarry = size[0] * size[1] - (shape->size[0] + 2 * gap) * (shape->size[1] + 2 * gap);
    *ground = TT_MAX(LEAST_GROUND, 1 + (int)ceil(SOIL_TO_SPARE * volume / quarry)) + hills;
    size[2] = *ground + shape->size[2] + HEADROOM * margin / LEAST_MARGIN + hills;
}

static const char *last_set(const char *const *sets, const char *key)
{
    const char *value = NULL;
    for (; sets && *sets; sets++)
        if (strncasecmp(*sets, key, strlen(key)) == 0 && strchr(*sets, '='))
            value = strchr(*sets, '=') + 1;
    return value;
}

/* `at` is given, since a grid that happened to have the world's size would else not be placed. */
static tt_status write_world(const tt_shape_goal_def *def, const tt_grid *shape,
                             char text[TT_TEXT_MAX], tt_error *error)
{
    if (shape->size[2] == 1)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s is a height map, which takes its size from a world; name it as the "
                       "`file` of a [target.NAME] in an experiment",
                       def->path);
    const char *roughness = last_set(def->sets, "world.roughness");
    double hills = 0;
    if (roughness)
        tt_number_parse(roughness, &hills);
    int size[3], ground = 0;
    choose_world(shape, (int)TT_CLAMP(ceil(hills), 0, TT_MAX_SIDE), size, &ground);
    char at[TT_KEY_MAX] = "none";
    if (!last_set(def->sets, "world.size"))
        snprintf(at, sizeof at, "%d.%d %d.%d ground", (size[0] - 1) / 2, size[0] % 2 ? 0 : 5,
                 (size[1] - 1) / 2, size[1] % 2 ? 0 : 5);
    snprintf(text, TT_TEXT_MAX,
             "[world]\nsize = %d %d %d\nground = %d\n[target.shape]\nat = %s\n"
             "[fitness]\nshape_match = 1\n",
             size[0], size[1], size[2], ground, at);
    return TT_OK;
}

tt_status tt_design_shape_goal(const tt_shape_goal_def *def, tt_experiment **experiment,
                               tt_error *error)
{
    tt_shape_goal_def taken;
    tt_experiment *first = *experiment = NULL;
    char text[TT_TEXT_MAX];
    TT_TRY(TT_RECORD_COPY(tt_shape_goal_def, &taken, def, error));
    if (!taken.path)
        return TT_FAIL(error, TT_BAD_INPUT, "a shape needs a path");
    TT_TRY(parse_goal(&taken, roomy_world, false, &first, error));
    tt_status status =
        write_world(&taken, tt_inputs_find(&first->inputs, "target.shape.file"), text, error);
    tt_experiment_destroy(first);
    TT_TRY(status);
    TT_TRY(parse_goal(&taken, text, true, experiment, error));
    char *extension = strrchr((*experiment)->name, '.');
    if (extension && extension > (*experiment)->name)
        *extension = '\0';
    return TT_OK;
}
