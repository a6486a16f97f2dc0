#include "fitness/scores/wayfinding/visitor.h"

#include <math.h>

void tt_visitor_start(tt_visitor *visitor, const tt_scoring *scoring, int pheromone, double visible)
{
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    size_t places = (size_t)lattice->nx * (size_t)lattice->ny;
    *visitor = (tt_visitor){
        .sim = scoring->sim, .places = (int)places, .pheromone = pheromone, .visible = visible};
    visitor->route = tt_scoring_scratch(scoring, places, sizeof *visitor->route);
    visitor->marks = tt_scoring_scratch(scoring, places, 1);
    visitor->queue = tt_scoring_scratch(scoring, places, sizeof *visitor->queue);
    visitor->distances = tt_scoring_scratch(scoring, places, sizeof *visitor->distances);
}

float tt_visitor_smell(const tt_visitor *visitor, int place)
{
    int nx = tt_sim_lattice(visitor->sim)->nx, x = place % nx, y = place / nx;
    const float position[3] = {(float)x, (float)y, (float)tt_stepper_level(visitor->sim, place)};
    return tt_sim_pheromone_sample(visitor->sim, visitor->pheromone, position);
}

static double length_of(int way)
{
    return way % 2 ? sqrt(2) : 1;
}

/* -1 at a dead end. */
static int choose_way(const tt_visitor *visitor, int place, int goal, int ends[TT_WAYS])
{
    unsigned open = tt_stepper_ways(visitor->sim, place, ends);
    double most = 0;
    int best = -1;
    for (int way = 0; way < TT_WAYS; way++) {
        int next = ends[way];
        if (!(open >> way & 1) || visitor->marks[next])
            continue;
        if (next == goal)
            return way;
        double smell = tt_visitor_smell(visitor, next);
        if (smell >= visitor->visible && smell > most) {
            most = smell;
            best = way;
        }
    }
    return best;
}

bool tt_visitor_walk(tt_visitor *visitor, int home, int goal)
{
    visitor->count = 0;
    visitor->length = 0;
    int place = home;
    while (place != TT_NOWHERE) {
        visitor->route[visitor->count++] = place;
        visitor->marks[place] = 1;
        int ends[TT_WAYS];
        int way = place == goal ? -1 : choose_way(visitor, place, goal, ends);
        if (way < 0)
            break;
        visitor->length += length_of(way);
        place = ends[way];
    }
    for (int i = 0; i < visitor->count; i++)
        visitor->marks[visitor->route[i]] = 0;
    return place != TT_NOWHERE && place == goal;
}

/* Bellman and Ford's, with a queue that holds each place once at most. With steps of so nearly one
 * length, few places enter it twice. */
double tt_visitor_shortest(tt_visitor *visitor, int home, int goal)
{
    double *distances = visitor->distances;
    for (int place = 0; place < visitor->places; place++)
        distances[place] = INFINITY;
    distances[home] = 0;
    visitor->queue[0] = home;
    for (int head = 0, count = 1; count > 0;) {
        int place = visitor->queue[head];
        head = (head + 1) % visitor->places;
        count--;
        visitor->marks[place] = 0;
        if (distances[place] >= distances[goal])
            continue;
        int ends[TT_WAYS];
        unsigned open = tt_stepper_ways(visitor->sim, place, ends);
        for (int way = 0; way < TT_WAYS; way++) {
            int next = ends[way];
            /* The margin keeps rounding from passing for a shorter path. */
            if (!(open >> way & 1) || distances[place] + length_of(way) > distances[next] - 1e-6)
                continue;
            distances[next] = distances[place] + length_of(way);
            if (!visitor->marks[next])
                visitor->queue[(head + count++) % visitor->places] = next;
            visitor->marks[next] = 1;
        }
    }
    return distances[goal];
}
