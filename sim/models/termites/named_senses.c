#include "sim/models/termites/named_senses.h"

#include <math.h>

#include "sim/models/termites/named_actions.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

enum { LEFT, RIGHT };
enum { HOME_BEARING, GOAL_BEARING, HOME_DISTANCE, GOAL_DISTANCE, SLOPE, COMPANY, RANDOM, RANDOM_2 };
enum { RANDOM_3, RANDOM_4, NORMAL };

static void gather(const tt_selection *chosen, const float *all, double *readings)
{
    for (int i = 0; i < chosen->count; i++)
        readings[i] = all[chosen->agents[i]];
}

static void read_array(const tt_selection *chosen, int which, int pheromone, double *readings)
{
    (void)pheromone;
    const tt_batch *batch = chosen->batch;
    _Static_assert(TT_SOIL_DRAW == 1, "a rule's own random numbers are the other two");
    const float *const arrays[] = {
        [HOME_BEARING] = batch->bearing[0],
        [GOAL_BEARING] = batch->bearing[1],
        [HOME_DISTANCE] = batch->distance[0],
        [GOAL_DISTANCE] = batch->distance[1],
        [SLOPE] = batch->slope,
        [COMPANY] = batch->crowd,
        [RANDOM] = batch->random[0],
        [RANDOM_2] = batch->random[2],
    };
    gather(chosen, arrays[which], readings);
}

static void read_antenna(const tt_selection *chosen, int side, int pheromone, double *readings)
{
    gather(chosen, (side == LEFT ? chosen->batch->left : chosen->batch->right)[pheromone],
           readings);
}

static void read_probe(const tt_selection *chosen, int probe, int pheromone, double *readings)
{
    for (int i = 0; i < chosen->count; i++)
        readings[i] =
            chosen->batch->probe(chosen->batch, chosen->agents[i], (tt_probe)probe, pheromone);
}

static void read_concentration(const tt_selection *chosen, int which, int pheromone,
                               double *readings)
{
    (void)which;
    enum { PIECE = 64 };
    for (int done = 0; done < chosen->count; done += PIECE) {
        float piece[PIECE];
        int count = TT_MIN(PIECE, chosen->count - done);
        tt_batch_probe_pheromone(chosen->batch, chosen->agents + done, count, pheromone, piece);
        for (int i = 0; i < count; i++)
            readings[done + i] = piece[i];
    }
}

static void read_load(const tt_selection *chosen, int which, int pheromone, double *readings)
{
    (void)which, (void)pheromone;
    for (int i = 0; i < chosen->count; i++)
        readings[i] = chosen->batch->load[chosen->agents[i]] != 0;
}

static void read_clock(const tt_selection *chosen, int wants_step, int pheromone, double *readings)
{
    (void)pheromone;
    for (int i = 0; i < chosen->count; i++)
        readings[i] = wants_step ? chosen->batch->step : chosen->batch->building;
}

/* A batch has three random numbers an agent. Their 72 bits seed a stream for each further one. */
static void read_drawn(const tt_selection *chosen, int which, int pheromone, double *readings)
{
    (void)pheromone;
    for (int i = 0; i < chosen->count; i++) {
        uint32_t bits[3];
        for (int j = 0; j < 3; j++)
            bits[j] = (uint32_t)(chosen->batch->random[j][chosen->agents[i]] * 0x1p24F);
        tt_random random =
            tt_random_make(bits[0], TT_PURPOSE('m', 'o', 'r', which), bits[1], bits[2]);
        readings[i] = which == NORMAL ? tt_random_normal(&random) : tt_random_uniform(&random);
    }
}

#define OF_PHEROMONE true
#define PLAIN false
#define LOCAL true
#define GLOBAL false
/* Bounds leave room for rounding; they only have to hold. */
#define ANY -INFINITY, INFINITY
#define ABOUT_UNIT -1.001, 1.001

