/* What a family learns from its children. The constants were fitted together; after a change, run
 * scripts/bench/optimisers. */
#include "optimizer/algorithms/ga_family.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "termitune/common/maths.h"

/* The parents as a part of the children. */
#define PARENTS 0.5

/* The width of the founders' children in the unit cube is WIDTH_FACTOR * budget^WIDTH_POWER, within
 * bounds: a short search must settle sooner. It is also the start of a ceiling, which falls to
 * LAST_WIDTH over the budget. A spread above that loses CEILING_RATE of its excess at a time. */
#define WIDTH_FACTOR 0.055
#define WIDTH_POWER 0.2
#define FIRST_WIDTH_LEAST 0.15
#define FIRST_WIDTH_MOST 0.28
#define LAST_WIDTH 0.05
#define NOISELESS_LAST_WIDTH 0.02
#define CEILING_RATE 0.2

/* The logarithm of the width falls by this if next to no child scores. */
#define SCARCITY_SHRINK 0.5

/* Factors on the width when all children tie: below their parents, or level with them. */
#define LOST_FACTOR 0.6
#define TERRACE_FACTOR 1.2

/* Below the clarity MURKY, the width is drawn towards MURKY_WIDTH, less and less over the budget.
 */
#define MURKY 0.4
#define MURKY_WIDTH 0.08
#define MURKY_RATE 0.6

/* At full clarity, the share of the model's rejects among the steps to avoid. */
#define REJECTS_HEEDED 0.65

/* A family wants so many times its fewest children if noise and signal are equal. Without noise,
 * what the model misses is ruggedness, which more children help little against. */
#define CHILDREN_A_NOISE 0.75
#define NOISELESS_MOST 1.5

/* Early on it wants so many times its most children instead, fading to none at EARLY_PROGRESS. A
 * large family steps over small hills, and a large budget can afford one. */
#define EARLY_SHARE 1.0
#define EARLY_PROGRESS 0.35

/* Clarity and size move by these parts of the way to their latest measure. */
#define FIRST_CLARITY 0.75
#define CLARITY_RATE 0.2
#define SIZE_RATE 0.55

/* The model is fitted to so many generations, or to more runs if those are few. */
#define WINDOW_GENERATIONS 8
#define WINDOW_LEAST 85
#define WINDOW_A_GENE 4

/* From this progress on, the answer is a mean of centres: so many more if noise and signal are
 * equal. */
#define AVERAGING_FROM 0.55
#define AVERAGED_A_NOISE 1.4

/* The slope's share in the centre's move. It fades to nothing at SLOPE_CLARITY, and at
 * SLOPE_PROGRESS, since the slope keeps the centre well back from a cliff. */
#define SLOPE_SHARE 0.65
#define SLOPE_PROGRESS 0.55
#define SLOPE_CLARITY 0.75

/* By the end and at full clarity, the centre goes this part of the way to the model's favourite
 * among the runs of the last generations, which may lie where most of its neighbours fail. That way
 * counts as at most FAVOURITE_REACH usual steps, since the favourite may only have been lucky. */
#define FAVOURITE_SHARE 0.4
#define FAVOURITE_GENERATIONS 4
#define FAVOURITE_REACH 1.4

/* The part of the values at either end that is pulled in for the slope. */
#define EXTREMES 0.1

/* In its first generations a family fits its model this often, to learn the scales. */
enum { YOUTH = 3, FIRST_FITS = 6 };

/* A family ends after so many generations in a row in which it is lost. */
enum { MOST_LOST = 6 };

/* The unborn children on which the model's clarity is measured. */
enum { SURVEY = 32 };

void tt_family_create(tt_family *family, tt_solver *solver)
{
    family->parents = tt_solver_allocate_points(solver, solver->capacity);
    family->centre = tt_solver_allocate_points(solver, 1);
    family->answer = tt_solver_allocate_points(solver, 1);
    tt_spread_create(&family->spread, solver);
    tt_ga_memory_create(&family->memory, solver);
}

static double value_at(const tt_brood *brood, size_t rank)
{
    return brood->solver->values[brood->ranked[rank]];
}

static bool all_tie(const tt_brood *brood)
{
    return value_at(brood, 0) == value_at(brood, brood->count - 1);
}

/* A child that ties with the worst is no parent: where most score 0, the rest show the way. */
static size_t count_parents(const tt_brood *brood, size_t most)
{
    size_t count = 0;
    while (count < most && value_at(brood, count) > value_at(brood, brood->count - 1))
        count++;
    return count;
}

