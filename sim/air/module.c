#include "sim/air/module.h"

#include <math.h>
#include <string.h>

#include "sim/air/draught.h"
#include "sim/air/flow.h"
#include "sim/state.h"
#include "termitune/sim/air.h"

typedef struct air_params {
    double wind[3];
    double permeability;
    char warm[TT_NAME_MAX];
    double buoyancy;
    int interval;
} air_params;

static const tt_param rows[] = {
    TT_VECTOR(air_params, wind, "0 0 0", -10, 10, "cells/step", TT_LIVE,
              "The wind far from the structure."),
    TT_REAL(air_params, permeability, "0.001", 0, 1, "", TT_LIVE,
            "How well air seeps through soil: 0 not at all, 1 as if there were none."),
    TT_NAME(air_params, warm, "", TT_BASIC, "The pheromone that stands for warmth, if any."),
    TT_REAL(air_params, buoyancy, "0.1", -1e6, 1e6, "cells/step", TT_LIVE,
            "How fast air with a unit of that pheromone would rise in a very tall chimney."),
    TT_INT(air_params, interval, "250", 1, 1e9, "steps", TT_ADVANCED | TT_LIVE,
           "The steps after which the flow catches up with the building and the warmth."),
};
static const tt_table table = TT_TABLE(air_params, rows);

/* The flow in a run lags behind the building anyway; that for scores and pictures does not. */
static const double run_tolerance = 0.03, exact_tolerance = 1e-5;

enum { KEYS = 5, BYTES_A_POINT = 100 };

typedef struct air {
    const air_params *params;
    int warm;
    tt_pressure_solver solver;
    float *velocity[3]; /* of the last solution, of either kind */

    /* The flow in the run. Each solution starts from the pressure of the one before. */
    tt_draught draught;
    float *pressure;
    float *warmth;     /* that drives it; NULL without a warm pheromone */
    int32_t owed;      /* the steps since it last carried the gases */
    double keys[KEYS]; /* the settings that it has */
    uint64_t followed; /* the fingerprint of its problem, or 0 */

    tt_airflow exact;
    float *exact_pressure;
    uint64_t exact_for; /* likewise */
} air;

static const air_params *params_in(const tt_config *config)
{
    return tt_config_values(config, "air", &table);
}

size_t tt_air_memory(const tt_config *config)
{
    return params_in(config) ? BYTES_A_POINT : 0;
}

static tt_status declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    for (size_t i = 0; i < settings->count; i++) {
        const char *section = settings->items[i].section;
        if (strcmp(section, "air") == 0 || strncmp(section, "air.", strlen("air.")) == 0)
            return tt_config_add(config, "air", &table, NULL, error);
    }
    return TT_OK;
}

static tt_status check(const tt_config *config, tt_error *error)
{
    const air_params *params = params_in(config);
    if (params && params->warm[0] && tt_pheromone_number(config, params->warm) < 0)
        return TT_FAIL_KEY(error, "air", "warm", "there is no section [pheromone.%s]",
                           params->warm);
    return TT_OK;
}

static tt_flow_problem problem_of(const tt_sim *sim, const air_params *p, const float *warmth)
{
    return (tt_flow_problem){
        .terrain = &sim->terrain,
        .wind = {(float)p->wind[0], (float)p->wind[1], (float)p->wind[2]},
        /* Less would pass nothing that single precision could tell, and slow the arithmetic. */
        .permeability = p->permeability < 1e-9 ? 0 : (float)p->permeability,
        .buoyancy = (float)p->buoyancy,
        .warmth = p->buoyancy != 0 ? warmth : NULL};
}

static void read_keys(const air_params *p, double keys[KEYS])
{
    memcpy(keys, (double[KEYS]){p->wind[0], p->wind[1], p->wind[2], p->permeability, p->buoyancy},
           KEYS * sizeof *keys);
}

/* Warm air flushes out the warmth that drives it, so a flow that followed the warmth at once would
 * overshoot and swing. Going half the way each time leads to the same steady state. */
static void follow_warmth(const tt_sim *sim, air *it)
{
    const float *gas = sim->fields[it->warm].gas.values;
    float *restrict warmth = it->warmth;
    for (size_t i = 0; i < sim->terrain.points; i++) {
        float mean = (warmth[i] + gas[i]) / 2;
        warmth[i] = mean > TT_TRACE ? mean : 0;
    }
}

