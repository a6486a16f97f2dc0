/* A module is a part of the world that some bodies share, such as control points or a physics
 * engine. An experiment that does not use one pays nothing for it. Any function may be NULL. */
#ifndef TT_SIM_MODULE_H
#define TT_SIM_MODULE_H

#include "termitune/sim/scalar.h"
#include "termitune/sim/view.h"

enum { TT_MAX_MODULES = 8 };

typedef struct tt_module {
    /* The headings of its own sections, as `robots` or `point.NAME`, ending in NULL. */
    const char *const *sections;
    /* Adds the blocks of its own sections, after those of the castes. */
    tt_status (*declare)(tt_config *config, const tt_settings *settings, tt_error *error);
    /* Also after each live change, so it allocates nothing. */
    tt_status (*check)(const tt_config *config, tt_error *error);
    /* After the terrain is made and before agents are placed. It leaves `*state` NULL if the
     * experiment does not use the module; then nothing below is called. */
    tt_status (*start)(tt_sim *sim, void **state, tt_error *error);
    /* Frees what is not in the simulation's arena. */
    void (*stop)(void *state);
    /* After the start, and after each change of a parameter. */
    void (*tune)(tt_sim *sim, void *state);
    /* Before any agent senses, and after all have acted. */
    void (*before_step)(tt_sim *sim, void *state);
    void (*after_step)(tt_sim *sim, void *state);
    /* After all else has been saved or loaded. */
    tt_status (*transfer)(tt_sim *sim, void *state, tt_archive *archive, tt_error *error);
    int (*marker_count)(const void *state);
    tt_marker (*marker)(const tt_sim *sim, const void *state, int marker);
    void (*tables)(const tt_sim *sim, const void *state, tt_export *out);
    const tt_scalar *scalars;
    size_t scalar_count;
    void (*read_scalar)(const tt_sim *sim, const void *state, size_t scalar, float *values);
} tt_module;

/* NULL if the simulation does not use the module. */
void *tt_module_state(const tt_sim *sim, const tt_module *module);

/* Each calls that function of every module. */
tt_status tt_modules_declare(tt_config *config, const tt_settings *settings, tt_error *error);
tt_status tt_modules_check(const tt_config *config, tt_error *error);
tt_status tt_modules_start(tt_sim *sim, tt_error *error);
void tt_modules_stop(tt_sim *sim);
void tt_modules_tune(tt_sim *sim);
void tt_modules_before_step(tt_sim *sim);
void tt_modules_after_step(tt_sim *sim);
tt_status tt_modules_transfer(tt_sim *sim, tt_archive *archive, tt_error *error);

/* The scalars of all modules in use, one module after another. */
size_t tt_modules_scalar_count(const tt_sim *sim);
tt_scalar tt_modules_scalar(const tt_sim *sim, size_t scalar);
void tt_modules_scalar_read(const tt_sim *sim, size_t scalar, float *values);

#endif
