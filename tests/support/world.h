/* Configs and simulations from text such as "[world]\nsize = 16 16 16\n", written as printf's
 * arguments. The text has headings and `key = value` lines only. */
#ifndef TT_TESTS_SUPPORT_WORLD_H
#define TT_TESTS_SUPPORT_WORLD_H

#include "termitune/sim/view.h"

#define FORMATTED(place) __attribute__((format(printf, place, (place) + 1)))

void settings_from_text(tt_settings *settings, const char *text);

/* Sets each of the settings' keys in a config whose blocks have been declared. */
tt_status config_fill(tt_config *config, const tt_settings *settings, tt_error *error);

/* These two fail the test if the text is refused. */
tt_config *config_make(const char *format, ...) FORMATTED(1);
tt_sim *sim_make(const char *format, ...) FORMATTED(1);

/* What declaring, filling and checking the simulator's config comes to. */
tt_status config_try(tt_error *error, const char *format, ...) FORMATTED(2);

tt_sim *sim_from(tt_sim_def def);
void sim_run(tt_sim *sim, int steps);

#endif
