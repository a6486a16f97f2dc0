/** @file
 * Looking at a simulation, for scores, pictures and logs. Pointers stay valid, and show the present
 * state, for as long as the simulation lives.
 */
#ifndef TT_SIM_VIEW_H
#define TT_SIM_VIEW_H

#include "../common/export.h"
#include "sim.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Soil density is 0..255 a lattice point, and solid from TT_SOLID. One pellet is TT_PELLET. */
enum { TT_SOLID = 128, TT_PELLET = 255 };

/** The lattice's size and its layout in memory, which has gaps. */
typedef struct tt_lattice {
    int nx, ny, nz;
    int row, plane; /**< From a point to its neighbour in y and in z. */
} tt_lattice;

static inline int tt_lattice_index(const tt_lattice *lattice, int x, int y, int z)
{
    return z * lattice->plane + y * lattice->row + x;
}

/** The config as it stands now, timed changes included. */
const tt_config *tt_sim_config(const tt_sim *sim);
uint32_t tt_sim_seed(const tt_sim *sim);
/** The steps taken so far. */
int tt_sim_now(const tt_sim *sim);
/** `world.steps` */
int tt_sim_last_step(const tt_sim *sim);
/** `world.warmup`: the steps before any digging or building. */
int tt_sim_warmup(const tt_sim *sim);

const tt_lattice *tt_sim_lattice(const tt_sim *sim);
/** Densities by tt_lattice_index: now, and at step 0. */
const uint8_t *tt_sim_soil(const tt_sim *sim);
const uint8_t *tt_sim_first_soil(const tt_sim *sim);
/** Not 0 where the soil is rock, which cannot be dug. */
const uint8_t *tt_sim_rock(const tt_sim *sim);
/** The step, counted from 1, in which a pellet made a point solid; 0 for all other points. */
const int32_t *tt_sim_placed_at(const tt_sim *sim);
/** The group of the agent that placed that pellet. */
const uint8_t *tt_sim_placed_by(const tt_sim *sim);
/** The trilinear density, 0..255, at a place clamped into the world. The surface is at 127.5. */
float tt_sim_density(const tt_sim *sim, float x, float y, float z);
/** The height that `ground` means: of the first terrain's surface, below any shapes. */
float tt_sim_ground(const tt_sim *sim, float x, float y);
/** A point in plain coordinates. */
void tt_sim_locate(const tt_sim *sim, const tt_point *point, float position[3]);

int tt_sim_pheromone_count(const tt_sim *sim);
const char *tt_sim_pheromone_name(const tt_sim *sim, int pheromone);
/** -1 if there is none of that name. */
int tt_sim_pheromone_find(const tt_sim *sim, const char *name);
/** Fills `values`, in the order (z, y, x) with no gaps, with what an agent would sense. */
void tt_sim_pheromone_read(const tt_sim *sim, int pheromone, float *values);
/** What an agent would sense at a place. */
float tt_sim_pheromone_sample(const tt_sim *sim, int pheromone, const float position[3]);

typedef struct tt_source_view {
    const char *name;
    int pheromone;
    bool is_line;
    int count;                /**< 1, or for a line about two a cell, evenly spaced. */
    const float (*places)[3]; /**< Where it emits now. */
} tt_source_view;

int tt_sim_source_count(const tt_sim *sim);
tt_source_view tt_sim_source(const tt_sim *sim, int source);

/** How to draw an agent. */
typedef enum tt_look { TT_LOOK_INSECT, TT_LOOK_FLYER, TT_LOOK_ROBOT } tt_look;

typedef struct tt_caste_view {
    const char *name;
    int first, count; /**< Its agents are first .. first + count - 1. */
    uint32_t lays;    /**< Bit p is set if it lays pheromone p as it moves. */
    tt_look look;
    float length; /**< Of an agent, in cells; 0 for one that is only a point. */
} tt_caste_view;

int tt_sim_caste_count(const tt_sim *sim);
tt_caste_view tt_sim_caste(const tt_sim *sim, int caste);
/** Whether its strategy, with the present parameters, reads the pheromone at all. */
bool tt_sim_caste_smells(const tt_sim *sim, int caste, int pheromone);

/** All agents, caste by caste, in the same order all through a run. */
typedef struct tt_agents_view {
    int count;
    const float *x, *y, *z;
    const float *hx, *hy, *hz;   /**< The heading, of length 1. */
    const float *nx, *ny, *nz;   /**< The direction away from the surface, of length 1. */
    const int32_t *load;         /**< Soil carried: 0 or TT_PELLET. */
    const int32_t *ax, *ay, *az; /**< An air point beside the agent, on its side of any wall. */
    const uint8_t *group;        /**< Its sub-swarm, from 1; 0 where a caste has none. */
} tt_agents_view;

tt_agents_view tt_sim_agents(const tt_sim *sim);

/** A thing in the world other than soil, sources and agents: a control point, a gate, a book. */
typedef struct tt_marker {
    const char *kind; /**< A word such as `point`. */
    const char *name;
    const char *key; /**< The full key of the live point that moves it, or NULL. */
    float position[3];
    float radius;
    bool linked; /**< A line joins it to `link`. */
    float link[3];
    int group; /**< Colours it, as it does agents. */
    /** The full key of a live name by which a user may lead on from here to a section `KIND.NAME`
     * that has a point `at`, and that KIND; or NULL. */
    const char *leads, *leads_to;
} tt_marker;

int tt_sim_marker_count(const tt_sim *sim);
tt_marker tt_sim_marker(const tt_sim *sim, int marker);

/** Hands out the tables that the world has now, such as its gates. Most worlds have none. */
void tt_sim_export(const tt_sim *sim, tt_export *out);

/** Events so far. Soil in the terrain + soil carried - soil_added never changes. */
typedef struct tt_tally {
    int64_t deposits, pickups;
    int64_t rescues;    /**< Agents lifted out of soil or of a tiny pocket. */
    int64_t falls;      /**< Agents that lost their footing. */
    int64_t exits;      /**< Agents that left and came in again. */
    int64_t soil_added; /**< Brought in less taken out, by agents and by timed changes. */
} tt_tally;

tt_tally tt_sim_tally(const tt_sim *sim);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
