#include "study/notes.h"

#include <math.h>

#include "common/whole_number.h"
#include "termitune/common/number.h"

tt_status tt_note_set_number(tt_folder *folder, const char *key, double value, tt_error *error)
{
    char text[TT_NUMBER_MAX];
    return tt_folder_set(folder, key, isnan(value) ? "" : tt_number_format(value, text), error);
}

double tt_note_number(const tt_folder *folder, const char *key)
{
    double value = NAN;
    return tt_number_parse(tt_folder_get(folder, key), &value) ? value : NAN;
}

tt_status tt_note_int(const tt_folder *folder, const char *key, int least, int most, int *value,
                      tt_error *error)
{
    tt_status status = tt_whole_number_parse(tt_folder_get(folder, key), least, most, value, error);
    if (status != TT_OK)
        tt_error_prefix(error, "%s/folder.csv: %s: ", tt_folder_path(folder), key);
    return status;
}

tt_status tt_note_set_item(tt_folder *folder, const char *key, size_t index, const char *value,
                           tt_error *error)
{
    char name[TT_KEY_MAX];
    snprintf(name, sizeof name, "%s.%zu", key, index + 1);
    return tt_folder_set(folder, name, value, error);
}

const char *tt_note_item(const tt_folder *folder, const char *key, size_t index)
{
    char name[TT_KEY_MAX];
    snprintf(name, sizeof name, "%s.%zu", key, index + 1);
    return tt_folder_get(folder, name);
}

tt_status tt_note_ending(tt_folder *folder, const tt_cluster *cluster, tt_status status,
                         tt_error *error)
{
    /* The first failure is the one to tell. */
    tt_error later;
    tt_error *own = status == TT_OK ? error : &later;
    tt_status saved =
        tt_folder_set(folder, "state", status == TT_OK ? "finished" : "unfinished", own);
    if (saved == TT_OK)
        saved = tt_folder_save(folder, cluster, own);
    return status == TT_OK ? saved : status;
}
