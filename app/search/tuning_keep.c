/* A raised search may be stopped long before its end, so the answer that it had is kept. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/search/tuning_parts.h"
#include "common/file.h"
#include "common/maths.h"

static tt_status put_text(const void *text, FILE *file, tt_error *error)
{
    (void)error;
    fputs(text, file);
    return TT_OK;
}

static tt_status copy_if_there(const char *from, const char *name, const char *to, tt_error *error)
{
    char path[TT_PATH_MAX], *text = NULL;
    size_t size = 0;
    TT_TRY(tt_path_join(from, name, path, error));
    if (access(path, F_OK) != 0)
        return TT_OK;
    TT_TRY(tt_file_read(path, INT_MAX, &text, &size, error));
    tt_status status = tt_file_replace(to, name, put_text, text, error);
    free(text);
    return status;
}

tt_status tt_tuning_keep_answer(const tt_tuning *t, tt_error *error)
{
    static const char *const names[] = {"best.csv", "best.ini", "validation.csv", "report.html"};
    const char *folder = tt_folder_path(t->folder);
    char name[TT_KEY_MAX], kept[TT_PATH_MAX];
    snprintf(name, sizeof name, "budget-%lu",
             strtoul(tt_folder_get(t->folder, "budget"), NULL, 10));
    TT_TRY(tt_path_join(folder, name, kept, error));
    if (mkdir(kept, 0777) != 0 && errno != EEXIST)
        return TT_FAIL(error, TT_FAILED, "cannot make %s: %s", kept, strerror(errno));
    for (size_t i = 0; i < TT_COUNT(names); i++)
        TT_TRY(copy_if_there(folder, names[i], kept, error));
    return TT_OK;
}
