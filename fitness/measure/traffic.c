#include "termitune/fitness/traffic.h"

#include <math.h>
#include <string.h>

#include "fitness/measure/span.h"
#include "termitune/fitness/terms.h"

/* The lap under way, and those of the window. */
enum { LAPS = TT_TRAFFIC_WINDOW / TT_TRAFFIC_LAP + 1 };

/* A lap is these sums, then the two maps. */
enum { WALKERS, TRAVELLING, MILLING, STANDING, MOVES, ALIGNMENT, SUMS };

/* A longer move between two looks was no walk: the agent was lifted out, or came in again. */
static const float longest_move = 2.0f * TT_TRAFFIC_INTERVAL;

/* Floats only, since it is stored as such. */
typedef struct tt_walk {
    float seen; /* 1 once it has been seen in this lap */
    float x, y;
    float dx, dy; /* the direction of its last move, or zeros */
    float path;
    tt_span span;
} tt_walk;

struct tt_traffic {
    const tt_sim *sim;
    const tt_marks *floor;
    int pheromone;
    float range;
    tt_traffic_extra extra;
    int width;   /* the floats of one lap */
    float *laps; /* a ring */
    float *sum;  /* of those in the window */
    tt_walk *walks;
    uint32_t *visitors; /* a ring of maps: agent i sets bit i modulo 32 where it comes */
    tt_traffic_window window;
};

tt_status tt_traffic_start(const tt_scoring *scoring, const tt_marks *floor, int pheromone,
                           double range, tt_traffic_extra extra, tt_traffic **traffic,
                           tt_error *error)
{
    tt_traffic *made = *traffic = tt_scoring_scratch(scoring, 1, sizeof *made);
    if (!made)
        return TT_FAIL_MEMORY(error);
    *made = (tt_traffic){scoring->sim, floor, pheromone,
                         (float)range, extra, .width = SUMS + 2 * floor->plane};
    size_t agents = (size_t)tt_sim_agents(scoring->sim).count;
    made->laps = tt_scoring_keep(scoring, "laps", TT_F32, LAPS * (size_t)made->width);
    made->sum = tt_scoring_scratch(scoring, (size_t)made->width, sizeof(float));
    made->walks =
        tt_scoring_keep(scoring, "walks", TT_F32, agents * (sizeof(tt_walk) / sizeof(float)));
    if (extra == TT_TRAFFIC_TURNING)
        made->visitors = tt_scoring_keep(scoring, "visitors", TT_U32, LAPS * (size_t)floor->plane);
    return TT_OK;
}

static bool lays(const tt_sim *sim, int caste, int pheromone)
{
    tt_caste_view view = tt_sim_caste(sim, caste);
    return view.count > 0 && (view.lays >> pheromone & 1);
}

bool tt_traffic_has_layers(const tt_sim *sim, int pheromone)
{
    for (int caste = 0; caste < tt_sim_caste_count(sim); caste++)
        if (lays(sim, caste, pheromone))
            return true;
    return false;
}

/* Some agents, as arrays: the loops over them that have no branches become vector code. */
enum { GROUP = 64 };
typedef struct group {
    int first, count;
    int32_t cells[GROUP];
    float dx[GROUP], dy[GROUP], length[GROUP],
        curvature[GROUP]; /* of the move since the last look */
} group;

static void locate(const tt_marks *floor, const tt_agents_view *agents, group *g)
{
    const float *x = agents->x + g->first, *y = agents->y + g->first;
    int origin = floor->origin, row = floor->row, last_x = floor->nx - 1, last_y = floor->ny - 1;
    for (int i = 0, count = g->count; i < count; i++) {
        int column = (int)(x[i] + 0.5f), line = (int)(y[i] + 0.5f);
        g->cells[i] = origin + TT_CLAMP(line, 0, last_y) * row + TT_CLAMP(column, 0, last_x);
    }
}

