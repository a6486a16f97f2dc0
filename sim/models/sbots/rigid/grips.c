/* A gripper holds the ring that runs round another robot's turret. */
#include "sim/models/sbots/rigid/team.h"

/* How far from the jaws' middle the ring may be. */
#define JAW_REACH 0.015

static tt_xyz jaws_of(const tt_bot *bot, int arm)
{
    return tt_pose_out(tt_bot_pose(bot, TT_FIRST_ARM + arm), tt_jaws[arm]);
}

int32_t tt_grips_find(const tt_team *team, const tt_bot *bot, int arm)
{
    if (!tt_bot_has(bot, TT_FIRST_ARM + arm))
        return 0;
    tt_xyz jaws = jaws_of(bot, arm);
    for (int i = 0; i < team->count; i++) {
        tt_xyz at = tt_pose_in(tt_bot_pose(&team->bots[i], TT_TURRET), jaws);
        double outside = sqrt(at.x * at.x + at.y * at.y) - TT_S_BOT_RADIUS;
        if (&team->bots[i] != bot && outside * outside + at.z * at.z < JAW_REACH * JAW_REACH)
            return i + 1;
    }
    return 0;
}

static void work_gripper(const tt_team *team, tt_bot *bot, int arm)
{
    int32_t *holds = &bot->state->holds[arm];
    if (!bot->wish.grip[arm])
        *holds = 0;
    else if (!*holds && (*holds = tt_grips_find(team, bot, arm)))
        bot->state->held[arm] = tt_pose_within(tt_bot_pose(bot, TT_FIRST_ARM + arm),
                                               tt_bot_pose(&team->bots[*holds - 1], TT_TURRET));
}

void tt_grips_update(tt_team *team)
{
    for (int i = 0; i < team->count; i++)
        team->bots[i].linked = false;
    for (tt_bot *bot = team->bots; bot < team->bots + team->count; bot++)
        for (int arm = 0; arm < TT_S_BOT_ARMS; arm++) {
            work_gripper(team, bot, arm);
            if (bot->state->holds[arm])
                bot->linked = team->bots[bot->state->holds[arm] - 1].linked = true;
        }
}

int tt_grips_count(const void *state)
{
    const tt_team *team = state;
    int count = 0;
    for (int i = 0; i < team->count * TT_S_BOT_ARMS; i++)
        count += team->bots[i / TT_S_BOT_ARMS].state->holds[i % TT_S_BOT_ARMS] != 0;
    return count;
}

tt_marker tt_grips_marker(const tt_sim *sim, const void *state, int marker)
{
    (void)sim;
    const tt_team *team = state;
    int i = 0;
    while (!team->bots[i / TT_S_BOT_ARMS].state->holds[i % TT_S_BOT_ARMS] || marker-- > 0)
        i++;
    int arm = i % TT_S_BOT_ARMS;
    tt_xyz at = tt_xyz_scale(jaws_of(&team->bots[i / TT_S_BOT_ARMS], arm), 1 / team->ground.cell);
    return (tt_marker){.kind = "grip",
                       .name = arm == TT_S_BOT_FRONT ? "front" : "side",
                       .position = {(float)at.x, (float)at.y, (float)at.z},
                       .radius = (float)(JAW_REACH / team->ground.cell)};
}
