/* The loops over points use vectors of one width on every CPU, so their sums have the same bits. */
#include "study/design/beacons.h"

#include <math.h>
#include <string.h>

#include "sim/kernels/vector.h"
#include "termitune/common/maths.h"

enum {
    CHUNK = 64,        /* points at a time */
    CHUNKS_A_STEP = 8, /* of the descent */
    MOST_A_LINE = 16,  /* emitters */
    NEAR = 5,          /* steps from the wanted surface, within which every point is judged */
    LEAST_DRAWS = 1 << 15,
    VALUES = 7, /* of a beacon: its ends and its strength */
    MOST_VALUES = VALUES * TT_MAX_BEACONS + 2,
};

/* A line is summed as points this far apart. */
static const float EMITTER_SPACING = 1.6F;
/* The lattice spreads a source over a cell, so its field is flat within this square of a distance.
 */
static const float CORE = 0.5F;
/* Keeps far fields from becoming so small that arithmetic on them is slow. */
static const float MOST_GROWTH = 4;
/* A builder on the tip of a thin leg is never quite on its axis, and must be allowed to build. So
 * the template must exceed its threshold there by this factor. */
static const float MARGIN = 2.2F;
/* With a shorter reach, a field on the lattice is no longer round. */
static const float LEAST_REACH = 0.85F;
/* A wall's foot is thin unless its beacon goes on below the ground. None does if their height is
 * bounded. */
static const float DEEPEST = 2;

typedef struct tt_emitter {
    float at[3], strength, part; /* `part` is how far along its line it lies */
    int beacon;
    float field[CHUNK], inverse[CHUNK], distance[CHUNK];
} emitter;

typedef struct chunk {
    float at[3][CHUNK];
    float sums[2][CHUNK];
} chunk;

float tt_fitter_base(const tt_fitter *fitter, const float place[3])
{
    const tt_site *site = fitter->site;
    return fitter->grounded
               ? site->ground[(int)(place[1] + 0.5F) * site->size[0] + (int)(place[0] + 0.5F)]
               : 0;
}

float tt_beacon_length(const tt_beacon *beacon)
{
    float square = 0;
    for (int axis = 0; axis < 3; axis++) {
        float along = beacon->ends[1][axis] - beacon->ends[0][axis];
        square += along * along;
    }
    return sqrtf(square);
}

static float margin_at(const tt_site *site, size_t index)
{
    return site->slender[index] ? MARGIN : 1;
}

/* How often descent looks at a point, for each unit of its weight: mostly at the surface. */
static float attention(const tt_site *site, size_t index)
{
    int depth = site->depths[index];
    if (site->kinds[index] == TT_SITE_SOIL)
        return 0;
    if (depth <= 2)
        return depth == 1 ? 1 : 0.5F;
    return depth <= NEAR || site->kinds[index] == TT_SITE_WANTED ? 0.2F : 0.02F;
}

static void shuffle_draws(tt_fitter *f, double total)
{
    double due = 0.5;
    size_t count = 0;
    for (size_t i = 0; i < f->site->points; i++) {
        due += (double)f->draw_count * f->site->weights[i] * attention(f->site, i) / total;
        for (; due >= 1 && count < f->draw_count; due--) {
            uint32_t other = tt_random_below(&f->random, (uint32_t)++count);
            f->draws[count - 1] = f->draws[other];
            f->draws[other] = (int32_t)i;
        }
    }
    f->draw_count = count;
}

tt_status tt_fitter_start(tt_fitter *f, const tt_site *site, double highest, uint32_t seed,
                          tt_error *error)
{
    *f = (tt_fitter){.site = site,
                     .grounded = site->grounded || !isinf(highest),
                     .highest = (float)highest,
                     .random = tt_random_make(seed, TT_PURPOSE('b', 'e', 'a', 'c'), 0, 0)};
    double total = 0;
    for (size_t i = 0; i < site->points; i++)
        total += site->weights[i] * attention(site, i);
    f->draw_count = TT_MAX((size_t)(4 * total), (size_t)LEAST_DRAWS);
    f->draws = tt_arena_take(&f->arena, f->draw_count, sizeof *f->draws);
    f->near = tt_arena_take(&f->arena, site->points, sizeof *f->near);
    f->queue = tt_arena_take(&f->arena, site->points, sizeof *f->queue);
    f->ratios = tt_arena_take(&f->arena, site->points, sizeof *f->ratios);
    f->vetoes = tt_arena_take(&f->arena, site->points, sizeof *f->vetoes);
    f->built = tt_arena_take(&f->arena, site->points, 1);
    f->emitters = tt_arena_take(&f->arena, TT_MAX_BEACONS * MOST_A_LINE, sizeof(emitter));
    if (f->arena.failed)
        return TT_FAIL_MEMORY(error);
    shuffle_draws(f, total);
    for (size_t i = 0; i < site->points; i++)
        if (attention(site, i) > 0.1F)
            f->near[f->near_count++] = (int32_t)i;
    return TT_OK;
}

