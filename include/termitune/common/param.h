/** @file
 * Parameter tables. One row describes a parameter, and parsing, checking, printing, searching and
 * the manual all come from it.
 */
#ifndef TT_COMMON_PARAM_H
#define TT_COMMON_PARAM_H

#include <stdbool.h>
#include <stddef.h>

#include "error.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Bytes in a value's text, the final zero included. */
enum { TT_TEXT_MAX = 4096 };

/** A place in the world. */
typedef struct tt_point {
    double x, y, z;
    int grounded; /**< z counts from the first ground's surface, as in `ground+1.5`. */
    int given;    /**< 0 for `none`. */
} tt_point;

typedef enum tt_param_type {
    TT_PARAM_INT,    /**< int */
    TT_PARAM_REAL,   /**< double; `inf` is allowed where it is the limit */
    TT_PARAM_CHOICE, /**< int, the place of a word in `choices` */
    TT_PARAM_SIZE,   /**< int[3] */
    TT_PARAM_VECTOR, /**< double[3] */
    TT_PARAM_POINT,  /**< tt_point */
    TT_PARAM_NAME,   /**< char[TT_NAME_MAX], a user's name or empty */
    TT_PARAM_TEXT,   /**< char[TT_TEXT_MAX] */
    TT_PARAM_PATH,   /**< char[TT_TEXT_MAX], an input file, relative to the experiment file */
} tt_param_type;

enum {
    TT_BASIC = 0,
    TT_ADVANCED = 1, /**< Hidden at first. */
    TT_LIVE = 2,     /**< May change during a run; the others need a reset. */
    /** It gives agents a sense that is not local: one that needs a map or an altimeter. `check` and
     * reports name it, unless it is off: infinite, at its lowest value, or `none`. Of a choice,
     * only a word counts that names such a sense in formulas. */
    TT_NONLOCAL = 4,
};

typedef struct tt_param {
    const char *key;
    tt_param_type type;
    unsigned flags;
    size_t offset;        /**< Of the value in the table's struct. */
    const char *fallback; /**< The default, as a user would write it. */
    double min, max;      /**< Of a number, or of each part of a vector. */
    const char *unit;
    const char *choices; /**< Words with a space between. */
    const char *help;
} tt_param;

/** The parameters that fill one struct. */
typedef struct tt_table {
    const tt_param *rows;
    size_t count;
    size_t size; /**< Of the struct. */
} tt_table;

/* Rows. `S` is the struct, and the field's name is the key. */
/* clang-format off */
#define TT_ROW(type, S, field, fallback, min, max, unit, choices, flags, help) \
    {#field, type, flags, offsetof(S, field), fallback, min, max, unit, choices, help}
#define TT_INT(S, field, fallback, min, max, unit, flags, help) \
    TT_ROW(TT_PARAM_INT, S, field, fallback, min, max, unit, "", flags, help)
#define TT_REAL(S, field, fallback, min, max, unit, flags, help) \
    TT_ROW(TT_PARAM_REAL, S, field, fallback, min, max, unit, "", flags, help)
#define TT_CHOICE(S, field, fallback, choices, flags, help) \
    TT_ROW(TT_PARAM_CHOICE, S, field, fallback, 0, 0, "", choices, flags, help)
#define TT_SWITCH(S, field, fallback, flags, help) \
    TT_CHOICE(S, field, fallback, "off on", flags, help)
#define TT_SIZE(S, field, fallback, min, max, unit, flags, help) \
    TT_ROW(TT_PARAM_SIZE, S, field, fallback, min, max, unit, "", flags, help)
#define TT_VECTOR(S, field, fallback, min, max, unit, flags, help) \
    TT_ROW(TT_PARAM_VECTOR, S, field, fallback, min, max, unit, "", flags, help)
#define TT_POINT(S, field, fallback, flags, help) \
    TT_ROW(TT_PARAM_POINT, S, field, fallback, -1e4, 1e4, "cells", "", flags, help)
#define TT_NAME(S, field, fallback, flags, help) \
    TT_ROW(TT_PARAM_NAME, S, field, fallback, 0, 0, "", "", flags, help)
#define TT_TEXT(S, field, fallback, flags, help) \
    TT_ROW(TT_PARAM_TEXT, S, field, fallback, 0, 0, "", "", flags, help)
#define TT_PATH(S, field, flags, help) \
    TT_ROW(TT_PARAM_PATH, S, field, "", 0, 0, "", "", flags, help)
#define TT_TABLE(S, rows) {rows, sizeof(rows) / sizeof((rows)[0]), sizeof(S)}
/* clang-format on */

/** As `part`: the whole value, not its x (0), y (1) or z (2). */
enum { TT_WHOLE = -1 };

/** Whether the parameter has the parts x, y and z. */
bool tt_param_has_parts(const tt_param *param);

/** Reads and checks `text` into the table's struct `values`, which a failure leaves as it was. */
tt_status tt_param_parse(const tt_param *param, int part, const char *text, void *values,
                         tt_error *error);

/** Writes the text that tt_param_parse reads back as the same value, and returns `text`. */
char *tt_param_format(const tt_param *param, int part, const void *values, char text[TT_TEXT_MAX]);

/** Fills the table's struct with the defaults. */
tt_status tt_table_defaults(const tt_table *table, void *values, tt_error *error);

/** Whether `name` matches `[a-z][a-z0-9_]*` and fits in TT_NAME_MAX. */
bool tt_name_valid(const char *name);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
