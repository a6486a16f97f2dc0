/* Trials from text, with structures and tracks that tests make by formula. */
#ifndef TT_TESTS_SUPPORT_TRIAL_H
#define TT_TESTS_SUPPORT_TRIAL_H

#include "termitune/fitness/trial.h"
#include "tests/support/unit.h"
#include "tests/support/world.h"

/* The world is 64 x 64 x 48 unless the text says otherwise. The slope rises by 0.25 a cell along
 * x and 0.1 along y. */
typedef enum ground { FLAT, SLOPE } ground;

/* A test takes its ground from its state, and ON_BOTH lists it once for each. */
#define GROUND(state) (*(state) ? SLOPE : FLAT)
#define ON_BOTH(test) cmocka_unit_test(test), cmocka_unit_test_prestate(test, "slope")

/* Agents that stay where they are put. */
#define RESTING(count) "[caste.workers]\ncount = " #count "\nstart_step = 1000000\n"

tt_trial *trial_make(ground on, const char *format, ...) FORMATTED(2);

/* `plugins` and `inputs` may be NULL. The trial is NULL if the text is refused. */
tt_status trial_try(const char *text, const tt_score *const *plugins, const tt_inputs *inputs,
                    tt_trial **trial, tt_error *error);

/* Reads the trial. A column is named in full or by its last word. */
double column(tt_trial *trial, const char *name);

typedef struct sculptor {
    tt_trial *trial;
    tt_grid grid;
    int index;
    double x, y, z;
    double h; /* the height above the first ground */
} sculptor;

sculptor sculptor_begin(tt_trial *trial);
/* Moves to the next point; after the last it writes the soil back and returns false. */
bool sculptor_next(sculptor *at);

/* Make soil, or air, wherever an expression of x, y, z and h holds. */
#define BUILD(trial, where) SCULPT(trial, where, 255)
#define DIG(trial, where) SCULPT(trial, where, 0)
#define SCULPT(trial, where, density)                                                              \
    for (sculptor at = sculptor_begin(trial); sculptor_next(&at);) {                               \
        UNUSED const double x = at.x, y = at.y, z = at.z, h = at.h;                                \
        if (where)                                                                                 \
            at.grid.values[at.index] = (density);                                                  \
    }

static inline bool within(double value, double low, double high)
{
    return value >= low && value <= high;
}

static inline double norm(double x, double y, double z)
{
    return sqrt(x * x + y * y + z * z);
}

/* Puts an agent at a height above the first ground. */
void put(tt_trial *trial, int agent, double x, double y, double height);

/* Where an agent is at a step: x, y, and a height that is 0.5 unless set. */
typedef void track(int agent, int step, double place[3]);

/* Runs to a step with all agents held to their tracks. */
void follow(tt_trial *trial, track *where, int last_step);

/* Goes from `low` to `high` and back as `distance` grows. */
double to_and_fro(double distance, double low, double high);

#endif