static int lay_emitters(tt_fitter *f, const tt_beacon_set *it)
{
    emitter *next = f->emitters;
    for (int b = 0; b < it->count; b++) {
        const tt_beacon *beacon = &it->beacons[b];
        int count = TT_CLAMP((int)(tt_beacon_length(beacon) / EMITTER_SPACING) + 1, 2, MOST_A_LINE);
        float strength = (float)tt_exp(beacon->log_strength) / (float)count;
        for (int i = 0; i < count; i++, next++) {
            next->beacon = b;
            next->strength = strength;
            next->part = ((float)i + 0.5F) / (float)count;
            for (int axis = 0; axis < 3; axis++)
                next->at[axis] = beacon->ends[0][axis] +
                                 next->part * (beacon->ends[1][axis] - beacon->ends[0][axis]);
            next->at[2] += tt_fitter_base(f, next->at);
        }
    }
    return (int)(next - f->emitters);
}

static void emit(emitter *restrict e, float fading, const chunk *restrict points,
                 float *restrict sums)
{
    float x = e->at[0], y = e->at[1], z = e->at[2], strength = e->strength;
    for (int i = 0; i < CHUNK; i += LANES) {
        vf dx = load(points->at[0] + i) - x, dy = load(points->at[1] + i) - y,
           dz = load(points->at[2] + i) - z;
        vf distance = root(greater(dx * dx + dy * dy + dz * dz, splat(CORE)));
        /* exp(t)^16 from its series, which stays finite and is within 1% as far as it matters. */
        vf t = distance * fading;
        vf growth = lesser(1 + t * (1 + t * (0.5F + t * 0.18F)), splat(MOST_GROWTH));
        growth *= growth;
        growth *= growth;
        growth *= growth;
        growth *= growth;
        vf both = 1 / (growth * distance), field = both * strength;
        store(e->distance + i, distance);
        store(e->inverse + i, both * growth);
        store(e->field + i, field);
        store(sums + i, load(sums + i) + field);
    }
}

static void sum_fields(tt_fitter *f, const tt_beacon_set *it, int emitters, const int32_t *indices,
                       chunk *points)
{
    for (int i = 0; i < CHUNK; i++) {
        int at[3];
        tt_site_point(f->site, (size_t)indices[i], at);
        for (int axis = 0; axis < 3; axis++)
            points->at[axis][i] = (float)at[axis];
    }
    memset(points->sums, 0, sizeof points->sums);
    const float fading[2] = {(float)tt_exp(-it->log_reach[0]) / 16,
                             (float)tt_exp(-it->log_reach[1]) / 16};
    for (emitter *e = f->emitters; e < f->emitters + emitters; e++) {
        int kind = it->beacons[e->beacon].kind;
        emit(e, fading[kind], points, points->sums[kind]);
    }
}

/* The loss's slope in each point's two sums. It starts as the cross-entropy of a logistic, which
 * pulls at far-off parts, and ends nearer a count of wrong points. */
static void find_slopes(const tt_site *site, const int32_t *indices, const chunk *points,
                        float progress, float slopes[2][CHUNK])
{
    int sharpness = (int)(2.5F + 7 * progress * progress);
    float patience = 1 - 0.9F * progress;
    for (int i = 0; i < CHUNK; i++) {
        float build = points->sums[TT_BUILD][i] + 1e-20F, bar = 1 + points->sums[TT_VETO][i];
        float ratio = margin_at(site, (size_t)indices[i]) * bar / build, odds = 1;
        ratio = TT_CLAMP(ratio, 0.02F, 50);
        for (int k = 0; k < sharpness; k++)
            odds *= ratio;
        float chance = 1 / (1 + odds);
        float miss = chance - (float)(site->kinds[indices[i]] == TT_SITE_WANTED);
        miss *= patience + (1 - patience) * 4 * chance * (1 - chance);
        miss = fabsf(miss) < 1e-5F ? 0 : miss / attention(site, (size_t)indices[i]);
        slopes[TT_BUILD][i] = miss / build;
        slopes[TT_VETO][i] = -miss / bar;
    }
}

