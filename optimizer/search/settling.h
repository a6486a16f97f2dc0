/* When a search without a stated budget has had enough runs. */
#ifndef TT_OPTIMIZER_SEARCH_SETTLING_H
#define TT_OPTIMIZER_SEARCH_SETTLING_H

#include <stdbool.h>

#include "optimizer/search/chapter.h"

/* Whether the generations have risen clearly above the first, and the second half of the search
 * gained less than the standard error of a mean of `seeds` runs. Gains dwindle, so as many runs
 * again would gain less than a validation on so many seeds can show. */
bool tt_has_settled(const tt_chapter *chapters, size_t count, size_t seeds);

#endif
