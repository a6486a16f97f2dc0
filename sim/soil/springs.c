/* Conjugate gradients, preconditioned by a V-cycle over clumps of bodies with symmetric
 * Gauss-Seidel sweeps (aggregation multigrid; Braess 1995, Computing 55). */
#include "sim/soil/springs.h"

#include <string.h>

enum { MOST_LEVELS = 16, MOST_ITERATIONS = 5000, WIDEST_CLUMP = 12 };

/* Of the error's energy over the solution's. */
static const double tolerance = 1e-11;

/* A rigid clump has lost half of its joints in each direction, so it yields too little. */
static const double overcorrection = 1.6;

/* The inverse of a spring: its centre, and how it yields to a force and to a moment there. */
typedef struct compliance {
    double centre[3], shifting, turning[6];
} compliance;

typedef struct level {
    tt_framework bodies;
    compliance *own; /* of each body while all others are held */
    tt_screw *pulls;
    int32_t *clump; /* the body of the next level; -1 for one that has no joints */
} level;

void *tt_reserve_take(tt_reserve *reserve, size_t count, size_t size)
{
    size_t bytes = (count * size + 7) / 8 * 8;
    if (bytes > (size_t)(reserve->end - reserve->next)) {
        reserve->end = reserve->next;
        return NULL;
    }
    reserve->next += bytes;
    return reserve->next - bytes;
}

static bool used_up(const tt_reserve *reserve)
{
    return reserve->next == reserve->end;
}

tt_spring tt_spring_at(const double place[3], double shifting, double turning)
{
    double x = place[0], y = place[1], z = place[2], k = shifting;
    return (tt_spring){k,
                       {k * x, k * y, k * z},
                       {k * (y * y + z * z) + turning, k * (z * z + x * x) + turning,
                        k * (x * x + y * y) + turning, -k * y * z, -k * z * x, -k * x * y}};
}

void tt_spring_add(tt_spring *to, const tt_spring *spring)
{
    to->sum += spring->sum;
    for (int i = 0; i < 3; i++)
        to->first[i] += spring->first[i];
    for (int i = 0; i < 6; i++)
        to->second[i] += spring->second[i];
}

static inline tt_screw plus(tt_screw a, double factor, tt_screw b)
{
    for (int i = 0; i < 3; i++) {
        a.along[i] += factor * b.along[i];
        a.about[i] += factor * b.about[i];
    }
    return a;
}

static inline double crossed(const double a[3], const double b[3], int i)
{
    return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static inline double row_times(const double symmetric[6], const double v[3], int i)
{
    int j = (i + 1) % 3, k = (i + 2) % 3;
    return symmetric[i] * v[i] + symmetric[3 + k] * v[j] + symmetric[3 + j] * v[k];
}

static inline tt_screw pull(const tt_spring *spring, tt_screw motion)
{
    tt_screw load;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        load.along[i] = spring->sum * motion.along[i] + crossed(motion.about, spring->first, i);
        load.about[i] =
            crossed(spring->first, motion.along, i) + row_times(spring->second, motion.about, i);
    }
    return load;
}

static inline tt_screw yield(const compliance *own, tt_screw load)
{
    tt_screw motion;
    double moment[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        moment[i] = load.about[i] - crossed(own->centre, load.along, i);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        motion.about[i] = row_times(own->turning, moment, i);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        motion.along[i] = own->shifting * load.along[i] - crossed(motion.about, own->centre, i);
    return motion;
}

static compliance inverse_of(const tt_spring *spring)
{
    compliance own = {.shifting = 1 / spring->sum};
    for (int i = 0; i < 3; i++)
        own.centre[i] = spring->first[i] * own.shifting;
    tt_spring about_centre = tt_spring_at(own.centre, -spring->sum, 0);
    tt_spring_add(&about_centre, spring);
    const double *m = about_centre.second;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        own.turning[i] = m[j] * m[k] - m[3 + i] * m[3 + i];
        own.turning[3 + i] = m[3 + j] * m[3 + k] - m[i] * m[3 + i];
    }
    double scale = 1 / (m[0] * own.turning[0] + m[5] * own.turning[5] + m[4] * own.turning[4]);
    for (int i = 0; i < 6; i++)
        own.turning[i] *= scale;
    return own;
}

/* Runs `joint` over the joints that a body lists. */
#define FOR_JOINTS(bodies, body)                                                                   \
    for (const tt_joint *joint = (bodies)->joints + (bodies)->first_joint[body],                   \
                        *end = (bodies)->joints + (bodies)->first_joint[(body) + 1];               \
         joint < end; joint++)

static bool prepare(level *it, tt_reserve *reserve)
{
    const tt_framework *bodies = &it->bodies;
    size_t count = (size_t)bodies->count;
    it->own = tt_reserve_take(reserve, count, sizeof *it->own);
    it->pulls = tt_reserve_take(reserve, count, sizeof *it->pulls);
    it->clump = tt_reserve_take(reserve, count, sizeof *it->clump);
    tt_reserve spare = *reserve;
    tt_spring *sums = tt_reserve_take(&spare, count, sizeof *sums);
    if (used_up(&spare))
        return false;
    memcpy(sums, bodies->supports, count * sizeof *sums);
    for (int body = 0; body < bodies->count; body++) {
        FOR_JOINTS (bodies, body) {
            tt_spring_add(&sums[body], &joint->spring);
            tt_spring_add(&sums[joint->other], &joint->spring);
        }
        it->own[body] = inverse_of(&sums[body]);
    }
    return true;
}

