#include "sim/params.h"

#include <math.h>

#include "sim/shape.h"
#include "termitune/sim/sim.h"

#define LAST_STEP 1e9
#define EXPERT (TT_ADVANCED | TT_LIVE)

static const tt_param world_rows[] = {
    TT_SIZE(tt_world_params, size, "64 64 32", 4, TT_MAX_SIDE, "points", TT_BASIC,
            "The lattice points along x, y and z; z is up."),
    TT_INT(tt_world_params, ground, "8", 1, TT_MAX_SIDE, "layers", TT_BASIC,
           "The layers of soil at the start; the surface lies half a cell below this height."),
    TT_INT(tt_world_params, steps, "3000", 0, LAST_STEP, "steps", TT_BASIC,
           "The last step, the warm-up included."),
    TT_INT(tt_world_params, warmup, "0", 0, LAST_STEP, "steps", TT_BASIC,
           "The steps in which pheromones spread and agents move, but nobody digs or builds."),
    TT_REAL(tt_world_params, roughness, "0", 0, TT_MAX_SIDE, "cells", TT_BASIC,
            "How far Perlin noise may raise or lower the ground; 0 is flat."),
    TT_REAL(tt_world_params, roughness_scale, "24", 2, TT_MAX_SIDE, "cells", TT_ADVANCED,
            "The width of the largest hills."),
    TT_INT(tt_world_params, terrain_seed, "0", 0, 2147483647, "", TT_ADVANCED,
           "Fixes the hills; with 0 they follow the run's seed."),
    TT_PATH(tt_world_params, terrain, TT_ADVANCED,
            "A world file or .npy array of the same size, whose terrain replaces the ground."),
    TT_CHOICE(tt_world_params, edges, "reflect", "reflect centre", TT_LIVE,
              "At the world's edge an agent is reflected, or turned to the centre."),
    TT_REAL(tt_world_params, metres_per_cell, "0.1", 1e-6, 1e3, "m", TT_ADVANCED,
            "The scale of space, for bodies, data and reports that are in real units."),
    TT_REAL(tt_world_params, seconds_per_step, "0.1", 1e-6, 1e3, "s", TT_ADVANCED,
            "The scale of time, for bodies, data and reports that are in real units."),
};
const tt_table tt_world_table = TT_TABLE(tt_world_params, world_rows);

static const tt_param shape_rows[] = {
    TT_CHOICE(tt_shape_params, form, "box", TT_FORMS, TT_BASIC, "A cylinder stands upright."),
    TT_CHOICE(tt_shape_params, material, "soil", "soil rock air", TT_BASIC,
              "Rock cannot be dug; air carves out whatever is there."),
    TT_POINT(tt_shape_params, at, "none", TT_BASIC, "Its centre."),
    TT_VECTOR(tt_shape_params, size, "8 8 8", 0.5, 1e4, "cells", TT_BASIC,
              "Its extent along x, y and z; for a sphere, the diameter three times."),
    TT_VECTOR(tt_shape_params, rotation, "0 0 0", -360, 360, "degrees", TT_ADVANCED,
              "How far it is turned about its centre: about x, then y, then z."),
    TT_INT(tt_shape_params, step, "0", 0, LAST_STEP, "steps", TT_ADVANCED,
           "When it appears. Shapes of one step apply in the file's order."),
};
const tt_table tt_shape_table = TT_TABLE(tt_shape_params, shape_rows);

static const tt_param pheromone_rows[] = {
    TT_REAL(tt_pheromone_params, diffusion, "0.05", 0, 10, "cells^2/step", TT_LIVE,
            "How fast the gas spreads in air. Above 0.16 an update takes several sub-steps."),
    TT_REAL(tt_pheromone_params, decay, "0.001", 0, 1, "1/step", TT_LIVE,
            "The share of the gas that is lost in a step."),
    TT_REAL(tt_pheromone_params, constant_decay, "0", 0, 1e6, "amount/step", EXPERT,
            "The amount of gas that each point loses in a step."),
    TT_REAL(tt_pheromone_params, cap, "inf", 0, INFINITY, "amount", EXPERT,
            "The most gas, and the most liquid, that a point holds."),
    TT_REAL(tt_pheromone_params, permeability, "0.1", 0, 1, "", TT_LIVE,
            "How well the gas passes through soil: 0 not at all, 1 as through air."),
    TT_VECTOR(tt_pheromone_params, wind, "0 0 0", -10, 10, "cells/step", TT_LIVE,
              "The velocity at which the gas drifts."),
    TT_CHOICE(tt_pheromone_params, borders, "absorb", "absorb reflect", EXPERT,
              "Whether gas leaves through the world's six faces."),
    TT_CHOICE(tt_pheromone_params, phase, "gas", "gas liquid", TT_BASIC,
              "A liquid stays where it is laid, is sensed by contact, and evaporates."),
    TT_REAL(tt_pheromone_params, evaporation, "0.001", 0, 1, "1/step", TT_LIVE,
            "The share of the liquid that evaporates in a step."),
    TT_REAL(tt_pheromone_params, vapour, "1", 0, 1e6, "", EXPERT,
            "The gas that a unit of liquid gives; with 0 there is no gas to compute."),
    TT_INT(tt_pheromone_params, interval, "1", 0, 1000, "steps", EXPERT,
           "The steps between updates; 0 takes the most, up to 32, that one sub-step can cover."),
    TT_SWITCH(tt_pheromone_params, interpolate_sensing, "on", EXPERT,
              "Sense the eight points around a place, not only the nearest."),
    TT_SWITCH(tt_pheromone_params, interpolate_placing, "on", EXPERT,
              "Spread what is laid over the eight points around a place, not only the nearest."),
    TT_SWITCH(tt_pheromone_params, settled, "off", TT_BASIC,
              "It starts in the steady state of its sources, and needs no warm-up."),
    TT_REAL(
        tt_pheromone_params, wet_soil, "0", 0, 1e6, "amount", EXPERT,
        "Above 0, all soil but rock holds the gas at this level and gives it off, as humidity."),
    TT_REAL(tt_pheromone_params, carried, "1", 0, 1, "", EXPERT,
            "With [air], the share of the air's velocity at which the gas moves along."),
};
const tt_table tt_pheromone_table = TT_TABLE(tt_pheromone_params, pheromone_rows);

