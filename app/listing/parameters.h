/* Every parameter, straight from the tables. */
#ifndef TT_APP_LISTING_PARAMETERS_H
#define TT_APP_LISTING_PARAMETERS_H

#include "app/listing/table.h"
#include "formats/experiment/experiment.h"

/* The keys of the experiment, or for NULL those of every kind of section. As Markdown it is the
 * manual's reference page. */
tt_status tt_list_parameters(const tt_experiment *experiment, tt_listing_format format,
                             tt_error *error);

#endif