/* The share of a rank among the first `count`, where `most` were wanted. */
static double weight_of(size_t rank, size_t count, size_t most)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += tt_log(((double)most + 0.5) / ((double)i + 1));
    return tt_log(((double)most + 0.5) / ((double)rank + 1)) / total;
}

/* Words have no mean, so the parents vote. */
static void elect_word(tt_family *family, const tt_brood *brood, size_t most_parents, size_t j)
{
    const tt_gene *gene = tt_solver_gene(brood->solver, j);
    double votes[TT_GENE_CHOICES_MAX] = {0};
    double most = 0;
    for (size_t rank = 0; rank < family->parent_count; rank++) {
        double coordinate = family->parents[rank * brood->solver->genes + j];
        double *vote = &votes[tt_gene_level(gene, coordinate)];
        *vote += weight_of(rank, family->parent_count, most_parents);
        if (*vote > most) {
            most = *vote;
            family->centre[j] = family->answer[j] = coordinate;
        }
    }
}

static void elect_words(tt_family *family, const tt_brood *brood, size_t most)
{
    for (size_t j = 0; j < brood->solver->genes; j++)
        if (tt_solver_is_word(brood->solver, j))
            elect_word(family, brood, most, j);
}

/* The best come last, so that they stay if there is no room for all. */
static void remember(tt_family *family, const tt_brood *brood)
{
    for (size_t rank = brood->count; rank-- > 0;)
        tt_ga_memory_add(&family->memory, brood->ranked[rank],
                         &brood->outcomes[brood->ranked[rank]]);
}

static bool has_model(const tt_family *family, const tt_brood *brood)
{
    return 2 * brood->fewest <= family->memory.capacity;
}

static void fit_model(tt_family *family, const tt_brood *brood)
{
    double runs = TT_MAX(WINDOW_GENERATIONS * family->size,
                         WINDOW_LEAST + WINDOW_A_GENE * (double)brood->solver->genes);
    if (has_model(family, brood))
        tt_ga_memory_fit(&family->memory, TT_MAX((size_t)runs, brood->count), family->centre,
                         &family->spread, family->generations < YOUTH ? FIRST_FITS : 1);
}

/* Compares what the model expects of further children with how far off it was for the last. */
static double measure_clarity(const tt_family *family, const tt_brood *brood)
{
    const tt_surrogate *model = &family->memory.model;
    size_t recent = TT_MIN(2 * brood->count, model->count);
    double noise = DBL_EPSILON, mean = 0, squares = 0;
    for (size_t age = 0; age < recent; age++)
        noise += model->surprises[age] * model->surprises[age] / (double)recent;
    for (int i = 0; i < SURVEY; i++) {
        tt_family_draw(family, brood);
        double expected = tt_ga_memory_predict(&family->memory, brood->point);
        mean += expected / SURVEY;
        squares += expected * expected / SURVEY;
    }
    double signal = TT_MAX(squares - mean * mean, 0);
    return signal / (signal + noise);
}

static double noise_over_signal(const tt_family *family)
{
    return (1 - family->clarity) / (family->clarity + DBL_EPSILON);
}

/* The less the model can tell children apart, the more of them are needed. */
static void plan_next_generation(tt_family *family, const tt_brood *brood)
{
    double fewest = (double)brood->fewest, most = (double)brood->most;
    if (!has_model(family, brood)) {
        family->clarity = 0;
        family->size = most;
        return;
    }
    family->clarity += CLARITY_RATE * (measure_clarity(family, brood) - family->clarity);
    double early = EARLY_SHARE * most * (1 - brood->progress / EARLY_PROGRESS);
    double wanted = TT_MAX(CHILDREN_A_NOISE * fewest, early) * noise_over_signal(family);
    if (brood->noiseless)
        most = TT_MIN(most, NOISELESS_MOST * fewest);
    family->size += SIZE_RATE * (TT_CLAMP(wanted, fewest, most) - family->size);
}

static double first_width(const tt_solver *solver)
{
    double width = WIDTH_FACTOR * tt_pow((double)solver->setup.budget, WIDTH_POWER);
    return TT_CLAMP(width, FIRST_WIDTH_LEAST, FIRST_WIDTH_MOST);
}