static int32_t root_of(int32_t *parents, int32_t body)
{
    while (parents[body] != body)
        body = parents[body] = parents[parents[body]];
    return body;
}

static bool share_block(const int16_t a[3], const int16_t b[3], int shift)
{
    return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) >> shift == 0;
}

/* Clumps the bodies that are joined within a block of 2^shift points a side. Returns the number of
 * clumps. */
static int find_clumps(const level *it, int shift)
{
    const tt_framework *bodies = &it->bodies;
    int32_t *parents = it->clump;
    memset(parents, -1, (size_t)bodies->count * sizeof *parents);
    for (int body = 0; body < bodies->count; body++)
        FOR_JOINTS (bodies, body) {
            int32_t other = joint->other;
            parents[body] = parents[body] < 0 ? body : parents[body];
            parents[other] = parents[other] < 0 ? other : parents[other];
            if (!share_block(bodies->places[body], bodies->places[other], shift))
                continue;
            int32_t a = root_of(parents, body), b = root_of(parents, other);
            parents[a > b ? a : b] = a > b ? b : a;
        }
    /* A parent comes before its children, so it has its clump's number when they need it. */
    int count = 0;
    for (int body = 0; body < bodies->count; body++)
        if (parents[body] >= 0)
            parents[body] = parents[body] == body ? count++ : parents[parents[body]];
    return count;
}

/* Lists the joints between clumps by the earlier clump, one for each that the level has. */
static bool list_joints(const level *fine, tt_framework *coarse, tt_reserve *reserve)
{
    int32_t *first = coarse->first_joint;
    memset(first, 0, (size_t)(coarse->count + 1) * sizeof *first);
    for (int pass = 0; pass < 2; pass++) {
        for (int body = 0; body < fine->bodies.count; body++)
            FOR_JOINTS (&fine->bodies, body) {
                int32_t a = fine->clump[body], b = fine->clump[joint->other];
                if (a != b && pass == 0)
                    first[a < b ? a : b]++;
                else if (a != b)
                    coarse->joints[--first[a < b ? a : b]] =
                        (tt_joint){joint->spring, a < b ? b : a};
            }
        if (pass == 1)
            break;
        for (int clump = 0; clump < coarse->count; clump++)
            first[clump + 1] += first[clump];
        coarse->joints = tt_reserve_take(reserve, (size_t)first[coarse->count], sizeof(tt_joint));
        if (used_up(reserve))
            return false;
    }
    return true;
}

/* Makes one joint of those between the same two bodies. */
static void merge_joints(tt_framework *bodies)
{
    int32_t kept = 0;
    for (int body = 0; body < bodies->count; body++) {
        int32_t first = kept;
        FOR_JOINTS (bodies, body) {
            int32_t same = first;
            while (same < kept && bodies->joints[same].other != joint->other)
                same++;
            if (same < kept)
                tt_spring_add(&bodies->joints[same].spring, &joint->spring);
            else
                bodies->joints[kept++] = *joint;
        }
        bodies->first_joint[body] = first;
    }
    bodies->first_joint[bodies->count] = kept;
}

static bool coarsen(const level *fine, int count, level *next, tt_reserve *reserve)
{
    tt_framework *coarse = &next->bodies;
    size_t size = (size_t)count;
    coarse->count = count;
    coarse->places = tt_reserve_take(reserve, size, sizeof *coarse->places);
    coarse->supports = tt_reserve_take(reserve, size, sizeof *coarse->supports);
    coarse->first_joint = tt_reserve_take(reserve, size + 1, sizeof *coarse->first_joint);
    coarse->loads = tt_reserve_take(reserve, size, sizeof *coarse->loads);
    coarse->motions = tt_reserve_take(reserve, size, sizeof *coarse->motions);
    if (used_up(reserve) || !list_joints(fine, coarse, reserve))
        return false;
    merge_joints(coarse);
    reserve->next = (char *)(coarse->joints + coarse->first_joint[count]);
    memset(coarse->supports, 0, size * sizeof *coarse->supports);
    for (int body = 0; body < fine->bodies.count; body++) {
        int32_t clump = fine->clump[body];
        if (clump < 0)
            continue;
        memcpy(coarse->places[clump], fine->bodies.places[body], sizeof *coarse->places);
        tt_spring_add(&coarse->supports[clump], &fine->bodies.supports[body]);
    }
    return prepare(next, reserve);
}

/* Returns the number of levels. The last has no joints, unless memory ran out, which costs only
 * speed. */
