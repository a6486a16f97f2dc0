#include "optimizer/job.h"

#include <string.h>

static const char *const names[TT_ENDINGS] = {"ok",      "invalid", "nan",      "unreadable",
                                              "crashed", "timeout", "forbidden"};

const char *tt_ending_name(tt_ending ending)
{
    return names[ending];
}

bool tt_ending_find(const char *name, tt_ending *ending)
{
    for (int i = 0; i < TT_ENDINGS; i++) {
        if (strcmp(name, names[i]) == 0) {
            *ending = (tt_ending)i;
            return true;
        }
    }
    return false;
}
