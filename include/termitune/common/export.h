/** @file
 * Tables of numbers that a run hands out, without I/O. The program writes each as `NAME.csv`.
 */
#ifndef TT_COMMON_EXPORT_H
#define TT_COMMON_EXPORT_H

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct tt_export {
    /** Starts a table. Its name matches `[a-z][a-z0-9_]*`, and `columns` ends in NULL. */
    void (*table)(struct tt_export *out, const char *name, const char *const *columns);
    /** Adds a row to it: a number a column, with NaN for an empty cell. */
    void (*row)(struct tt_export *out, const double *values);
    void *context;
} tt_export;

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
