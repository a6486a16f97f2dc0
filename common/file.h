/** @file
 * Whole files: reading one, and replacing one so that no reader and no kill finds half of it.
 */
#ifndef TT_COMMON_FILE_H
#define TT_COMMON_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include "termitune/common/error.h"

enum { TT_PATH_MAX = 4096 };

/** Writes FOLDER/NAME, or NAME alone if it is absolute. */
tt_status tt_path_join(const char *folder, const char *name, char path[TT_PATH_MAX],
                       tt_error *error);

/** Gives the bytes and a zero after them, which the caller frees. A file that cannot be opened, or
 * has more than `most` bytes, is TT_BAD_INPUT. */
tt_status tt_file_read(const char *path, size_t most, char **bytes, size_t *size, tt_error *error);

/** Writes to the stream, and need not check it for errors. */
typedef tt_status tt_file_filler(const void *context, FILE *file, tt_error *error);

/** Fills FOLDER/NAME.part, and renames it once it is on the disk. */
tt_status tt_file_replace(const char *folder, const char *name, tt_file_filler *fill,
                          const void *context, tt_error *error);

/** Fills memory in place of a file. The caller frees the text, which is NULL after a failure.
 * `size` may be NULL. */
tt_status tt_memory_fill(tt_file_filler *fill, const void *context, char **text, size_t *size,
                         tt_error *error);

/** Replaces FOLDER/NAME with the file at `path`, which is read as by tt_file_read. */
tt_status tt_file_copy(const char *path, size_t most, const char *folder, const char *name,
                       tt_error *error);

/** Replaces the file at `path` with the bytes. A failure leaves it as it was. */
tt_status tt_bytes_save(const char *path, const void *bytes, size_t size, tt_error *error);

/** Makes a folder with its parents. If the folder itself was there, errno is EEXIST. */
bool tt_directory_make_new(char *path);

/** Makes FOLDER/NAME unless it exists. */
tt_status tt_directory_make(const char *folder, const char *name, tt_error *error);

/** Succeeds too if there is no such file. */
tt_status tt_file_remove(const char *folder, const char *name, tt_error *error);

#endif
