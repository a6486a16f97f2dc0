/* The simulator's own parameter tables. Bodies and strategies have theirs in their files. */
#ifndef TT_SIM_PARAMS_H
#define TT_SIM_PARAMS_H

#include "termitune/common/param.h"

enum { TT_EDGES_REFLECT, TT_EDGES_CENTRE };

typedef struct tt_world_params {
    int size[3];
    int ground, steps, warmup;
    double roughness, roughness_scale;
    int terrain_seed;
    char terrain[TT_TEXT_MAX];
    int edges;
    double metres_per_cell, seconds_per_step;
} tt_world_params;

enum { TT_MATERIAL_SOIL, TT_MATERIAL_ROCK, TT_MATERIAL_AIR };

typedef struct tt_shape_params {
    int form, material;
    tt_point at;
    double size[3], rotation[3];
    int step;
} tt_shape_params;

enum { TT_BORDERS_ABSORB, TT_BORDERS_REFLECT };
enum { TT_PHASE_GAS, TT_PHASE_LIQUID };

typedef struct tt_pheromone_params {
    double diffusion, decay, constant_decay, cap, permeability;
    double wind[3];
    int borders, phase;
    double evaporation, vapour;
    int interval, interpolate_sensing, interpolate_placing;
    int settled;
    double wet_soil, carried;
} tt_pheromone_params;

typedef struct tt_source_params {
    char pheromone[TT_NAME_MAX];
    tt_point at, to;
    double rate;
    int sinks;
} tt_source_params;

/* What every caste has, whatever its body and strategy. */
typedef struct tt_common_params {
    int count;
    char strategy[TT_NAME_MAX];
    tt_point start;
    double start_radius;
    int start_step, arrives_loaded;
    tt_point entry, exit;
    double gate_radius;
    int leaves_after_deposit;
    tt_point home, goal;
    double crowd_radius;
    double sensor_noise, detection_floor, action_failure, breakdown;
} tt_common_params;

typedef struct tt_change_params {
    int step;
    char key[TT_TEXT_MAX], value[TT_TEXT_MAX];
} tt_change_params;

extern const tt_table tt_world_table, tt_shape_table, tt_pheromone_table, tt_source_table,
    tt_caste_table, tt_change_table;

#endif
