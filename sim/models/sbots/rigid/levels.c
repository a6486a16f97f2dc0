/* Dynamic model switching: each robot gets the cheapest level that its situation allows. */
#include "sim/models/sbots/rigid/team.h"

/* An arm within this share of its travel from its rest is idle. */
#define IDLE 0.03
/* The sine of a tilt that is more than rocking on the middle wheels. */
#define TILTED 0.07

static bool works_an_arm(const tt_bot *bot)
{
    for (int arm = 0; arm < TT_S_BOT_ARMS; arm++) {
        double joint = bot->state->parts[TT_FIRST_ARM + arm].joint;
        double idle = IDLE * tt_parts[TT_FIRST_ARM + arm].high;
        if (bot->state->holds[arm] && (fabs(joint) > idle || fabs(bot->wish.arm[arm]) > idle))
            return true;
    }
    return false;
}

/* What a robot needs whatever its partners do. */
static int own_need(const tt_team *team, const tt_bot *bot)
{
    const tt_part_state *treels = &bot->state->parts[TT_TREELS];
    double speed = TT_MAX(tt_xyz_length(treels->velocity), bot->params->speed), highest = 0;
    tt_relief relief = tt_ground_around(&team->ground, treels->pose.at,
                                        TT_S_BOT_RADIUS + speed * team->seconds, &highest);
    if (relief == TT_STEPPED || works_an_arm(bot))
        return TT_DETAILED;
    tt_xyz up = tt_turn_apply(treels->pose.turn, (tt_xyz){0, 0, 1});
    if (relief == TT_UNEVEN || up.z < sqrt(1 - TILTED * TILTED))
        return TT_MEDIUM;
    return bot->linked ? TT_SIMPLE : TT_FAST;
}

static bool raise_to(tt_bot *bot, int level)
{
    bool raised = bot->state->level < level;
    bot->state->level = TT_MAX(bot->state->level, level);
    return raised;
}

/* An arm may have to bear the robot that it holds, so it is at least as detailed as that one's own
 * need. Beyond that the load fades, by a level a link. */
static bool share_loads(tt_team *team)
{
    bool raised = false;
    for (tt_bot *bot = team->bots; bot < team->bots + team->count; bot++)
        for (int arm = 0; arm < TT_S_BOT_ARMS; arm++) {
            if (!bot->state->holds[arm])
                continue;
            tt_bot *held = &team->bots[bot->state->holds[arm] - 1];
            raised |= raise_to(bot, TT_MAX(held->need, held->state->level - 1));
            raised |= raise_to(held, bot->state->level - 1);
        }
    return raised;
}

void tt_levels_choose(tt_team *team)
{
    for (tt_bot *bot = team->bots; bot < team->bots + team->count; bot++)
        bot->state->level = bot->need = own_need(team, bot);
    while (share_loads(team))
        continue;
    for (tt_bot *bot = team->bots; bot < team->bots + team->count; bot++)
        if (bot->params->detail != TT_SWITCHING)
            bot->state->level = bot->params->detail;
}
