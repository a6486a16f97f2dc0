/* The kinds of section that an experiment may have. A model lists its own in tt_module::sections.
 */
#ifndef TT_FORMATS_EXPERIMENT_SECTIONS_H
#define TT_FORMATS_EXPERIMENT_SECTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TT_SECTION_WORLD = 1 << 0,  /* it has no use beside an [objective] */
    TT_SECTION_FIXED = 1 << 1,  /* it is the yardstick or the method, so its keys cannot vary */
    TT_SECTION_HIDDEN = 1 << 2, /* it has no bearing on one run, so the viewer leaves it out */
    TT_SECTION_FREE = 1 << 3,   /* its keys are free rather than rows of a table */
    TT_SECTION_EARLY = 1 << 4,  /* it decides what the other sections may be */
    /* One override that names a new one is far more often a slip than a wish. */
    TT_SECTION_GUARDED = 1 << 5,
};

typedef struct tt_section_kind {
    const char *heading; /* `world`, or `caste.NAME` if the user names each */
    unsigned traits;
} tt_section_kind;

/* Past the last, the heading is NULL. */
tt_section_kind tt_section_kind_at(size_t index);

/* The length of the heading without `.NAME`. */
int tt_section_kind_length(tt_section_kind kind);

/* Whether the section, or a full key in it, is of a kind with this trait. */
bool tt_section_is(const char *section, unsigned trait);

#endif