void tt_family_found(tt_family *family, const tt_brood *brood, size_t most_parents)
{
    const tt_solver *solver = brood->solver;
    family->generations = family->lost = family->memory.added = 0;
    if (brood->count < 2 || all_tie(brood))
        return;
    size_t most = TT_MIN(most_parents, brood->count / 2);
    family->parent_count = count_parents(brood, most);
    family->level = value_at(brood, family->parent_count / 2);
    double found = (double)family->parent_count / (double)most;
    tt_spread_reset(&family->spread, first_width(solver) * tt_exp(-SCARCITY_SHRINK * (1 - found)));
    for (size_t j = 0; j < solver->genes; j++)
        family->centre[j] = 0;
    for (size_t rank = 0; rank < family->parent_count; rank++) {
        double weight = weight_of(rank, family->parent_count, most);
        tt_solver_copy(solver, family->parents + rank * solver->genes,
                       tt_solver_point(solver, brood->ranked[rank]));
        for (size_t j = 0; j < solver->genes; j++)
            family->centre[j] += weight * tt_solver_point(solver, brood->ranked[rank])[j];
    }
    elect_words(family, brood, most);
    tt_solver_copy(solver, family->answer, family->centre);
    family->averaged = 1;
    family->clarity = FIRST_CLARITY;
    family->size = (double)brood->fewest;
    family->generations = 1;
    for (size_t rank = solver->count; rank-- > 0;)
        tt_ga_memory_add(&family->memory, solver->order[rank],
                         &brood->outcomes[solver->order[rank]]);
    fit_model(family, brood);
    plan_next_generation(family, brood);
}

/* All children tied. Below their parents they have overshot a small good region, or the parents
 * were a fluke; otherwise they stand on a terrace, whose edge lies further out. */
static void learn_from_tie(tt_family *family, const tt_brood *brood)
{
    bool worse = value_at(brood, 0) < family->level || brood->solver->hopeless;
    family->lost = worse ? family->lost + 1 : 0;
    tt_spread_scale(&family->spread, worse ? LOST_FACTOR : TERRACE_FACTOR);
    if (family->lost == MOST_LOST)
        family->generations = 0;
}

static void find_activity(const tt_brood *brood)
{
    const tt_solver *solver = brood->solver;
    for (size_t j = 0; j < solver->genes; j++) {
        size_t active = 0;
        for (size_t rank = 0; rank < brood->count; rank++)
            active += tt_space_active(solver->setup.space,
                                      tt_solver_point(solver, brood->ranked[rank]), j);
        brood->active[j] = (double)active / (double)brood->count;
    }
}

/* With a model, the parents are the best once a part of their luck has been taken from them. */
static void select_parents(tt_family *family, const tt_brood *brood, size_t most)
{
    const tt_solver *solver = brood->solver;
    bool modelled = has_model(family, brood) && brood->count <= family->memory.capacity;
    if (modelled)
        tt_ga_memory_rank(&family->memory, brood->count);
    for (size_t rank = 0; rank < family->parent_count; rank++) {
        size_t index = brood->ranked[modelled ? family->memory.order[rank] : rank];
        tt_solver_copy(solver, family->parents + rank * solver->genes,
                       tt_solver_point(solver, index));
        tt_spread_note(&family->spread, brood->steps + index * solver->genes,
                       weight_of(rank, family->parent_count, most));
    }
}

static void note_losers(tt_family *family, const tt_brood *brood)
{
    size_t genes = brood->solver->genes, losers = brood->count / 2;
    double heeded = REJECTS_HEEDED * family->clarity;
    for (size_t i = 0; i < losers; i++)
        tt_spread_note(&family->spread, brood->steps + brood->ranked[brood->count - 1 - i] * genes,
                       -(1 - heeded) * (double)(2 * (losers - i) + losers - 1) /
                           (double)(2 * losers * losers));
    for (size_t rank = 0; rank < brood->count; rank++)
        tt_spread_note(&family->spread, brood->rejects + brood->ranked[rank] * genes,
                       -heeded / (double)brood->count);
}

/* Writes to brood->slope the children's mean step, plus the covariance of their steps with the
 * standard scores of their values. Unlike ranks, values tell a reliable hill from a peak that often
 * fails. The extremes are pulled in, or one wild run would decide. */
