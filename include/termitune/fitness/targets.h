/** @file
 * The design: what the sections `[target.NAME]` together ask to have built and kept clear. Only
 * scores and pictures see it, never the agents.
 */
#ifndef TT_FITNESS_TARGETS_H
#define TT_FITNESS_TARGETS_H

#include "marks.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** What is asked of a point. Where targets overlap, clear wins. */
enum { TT_TARGET_NONE, TT_TARGET_SOLID, TT_TARGET_CLEAR };

/** Whether any target asks that: TT_TARGET_SOLID or TT_TARGET_CLEAR. */
bool tt_targets_ask(const tt_config *config, int wish);

typedef struct tt_targets tt_targets;

/** In `start`. It is freed with the trial. */
tt_status tt_targets_start(const tt_scoring *scoring, tt_targets **targets, tt_error *error);

/** A TT_TARGET_ value a point, in the order (z, y, x) with no gaps. Call it in each `finish`, since
 * targets follow the first ground, which loading a world may change. */
const uint8_t *tt_targets_lay_out(tt_targets *targets);

/** Whether every clear target of the design as last laid out is at least half air, and lets a cube
 * of side `clearance` through. With `digging`, its points in the first soil count too. `clear` gets
 * the share of air in the most obstructed one. `marks` is a world's grid to work on. */
bool tt_targets_passable(const tt_targets *targets, int clearance, bool digging, tt_marks *marks,
                         double *clear);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
