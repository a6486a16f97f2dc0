#include "formats/experiment/sections.h"

#include <string.h>

#include "sim/records.h"
#include "termitune/common/maths.h"

static const tt_section_kind kinds[] = {
    {"constants", TT_SECTION_WORLD},
    {"world", TT_SECTION_WORLD},
    {"shape.NAME", TT_SECTION_WORLD | TT_SECTION_GUARDED},
    {"pheromone.NAME", TT_SECTION_WORLD | TT_SECTION_GUARDED},
    {"source.NAME", TT_SECTION_WORLD | TT_SECTION_GUARDED},
    {"caste.NAME", TT_SECTION_WORLD | TT_SECTION_GUARDED},
    {"change.NAME", TT_SECTION_WORLD},
    {"target.NAME", TT_SECTION_WORLD | TT_SECTION_FIXED},
    {"score.NAME", TT_SECTION_WORLD | TT_SECTION_FIXED},
    {"fitness", TT_SECTION_WORLD | TT_SECTION_FIXED},
    {"objective", TT_SECTION_FIXED | TT_SECTION_HIDDEN},
    {"optimizer", TT_SECTION_FIXED | TT_SECTION_HIDDEN},
    {"limit.NAME", TT_SECTION_FIXED | TT_SECTION_HIDDEN},
    {"plugin.NAME", TT_SECTION_FIXED | TT_SECTION_HIDDEN | TT_SECTION_EARLY},
    {"version", TT_SECTION_FIXED | TT_SECTION_HIDDEN | TT_SECTION_EARLY},
    {"search", TT_SECTION_FREE},
    {"values", TT_SECTION_FREE},
    {"scenario.NAME", TT_SECTION_FREE},
};

tt_section_kind tt_section_kind_at(size_t index)
{
    if (index < TT_COUNT(kinds))
        return kinds[index];
    index -= TT_COUNT(kinds);
    for (const tt_module *const *module = tt_modules_built_in; *module; module++)
        for (const char *const *heading = (*module)->sections; heading && *heading; heading++)
            if (index-- == 0)
                return (tt_section_kind){*heading, TT_SECTION_WORLD};
    return (tt_section_kind){0};
}

int tt_section_kind_length(tt_section_kind kind)
{
    return (int)strcspn(kind.heading, ".");
}

bool tt_section_is(const char *section, unsigned trait)
{
    size_t length = strcspn(section, ".");
    tt_section_kind kind;
    for (size_t i = 0; (kind = tt_section_kind_at(i)).heading; i++) {
        if ((size_t)tt_section_kind_length(kind) != length ||
            strncmp(kind.heading, section, length) != 0)
            continue;
        /* Nothing checks a free section's keys, so only its exact heading may pass for one. */
        if (trait == TT_SECTION_FREE && kind.heading[length] != section[length])
            return false;
        return kind.traits & trait;
    }
    return false;
}