static int stack_levels(level levels[MOST_LEVELS], tt_reserve *reserve)
{
    int count = 1;
    for (int shift = 1; shift <= WIDEST_CLUMP; shift++) {
        level *fine = &levels[count - 1];
        int clumps = find_clumps(fine, shift);
        if (clumps == 0)
            break;
        if (3 * clumps > 2 * fine->bodies.count)
            continue;
        if (!coarsen(fine, clumps, fine + 1, reserve))
            break;
        count++;
    }
    return count;
}

/* Adds what a body's motion does to the later bodies that are joined to it. */
static inline void pull_later(const level *it, int body, tt_screw motion)
{
    FOR_JOINTS (&it->bodies, body) {
        it->pulls[joint->other] = plus(it->pulls[joint->other], 1, pull(&joint->spring, motion));
    }
}

static inline tt_screw pulled_by_later(const tt_framework *bodies, int body, tt_screw load)
{
    FOR_JOINTS (bodies, body) {
        load = plus(load, 1, pull(&joint->spring, bodies->motions[joint->other]));
    }
    return load;
}

/* Lets each body in turn come to rest, and hands the loads that are left to the clumps. */
static void sweep_forwards(const level *it, const level *next)
{
    const tt_framework *bodies = &it->bodies;
    memcpy(it->pulls, bodies->loads, (size_t)bodies->count * sizeof *it->pulls);
    for (int body = 0; body < bodies->count; body++) {
        bodies->motions[body] = yield(&it->own[body], it->pulls[body]);
        pull_later(it, body, bodies->motions[body]);
    }
    if (!next)
        return;
    tt_screw *left = next->bodies.loads;
    memset(left, 0, (size_t)next->bodies.count * sizeof *left);
    for (int body = 0; body < bodies->count; body++)
        if (it->clump[body] >= 0)
            left[it->clump[body]] = pulled_by_later(bodies, body, left[it->clump[body]]);
}

/* Moves the bodies with their clumps, and lets each come to rest in the other order. */
static void sweep_backwards(const level *it, const level *next)
{
    const tt_framework *bodies = &it->bodies;
    for (int body = 0; next && body < bodies->count; body++)
        if (it->clump[body] >= 0)
            pull_later(it, body,
                       plus((tt_screw){0}, overcorrection, next->bodies.motions[it->clump[body]]));
    for (int body = bodies->count - 1; body >= 0; body--)
        bodies->motions[body] =
            yield(&it->own[body], pulled_by_later(bodies, body, it->pulls[body]));
}

/* A guess at the motions for the first level's loads. */
static void guess(const level *levels, int count)
{
    for (int i = 0; i < count; i++)
        sweep_forwards(&levels[i], i + 1 < count ? &levels[i + 1] : NULL);
    for (int i = count - 1; i >= 0; i--)
        sweep_backwards(&levels[i], i + 1 < count ? &levels[i + 1] : NULL);
}

static void loads_for(const tt_framework *bodies, const tt_screw *motions, tt_screw *loads)
{
    for (int body = 0; body < bodies->count; body++)
        loads[body] = pull(&bodies->supports[body], motions[body]);
    for (int body = 0; body < bodies->count; body++)
        FOR_JOINTS (bodies, body) {
            tt_screw load = pull(&joint->spring, plus(motions[body], -1, motions[joint->other]));
            loads[body] = plus(loads[body], 1, load);
            loads[joint->other] = plus(loads[joint->other], -1, load);
        }
}

static double work(const tt_screw *loads, const tt_screw *motions, int count)
{
    double sums[3] = {0};
    for (int body = 0; body < count; body++)
        for (int i = 0; i < 3; i++)
            sums[i] += loads[body].along[i] * motions[body].along[i] +
                       loads[body].about[i] * motions[body].about[i];
    return sums[0] + sums[1] + sums[2];
}

int tt_framework_solve(const tt_framework *framework, tt_reserve reserve)
{
    int count = framework->count;
    level levels[MOST_LEVELS];
    levels[0] = (level){.bodies = *framework};
    tt_screw *left = framework->loads, *motions = framework->motions;
    tt_screw *direction = tt_reserve_take(&reserve, (size_t)count, sizeof *direction);
    /* The guess and the direction's loads are never needed at once. */
    tt_screw *spare = tt_reserve_take(&reserve, (size_t)count, sizeof *spare);
    levels[0].bodies.motions = spare;
    if (!prepare(&levels[0], &reserve))
        return -1;
    int level_count = stack_levels(levels, &reserve);
    memset(motions, 0, (size_t)count * sizeof *motions);
    memset(direction, 0, (size_t)count * sizeof *direction);
    double energy = 0, error_before = 1;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        guess(levels, level_count);
        double error = work(left, spare, count);
        if (error <= tolerance * energy)
            return iteration;
        for (int body = 0; body < count; body++)
            direction[body] = plus(spare[body], error / error_before, direction[body]);
        loads_for(framework, direction, spare);
        double step = error / work(spare, direction, count);
        for (int body = 0; body < count; body++) {
            motions[body] = plus(motions[body], step, direction[body]);
            left[body] = plus(left[body], -step, spare[body]);
        }
        energy += step * error;
        error_before = error;
    }
    return -1;
}
