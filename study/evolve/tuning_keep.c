/* A raised search may be stopped long before its end, so the answer that it had is kept. */
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "study/evolve/tuning.h"
#include "study/evolve/tuning_state.h"
#include "termitune/common/maths.h"

tt_status tt_tuning_keep_answer(const tt_tuning *t, tt_error *error)
{
    static const char *const names[] = {"best.csv", "best.ini", "validation.csv", "report.html"};
    const char *folder = tt_folder_path(t->folder);
    char name[TT_KEY_MAX], kept[TT_PATH_MAX];
    snprintf(name, sizeof name, "budget-%lu",
             strtoul(tt_folder_get(t->folder, "budget"), NULL, 10));
    TT_TRY(tt_path_join(folder, name, kept, error));
    TT_TRY(tt_directory_make(folder, name, error));
    for (size_t i = 0; i < TT_COUNT(names); i++) {
        char path[TT_PATH_MAX];
        TT_TRY(tt_path_join(folder, names[i], path, error));
        if (access(path, F_OK) == 0)
            TT_TRY(tt_file_copy(path, INT_MAX, kept, names[i], error));
    }
    return TT_OK;
}
