/** @file
 * `[target.NAME]`: what the user wants built. Only scores and pictures see it, never the agents.
 */
#ifndef TT_FITNESS_TARGET_H
#define TT_FITNESS_TARGET_H

#include "termitune/fitness/targets.h"

enum { TT_MAX_TARGETS = 1024 };

/** Whether the experiment has a `[target.NAME]`. */
bool tt_target_any(const tt_config *config);

/** Fills `values`, in the order (z, y, x) with no gaps, with TT_TARGET_ values. `inputs` are those
 * that the simulation was made with. */
void tt_target_fill(const tt_sim *sim, const tt_inputs *inputs, uint8_t *values);

#endif
