/* Descent alone sticks in the nearest dip. So each rung is the better of two starts, the rung below
 * with beacons added where it is most wrong and a fresh division of the shape, and then has its
 * least useful beacons moved. */
#include "study/design/ladder.h"

#include <math.h>
#include <string.h>

#include "common/notice.h"
#include "termitune/common/maths.h"

enum { TRIES = 3, PROBES = 10, SHORT = 70, LONG = 260, CLUSTER_ROUNDS = 12, MOST_MOVES = 10 };
enum { STRENGTHENINGS = 10 };

static const double GOOD_ENOUGH = 0.985;

/* Sums over some points, from which a line through them follows. */
typedef struct cloud {
    double count, sums[3], products[3][3];
} cloud;

static void cloud_add(cloud *c, const int at[3], double weight)
{
    c->count += weight;
    for (int a = 0; a < 3; a++) {
        c->sums[a] += weight * at[a];
        for (int b = 0; b < 3; b++)
            c->products[a][b] += weight * at[a] * at[b];
    }
}

/* A line along the cloud's main axis, which the power method finds, and about as long. */
static tt_beacon beacon_through(const tt_fitter *f, const cloud *c, int kind, double level)
{
    double axis[3] = {0.6, 0.5, 0.62}, variance = 0;
    for (int round = 0; round < 20; round++) {
        double next[3] = {0};
        for (int a = 0; a < 3; a++)
            for (int b = 0; b < 3; b++)
                next[a] += (c->products[a][b] - c->sums[a] * c->sums[b] / c->count) * axis[b];
        variance = sqrt(next[0] * next[0] + next[1] * next[1] + next[2] * next[2]) + 1e-9;
        for (int a = 0; a < 3; a++)
            axis[a] = next[a] / variance;
    }
    double half = 1.5 * sqrt(variance / c->count) + 0.3;
    tt_beacon beacon = {.kind = kind, .log_strength = (float)tt_log(level * (2 * half + 2))};
    for (int end = 0; end < 2; end++) {
        float *at = beacon.ends[end];
        for (int a = 0; a < 3; a++)
            at[a] = (float)TT_CLAMP(c->sums[a] / c->count + (end ? half : -half) * axis[a], 0,
                                    f->site->size[a] - 1);
        at[2] -= tt_fitter_base(f, at);
    }
    return beacon;
}

/* Of the template that was judged last: 1 where it lacks soil, -1 where it has too much. */
static int fault_at(const tt_fitter *f, int32_t index)
{
    return (f->site->kinds[index] == TT_SITE_WANTED) - (f->ratios[index] > 1);
}

static int square_between(const int a[3], const int b[3])
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
           (a[2] - b[2]) * (a[2] - b[2]);
}

/* Faults that lie deep count most, since a shift of the surface mends the others. */
static cloud faults_around(const tt_fitter *f, size_t count, int32_t centre, int radius)
{
    cloud c = {0};
    int middle[3], at[3];
    tt_site_point(f->site, (size_t)centre, middle);
    for (const int32_t *index = f->queue; index < f->queue + count; index++) {
        tt_site_point(f->site, (size_t)*index, at);
        float wrong = fault_at(f, *index) > 0 ? 1 / (f->ratios[*index] + 0.1F) : f->ratios[*index];
        if (fault_at(f, *index) == fault_at(f, centre) &&
            square_between(at, middle) <= radius * radius)
            cloud_add(&c, at, f->site->weights[*index] * TT_MIN(wrong - 0.85F, 2));
    }
    return c;
}

/* A beacon against the largest of some faults of one sign, or of either if there are none. */
static tt_beacon remedy(tt_fitter *f, int sign)
{
    size_t count = 0;
    for (int pass = 0; pass < 3 && count == 0; pass++, sign = -sign)
        for (const int32_t *index = f->near; index < f->near + f->near_count; index++)
            if (pass == 2 || fault_at(f, *index) == sign)
                f->queue[count++] = *index;
    int radius = (int)((3 + 5 * tt_random_uniform(&f->random)) *
                       TT_MAX(tt_pow((double)f->site->volume / 2000, 1.0 / 3), 1));
    cloud best = {0};
    int32_t worst = f->queue[0];
    for (int probe = 0; probe < PROBES; probe++) {
        int32_t centre = f->queue[tt_random_below(&f->random, (uint32_t)count)];
        cloud c = faults_around(f, count, centre, radius);
        if (c.count > best.count) {
            best = c;
            worst = centre;
        }
    }
    int at[3];
    tt_site_point(f->site, (size_t)worst, at);
    cloud_add(&best, at, 1);
    bool lacking = fault_at(f, worst) >= 0;
    double bar = 1 + f->vetoes[worst];
    return beacon_through(f, &best, lacking ? TT_BUILD : TT_VETO,
                          0.5 * bar * (lacking ? 1 : f->ratios[worst]));
}

static void keep_better(tt_fitter *f, tt_beacon_set *best, tt_beacon_set *other)
{
    tt_beacons_judge(f, other);
    if (other->merit > best->merit || other->count > best->count)
        *best = *other;
}

static void add_beacon(tt_fitter *f, tt_beacon_set *it, int tries)
{
    tt_beacon remedies[TRIES];
    tt_beacons_judge(f, it);
    int sign = it->count > 0 && tt_random_below(&f->random, 2) ? -1 : 1;
    for (int i = 0; i < tries; i++)
        remedies[i] = remedy(f, it->count > 0 && i % 2 ? -sign : sign);
    const tt_beacon_set before = *it;
    for (int i = 0; i < tries; i++) {
        tt_beacon_set more = before;
        more.beacons[more.count++] = remedies[i];
        tt_beacons_descend(f, &more, SHORT, 0.45F);
        keep_better(f, it, &more);
    }
}

