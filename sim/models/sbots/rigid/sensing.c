#include "sim/models/sbots/rigid/team.h"
#include "sim/state.h"

/* The sine and cosine of an infrared cone's half-angle, 10 degrees. */
#define CONE_SINE 0.17364817766693033
#define CONE_COSINE 0.984807753012208
#define GROUND_RANGE 0.04

enum { MOST_NEAR = 32 };

static const tt_xyz up = {0, 0, 1};

/* One robot looking about it. */
typedef struct outlook {
    const tt_team *team;
    const tt_bot *bot;
    tt_random random;
    double noise;
    double spoke[2]; /* the cosine and sine of where on a cone the first of four rays lies */
    double highest;  /* of the ground in reach */
    int near_count;
    tt_xyz near[MOST_NEAR]; /* the turrets in reach */
} outlook;

static double noisy(outlook *o, double value)
{
    return o->noise == 0 || value == 0 ? value
                                       : value * (1 + o->noise * tt_random_normal(&o->random));
}

static double trace(const outlook *o, tt_xyz from, tt_xyz direction, double range)
{
    for (int i = 0; i < o->near_count; i++) {
        tt_xyz to = tt_xyz_sub(o->near[i], from);
        double along = tt_xyz_dot(to, direction);
        double square = TT_S_BOT_RADIUS * TT_S_BOT_RADIUS - tt_xyz_dot(to, to) + along * along;
        if (along > 0 && square > 0)
            range = TT_CLAMP(along - sqrt(square), 0, range);
    }
    if (from.z + TT_MIN(direction.z, 0) * range > o->highest)
        return range;
    return tt_ground_ray(&o->team->ground, from, direction, range);
}

/* The nearest hit of five rays: the cone's axis, and four on its surface. `across` is at right
 * angles to the axis. */
static double infrared(outlook *o, tt_xyz from, tt_xyz axis, tt_xyz across, double range)
{
    double nearest = trace(o, from, axis, range);
    tt_xyz spoke =
        tt_xyz_along(tt_xyz_scale(across, o->spoke[0]), tt_xyz_cross(axis, across), o->spoke[1]);
    for (int ray = 0; ray < 4; ray++) {
        tt_xyz direction = tt_xyz_along(tt_xyz_scale(axis, CONE_COSINE), spoke, CONE_SINE);
        nearest = trace(o, from, direction, nearest);
        spoke = tt_xyz_cross(axis, spoke);
    }
    double reading = noisy(o, 1 - nearest / range);
    return TT_CLAMP(reading, 0, 1);
}

static void sense_infrared(outlook *o, tt_s_bot_sensors *sensors)
{
    const tt_team *team = o->team;
    tt_pose turret = tt_bot_pose(o->bot, TT_TURRET), treels = tt_bot_pose(o->bot, TT_TREELS);
    double range = o->bot->params->proximity_range, angle = TT_PI * tt_random_uniform(&o->random);
    o->spoke[0] = tt_cos(angle);
    o->spoke[1] = tt_sin(angle);
    tt_ground_around(&team->ground, turret.at, TT_S_BOT_RADIUS + range + GROUND_RANGE, &o->highest);

    static const double places[TT_S_BOT_GROUNDS] = {0.055, 0.02, -0.02, -0.055};
    for (int i = 0; i < TT_S_BOT_GROUNDS; i++)
        sensors->ground[i] = infrared(o, tt_pose_out(treels, (tt_xyz){places[i], 0, -0.015}),
                                      tt_turn_apply(treels.turn, (tt_xyz){0, 0, -1}),
                                      tt_turn_apply(treels.turn, (tt_xyz){1, 0, 0}), GROUND_RANGE);

    for (const tt_bot *other = team->bots; other < team->bots + team->count; other++)
        if (other != o->bot && o->near_count < MOST_NEAR &&
            tt_bot_distance(other, o->bot) < 2 * TT_S_BOT_RADIUS + range)
            o->near[o->near_count++] = tt_bot_pose(other, TT_TURRET).at;
    tt_xyz top = tt_turn_apply(turret.turn, up),
           axis = tt_turn_apply(turret.turn, (tt_xyz){.x = 1});
    tt_turn next = tt_turn_about(top, 2 * TT_PI / TT_S_BOT_PROXIMITIES);
    for (int i = 0; i < TT_S_BOT_PROXIMITIES; i++, axis = tt_turn_apply(next, axis))
        sensors->proximity[i] =
            infrared(o, tt_xyz_along(turret.at, axis, TT_S_BOT_RADIUS), axis, top, range);
}

