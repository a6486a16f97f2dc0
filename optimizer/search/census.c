#include "optimizer/search/census.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/search/race.h"
#include "optimizer/steps.h"
#include "termitune/common/maths.h"

/* Of the combinations of all genes, whether they count or not. */
enum { PLACES_MAX = 1000000 };

typedef struct tt_census_entry {
    bool listed, measured, failed;
    double fitness, violation;
} entry;

static size_t values_of(const tt_space *space, size_t gene)
{
    return (size_t)tt_gene_value_count(tt_space_gene(space, gene));
}

/* Points that differ only in genes that do not count have the same place. */
static size_t place_of(const tt_space *space, const double *point)
{
    size_t place = 0;
    for (size_t i = tt_space_count(space); i-- > 0;) {
        const tt_gene *gene = tt_space_gene(space, i);
        place *= values_of(space, i);
        if (values_of(space, i) > 1 && tt_space_active(space, point, i))
            place +=
                (size_t)round((tt_space_value(space, point, i) - gene->low) / tt_gene_step(gene));
    }
    return place;
}

/* Keeps the point that follows the others, unless its set is among them. */
static void keep_if_new(tt_census *c)
{
    entry *e = &c->entries[place_of(c->space, c->points + c->count * tt_space_count(c->space))];
    c->count += !e->listed;
    e->listed = true;
}

tt_status tt_census_init(tt_census *c, const tt_space *space, size_t most, const double *starts,
                         size_t start_count, tt_error *error)
{
    size_t genes = tt_space_count(space);
    double places = 1;
    for (size_t i = 0; i < genes; i++)
        places *= tt_gene_value_count(tt_space_gene(space, i));
    *c = (tt_census){.space = space};
    if (places > PLACES_MAX || most == 0)
        return TT_OK;
    c->places = (size_t)places;
    c->entries = calloc(c->places, sizeof *c->entries);
    c->points = calloc((TT_MIN(most, c->places) + 1) * genes, sizeof *c->points);
    if (!c->entries || !c->points)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < start_count && c->count <= most; i++) {
        memcpy(c->points + c->count * genes, starts + i * genes, genes * sizeof *starts);
        keep_if_new(c);
    }
    for (size_t place = 0; place < c->places && c->count <= most; place++) {
        for (size_t i = 0, rest = place; i < genes; rest /= values_of(space, i++))
            c->points[c->count * genes + i] =
                tt_gene_coordinate(tt_space_gene(space, i), (double)(rest % values_of(space, i)));
        keep_if_new(c);
    }
    if (c->count > most)
        tt_census_clear(c);
    return TT_OK;
}

void tt_census_clear(tt_census *census)
{
    free(census->points);
    free(census->entries);
    *census = (tt_census){0};
}

static bool agrees(const entry *e, const tt_outcome *outcome)
{
    return e->failed == outcome->failed && e->fitness == outcome->fitness &&
           e->violation == outcome->violation;
}

void tt_census_note(tt_census *c, const double *point, const tt_outcome *outcome)
{
    entry *e = &c->entries[place_of(c->space, point)];
    if (e->measured) {
        c->noisy = c->noisy || !agrees(e, outcome);
        return;
    }
    *e = (entry){true, true, outcome->failed, outcome->fitness, outcome->violation};
    c->measured++;
}

/* A score of few values, such as 0 or 1, comes out the same by chance. Ties give that away. */
size_t tt_census_repeats(const tt_census *c, const tt_outcome *best)
{
    size_t ties = 0;
    for (size_t i = 0; i < c->places; i++)
        ties += c->entries[i].measured && agrees(&c->entries[i], best);
    return ties > 1 ? TT_CENSUS_REPEATS_MAX : TT_CLAMP(c->count / 2, TT_RACE_MIN, TT_RACE_SMALL);
}

bool tt_census_conclusive(const tt_census *census)
{
    return !census->noisy && census->measured == census->count;
}
