/* Senses that any body may use, with the faults of real sensors. */
#ifndef TT_SIM_SENSES_H
#define TT_SIM_SENSES_H

#include "sim/swarm.h"

/* Reads the pheromones that the strategy asked for, at `reach` and at its mirror image. */
void tt_senses_antennae(const tt_sim *sim, tt_squad *squad, tt_reach reach);

/* Slope, bearings and crowd, where the strategy asked for them. */
void tt_senses_surroundings(const tt_sim *sim, tt_squad *squad);

/* tt_batch::probe */
float tt_senses_probe(const tt_batch *batch, int agent, tt_probe probe, int pheromone);

/* Gives one agent's readings of a pheromone in this step the faults of its caste's sensors. */
void tt_senses_degrade(const tt_squad *squad, int agent, int pheromone, float *readings, int count);

/* The probes that need only the agent's position and anchor. */
float tt_senses_probe_place(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe probe);

/* An offset in the agent's own frame: ahead, and to the left. */
void tt_senses_relative(const tt_bodies *bodies, int agent, const float offset[3], float *ahead,
                        float *left);

/* The place at `reach` from an agent. */
void tt_senses_reach(const tt_bodies *bodies, int agent, tt_reach reach, float position[3]);

#endif
