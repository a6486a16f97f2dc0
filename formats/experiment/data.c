#include "formats/experiment/data.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/notice.h"
#include "fitness/data/fit.h"

tt_status tt_data_file_read(FILE *stream, const char *path, tt_grid *bytes, tt_error *error)
{
    if (!stream)
        return TT_FAIL(error, TT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    uint8_t *values = malloc(TT_DATA_BYTES_MAX + 1);
    if (!values)
        return TT_FAIL_MEMORY(error);
    size_t size = fread(values, 1, TT_DATA_BYTES_MAX + 1, stream);
    if (!ferror(stream) && size <= TT_DATA_BYTES_MAX) {
        *bytes = (tt_grid){{(int)size, 1, 1}, values};
        return TT_OK;
    }
    tt_error_set(error, "cannot read %s: %s", path,
                 ferror(stream) ? strerror(errno) : "a table of measurements has at most 1 MiB");
    free(values);
    return TT_BAD_INPUT;
}

/* Among the keys of [search] and of the scenarios. */
static bool is_varied(const tt_experiment *experiment, const char *key)
{
    for (size_t i = 0; i < experiment->settings.count; i++)
        if (strcmp(experiment->settings.items[i].name, key) == 0)
            return true;
    return false;
}

tt_status tt_data_check_scale(const tt_experiment *experiment, const tt_data *data,
                              const char *name, tt_error *error)
{
    static const char *const keys[] = {"world.metres_per_cell", "world.seconds_per_step"};
    for (unsigned i = 0; i < 2 && !experiment->external; i++) {
        if (!(data->needs >> i & 1))
            continue;
        if (!tt_settings_find(&experiment->settings, keys[i]))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s has real units of %s, so the experiment must set %s", name,
                           i ? "time" : "length", keys[i]);
        if (is_varied(experiment, keys[i]))
            return TT_FAIL(error, TT_BAD_INPUT, "the units of %s rest on %s, so it cannot vary",
                           name, keys[i]);
    }
    return TT_OK;
}

tt_status tt_experiment_check_data(const tt_experiment *experiment, tt_error *error)
{
    const char *file =
        tt_config_values(experiment->config, "fitness.data_fit", &tt_data_fit.params);
    if (!file)
        return TT_OK;
    tt_scratch scratch = {0};
    tt_data data = {0};
    tt_status status =
        tt_data_fit_read(experiment->config, &experiment->inputs, &scratch, &data, error);
    /* A missing scale is the likely cause of other faults, such as a time past the run's end. */
    tt_status scaled = tt_data_check_scale(experiment, &data, file, error);
    tt_arena_free(&scratch.arena);
    return scaled == TT_OK ? status : scaled;
}

void tt_experiment_warn_of_data(const tt_experiment *experiment, const tt_callbacks *callbacks)
{
    if (!tt_inputs_find(&experiment->inputs, TT_DATA_FIT_FILE))
        return;
    tt_scratch scratch = {0};
    tt_data data = {0};
    if (tt_data_fit_read(experiment->config, &experiment->inputs, &scratch, &data,
                         &scratch.error) == TT_OK)
        for (size_t i = 0; i < data.note_count; i++)
            tt_warn(callbacks, "%s: %s", TT_DATA_FIT_FILE, data.notes[i]);
    tt_arena_free(&scratch.arena);
}