/* Adds the loss's slope in the emitter's place, its log strength and its pheromone's log reach. */
static void pull_emitter(const emitter *restrict e, float fading, const chunk *restrict points,
                         const float *restrict slopes, float *beacon, float *reach)
{
    vf lanes[5] = {{0}};
    float sums[5] = {0};
    for (int i = 0; i < CHUNK; i += LANES) {
        vf share = load(slopes + i) * load(e->field + i), inverse = load(e->inverse + i);
        vf pull = share * (fading + inverse) * inverse;
        for (int axis = 0; axis < 3; axis++)
            lanes[axis] += pull * (load(points->at[axis] + i) - e->at[axis]);
        lanes[3] += share;
        lanes[4] += share * load(e->distance + i);
    }
    for (int lane = 0; lane < LANES; lane++)
        for (int k = 0; k < 5; k++)
            sums[k] += lanes[k][lane];
    for (int axis = 0; axis < 3; axis++) {
        beacon[axis] += (1 - e->part) * sums[axis];
        beacon[3 + axis] += e->part * sums[axis];
    }
    beacon[6] += sums[3];
    *reach += sums[4] * fading;
}

/* The two reaches come first, and then VALUES a beacon. */
static void find_gradient(tt_fitter *f, const tt_beacon_set *it, float progress, float *gradient)
{
    int emitters = lay_emitters(f, it);
    const float fading[2] = {(float)tt_exp(-it->log_reach[0]), (float)tt_exp(-it->log_reach[1])};
    memset(gradient, 0, (size_t)(2 + VALUES * it->count) * sizeof *gradient);
    for (int c = 0; c < CHUNKS_A_STEP; c++, f->next_draw += CHUNK) {
        if (f->next_draw + CHUNK > f->draw_count)
            f->next_draw = tt_random_below(&f->random, CHUNK);
        chunk points;
        float slopes[2][CHUNK];
        sum_fields(f, it, emitters, f->draws + f->next_draw, &points);
        find_slopes(f->site, f->draws + f->next_draw, &points, progress, slopes);
        for (const emitter *e = f->emitters; e < f->emitters + emitters; e++) {
            int kind = it->beacons[e->beacon].kind;
            pull_emitter(e, fading[kind], &points, slopes[kind], gradient + 2 + VALUES * e->beacon,
                         gradient + kind);
        }
    }
}

static int longest_side(const tt_site *site)
{
    int longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = TT_MAX(longest, site->high[axis] - site->low[axis] + 1);
    return longest;
}

/* The world's borders absorb, which the sum ignores, so no pheromone may reach them strongly. */
static void confine(const tt_fitter *f, tt_beacon_set *it)
{
    const tt_site *site = f->site;
    float least = (float)tt_log(LEAST_REACH);
    float most = (float)tt_log(TT_MAX(3.0, longest_side(site) / 8.0));
    for (int kind = 0; kind < 2; kind++)
        it->log_reach[kind] = TT_CLAMP(it->log_reach[kind], least, most);
    for (tt_beacon *beacon = it->beacons; beacon < it->beacons + it->count; beacon++) {
        beacon->log_strength = TT_CLAMP(beacon->log_strength, -4, 12);
        for (int end = 0; end < 2; end++) {
            float *at = beacon->ends[end];
            for (int axis = 0; axis < 2; axis++)
                at[axis] = TT_CLAMP(at[axis], 1, (float)site->size[axis] - 2);
            float ground = site->ground[(int)(at[1] + 0.5F) * site->size[0] + (int)(at[0] + 0.5F)];
            float floor = ground - tt_fitter_base(f, at);
            float top = floor + TT_MIN(f->highest, (float)site->size[2] - 2.5F - ground);
            float depth = isinf(f->highest) ? TT_CLAMP(ground - 1.5F, 0, DEEPEST) : 0;
            at[2] = TT_MAX(TT_MIN(at[2], top), floor - depth);
        }
    }
}

