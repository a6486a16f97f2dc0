/** @file
 * All of libtermitune, and what makes a shared object a plug-in. Compile with the flags of
 * `pkg-config --cflags --libs termitune`.
 */
#ifndef TT_TERMITUNE_H
#define TT_TERMITUNE_H

#include "common/csv.h"
#include "common/maths.h"
#include "common/number.h"
#include "common/random.h"
#include "common/version.h"
#include "fitness/cavity.h"
#include "fitness/enclosure.h"
#include "fitness/lookup.h"
#include "fitness/marks.h"
#include "fitness/network.h"
#include "fitness/rays.h"
#include "fitness/spread.h"
#include "fitness/targets.h"
#include "fitness/terms.h"
#include "fitness/traffic.h"
#include "fitness/trial.h"
#include "formats/experiment.h"
#include "formats/world_file.h"
#include "optimizer/algorithm.h"
#include "report/figure.h"
#include "report/movie.h"
#include "report/report.h"
#include "sim/air.h"
#include "sim/bodies/flyer.h"
#include "sim/bodies/s_bot.h"
#include "sim/bodies/stepper.h"
#include "sim/bodies/stepper_map.h"
#include "sim/robots/errand.h"
#include "sim/robots/robot.h"
#include "sim/rule.h"
#include "sim/strategy.h"
#include "sim/stress.h"
#include "study/calibrate.h"
#include "study/design.h"
#include "study/study.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Rises when a plug-in that was built before would no longer work. */
enum { TT_PLUGIN_INTERFACE = 1 };

/** What the program looks for in a plug-in, under the name `tt_plugin_record`. */
typedef struct tt_plugin {
    int interface_version;       /**< The first field in every version. */
    const tt_strategy *strategy; /**< May be NULL. */
    const tt_score *score;       /**< May be NULL. */
} tt_plugin;

/** Ends a plug-in's file: `TT_PLUGIN(.strategy = &mine);`, or `.score`, or both. */
#define TT_PLUGIN(...)                                                                             \
    __attribute__((visibility("default")))                                                         \
    const tt_plugin tt_plugin_record = {.interface_version = TT_PLUGIN_INTERFACE, __VA_ARGS__}

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
