/* What a search takes over when its folder is renewed. */
#ifndef TT_STUDY_EVOLVE_INHERIT_H
#define TT_STUDY_EVOLVE_INHERIT_H

#include "study/renewal.h"

/* For tt_renewal::inherit. The search starts from the earlier one's recommendation and best sets.
 * If the earlier rows still hold, they count towards the budget. */
tt_status tt_search_inherit(const tt_legacy *legacy, tt_folder *folder, tt_experiment **experiment,
                            tt_error *error);

#endif