static void follow(tt_sim *sim, air *it)
{
    if (it->warmth)
        follow_warmth(sim, it);
    tt_flow_problem problem = problem_of(sim, it->params, it->warmth);
    uint64_t fingerprint = tt_flow_fingerprint(&problem);
    read_keys(it->params, it->keys);
    if (fingerprint == it->followed)
        return;
    tt_flow_solve(&it->solver, &problem, run_tolerance, it->pressure, it->velocity);
    it->followed = fingerprint;
    it->exact_for = 0;
    tt_draught_set(&it->draught, it->velocity);
}

static tt_status start(tt_sim *sim, void **state, tt_error *error)
{
    const air_params *params = params_in(sim->config);
    if (!params)
        return TT_OK;
    air *it = tt_arena_take(&sim->arena, 1, sizeof *it);
    if (!it)
        return TT_FAIL_MEMORY(error);
    it->params = params;
    it->warm = tt_pheromone_number(sim->config, params->warm);
    tt_pressure_allocate(&it->solver, sim->world->size, sim->kernels, &sim->arena);
    const tt_lattice *lattice = &it->solver.levels[0].lattice;
    it->draught.lattice = it->exact.lattice = *lattice;
    it->pressure = tt_pressure_array(lattice, sizeof(float), &sim->arena);
    it->exact_pressure = tt_pressure_array(lattice, sizeof(float), &sim->arena);
    for (int axis = 0; axis < 3; axis++) {
        it->velocity[axis] = tt_pressure_array(lattice, sizeof(float), &sim->arena);
        it->exact.velocity[axis] = it->velocity[axis];
        it->draught.velocity[axis] = tt_pressure_array(lattice, sizeof(int16_t), &sim->arena);
    }
    if (it->warm >= 0)
        it->warmth = tt_arena_take_padded(&sim->arena, sim->terrain.points, sizeof(float));
    if (sim->arena.failed)
        return TT_FAIL_MEMORY(error);
    follow(sim, it);
    *state = it;
    return TT_OK;
}

static void before_step(tt_sim *sim, void *state)
{
    air *it = state;
    double keys[KEYS];
    read_keys(it->params, keys);
    bool changed = false;
    for (int i = 0; i < KEYS; i++)
        changed |= keys[i] != it->keys[i];
    if (changed || sim->now % it->params->interval == 0)
        follow(sim, it);
}

/* The air carries all gases at once, as rarely as is stable. */
static void after_step(tt_sim *sim, void *state)
{
    air *it = state;
    if (++it->owed < tt_field_carry_interval(&it->draught))
        return;
    for (int i = 0; i < sim->field_count; i++)
        tt_field_carry(&sim->fields[i], sim->kernels, &it->draught, it->owed);
    it->owed = 0;
}

bool tt_air_carries(const tt_sim *sim, int pheromone)
{
    return tt_module_state(sim, &tt_air_module) && sim->fields[pheromone].params->carried > 0;
}

void tt_air_settle(tt_sim *sim, int pheromone, int step, int steps)
{
    air *it = tt_module_state(sim, &tt_air_module);
    for (int now = step; it && now < step + steps; now++) {
        if (pheromone == it->warm && now % it->params->interval == 0)
            follow(sim, it);
        int interval = tt_field_carry_interval(&it->draught);
        if ((now + 1) % interval == 0)
            tt_field_carry(&sim->fields[pheromone], sim->kernels, &it->draught, interval);
    }
}

int tt_air_warm_pheromone(const tt_sim *sim)
{
    const air *it = tt_module_state(sim, &tt_air_module);
    return it ? it->warm : -1;
}

void tt_air_sample(const tt_sim *sim, const float position[3], float velocity[3])
{
    const air *it = tt_module_state(sim, &tt_air_module);
    velocity[0] = velocity[1] = velocity[2] = 0;
    if (it)
        tt_draught_sample(&it->draught, &sim->terrain, position, velocity);
}

static size_t points_of(const tt_lattice *lattice)
{
    return (size_t)lattice->plane * (size_t)lattice->nz;
}