static float *value_at(tt_beacon_set *it, int index, float *stride)
{
    tt_beacon *beacon = &it->beacons[index < 2 ? 0 : (index - 2) / VALUES];
    int part = (index - 2) % VALUES;
    *stride = index < 2 ? 0.04F : part == 6 ? 0.45F : 1;
    return index < 2   ? &it->log_reach[index]
           : part == 6 ? &beacon->log_strength
                       : &beacon->ends[part / 3][part % 3];
}

/* Adam (Kingma and Ba 2015), with a rate that falls to nearly nothing. */
void tt_beacons_descend(tt_fitter *f, tt_beacon_set *it, int steps, float progress)
{
    float gradient[MOST_VALUES], means[MOST_VALUES] = {0}, squares[MOST_VALUES] = {0};
    float scale = TT_MAX((float)longest_side(f->site) / 24, 0.6F), unseen = 1;
    confine(f, it);
    for (int step = 0; step < steps; step++) {
        float now = progress + (1 - progress) * (float)step / (float)steps;
        float rate = 0.01F + 0.45F * (1 - now);
        find_gradient(f, it, now, gradient);
        unseen *= 0.97F;
        for (int i = 0; i < 2 + VALUES * it->count; i++) {
            float stride, *value = value_at(it, i, &stride);
            means[i] += 0.15F * (gradient[i] - means[i]);
            squares[i] += 0.03F * (gradient[i] * gradient[i] + 1e-8F - squares[i]);
            *value -=
                rate * (stride == 1 ? scale : stride) * means[i] / sqrtf(squares[i] / (1 - unseen));
        }
        confine(f, it);
    }
}

void tt_beacons_judge(tt_fitter *f, tt_beacon_set *it)
{
    const tt_site *site = f->site;
    int emitters = lay_emitters(f, it);
    for (size_t first = 0; first < f->near_count; first += CHUNK) {
        int32_t indices[CHUNK];
        for (size_t i = 0; i < CHUNK; i++)
            indices[i] = f->near[TT_MIN(first + i, f->near_count - 1)];
        chunk points;
        sum_fields(f, it, emitters, indices, &points);
        for (size_t i = 0; i < CHUNK; i++) {
            f->vetoes[indices[i]] = points.sums[TT_VETO][i];
            f->ratios[indices[i]] = points.sums[TT_BUILD][i] / (1 + points.sums[TT_VETO][i]);
            f->built[indices[i]] = f->ratios[indices[i]] > 1;
        }
    }
    tt_site_keep_standing(site, f->built, f->queue);
    double both = 0, either = 0, weighed = 0;
    for (const int32_t *index = f->near; index < f->near + f->near_count; index++) {
        bool wanted = site->kinds[*index] == TT_SITE_WANTED, built = f->built[*index];
        /* A weight counts against a mistake, and earns nothing where the fit is right anyway. */
        both += wanted && built;
        either += wanted || built;
        bool weak = wanted && f->ratios[*index] < margin_at(site, (size_t)*index);
        weighed += wanted != built || weak ? site->weights[*index] : wanted;
    }
    it->iou = both / either;
    it->merit = both / weighed;
}

/* Builders dig from above, so a column's soil counts at the level of its top, in steps of a tenth.
 */
double tt_beacons_quarry(tt_fitter *f, const tt_beacon_set *it)
{
    enum { LEVELS = 40 };
    static const double least = 0.005, step = 1.1, spare = 1.6;
    const tt_site *site = f->site;
    size_t columns = site->points / (size_t)site->size[2], amounts[LEVELS] = {0};
    int emitters = lay_emitters(f, it), level = 0;
    for (size_t first = 0; first + CHUNK <= columns; first += CHUNK) {
        int32_t tops[CHUNK];
        for (size_t i = 0; i < CHUNK; i++) {
            size_t z = (size_t)TT_CLAMP(site->ground[first + i], 0, (float)site->size[2] - 1);
            tops[i] = (int32_t)(z * columns + first + i);
        }
        chunk points;
        sum_fields(f, it, emitters, tops, &points);
        for (int i = 0; i < CHUNK; i++) {
            double steps = tt_log(TT_MAX(points.sums[TT_BUILD][i] / least, 1)) / tt_log(step);
            amounts[(int)TT_MIN(ceil(steps), LEVELS - 1)] += (size_t)points.at[2][i];
        }
    }
    for (size_t soil = amounts[0];
         level + 1 < LEVELS && (double)soil < spare * (double)site->volume;)
        soil += amounts[++level];
    return least * tt_pow(step, level);
}
