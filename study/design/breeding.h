/* Random changes to a set of rules. */
#ifndef TT_STUDY_DESIGN_BREEDING_H
#define TT_STUDY_DESIGN_BREEDING_H

#include "study/design/catalogue.h"
#include "termitune/common/random.h"

typedef struct tt_breeder {
    const tt_catalogue *catalogue;
    tt_random random;
} tt_breeder;

/* Adds a mechanism, and what it needs, with random genes. */
void tt_breed_add(tt_breeder *breeder, tt_rule_set *set);

/* Moves a few genes far or most of them a little. */
void tt_breed_move(tt_breeder *breeder, tt_rule_set *set);

/* Does either, or drops a mechanism, borrows one from the donor, or mixes genes with the mate's. */
void tt_breed_vary(tt_breeder *breeder, tt_rule_set *set, const tt_rule_set *mate,
                   const tt_rule_set *donor);

#endif