static void find_slope(const tt_family *family, const tt_brood *brood)
{
    size_t genes = brood->solver->genes, extremes = (size_t)(EXTREMES * (double)brood->count);
    double high = value_at(brood, TT_MIN(extremes, family->parent_count / 4));
    double low = value_at(brood, brood->count - 1 - extremes);
    double count = (double)brood->count, mean = 0, variance = DBL_MIN;
    for (size_t rank = 0; rank < brood->count; rank++)
        mean += (TT_CLAMP(value_at(brood, rank), low, high) - low) / count;
    for (size_t rank = 0; rank < brood->count; rank++) {
        double offset = TT_CLAMP(value_at(brood, rank), low, high) - low - mean;
        variance += offset * offset / count;
    }
    memset(brood->slope, 0, genes * sizeof *brood->slope);
    for (size_t rank = 0; rank < brood->count; rank++) {
        double merit = (TT_CLAMP(value_at(brood, rank), low, high) - low - mean) / sqrt(variance);
        for (size_t j = 0; j < genes; j++)
            brood->slope[j] += (1 + merit) / count * brood->steps[brood->ranked[rank] * genes + j];
    }
}

/* Writes the step to brood->step, and returns its share in the centre's move. */
static double find_way_to_favourite(tt_family *family, const tt_brood *brood)
{
    size_t runs = (size_t)(FAVOURITE_GENERATIONS * (double)brood->count);
    const double *favourite =
        has_model(family, brood) ? tt_ga_memory_favourite(&family->memory, runs) : family->centre;
    tt_family_step_to(family, brood, favourite, brood->step);
    tt_spread_shorten(&family->spread, brood->step, FAVOURITE_REACH);
    return FAVOURITE_SHARE * brood->progress * family->clarity;
}

/* The centre follows the parents, and under noise also the slope, unless few children scored. */
static void move_centre(tt_family *family, const tt_brood *brood, double found)
{
    double longest = 1 + AVERAGED_A_NOISE * noise_over_signal(family);
    family->averaged = brood->progress > AVERAGING_FROM ? TT_MIN(family->averaged + 1, longest) : 1;
    find_slope(family, brood);
    double share = SLOPE_SHARE * found * TT_MAX(1 - family->clarity / SLOPE_CLARITY, 0) *
                   TT_MAX(1 - brood->progress / SLOPE_PROGRESS, 0);
    share = TT_MIN(share, 1);
    double pull = find_way_to_favourite(family, brood);
    for (size_t j = 0; j < brood->solver->genes; j++) {
        if (tt_solver_is_word(brood->solver, j))
            continue;
        double move = (1 - share) * family->spread.move[j] + share * brood->slope[j];
        move += pull * (brood->step[j] - move);
        family->centre[j] = TT_CLAMP(family->centre[j] + brood->active[j] * move, 0, 1);
        family->answer[j] += (family->centre[j] - family->answer[j]) / family->averaged;
    }
}

/* Selection alone lets the spread drift where noise hides the slope, and leaves it too wide at the
 * end of a short search. */
static void steer_width(tt_family *family, const tt_brood *brood, double found)
{
    double width = tt_spread_log_width(&family->spread);
    double first = first_width(brood->solver);
    double ceiling =
        tt_log(first) +
        brood->progress * tt_log((brood->noiseless ? NOISELESS_LAST_WIDTH : LAST_WIDTH) / first);
    double murk = has_model(family, brood) && tt_family_is_exploring(family, brood)
                      ? TT_MAX(MURKY - family->clarity, 0) * (1 - brood->progress)
                      : 0;
    double growth = MURKY_RATE * murk * TT_CLAMP(tt_log(MURKY_WIDTH) - width, -1, 1) -
                    CEILING_RATE * TT_MAX(width - ceiling, 0) - SCARCITY_SHRINK * (1 - found);
    tt_spread_scale(&family->spread, tt_exp(growth));
}

static void learn_from_parents(tt_family *family, const tt_brood *brood)
{
    size_t most = TT_MAX((size_t)(PARENTS * (double)brood->count + 0.5), 1);
    family->parent_count = count_parents(brood, most);
    family->level = value_at(brood, family->parent_count / 2);
    select_parents(family, brood, most);
    note_losers(family, brood);
    find_activity(brood);
    double found = (double)family->parent_count / (double)most;
    move_centre(family, brood, found);
    elect_words(family, brood, most);
    tt_spread_adapt(&family->spread, brood->active);
    steer_width(family, brood, found);
    family->generations++;
    family->lost = 0;
}

void tt_family_learn(tt_family *family, const tt_brood *brood)
{
    if (brood->count < 2)
        return;
    remember(family, brood);
    fit_model(family, brood);
    if (all_tie(brood))
        learn_from_tie(family, brood);
    else
        learn_from_parents(family, brood);
    plan_next_generation(family, brood);
}