/* What it gives for an agent that has not moved is never read. */
static void measure_moves(const tt_walk *walks, const tt_agents_view *agents, group *g)
{
    const float *x = agents->x + g->first, *y = agents->y + g->first;
    float last_dx[GROUP], last_dy[GROUP];
    int count = g->count;
    for (int i = 0; i < count; i++) {
        g->dx[i] = x[i] - walks[i].x;
        g->dy[i] = y[i] - walks[i].y;
        last_dx[i] = walks[i].dx;
        last_dy[i] = walks[i].dy;
    }
    for (int i = 0; i < count; i++) {
        g->length[i] = sqrtf(g->dx[i] * g->dx[i] + g->dy[i] * g->dy[i]);
        float scale = 1 / g->length[i];
        float turn_x = (g->dx[i] *= scale) - last_dx[i], turn_y = (g->dy[i] *= scale) - last_dy[i];
        /* The chord between two directions stands for the angle. */
        g->curvature[i] = sqrtf(turn_x * turn_x + turn_y * turn_y) * scale;
    }
}

/* Adds the moves to the walks, to the lap's sums and to its map of curvatures. */
static void add_moves(tt_walk *walks, const tt_agents_view *agents, const group *g, float *lap,
                      float *curvatures)
{
    float moves = lap[MOVES], alignment = lap[ALIGNMENT];
    for (int i = 0; i < g->count; i++) {
        tt_walk *walk = &walks[i];
        float x = agents->x[g->first + i], y = agents->y[g->first + i], dx = g->dx[i],
              dy = g->dy[i];
        if (walk->seen == 0 || g->length[i] > longest_move) {
            *walk = (tt_walk){.seen = 1, .x = x, .y = y, .span = tt_span_at(x, y)};
        } else if (g->length[i] >= 0.25f) {
            curvatures[g->cells[i]] += walk->path > 0 ? g->curvature[i] : 0;
            moves += 1;
            alignment += 1 - 8 * dx * dx * dy * dy;
            walk->x = x;
            walk->y = y;
            walk->dx = dx;
            walk->dy = dy;
            walk->path += g->length[i];
            tt_span_add(&walk->span, x, y);
        }
    }
    lap[MOVES] = moves;
    lap[ALIGNMENT] = alignment;
}

static void end_lap(tt_walk *walk, float range, float *lap)
{
    float diameter = tt_span_diameter(&walk->span);
    bool standing = walk->path < 10;
    lap[WALKERS] += 1;
    lap[TRAVELLING] += (float)tt_ramp(diameter, 0.7 * range, range);
    lap[STANDING] += (float)standing;
    lap[MILLING] += (float)(!standing && diameter < range && walk->path > 3 * diameter);
    walk->seen = 0;
}

static void add_shelter(const tt_sim *sim, const tt_agents_view *agents, const group *g, float *map)
{
    enum { HIGHEST_ROOF = 11 };
    _Static_assert(TT_SOLID == 128, "one bit tells soil");
    const tt_lattice lattice = *tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim);
    for (int i = 0, agent = g->first; i < g->count; i++, agent++) {
        const uint8_t *place = soil + tt_lattice_index(&lattice, agents->ax[agent],
                                                       agents->ay[agent], agents->az[agent]);
        int above = TT_MIN(lattice.nz - 1 - agents->az[agent], HIGHEST_ROOF), bits = 0;
        /* Always as many looks, and no early end: which agents are under a roof cannot be foreseen.
         */
#pragma GCC unroll 11
        for (int up = 1; up <= HIGHEST_ROOF; up++)
            bits |= place[TT_MIN(up, above) * lattice.plane];
        map[g->cells[i]] += (float)(above > 0 && bits >= TT_SOLID);
    }
}

