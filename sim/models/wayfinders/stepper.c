#include "sim/models/wayfinders/gates.h"
#include "sim/senses.h"

static const tt_param rows[] = {
    TT_INT(tt_stepper_params, gate_life, "300", 1, 1e9, "steps", TT_LIVE,
           "A teleport gate closes once nobody has come to it for this long."),
};

static float reach(const tt_caste *caste)
{
    (void)caste;
    return 0;
}

static void face(const tt_bodies *bodies, int agent, unsigned way)
{
    for (int axis = 0; axis < 2; axis++)
        bodies->heading[axis][agent] = (float)tt_way_steps[way][axis] * (way % 2 ? 0.70710678F : 1);
}

static void stand(const tt_floor *floor, const tt_bodies *bodies, int agent, int x, int y)
{
    const int at[3] = {x, y, tt_floor_level(floor, x, y)};
    for (int axis = 0; axis < 3; axis++) {
        bodies->anchor[axis][agent] = at[axis];
        bodies->position[axis][agent] = (float)at[axis] - (axis == 2 && at[2] > 0 ? 0.5F : 0);
    }
}

static void place(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                  tt_random *random)
{
    (void)caste;
    tt_floor floor = tt_floor_of(sim);
    stand(&floor, &sim->swarm.all, agent, (int)(position[0] + 0.5F), (int)(position[1] + 0.5F));
    face(&sim->swarm.all, agent, tt_random_below(random, TT_WAYS));
    sim->swarm.all.normal[2][agent] = 1;
}

static void smell(const tt_batch *batch, int agent, int pheromone, float readings[TT_WAYS])
{
    const tt_squad *squad = batch->body;
    tt_floor floor = tt_floor_of(squad->sim);
    bool known = pheromone >= 0 && pheromone < squad->sim->field_count;
    unsigned open = known ? ((const tt_stepper_sensors *)batch->sensors)[agent].open : 0;
    for (int way = 0; way < TT_WAYS; way++) {
        readings[way] = 0;
        if (!(open >> way & 1))
            continue;
        const tt_field *field = &squad->sim->fields[pheromone];
        int x = squad->bodies.anchor[0][agent] + tt_way_steps[way][0];
        int y = squad->bodies.anchor[1][agent] + tt_way_steps[way][1];
        int index = tt_lattice_index(&floor.lattice, x, y, tt_floor_level(&floor, x, y));
        readings[way] =
            field->gas.values[index] + (field->liquid.values ? field->liquid.values[index] : 0);
    }
    tt_senses_degrade(squad, agent, pheromone, readings, TT_WAYS);
}

static void sense(const tt_sim *sim, tt_squad *squad)
{
    const tt_common_params *common = squad->caste->common;
    const uint8_t *occupied = tt_gates_occupied(sim);
    tt_floor floor = tt_floor_of(sim);
    int nx = floor.lattice.nx, goal = tt_floor_place(&floor, &common->goal);
    int home = tt_floor_place(&floor, &common->home), home_x = home % nx, home_y = home / nx;
    for (int i = 0; i < squad->bodies.count; i++) {
        int x = squad->bodies.anchor[0][i], y = squad->bodies.anchor[1][i];
        int dx = x - home_x, dy = y - home_y;
        tt_stepper_sensors *it = (tt_stepper_sensors *)squad->sensors + i;
        *it = (tt_stepper_sensors){.open = (uint8_t)tt_floor_ways(&floor, x, y),
                                   .at_goal = y * nx + x == goal,
                                   .at_home = y * nx + x == home,
                                   .has_home = home != TT_NOWHERE,
                                   .home_square = dx * dx + dy * dy,
                                   .smell = smell};
        for (int way = 0; way < TT_WAYS; way++) {
            const int *step = tt_way_steps[way];
            int next = (y + step[1]) * nx + x + step[0];
            it->home_squares[way] =
                (dx + step[0]) * (dx + step[0]) + (dy + step[1]) * (dy + step[1]);
            if (it->open >> way & 1) {
                it->occupied |= (uint8_t)(occupied[next] << way);
                it->to_goal |= (uint8_t)((next == goal) << way);
            }
        }
    }
}

/* A step is so little work that `act` takes it, after the agent has laid its pheromones. */
static void move(const tt_sim *sim, tt_squad *squad)
{
    (void)sim;
    (void)squad;
}

static void anchor_of(const tt_squad *squad, int agent, float position[3])
{
    for (int axis = 0; axis < 3; axis++)
        position[axis] = (float)squad->bodies.anchor[axis][agent];
}

static void lay(tt_sim *sim, const tt_squad *squad, int pheromone)
{
    for (int i = 0; i < squad->bodies.count; i++) {
        float position[3];
        anchor_of(squad, i, position);
        tt_field_add(&sim->fields[pheromone], position, squad->lay[pheromone][i]);
    }
}

static void act(tt_sim *sim, tt_squad *squad)
{
    for (int pheromone = 0; pheromone < sim->field_count; pheromone++)
        if (squad->caste->needs.lays >> pheromone & 1)
            lay(sim, squad, pheromone);
    const tt_stepper_sensors *sensors = squad->sensors;
    const tt_stepper_actuators *actuators = squad->batch.actuators;
    tt_floor floor = tt_floor_of(sim);
    for (int i = 0; i < squad->bodies.count; i++) {
        int x = squad->bodies.anchor[0][i], y = squad->bodies.anchor[1][i];
        unsigned way = actuators[i].way % TT_WAYS;
        if (actuators[i].steps && sensors[i].open >> way & 1) {
            x += tt_way_steps[way][0];
            y += tt_way_steps[way][1];
            face(&squad->bodies, i, way);
        }
        /* Even without a step, since the floor may have risen or sunk. */
        stand(&floor, &squad->bodies, i, x, y);
        if (actuators[i].makes_gate && !tt_squad_fumbles(sim, squad, i))
            tt_gates_make(sim, squad->caste, y * floor.lattice.nx + x);
    }
}

static float probe(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe what,
                   int pheromone)
{
    if (what != TT_PROBE_PHEROMONE)
        return tt_senses_probe_place(sim, squad, agent, what);
    float position[3];
    anchor_of(squad, agent, position);
    return tt_field_sample(&sim->fields[pheromone], position);
}

const tt_body tt_stepper = {
    .name = "stepper",
    .help =
        "Steps from a place on the floor to one of its eight neighbours, and senses only those.",
    .params = TT_TABLE(tt_stepper_params, rows),
    .reach = reach,
    .place = place,
    .sense = sense,
    .move = move,
    .act = act,
    .probe = probe,
    .sensors_size = sizeof(tt_stepper_sensors),
    .actuators_size = sizeof(tt_stepper_actuators),
    .look = TT_LOOK_INSECT,
};
