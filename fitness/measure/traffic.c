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

/* Adds a move to the walk and to the lap's sums. Returns the curvature since the move before. */
static float add_move(tt_walk *walk, float x, float y, float *lap)
{
    float dx = x - walk->x, dy = y - walk->y, length = sqrtf(dx * dx + dy * dy);
    if (walk->seen == 0 || length > longest_move) {
        *walk = (tt_walk){.seen = 1, .x = x, .y = y, .span = tt_span_at(x, y)};
        return 0;
    }
    if (length < 0.25f)
        return 0;
    float scale = 1 / length;
    dx *= scale;
    dy *= scale;
    /* The chord between two directions stands for the angle. */
    float chord = sqrtf((dx - walk->dx) * (dx - walk->dx) + (dy - walk->dy) * (dy - walk->dy));
    float curvature = walk->path > 0 ? chord * scale : 0;
    lap[MOVES] += 1;
    lap[ALIGNMENT] += 1 - 8 * dx * dx * dy * dy;
    *walk = (tt_walk){1, x, y, dx, dy, walk->path + length, walk->span};
    tt_span_add(&walk->span, x, y);
    return curvature;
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

static bool is_sheltered(const tt_lattice *lattice, const uint8_t *soil,
                         const tt_agents_view *agents, int agent)
{
    for (int z = agents->az[agent] + 1; z < TT_MIN(lattice->nz, agents->az[agent] + 12); z++)
        if (soil[tt_lattice_index(lattice, agents->ax[agent], agents->ay[agent], z)] >= TT_SOLID)
            return true;
    return false;
}

static void observe_caste(tt_traffic *traffic, tt_caste_view caste, int turn)
{
    float *lap = traffic->laps + turn * traffic->width;
    const tt_sim *sim = traffic->sim;
    const tt_marks *floor = traffic->floor;
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim);
    tt_agents_view agents = tt_sim_agents(sim);
    bool lap_ends = tt_sim_now(sim) % TT_TRAFFIC_LAP == 0;
    float *visits = lap + SUMS, *extra = visits + floor->plane;
    for (int i = caste.first; i < caste.first + caste.count; i++) {
        int x = (int)TT_CLAMP(agents.x[i] + 0.5f, 0.0f, (float)(floor->nx - 1));
        int y = (int)TT_CLAMP(agents.y[i] + 0.5f, 0.0f, (float)(floor->ny - 1));
        int cell = tt_marks_index(floor, x, y, 0);
        visits[cell] += 1;
        if (traffic->extra == TT_TRAFFIC_SHELTER) {
            extra[cell] += (float)is_sheltered(lattice, soil, &agents, i);
            continue;
        }
        traffic->visitors[turn * floor->plane + cell] |= 1U << (i % 32);
        extra[cell] += add_move(&traffic->walks[i], agents.x[i], agents.y[i], lap);
        if (lap_ends)
            end_lap(&traffic->walks[i], traffic->range, lap);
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
