/* What the two ways of designing are given, and the files through which the stages of a design
 * pass on their work. */
#ifndef TT_STUDY_DESIGN_BRIEF_H
#define TT_STUDY_DESIGN_BRIEF_H

#include "study/design/draft.h"
#include "study/design/tryouts.h"

#define TT_GOAL_FILE "goal.ini"
#define TT_TRYOUTS_FILE "tryouts.csv"
#define TT_RULES_FILE "rules.csv"         /* mechanism,kind,sentence,off */
#define TT_TEMPLATES_FILE "templates.csv" /* beacons,template_iou,settings */
#define TT_ABLATIONS_FILE "ablations.csv"

/* The one tuned value of a shape's builders that suits only its own template. */
#define TT_QUARRY_KEY "constants.quarry"

/* The rows of mechanisms.csv that take away every rule of one kind. */
#define TT_ALL_TEMPLATES "all templates"
#define TT_ALL_SELF "all self-organisation"

typedef struct tt_design_brief {
    const tt_experiment *goal;
    tt_folder *folder;
    tt_tryouts *tryouts;
    size_t budget; /* in tryouts, of which each is a run in every scenario */
    int beacons;
    double beacon_height;
    bool any_sense, free_steps;
} tt_design_brief;

/* Refuses a goal that has a constant which the builders of a shape need. */
tt_status tt_design_check_names(const tt_experiment *goal, tt_error *error);

/* Fits beacons to the targets, and writes TT_TEMPLATES_FILE. */
tt_status tt_design_from_shape(const tt_design_brief *brief, tt_draft *draft, tt_error *error);

/* The runs for growing rules by default: fewer in a world where each takes long. */
int tt_design_growing_budget(const tt_experiment *goal);

/* Grows rules for any fitness. */
tt_status tt_design_from_goal(const tt_design_brief *brief, tt_draft *draft, tt_error *error);

/* Once the search has an answer: best.ini in short, and rules.txt. */
tt_status tt_design_write_answer(const tt_folder *folder, const tt_experiment *swarm,
                                 tt_error *error);

/* Once it is finished: mechanisms.csv, and beacons.csv for a shape. */
tt_status tt_design_assess(tt_cluster *cluster, const tt_folder *folder, const tt_experiment *goal,
                           const tt_experiment *swarm, tt_error *error);

#endif