static const tt_param source_rows[] = {
    TT_NAME(tt_source_params, pheromone, "", TT_BASIC, "What it emits."),
    TT_POINT(tt_source_params, at, "none", TT_LIVE, "Where it is, or where its line starts."),
    TT_POINT(tt_source_params, to, "none", TT_LIVE, "Where its line ends; none for a point."),
    TT_REAL(tt_source_params, rate, "1", 0, 1e6, "amount/step", TT_LIVE,
            "What a point emits, or each cell's length of a line."),
    TT_SWITCH(tt_source_params, sinks, "off", TT_ADVANCED,
              "It sinks as far as the soil under it is dug away."),
};
const tt_table tt_source_table = TT_TABLE(tt_source_params, source_rows);

static const tt_param caste_rows[] = {
    TT_INT(tt_common_params, count, "300", 0, TT_MAX_AGENTS, "agents", TT_BASIC,
           "The number of agents."),
    TT_NAME(tt_common_params, strategy, "builder", TT_BASIC, "What controls them."),
    TT_POINT(tt_common_params, start, "none", TT_BASIC,
             "The centre of the disc in which they start; none for anywhere on the ground."),
    TT_REAL(tt_common_params, start_radius, "5", 0, 1e4, "cells", TT_BASIC,
            "The radius of that disc."),
    TT_INT(tt_common_params, start_step, "0", 0, LAST_STEP, "steps", TT_LIVE,
           "Until this step they rest, at no cost."),
    TT_SWITCH(tt_common_params, arrives_loaded, "off", TT_ADVANCED,
              "Each brings a pellet when it starts and whenever it comes in again."),
    TT_POINT(tt_common_params, entry, "none", EXPERT,
             "Where an agent that left comes in again; none for where the caste starts."),
    TT_POINT(tt_common_params, exit, "none", EXPERT,
             "An agent that gets here leaves, with any pellet that it carries."),
    TT_REAL(tt_common_params, gate_radius, "2", 0, 1e4, "cells", EXPERT,
            "The radius of the entry and of the exit."),
    TT_SWITCH(tt_common_params, leaves_after_deposit, "off", EXPERT,
              "An agent leaves once it has placed its pellet."),
    TT_POINT(tt_common_params, home, "none", EXPERT | TT_NONLOCAL,
             "A place whose direction the agents know."),
    TT_POINT(tt_common_params, goal, "none", EXPERT,
             "A second such place; a wayfinder has to find it."),
    TT_REAL(tt_common_params, crowd_radius, "2", 0.1, 100, "cells", EXPERT,
            "How near another agent must be to count as company."),
    TT_REAL(tt_common_params, sensor_noise, "0", 0, 2, "", EXPERT,
            "The standard deviation of a pheromone reading, as a share of it."),
    TT_REAL(tt_common_params, detection_floor, "0", 0, 1e6, "amount", EXPERT,
            "A pheromone reading below this is 0."),
    TT_REAL(tt_common_params, action_failure, "0", 0, 1, "", EXPERT,
            "The chance that an attempt to dig or to build comes to nothing."),
    TT_REAL(tt_common_params, breakdown, "0", 0, 1, "1/step", EXPERT,
            "The chance in a step that an agent stops for good."),
};
const tt_table tt_caste_table = TT_TABLE(tt_common_params, caste_rows);

static const tt_param change_rows[] = {
    TT_INT(tt_change_params, step, "0", 0, LAST_STEP, "steps", TT_BASIC,
           "The change applies once this many steps have been taken."),
    TT_TEXT(tt_change_params, key, "", TT_BASIC, "The full key of a live parameter."),
    TT_TEXT(tt_change_params, value, "", TT_BASIC, "Its new value."),
};
const tt_table tt_change_table = TT_TABLE(tt_change_params, change_rows);
