/* What sweeps and comparisons both do with their folder: its notes, and its ending. */
#ifndef TT_STUDY_NOTES_H
#define TT_STUDY_NOTES_H

#include "study/folder.h"

/* NaN is stored as an empty note, and read back for anything but a number. */
tt_status tt_note_set_number(tt_folder *folder, const char *key, double value, tt_error *error);
double tt_note_number(const tt_folder *folder, const char *key);

/* Refuses a note that is no whole number within the limits. */
tt_status tt_note_int(const tt_folder *folder, const char *key, int least, int most, int *value,
                      tt_error *error);

/* The notes KEY.1, KEY.2 and so on; `index` counts from 0. */
tt_status tt_note_set_item(tt_folder *folder, const char *key, size_t index, const char *value,
                           tt_error *error);
const char *tt_note_item(const tt_folder *folder, const char *key, size_t index);

/* Saves the notes with the state that the work's `status` means, and returns that status. */
tt_status tt_note_ending(tt_folder *folder, const tt_cluster *cluster, tt_status status,
                         tt_error *error);

#endif
