/* The wayfinding creature of Yoon and Maher. With the defaults of `fade`, `stray_chance` and
 * `detour` it follows their three algorithms. */
#include "termitune/common/maths.h"
#include "termitune/sim/bodies/stepper.h"

typedef struct wayfinder {
    double fade, stray_chance;
    int detour;
} wayfinder;

static const tt_param rows[] = {
    TT_REAL(wayfinder, fade, "0", 0, 1, "1/step", TT_LIVE,
            "It lays this share less attractant with each step from the goal, so that the trail "
            "grows stronger towards the goal."),
    TT_REAL(wayfinder, stray_chance, "0", 0, 1, "1/step", TT_LIVE,
            "The chance that it ignores attractant and explores."),
    TT_INT(wayfinder, detour, "0", 0, 1e6, "steps", TT_LIVE,
           "How far it follows a wall when no step leads closer to home; with 0 it waits there."),
};

enum { ROLE_NONE, ROLE_ATTRACTANT, ROLE_REPELLENT };

typedef struct scent {
    int role;
    double lay, threshold;
} scent;

static const tt_param scent_rows[] = {
    TT_CHOICE(scent, role, "none", "none attractant repellent", TT_LIVE,
              "It lays attractant on its way home, and repellent as it explores."),
    TT_REAL(scent, lay, "1", 0, 1e6, "amount/step", TT_LIVE, "How much it lays."),
    TT_REAL(scent, threshold, "0.1", 0, 1e6, "amount", TT_LIVE,
            "It follows attractant, and avoids repellent, above this."),
};

typedef struct memory {
    int32_t returning;
    float strength;     /* the share of `lay` that it lays now */
    int32_t detour;     /* the steps left along a wall */
    int32_t stuck_at;   /* the square of its distance from home when it met that wall */
    int32_t way, sense; /* its last step, and 1 or -1 as it turns left or right off the wall */
} memory;

enum { NO_WAY = -1, NO_PHEROMONE = -1 };

static const scent *scent_of(const tt_caste_params *params, int pheromone)
{
    return params->pheromones[pheromone];
}

/* The first pheromone in a role. */
static int find_role(const tt_caste_params *params, int role)
{
    for (int pheromone = 0; pheromone < params->pheromone_count; pheromone++)
        if (scent_of(params, pheromone)->role == role)
            return pheromone;
    return NO_PHEROMONE;
}

static tt_status check(const tt_caste_params *params, tt_error *error)
{
    for (int pheromone = 0; pheromone < params->pheromone_count; pheromone++) {
        int role = scent_of(params, pheromone)->role, first = find_role(params, role);
        if (role != ROLE_NONE && first != pheromone)
            return TT_FAIL_KEY(error, params->pheromone_sections[pheromone], "role",
                               "[%s] has this role already", params->pheromone_sections[first]);
    }
    return TT_OK;
}

static tt_needs needs(const tt_caste_params *params)
{
    tt_needs wanted = {0};
    for (int pheromone = 0; pheromone < params->pheromone_count; pheromone++)
        wanted.lays |= (uint32_t)(scent_of(params, pheromone)->role != ROLE_NONE) << pheromone;
    return wanted;
}

/* One agent's decision. */
typedef struct turn {
    const tt_batch *batch;
    const wayfinder *params;
    int attractant, repellent;
    int agent;
    const tt_stepper_sensors *sensors;
    memory *memory;
} turn;

/* Any of a set of ways, each as likely. */
static int any_of(const turn *t, unsigned ways)
{
    int skip = (int)(t->batch->random[0][t->agent] * (float)__builtin_popcount(ways));
    for (int way = 0; way < TT_WAYS; way++)
        if (ways >> way & 1 && skip-- == 0)
            return way;
    return NO_WAY;
}

static unsigned above(const float values[TT_WAYS], double threshold)
{
    unsigned ways = 0;
    for (int way = 0; way < TT_WAYS; way++)
        ways |= (unsigned)(values[way] > (float)threshold) << way;
    return ways;
}

/* Those of the ways whose value, times `sign`, is the largest. */
static unsigned best_of(unsigned ways, const float values[TT_WAYS], float sign)
{
    unsigned best = 0;
    float most = 0;
    for (int way = 0; way < TT_WAYS; way++) {
        if (!(ways >> way & 1) || (best && sign * values[way] < most))
            continue;
        best = (best && sign * values[way] == most ? best : 0) | 1U << way;
        most = sign * values[way];
    }
    return best;
}

static void lay(const turn *t, int pheromone, float share)
{
    if (pheromone != NO_PHEROMONE)
        t->batch->lay[pheromone][t->agent] =
            (float)scent_of(&t->batch->params, pheromone)->lay * share;
}