/* One beacon for each of the k-means of the wanted points. */
static void divide(tt_fitter *f, tt_beacon_set *it, int count)
{
    size_t wanted = 0;
    for (size_t i = 0; i < f->draw_count && wanted < TT_MIN(4096, f->site->points); i++)
        if (f->site->kinds[f->draws[i]] == TT_SITE_WANTED)
            f->queue[wanted++] = f->draws[i];
    int centres[TT_MAX_BEACONS][3], at[3];
    cloud clouds[TT_MAX_BEACONS];
    for (int k = 0; k < count; k++)
        tt_site_point(f->site, (size_t)f->queue[tt_random_below(&f->random, (uint32_t)wanted)],
                      centres[k]);
    for (int round = 0; round < CLUSTER_ROUNDS; round++) {
        memset(clouds, 0, sizeof clouds);
        for (size_t i = 0; i < wanted; i++) {
            int nearest = 0;
            tt_site_point(f->site, (size_t)f->queue[i], at);
            for (int k = 1; k < count; k++)
                if (square_between(at, centres[k]) < square_between(at, centres[nearest]))
                    nearest = k;
            cloud_add(&clouds[nearest], at, 1);
        }
        for (int k = 0; k < count; k++) {
            cloud_add(&clouds[k], centres[k], 1);
            for (int a = 0; a < 3; a++)
                centres[k][a] = (int)(clouds[k].sums[a] / clouds[k].count + 0.5);
        }
    }
    for (it->count = 0; it->count < count; it->count++)
        it->beacons[it->count] = beacon_through(f, &clouds[it->count], TT_BUILD, 1);
    tt_beacons_descend(f, it, LONG, 0);
}

/* Of a few beacons, takes away the one that is missed least, and puts it elsewhere. */
static void move_beacon(tt_fitter *f, tt_beacon_set *it)
{
    tt_beacon_set fewer = {.merit = -1};
    for (int i = 0; i < TRIES; i++) {
        tt_beacon_set other = *it;
        uint32_t gone = tt_random_below(&f->random, (uint32_t)other.count);
        other.beacons[gone] = other.beacons[--other.count];
        keep_better(f, &fewer, &other);
    }
    add_beacon(f, &fewer, 1);
    tt_beacons_descend(f, &fewer, 2 * SHORT, 0.4F);
    keep_better(f, it, &fewer);
}

/* Where few beacons must cover much air too, descent would rather build nothing at all. */
static void strengthen(tt_fitter *f, tt_beacon_set *it)
{
    tt_beacon_set stronger = *it;
    for (int step = 0; step < STRENGTHENINGS; step++) {
        for (int b = 0; b < stronger.count; b++)
            if (stronger.beacons[b].kind == TT_BUILD)
                stronger.beacons[b].log_strength += 0.04F * (float)(step + 1);
        keep_better(f, it, &stronger);
    }
}

static tt_status climb_rung(tt_fitter *f, tt_beacon_set *it, int count,
                            const tt_callbacks *callbacks)
{
    tt_beacon_set fresh = {.log_reach = {0.6F, 0.6F}};
    divide(f, &fresh, count - count / 4);
    tt_beacon_set *starts[] = {it, &fresh};
    for (int i = 0; i < 2; i++) {
        while (starts[i]->count < count && !tt_cancelled(callbacks))
            add_beacon(f, starts[i], count > 16 ? 1 : TRIES - i);
        tt_beacon_set longer = *starts[i];
        tt_beacons_descend(f, &longer, LONG, 0.25F);
        tt_beacons_judge(f, starts[i]);
        keep_better(f, starts[i], &longer);
    }
    keep_better(f, it, &fresh);
    for (int move = 0; count > 1 && move < TT_MIN(count, MOST_MOVES) && !tt_cancelled(callbacks);
         move++)
        move_beacon(f, it);
    tt_beacon_set polished = *it;
    tt_beacons_descend(f, &polished, LONG, 0.8F);
    keep_better(f, it, &polished);
    strengthen(f, it);
    return tt_cancelled(callbacks) ? TT_STOPPED : TT_OK;
}

/* 1, 2, 3, 4, 6, 8, 12, 16, 24... */
static int next_count(int count)
{
    if (count < 4)
        return count + 1;
    return count & (count - 1) ? count / 3 * 4 : count / 2 * 3;
}

tt_status tt_ladder_climb(tt_fitter *fitter, int most, const tt_callbacks *callbacks,
                          tt_ladder *ladder, tt_error *error)
{
    tt_beacon_set it = {.log_reach = {0.6F, 0.6F}};
    for (ladder->count = 0; it.count < most && it.merit < GOOD_ENOUGH; ladder->count++) {
        if (climb_rung(fitter, &it, TT_MIN(next_count(it.count), most), callbacks) != TT_OK)
            return TT_FAIL(error, TT_STOPPED, "stopped on request");
        ladder->rungs[ladder->count] = it;
        if (it.count >= 4 && (it.count & (it.count - 1)) == 0)
            tt_inform(callbacks, "A template of %d beacons overlaps the target by %.2f", it.count,
                      it.iou);
    }
    return TT_OK;
}
