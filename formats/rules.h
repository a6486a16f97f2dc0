/* The rules that a program has registered. Like plug-ins they belong to the process, since a stored
 * experiment and one that is sent to a worker know a strategy by its name alone. */
#ifndef TT_FORMATS_RULES_H
#define TT_FORMATS_RULES_H

#include "formats/plugin.h"

enum { TT_FURTHER_STRATEGIES_MAX = TT_MAX_PLUGINS + TT_RULES_MAX };

/* Lists an experiment's plug-in strategies, then the rules, then NULL, and returns `list`. */
const tt_strategy *const *
tt_further_strategies(const tt_plugins *plugins,
                      const tt_strategy *list[TT_FURTHER_STRATEGIES_MAX + 1]);

#endif