static void observe_group(tt_traffic *traffic, const tt_agents_view *agents, group *g, int turn)
{
    int plane = traffic->floor->plane, count = g->count;
    float *lap = traffic->laps + turn * traffic->width, *visits = lap + SUMS;
    locate(traffic->floor, agents, g);
    for (int i = 0; i < count; i++)
        visits[g->cells[i]] += 1;
    if (traffic->extra == TT_TRAFFIC_SHELTER) {
        add_shelter(traffic->sim, agents, g, visits + plane);
        return;
    }
    uint32_t *visitors = traffic->visitors + turn * plane, first = (uint32_t)g->first;
    for (uint32_t i = 0; i < (uint32_t)count; i++)
        visitors[g->cells[i]] |= 1U << (first + i) % 32;
    tt_walk *walks = traffic->walks + g->first;
    measure_moves(walks, agents, g);
    add_moves(walks, agents, g, lap, visits + plane);
    if (tt_sim_now(traffic->sim) % TT_TRAFFIC_LAP == 0)
        for (int i = 0; i < count; i++)
            end_lap(&walks[i], traffic->range, lap);
}

static void observe_caste(tt_traffic *traffic, tt_caste_view caste, int turn)
{
    tt_agents_view agents = tt_sim_agents(traffic->sim);
    group g = {0};
    for (g.first = caste.first; g.first < caste.first + caste.count; g.first += GROUP) {
        g.count = TT_MIN(caste.first + caste.count - g.first, GROUP);
        observe_group(traffic, &agents, &g, turn);
    }
}

void tt_traffic_observe(tt_traffic *traffic)
{
    const tt_sim *sim = traffic->sim;
    int since = tt_sim_now(sim) - TT_TRAFFIC_INTERVAL;
    int turn = since / TT_TRAFFIC_LAP % LAPS, plane = traffic->floor->plane;
    if (since % TT_TRAFFIC_LAP == 0) {
        memset(traffic->laps + turn * traffic->width, 0, (size_t)traffic->width * sizeof(float));
        if (traffic->visitors)
            memset(traffic->visitors + turn * plane, 0, (size_t)plane * sizeof(uint32_t));
    }
    bool everyone = !tt_traffic_has_layers(sim, traffic->pheromone);
    for (int caste = 0; caste < tt_sim_caste_count(sim); caste++)
        if (everyone || lays(sim, caste, traffic->pheromone))
            observe_caste(traffic, tt_sim_caste(sim, caste), turn);
}

static double measure_company(const tt_traffic *traffic, const float *visits)
{
    int plane = traffic->floor->plane, under_way = tt_sim_now(traffic->sim) / TT_TRAFFIC_LAP % LAPS;
    double company = 0, known = 0;
    for (int cell = 0; cell < plane && traffic->visitors; cell++) {
        uint32_t visitors = 0;
        for (int turn = 0; turn < LAPS; turn++)
            visitors |= turn == under_way ? 0 : traffic->visitors[turn * plane + cell];
        company += (double)visits[cell] * __builtin_popcount(visitors);
        known += visitors ? visits[cell] : 0;
    }
    return known > 0 ? company / known : NAN;
}

const tt_traffic_window *tt_traffic_read(tt_traffic *traffic)
{
    const tt_sim *sim = traffic->sim;
    const tt_marks *floor = traffic->floor;
    float *sum = traffic->sum;
    memset(sum, 0, (size_t)traffic->width * sizeof *sum);
    for (int back = 1; back < LAPS; back++) {
        const float *lap = traffic->laps +
                           (tt_sim_now(sim) / TT_TRAFFIC_LAP + LAPS - back) % LAPS * traffic->width;
        for (int i = 0; i < traffic->width; i++)
            sum[i] += lap[i];
    }
    tt_traffic_window window = {
        .size = sizeof window,
        .visits = sum + SUMS,
        .extra = sum + SUMS + floor->plane,
        .travelling = tt_share(sum[TRAVELLING], sum[WALKERS]),
        .milling = tt_share(sum[MILLING], sum[WALKERS]),
        .standing = tt_share(sum[STANDING], sum[WALKERS]),
        .axis_bias = tt_share(sum[ALIGNMENT], sum[MOVES]),
    };
    for (int i = 0; i < floor->plane; i++)
        window.total += window.visits[i];
    double mean = window.total / (floor->nx * floor->ny);
    window.threshold = 2 * mean + sqrt(mean);
    window.company = measure_company(traffic, window.visits);
    traffic->window = window;
    return &traffic->window;
}
