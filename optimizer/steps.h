/* Numbers in equal steps: the values of a gene with `step`, and of a grid's range. */
#ifndef TT_OPTIMIZER_STEPS_H
#define TT_OPTIMIZER_STEPS_H

#include "termitune/optimizer/space.h"

/* The value `count` steps above `low`, as a person would write it: 0.3, not 0.30000000000000004. */
double tt_step_value(double low, double step, double count);

/* The whole steps that fit between the two. */
double tt_step_count(double low, double high, double step);

/* The step between the values of a space's gene: 1 for a plain int or a choice, 0 if it has none.
 */
double tt_gene_step(const tt_gene *gene);

/* Whether it is a number whose every value is whole. */
bool tt_gene_is_whole(const tt_gene *gene);

/* How many values it has; infinite for a plain real. */
double tt_gene_value_count(const tt_gene *gene);

/* The middle of the coordinates that mean its value number `place`, from 0. */
double tt_gene_coordinate(const tt_gene *gene, double place);

#endif
