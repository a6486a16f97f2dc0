#include "tests/support/trial.h"

#include <stdio.h>
#include <stdlib.h>

#include "termitune/common/maths.h"

enum { TEXT_MAX = 8192, SIDE = 64, LAYERS = 48 };

static tt_status declare(const char *text, const tt_score *const *plugins, tt_config *config,
                         tt_error *error)
{
    tt_settings settings = {0};
    settings_from_text(&settings, text);
    tt_status status = tt_sim_declare(config, &settings, NULL, error);
    if (status == TT_OK)
        status = tt_fitness_declare(config, &settings, plugins, error);
    if (status == TT_OK)
        status = config_fill(config, &settings, error);
    tt_settings_clear(&settings);
    return status;
}

tt_status trial_try(const char *text, const tt_score *const *plugins, const tt_inputs *inputs,
                    tt_trial **trial, tt_error *error)
{
    tt_config *config = NULL;
    *trial = NULL;
    TT_TRY(tt_config_create(&config, error));
    tt_status status = declare(text, plugins, config, error);
    tt_sim_def def = tt_sim_def_default(config);
    def.inputs = inputs;
    if (status == TT_OK)
        status = tt_trial_create(&def, trial, error);
    tt_config_destroy(config);
    return status;
}

tt_trial *trial_make(ground on, const char *format, ...)
{
    char text[TEXT_MAX];
    int length = snprintf(text, sizeof text, "[world]\nsize = %d %d %d\n%s", SIDE, SIDE, LAYERS,
                          on == SLOPE ? "terrain = slope\n" : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof text - (size_t)length, format, arguments);
    va_end(arguments);

    static uint8_t slope[LAYERS][SIDE][SIDE];
    for (int z = 0; z < LAYERS && on == SLOPE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                slope[z][y][x] =
                    (uint8_t)TT_CLAMP(128 + 255 * (5 + x / 4.0 + y / 10.0 - z), 0, 255);
    tt_input input = {"world.terrain", {{SIDE, SIDE, LAYERS}, (uint8_t *)slope}};
    tt_error error;
    tt_trial *trial = NULL;
    assert_ok(trial_try(text, NULL, &(tt_inputs){&input, on == SLOPE}, &trial, &error));
    return trial;
}

double column(tt_trial *trial, const char *name)
{
    const tt_config *config = tt_sim_config(tt_trial_sim(trial));
    for (size_t i = 0; i < tt_fitness_column_count(config); i++) {
        tt_column it = tt_fitness_column(config, i);
        const char *dot = strchr(it.name, '.');
        if (strcmp(it.name, name) == 0 || (dot && strcmp(dot + 1, name) == 0))
            return tt_trial_read(trial)[i];
    }
    fail_msg("no column '%s'", name);
    return NAN;
}

sculptor sculptor_begin(tt_trial *trial)
{
    const tt_lattice *lattice = tt_sim_lattice(tt_trial_sim(trial));
    uint8_t *values = malloc((size_t)(lattice->nx * lattice->ny) * (size_t)lattice->nz);
    assert_non_null(values);
    return (sculptor){trial, {{lattice->nx, lattice->ny, lattice->nz}, values}, .index = -1};
}

bool sculptor_next(sculptor *at)
{
    tt_sim *sim = tt_trial_sim(at->trial);
    const tt_lattice *lattice = tt_sim_lattice(sim);
    at->index++;
    int row = at->index / lattice->nx;
    int x = at->index % lattice->nx, y = row % lattice->ny, z = row / lattice->ny;
    if (z == lattice->nz) {
        tt_error error;
        assert_ok(tt_sim_soil_write(sim, &at->grid, &error));
        free(at->grid.values);
        return false;
    }
    at->grid.values[at->index] = tt_sim_soil(sim)[tt_lattice_index(lattice, x, y, z)];
    at->x = x;
    at->y = y;
    at->z = z;
    at->h = at->z - tt_sim_ground(sim, (float)x, (float)y);
    return true;
}

void put(tt_trial *trial, int agent, double x, double y, double height)
{
    tt_sim *sim = tt_trial_sim(trial);
    float z = tt_sim_ground(sim, (float)x, (float)y) + (float)height;
    tt_sim_agent_place(sim, agent, (const float[]){(float)x, (float)y, z});
}

void follow(tt_trial *trial, track *where, int last_step)
{
    const tt_sim *sim = tt_trial_sim(trial);
    while (tt_sim_now(sim) < last_step) {
        for (int agent = 0; agent < tt_sim_agents(sim).count; agent++) {
            double place[3] = {0, 0, 0.5};
            where(agent, tt_sim_now(sim) + 1, place);
            put(trial, agent, place[0], place[1], place[2]);
        }
        tt_trial_step(trial);
    }
}

double to_and_fro(double distance, double low, double high)
{
    return high - fabs(fmod(distance, 2 * (high - low)) - (high - low));
}
