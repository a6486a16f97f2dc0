/** @file
 * Designing a swarm from a goal: an experiment that has a world, a fitness or a target, and no
 * caste. A solid target that `shape_match` counts is built along beacons, which are fitted to it.
 * For any other fitness the rules are grown from small sets. The folder is a search's, with
 * `rules.txt`, `mechanisms.csv` and, for a target, `beacons.csv`.
 */
#ifndef TT_STUDY_DESIGN_H
#define TT_STUDY_DESIGN_H

#include "study.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

enum { TT_MAX_BEACONS = 128 };

/** The seed and budget are the experiment's `optimizer.seed` and `optimizer.budget`. Where it sets
 * no budget, a target gets 300 runs and another goal 1,200 to 5,000, by the size of its world. */
typedef struct tt_design_def {
    size_t size;
    const tt_experiment *experiment;
    const char *out; /**< The folder; by default a new one under runs/. */
    /** The most sources to add; by default 16 for a target and else none, and -1 for none. */
    int beacons;
    const double *beacon_height; /**< The most cells above the ground; by default any. */
    bool any_sense;              /**< Rules may also read the height above the first ground. */
    bool no_report;              /**< A `resume` of unfinished work writes no report either. */
} tt_design_def;

/** Checks everything first, and then makes and locks the folder. */
tt_status tt_design_create(tt_cluster *cluster, const tt_design_def *def, tt_study **study,
                           tt_error *error);

typedef struct tt_shape_goal_def {
    size_t size;
    /** A mesh, a .npy array or a world file, or the name of a shipped shape, such as `teapot`. */
    const char *path;
    int longest;    /**< Its longest side in cells; by default 24 for a mesh, and a grid's own. */
    const char *up; /**< `x`, `y` or `z`; by default as the format has it. */
    const char *const *sets; /**< As for tt_experiment_load. The target is `target.shape`. */
} tt_shape_goal_def;

/** Whether a file's or shipped name stands for a shape, and not for an experiment. */
bool tt_design_names_shape(const char *name);

/** The goal of building one shape, in a world that has room and soil for it. */
tt_status tt_design_shape_goal(const tt_shape_goal_def *def, tt_experiment **experiment,
                               tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