static void sense_light(outlook *o, tt_s_bot_sensors *sensors)
{
    const double *given = o->team->params->light;
    tt_xyz light = tt_turn_apply(tt_turn_back(tt_bot_pose(o->bot, TT_TURRET).turn),
                                 (tt_xyz){given[0], given[1], given[2]});
    double length = tt_xyz_length(light);
    tt_xyz axis = {1, 0, 0};
    tt_turn next = tt_turn_about(up, 2 * TT_PI / TT_S_BOT_LIGHTS);
    for (int i = 0; i < TT_S_BOT_LIGHTS && length > 0; i++, axis = tt_turn_apply(next, axis))
        sensors->light[i] = noisy(o, TT_MAX(tt_xyz_dot(axis, light), 0) / length);
}

static void sense_camera(outlook *o, tt_s_bot_sensors *sensors)
{
    double distances[TT_S_BOT_BLOBS + 1];
    tt_s_bot_blob blobs[TT_S_BOT_BLOBS + 1];
    int count = 0;
    for (const tt_bot *other = o->team->bots; other < o->team->bots + o->team->count; other++) {
        double distance = tt_bot_distance(other, o->bot);
        if (other == o->bot || !other->state->colour || distance > o->bot->params->camera_range)
            continue;
        int place = count;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            blobs[place] = blobs[place - 1];
        }
        tt_xyz at = tt_pose_in(tt_bot_pose(o->bot, TT_TURRET), tt_bot_pose(other, TT_TURRET).at);
        at = tt_xyz_scale(at, noisy(o, 1));
        distances[place] = distance;
        blobs[place] = (tt_s_bot_blob){at.x, at.y, other->state->colour};
        count = TT_MIN(count + 1, TT_S_BOT_BLOBS);
    }
    sensors->blob_count = count;
    for (int i = 0; i < count; i++)
        sensors->blobs[i] = blobs[i];
}

static void sense_self(outlook *o, tt_s_bot_sensors *sensors)
{
    const tt_bot_state *state = o->bot->state;
    tt_turn back = tt_turn_back(tt_bot_pose(o->bot, TT_TREELS).turn);
    tt_xyz sky = tt_turn_apply(back, up), traction = tt_turn_apply(back, state->traction);
    sensors->pitch = tt_atan2(sky.x, sqrt(sky.y * sky.y + sky.z * sky.z));
    sensors->roll = tt_atan2(sky.y, sky.z);
    sensors->traction[0] = noisy(o, traction.x);
    sensors->traction[1] = noisy(o, traction.y);
    sensors->turret = state->parts[TT_TURRET].joint;
    for (int arm = 0; arm < TT_S_BOT_ARMS; arm++) {
        sensors->arm[arm] = state->parts[TT_FIRST_ARM + arm].joint;
        sensors->holding[arm] = state->holds[arm] != 0;
        sensors->barrier[arm] = state->holds[arm] || tt_grips_find(o->team, o->bot, arm);
    }
}

void tt_team_sense(const tt_sim *sim, tt_squad *squad)
{
    const tt_caste *caste = squad->caste;
    for (int i = 0; i < squad->bodies.count; i++) {
        outlook o = {.team = tt_sim_team(sim),
                     .bot = tt_team_bot(sim, caste, squad->first + i),
                     .random = tt_random_make(sim->seed, TT_PURPOSE('s', 'b', 'o', 't'),
                                              (uint32_t)sim->now, (uint32_t)(squad->first + i)),
                     .noise = caste->common->sensor_noise};
        tt_s_bot_sensors *sensors = (tt_s_bot_sensors *)squad->sensors + i;
        *sensors = (tt_s_bot_sensors){.clock = sim->now * o.team->seconds};
        sense_self(&o, sensors);
        sense_light(&o, sensors);
        if (caste->needs.senses & TT_S_BOT_INFRARED)
            sense_infrared(&o, sensors);
        if (caste->needs.senses & TT_S_BOT_CAMERA)
            sense_camera(&o, sensors);
    }
}

/* An s-bot has none of an insect's senses. */
float tt_team_probe(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe probe,
                    int pheromone)
{
    (void)sim;
    (void)squad;
    (void)agent;
    (void)probe;
    (void)pheromone;
    return 0;
}
