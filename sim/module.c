#include "sim/records.h"
#include "sim/state.h"

void *tt_module_state(const tt_sim *sim, const tt_module *module)
{
    for (int i = 0; i < sim->module_count; i++)
        if (sim->modules[i].record == module)
            return sim->modules[i].state;
    return NULL;
}

tt_status tt_modules_declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    for (const tt_module *const *module = tt_modules_built_in; *module; module++)
        if ((*module)->declare)
            TT_TRY((*module)->declare(config, settings, error));
    return TT_OK;
}

tt_status tt_modules_check(const tt_config *config, tt_error *error)
{
    for (const tt_module *const *module = tt_modules_built_in; *module; module++)
        if ((*module)->check)
            TT_TRY((*module)->check(config, error));
    return TT_OK;
}

tt_status tt_modules_start(tt_sim *sim, tt_error *error)
{
    for (const tt_module *const *module = tt_modules_built_in; *module; module++) {
        void *state = NULL;
        if ((*module)->start)
            TT_TRY((*module)->start(sim, &state, error));
        sim->modules[sim->module_count].record = *module;
        sim->modules[sim->module_count].state = state;
        sim->module_count += state != NULL;
    }
    return sim->arena.failed ? TT_FAIL_MEMORY(error) : TT_OK;
}

void tt_modules_stop(tt_sim *sim)
{
    for (int i = 0; i < sim->module_count; i++)
        if (sim->modules[i].record->stop)
            sim->modules[i].record->stop(sim->modules[i].state);
}

void tt_modules_tune(tt_sim *sim)
{
    for (int i = 0; i < sim->module_count; i++)
        if (sim->modules[i].record->tune)
            sim->modules[i].record->tune(sim, sim->modules[i].state);
}

void tt_modules_before_step(tt_sim *sim)
{
    for (int i = 0; i < sim->module_count; i++)
        if (sim->modules[i].record->before_step)
            sim->modules[i].record->before_step(sim, sim->modules[i].state);
}

void tt_modules_after_step(tt_sim *sim)
{
    for (int i = 0; i < sim->module_count; i++)
        if (sim->modules[i].record->after_step)
            sim->modules[i].record->after_step(sim, sim->modules[i].state);
}

tt_status tt_modules_transfer(tt_sim *sim, tt_archive *archive, tt_error *error)
{
    for (int i = 0; i < sim->module_count; i++)
        if (sim->modules[i].record->transfer)
            TT_TRY(sim->modules[i].record->transfer(sim, sim->modules[i].state, archive, error));
    return TT_OK;
}

static int markers_of(const tt_sim *sim, int module)
{
    const tt_module *record = sim->modules[module].record;
    return record->marker_count ? record->marker_count(sim->modules[module].state) : 0;
}

int tt_sim_marker_count(const tt_sim *sim)
{
    int count = 0;
    for (int i = 0; i < sim->module_count; i++)
        count += markers_of(sim, i);
    return count;
}

tt_marker tt_sim_marker(const tt_sim *sim, int marker)
{
    int module = 0;
    while (marker >= markers_of(sim, module))
        marker -= markers_of(sim, module++);
    return sim->modules[module].record->marker(sim, sim->modules[module].state, marker);
}

void tt_sim_export(const tt_sim *sim, tt_export *out)
{
    for (int i = 0; i < sim->module_count; i++)
        if (sim->modules[i].record->tables)
            sim->modules[i].record->tables(sim, sim->modules[i].state, out);
}

size_t tt_modules_scalar_count(const tt_sim *sim)
{
    size_t count = 0;
    for (int i = 0; i < sim->module_count; i++)
        count += sim->modules[i].record->scalar_count;
    return count;
}

/* `*scalar` becomes its number within that module. */
static int module_with(const tt_sim *sim, size_t *scalar)
{
    int module = 0;
    while (*scalar >= sim->modules[module].record->scalar_count)
        *scalar -= sim->modules[module++].record->scalar_count;
    return module;
}

tt_scalar tt_modules_scalar(const tt_sim *sim, size_t scalar)
{
    int module = module_with(sim, &scalar);
    return sim->modules[module].record->scalars[scalar];
}

void tt_modules_scalar_read(const tt_sim *sim, size_t scalar, float *values)
{
    int module = module_with(sim, &scalar);
    sim->modules[module].record->read_scalar(sim, sim->modules[module].state, scalar, values);
}
