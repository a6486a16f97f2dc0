#include "study/design/breeding.h"

#include <math.h>
#include <string.h>

#include "termitune/common/maths.h"

static double uniform(tt_breeder *b)
{
    return tt_random_uniform(&b->random);
}

static void draw_genes(tt_breeder *b, tt_rule_set *set, int mechanism)
{
    for (int k = 0; k < TT_MECHANISM_GENES; k++)
        set->genes[mechanism][k] = (float)uniform(b);
}

/* A pheromone that is there already is likelier to get another use. */
void tt_breed_add(tt_breeder *b, tt_rule_set *set)
{
    const tt_catalogue *c = b->catalogue;
    bool used[TT_MAX_SCENTS] = {false};
    for (int m = 0; m < c->count; m++)
        if (set->has[m] && c->mechanisms[m].scent >= 0)
            used[c->mechanisms[m].scent] = true;
    double total = 0;
    int chosen = 0;
    for (int m = 0; m < c->count; m++) {
        const tt_mechanism *it = &c->mechanisms[m];
        double weight = set->has[m] ? 0 : it->weight * (it->scent >= 0 && used[it->scent] ? 2 : 1);
        if (weight > 0 && uniform(b) * (total += weight) < weight)
            chosen = m;
    }
    const tt_rule_set before = *set;
    tt_rule_set_add(c, set, chosen);
    for (int m = 0; m < c->count; m++)
        if (set->has[m] && !before.has[m])
            draw_genes(b, set, m);
}

/* Any but the first, which every set has; 0 if there is no other. */
static int some_mechanism(tt_breeder *b, const tt_rule_set *set)
{
    int chosen = 0;
    for (int m = 1, seen = 0; m < b->catalogue->count; m++)
        if (set->has[m] && tt_random_below(&b->random, (uint32_t)++seen) == 0)
            chosen = m;
    return chosen;
}

static void borrow_mechanism(tt_breeder *b, tt_rule_set *set, const tt_rule_set *donor)
{
    const tt_rule_set before = *set;
    int chosen = some_mechanism(b, donor);
    tt_rule_set_add(b->catalogue, set, chosen);
    for (int m = 0; m < b->catalogue->count; m++)
        if (m == chosen || (set->has[m] && !before.has[m]))
            memcpy(set->genes[m], donor->genes[m], sizeof set->genes[m]);
}

void tt_breed_move(tt_breeder *b, tt_rule_set *set)
{
    const tt_catalogue *c = b->catalogue;
    bool few = uniform(b) < 0.6;
    double width = few ? 0.2 : 0.07, chance = few ? 1.2 / tt_rule_set_size(b->catalogue, set) : 0.8;
    for (bool moved = false; !moved;)
        for (int m = 0; m < c->count; m++)
            for (int k = 0; set->has[m] && k < c->mechanisms[m].genes; k++)
                if (uniform(b) < chance) {
                    double gene = fabs(set->genes[m][k] + width * tt_random_normal(&b->random));
                    set->genes[m][k] = (float)TT_CLAMP(1 - fabs(1 - gene), 0, 1);
                    moved = true;
                }
}

/* Each gene goes on from the mate's value through its own, by as much again at most. */
static void cross_genes(tt_breeder *b, tt_rule_set *set, const tt_rule_set *mate)
{
    double part = 1.5 * uniform(b) - 1;
    for (int m = 0; m < b->catalogue->count; m++)
        for (int k = 0; set->has[m] && mate->has[m] && k < TT_MECHANISM_GENES; k++) {
            double gene = set->genes[m][k] + part * (mate->genes[m][k] - set->genes[m][k]);
            set->genes[m][k] = (float)TT_CLAMP(gene, 0, 1);
        }
}

void tt_breed_vary(tt_breeder *b, tt_rule_set *set, const tt_rule_set *mate,
                   const tt_rule_set *donor)
{
    double draw = uniform(b);
    if (draw < 0.34) {
        for (int more = uniform(b) < 0.25 ? 2 : 1; more > 0; more--)
            tt_breed_add(b, set);
    } else if (draw < 0.41 && tt_rule_set_size(b->catalogue, set) > 1) {
        tt_rule_set_remove(b->catalogue, set, some_mechanism(b, set));
    } else if (draw < 0.5) {
        borrow_mechanism(b, set, donor);
    } else if (draw < 0.65) {
        cross_genes(b, set, mate);
    }
    if (draw >= 0.5 || uniform(b) < 0.3)
        tt_breed_move(b, set);
}
