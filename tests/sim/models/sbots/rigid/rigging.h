/* S-bots that tests place and drive themselves, in metres, on a floor 2 m by 1 m. */
#ifndef TT_TESTS_SIM_MODELS_SBOTS_RIGID_RIGGING_H
#define TT_TESTS_SIM_MODELS_SBOTS_RIGID_RIGGING_H

#include "sim/models/sbots/rigid/team.h"
#include "sim/state.h"
#include "tests/support/unit.h"
#include "tests/support/world.h"

#define FLOOR 0.19
/* From x = 1.01 to 1.19. */
#define GAP "[shape.gap]\nmaterial = air\nat = 55 25 9\nsize = 9 60 20\n"

/* The caste rests, so its strategy has no say. `more` may go on with the caste's keys. */
static inline tt_sim *yard(int count, int detail, const char *more)
{
    static const char *const details[] = {"fast", "simple", "medium", "detailed", "switching"};
    return sim_make("[world]\nsize = 100 50 20\nground = 10\nmetres_per_cell = 0.02\n"
                    "[caste.bots]\nstrategy = linker\nstart_step = 1000000\ncount = %d\n"
                    "detail = %s\n%s",
                    count, details[detail], more);
}

static inline tt_bot *bot_of(const tt_sim *sim, int number)
{
    return &tt_sim_team(sim)->bots[number];
}

static inline tt_xyz place_of(const tt_sim *sim, int number)
{
    return tt_bot_pose(bot_of(sim, number), TT_TREELS).at;
}

static inline void stand(const tt_sim *sim, int number, double x, double y, double heading)
{
    tt_bot *bot = bot_of(sim, number);
    bot->state->parts[TT_TREELS].pose = (tt_pose){{x, y, FLOOR + tt_parts[TT_TREELS].centre.z},
                                                  tt_turn_about((tt_xyz){0, 0, 1}, heading)};
    for (int part = TT_TURRET; part < TT_PARTS; part++)
        tt_bot_attach(bot, part);
}

/* Robot 0 does as it is told, and the others nothing. */
static inline void command(tt_sim *sim, int steps, tt_s_bot_actuators wish)
{
    for (int step = 0; step < steps; step++) {
        bot_of(sim, 0)->wish = wish;
        tt_sim_step(sim);
    }
}

static inline tt_s_bot_sensors readings(tt_sim *sim, int number)
{
    tt_team_sense(sim, sim->swarm.squads);
    return ((const tt_s_bot_sensors *)sim->swarm.squads->sensors)[number];
}

#endif