static unsigned attracting_ways(const turn *t)
{
    if (t->attractant == NO_PHEROMONE || t->batch->random[1][t->agent] < t->params->stray_chance)
        return 0;
    float readings[TT_WAYS];
    t->sensors->smell(t->batch, t->agent, t->attractant, readings);
    return best_of(above(readings, scent_of(&t->batch->params, t->attractant)->threshold), readings,
                   1);
}

/* With repellent all round it takes the weakest, since waiting would only add more. */
static unsigned fresh_ways(const turn *t)
{
    unsigned empty = t->sensors->open & ~(unsigned)t->sensors->occupied;
    if (t->repellent == NO_PHEROMONE)
        return empty;
    float readings[TT_WAYS];
    t->sensors->smell(t->batch, t->agent, t->repellent, readings);
    unsigned fresh = empty & ~above(readings, scent_of(&t->batch->params, t->repellent)->threshold);
    return fresh ? fresh : best_of(empty, readings, -1);
}

static int explore(const turn *t)
{
    unsigned ways = attracting_ways(t);
    if (ways)
        return any_of(t, ways);
    lay(t, t->repellent, 1);
    return any_of(t, fresh_ways(t));
}

/* Those of the ways that end nearest to home, if that is nearer than `square`. */
static unsigned homeward(const turn *t, unsigned ways, int32_t square)
{
    float squares[TT_WAYS];
    for (int way = 0; way < TT_WAYS; way++) {
        squares[way] = (float)t->sensors->home_squares[way];
        ways &= ~((unsigned)(t->sensors->home_squares[way] >= square) << way);
    }
    return best_of(ways, squares, -1);
}

/* The first open way, turning from `way` off the wall. */
static int along_wall(const turn *t, unsigned way)
{
    for (int i = 0; i < TT_WAYS; i++, way += (unsigned)t->memory->sense)
        if (t->sensors->open >> way % TT_WAYS & 1)
            return t->memory->way = (int32_t)(way % TT_WAYS);
    return NO_WAY;
}

static int return_home(const turn *t)
{
    const unsigned all = (1U << TT_WAYS) - 1;
    memory *m = t->memory;
    lay(t, t->attractant, m->strength);
    m->strength *= 1 - (float)t->params->fade;
    /* The wall may have vanished. */
    if (m->detour <= 0 || t->sensors->open == all) {
        m->detour = 0;
        m->stuck_at = t->sensors->home_square;
    }
    unsigned ways = homeward(t, t->sensors->open, m->stuck_at);
    if (ways || t->params->detour == 0) {
        m->detour = 0;
        return any_of(t, ways);
    }
    if (m->detour > 0) {
        m->detour--;
        return along_wall(t, (unsigned)m->way - 2 * (unsigned)m->sense);
    }
    m->detour = t->params->detour - 1;
    m->sense = t->batch->random[2][t->agent] < 0.5F ? 1 : -1;
    return along_wall(t, (unsigned)any_of(t, homeward(t, all, m->stuck_at)));
}

static tt_stepper_actuators act(const turn *t)
{
    const tt_stepper_sensors *sensors = t->sensors;
    if (sensors->at_home || !sensors->has_home)
        *t->memory = (memory){0};
    bool finds = !t->memory->returning && (sensors->to_goal || sensors->at_goal);
    int way = finds                  ? any_of(t, sensors->to_goal)
              : t->memory->returning ? return_home(t)
                                     : explore(t);
    if (finds)
        *t->memory = (memory){.returning = 1, .strength = 1};
    return (tt_stepper_actuators){way != NO_WAY, (uint8_t)way, finds};
}

static void decide(const tt_batch *batch)
{
    turn t = {.batch = batch,
              .params = batch->params.own,
              .attractant = find_role(&batch->params, ROLE_ATTRACTANT),
              .repellent = find_role(&batch->params, ROLE_REPELLENT)};
    for (t.agent = 0; t.agent < batch->count; t.agent++) {
        t.sensors = (const tt_stepper_sensors *)batch->sensors + t.agent;
        t.memory = (memory *)batch->memory + t.agent;
        lay(&t, t.attractant, 0);
        lay(&t, t.repellent, 0);
        ((tt_stepper_actuators *)batch->actuators)[t.agent] = act(&t);
    }
}

const tt_strategy tt_wayfinder = {
    .size = sizeof(tt_strategy),
    .name = "wayfinder",
    .help = "Explores until it finds the goal, makes a gate there, and lays a trail back home.",
    .body = "stepper",
    .params = TT_TABLE(wayfinder, rows),
    .pheromone_params = TT_TABLE(scent, scent_rows),
    .memory_size = sizeof(memory),
    .check = check,
    .needs = needs,
    .decide = decide,
};