/* clang-format off */
const tt_named_sense tt_named_senses[] = {
    {"", OF_PHEROMONE, LOCAL, 0, ANY, read_concentration, 0, "amount",
     "The concentration at the agent."},
    {"left", OF_PHEROMONE, LOCAL, 0, ANY, read_antenna, LEFT, "amount",
     "The concentration at its left antenna."},
    {"right", OF_PHEROMONE, LOCAL, 0, ANY, read_antenna, RIGHT, "amount",
     "The concentration at its right antenna."},
    {"flux", OF_PHEROMONE, LOCAL, 0, ANY, read_probe, TT_PROBE_FLUX, "amount/step",
     "What a cell's area of the soil under it gives off, if the pheromone has wet_soil."},
    {"load", PLAIN, LOCAL, 0, 0, 1, read_load, 0, "",
     "1 while it carries a pellet, else 0."},
    {"slope", PLAIN, LOCAL, TT_SENSE_SLOPE, ABOUT_UNIT, read_array, SLOPE, "",
     "From -1 to 1: above 0 if uphill is to its left, so a turn by it climbs."},
    {"touch", PLAIN, LOCAL, 0, 0, 1, read_probe, TT_PROBE_TOUCH, "",
     "1 if a wall or step rises within reach ahead or beside it, else 0."},
    {"curvature", PLAIN, LOCAL, 0, ABOUT_UNIT, read_probe, TT_PROBE_CURVATURE, "",
     "Of the surface, from -1 to 1: above 0 on a ridge, below 0 in a hollow."},
    {"company", PLAIN, LOCAL, TT_SENSE_CROWD, 0, INFINITY, read_array, COMPANY, "agents",
     "The others within the caste's crowd_radius."},
    {"pellets", PLAIN, LOCAL, 0, 0, 27, read_probe, TT_PROBE_PELLETS, "",
     "How many of the 27 points around it hold deposited soil."},
    {"pellet_age", PLAIN, LOCAL, 0, ANY, read_probe, TT_PROBE_PELLET_AGE, "steps",
     "The time since the newest of those was placed; inf if there is none."},
    {"sun", PLAIN, LOCAL, 0, 0, 1, read_probe, TT_PROBE_SUN, "",
     "1 under open sky, 0 with soil overhead."},
    {"gap", PLAIN, LOCAL, 0, 0, INFINITY, read_probe, TT_PROBE_GAP, "cells",
     "The air straight below it: 0 on a floor, and on a wall its height up that wall."},
    {"air.speed", PLAIN, LOCAL, 0, 0, INFINITY, read_probe, TT_PROBE_AIR_SPEED, "cells/step",
     "The speed of the air at the agent; 0 without [air]."},
    {"air.ahead", PLAIN, LOCAL, 0, ANY, read_probe, TT_PROBE_AIR_AHEAD, "cells/step",
     "The air's velocity along its heading: above 0 with the wind behind it."},
    {"air.left", PLAIN, LOCAL, 0, ANY, read_probe, TT_PROBE_AIR_LEFT, "cells/step",
     "The air's velocity towards its left, so a turn by it leads downwind."},
    {"random", PLAIN, LOCAL, 0, 0, 1, read_array, RANDOM, "",
     "Uniform from 0 to 1. Each agent has a new one in each step, which all its formulas share."},
    {"random2", PLAIN, LOCAL, 0, 0, 1, read_array, RANDOM_2, "", "A second, independent one."},
    {"random3", PLAIN, LOCAL, 0, 0, 1, read_drawn, RANDOM_3, "", "A third."},
    {"random4", PLAIN, LOCAL, 0, 0, 1, read_drawn, RANDOM_4, "", "A fourth."},
    {"normal", PLAIN, LOCAL, 0, ANY, read_drawn, NORMAL, "",
     "A further one, normal with mean 0 and standard deviation 1."},
    {"height", PLAIN, GLOBAL, 0, ANY, read_probe, TT_PROBE_CLEARANCE, "cells",
     "Its height above the first ground."},
    {"home_bearing", PLAIN, GLOBAL, TT_SENSE_BEARING, -3.15, 3.15, read_array, HOME_BEARING, "rad",
     "The turn towards the caste's home; 0 if it has none."},
    {"home_distance", PLAIN, GLOBAL, TT_SENSE_BEARING, 0, INFINITY, read_array, HOME_DISTANCE,
     "cells", "How far that is; inf if it has none."},
    {"goal_bearing", PLAIN, GLOBAL, TT_SENSE_BEARING, -3.15, 3.15, read_array, GOAL_BEARING, "rad",
     "The turn towards the caste's goal; 0 if it has none."},
    {"goal_distance", PLAIN, GLOBAL, TT_SENSE_BEARING, 0, INFINITY, read_array, GOAL_DISTANCE,
     "cells", "How far that is; inf if it has none."},
    {"step", PLAIN, GLOBAL, 0, 0, INFINITY, read_clock, true, "steps",
     "The steps that the run has taken."},
    {"building", PLAIN, GLOBAL, 0, 0, 1, read_clock, false, "",
     "0 during the warm-up, when nobody digs or builds, and then 1."},
    {0},
};
/* clang-format on */

void tt_named_sense_require(const tt_named_sense *sense, int pheromone, tt_needs *needs)
{
    needs->senses |= sense->needs;
    if (sense->of_pheromone)
        *(sense->read == read_antenna ? &needs->antennae : &needs->probes) |= 1U << pheromone;
}