/* A damaged file must not decide the number of sub-steps. */
static bool is_sound(const air *it)
{
    bool sound = it->draught.unit > 0 && it->draught.unit < 1 && it->owed >= 0 && it->owed < 1000;
    for (size_t i = 0; i < points_of(&it->draught.lattice); i++)
        sound &= fabsf(it->pressure[i]) < 1e9F;
    return sound;
}

static tt_status transfer(tt_sim *sim, void *state, tt_archive *archive, tt_error *error)
{
    static const char *const names[3] = {"air/x", "air/y", "air/z"};
    air *it = state;
    const tt_lattice *lattice = &it->draught.lattice;
    size_t points = points_of(lattice), faces = points + (size_t)(lattice->plane - lattice->row);
    /* A file from a run without air leaves this, and the flow is found anew in the next step. */
    if (archive->loading)
        it->keys[0] = NAN;
    TT_TRY(archive->array(archive, "air/keys", TT_F64, KEYS, it->keys, error));
    TT_TRY(archive->array(archive, "air/pressure", TT_F32, points, it->pressure, error));
    if (it->warmth)
        TT_TRY(
            archive->array(archive, "air/warmth", TT_F32, sim->terrain.points, it->warmth, error));
    TT_TRY(archive->array(archive, "air/owed", TT_I32, 1, &it->owed, error));
    TT_TRY(archive->array(archive, "air/unit", TT_F32, 1, &it->draught.unit, error));
    for (int axis = 0; axis < 3; axis++)
        TT_TRY(archive->array(archive, names[axis], TT_U8, faces * sizeof(int16_t),
                              it->draught.velocity[axis], error));
    if (!archive->loading)
        return TT_OK;
    if (!is_sound(it))
        return TT_FAIL(error, TT_BAD_INPUT, "the stored air is damaged");
    it->followed = 0;
    tt_draught_measure(&it->draught);
    return TT_OK;
}

const tt_airflow *tt_sim_airflow(const tt_sim *sim)
{
    air *it = tt_module_state(sim, &tt_air_module);
    if (!it)
        return NULL;
    tt_flow_problem problem =
        problem_of(sim, it->params, it->warmth ? sim->fields[it->warm].gas.values : NULL);
    uint64_t fingerprint = tt_flow_fingerprint(&problem);
    if (fingerprint != it->exact_for) {
        /* From nothing, so that the digits do not depend on how the terrain came about. */
        memset(it->exact_pressure, 0, points_of(&it->exact.lattice) * sizeof(float));
        tt_flow_solve(&it->solver, &problem, exact_tolerance, it->exact_pressure, it->velocity);
        it->exact_for = fingerprint;
    }
    return &it->exact;
}

void tt_airflow_at(const tt_airflow *flow, int x, int y, int z, float velocity[3])
{
    const int strides[3] = {1, flow->lattice.row, flow->lattice.plane};
    int index = tt_lattice_index(&flow->lattice, x, y, z);
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] =
            (flow->velocity[axis][index] + flow->velocity[axis][index + strides[axis]]) / 2;
}

static const tt_scalar scalars[] = {
    {"air.speed", "cells/step", "The speed of the air.", false},
    {"air.x", "cells/step", "The air's velocity along x.", false},
    {"air.y", "cells/step", "The air's velocity along y.", false},
    {"air.z", "cells/step", "The air's velocity upwards.", false},
};

static void read_scalar(const tt_sim *sim, const void *state, size_t scalar, float *values)
{
    (void)state;
    const tt_airflow *flow = tt_sim_airflow(sim);
    for (int z = 0; z < flow->lattice.nz; z++)
        for (int y = 0; y < flow->lattice.ny; y++)
            for (int x = 0; x < flow->lattice.nx; x++) {
                float v[3];
                tt_airflow_at(flow, x, y, z, v);
                *values++ =
                    scalar > 0 ? v[scalar - 1] : sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
            }
}

const tt_module tt_air_module = {
    .sections = (const char *const[]){"air", NULL},
    .declare = declare,
    .check = check,
    .start = start,
    .before_step = before_step,
    .after_step = after_step,
    .transfer = transfer,
    TT_SCALARS(scalars),
    .read_scalar = read_scalar,
};
