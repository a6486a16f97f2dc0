/* `termitune list formulas` */
#ifndef TT_APP_LISTING_FORMULAS_H
#define TT_APP_LISTING_FORMULAS_H

#include "app/listing/table.h"
#include "formats/experiment/experiment.h"

/* Prints all that a formula may use, with an experiment's own names if it is not NULL. */
void tt_list_formulas(const tt_experiment *experiment, tt_listing_format format);

#endif
