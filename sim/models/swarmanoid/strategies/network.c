#include "sim/models/swarmanoid/strategies/network.h"

/* In metres a second. A broken way is forgotten within TT_AT_THE_END / FADING seconds. */
#define FADING 3.0F
/* In metres, added to each link, so that noise cannot make a detour look shorter. */
#define HOP 0.3F

void tt_note_send(const tt_note *note, tt_robot_actuators *actuators)
{
    actuators->send = true;
    memcpy(actuators->message, note, sizeof *note);
}

void tt_note_set_aim(tt_note *note, tt_xy aim, tt_xy axis)
{
    aim = tt_xy_scale(tt_xy_into(aim, tt_xy_unit(axis)), 100);
    note->aim[0] = (int16_t)TT_CLAMP(aim.x, INT16_MIN, INT16_MAX);
    note->aim[1] = (int16_t)TT_CLAMP(aim.y, INT16_MIN, INT16_MAX);
}

tt_xy tt_note_aim(const tt_note *note, tt_xy axis)
{
    tt_xy aim = {(float)note->aim[0] * 0.01F, (float)note->aim[1] * 0.01F};
    return tt_xy_out_of(aim, tt_xy_unit(axis));
}

const tt_heard *tt_heard_from(const tt_robot_sensors *sensors, int32_t id)
{
    for (int i = 0; i < sensors->heard_count; i++)
        if (sensors->heard[i].sender == id)
            return &sensors->heard[i];
    return NULL;
}

void tt_post_listen(tt_post *post, const tt_robot_sensors *sensors, float link)
{
    for (int way = 0; way < TT_WAYS; way++)
        post->nearness[way] = TT_MAX(post->nearness[way] - FADING * sensors->seconds, 0);
    for (const tt_heard *heard = sensors->heard; heard < sensors->heard + sensors->heard_count;
         heard++) {
        tt_note note = tt_note_of(heard);
        if (!tt_note_posted(&note) || heard->range > link)
            continue;
        for (int way = 0; way < TT_WAYS; way++) {
            float nearness = tt_note_nearness(&note, (tt_way)way) - heard->range - HOP;
            if (way == TT_TO_NEST && nearness > post->nearness[way])
                post->parent = heard->sender;
            post->nearness[way] = TT_MAX(post->nearness[way], nearness);
        }
    }
}

void tt_post_tell(const tt_post *post, tt_role role, tt_robot_actuators *actuators)
{
    tt_note note = {.role = (uint16_t)role, .partner = post->parent};
    for (int way = 0; way < TT_WAYS; way++)
        note.nearness[way] = (uint16_t)TT_CLAMP(post->nearness[way] * 100, 0, UINT16_MAX);
    tt_note_send(&note, actuators);
}

/* Distance counts for half, so that of two posts along a way the further one wins. */
static float appeal(float nearness, float range)
{
    return nearness - range / 2;
}

void tt_guide_follow(tt_guide *guide, const tt_robot_sensors *sensors, tt_way way)
{
    guide->at = tt_reckon(sensors, guide->at);
    guide->nearness = TT_MAX(guide->nearness - FADING / 2 * sensors->seconds, 0);
    for (const tt_heard *heard = sensors->heard; heard < sensors->heard + sensors->heard_count;
         heard++) {
        tt_note note = tt_note_of(heard);
        float nearness = tt_note_posted(&note) ? tt_note_nearness(&note, way) : 0;
        if (heard->sender == guide->id) {
            /* Averaging takes out some of the noise. */
            if (note.role != TT_RELAY_ASIDE)
                guide->at = tt_xy_scale(tt_xy_add(guide->at, heard->at), 0.5F);
            guide->nearness = nearness;
            guide->role = note.role;
        } else if (nearness > 0 &&
                   (guide->nearness == 0 || appeal(nearness, heard->range) >
                                                appeal(guide->nearness, tt_xy_length(guide->at)))) {
            *guide = (tt_guide){heard->at, nearness, heard->sender, note.role};
        }
    }
}
