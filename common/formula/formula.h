/* Formulas, as users write them for rules and scores (docs/formulas.md). They use only IEEE
 * arithmetic and termitune/common/maths.h, so they give the same bits everywhere. Nothing here
 * allocates. */
#ifndef TT_COMMON_FORMULA_FORMULA_H
#define TT_COMMON_FORMULA_FORMULA_H

#include "common/formula/names.h"

/* Beyond these a formula is refused. A token is a number, a name, an operator, a bracket or a
 * comma. */
enum { TT_FORMULA_TOKENS = 500, TT_FORMULA_NESTING = 32, TT_FORMULA_INPUTS = 64 };

/* The most cases that one call of tt_formula_run takes. */
enum { TT_FORMULA_LANES = 64 };

/* A flag of a text parameter that holds a formula, and a row for one. */
enum { TT_HOLDS_FORMULA = 1 << 16 };
#define TT_FORMULA(S, field, fallback, unit, flags, help)                                          \
    TT_ROW(TT_PARAM_TEXT, S, field, fallback, 0, 0, unit, "", (flags) | TT_HOLDS_FORMULA, help)

typedef struct tt_instruction {
    int operation; /* a tt_operation */
    int input;     /* a place in tt_formula::inputs */
    double number;
} tt_instruction;

/* A compiled formula, in postfix order. */
typedef struct tt_formula {
    double low, high; /* every result lies between these */
    int input_count, length;
    int inputs[TT_FORMULA_INPUTS]; /* the tt_operand::input of each name that the result needs */
    tt_instruction code[TT_FORMULA_TOKENS];
} tt_formula;

/* Compiles a rule, in which an operation that has no value, such as 1 / 0, gives 0. Keys of the
 * config count with their present values. A message starts with TT_FORMULA_PLACE. */
tt_status tt_formula_compile(const char *text, const tt_vocabulary *vocabulary, tt_formula *formula,
                             tt_error *error);

/* Evaluates `count` cases; inputs[i] has their values of formula->inputs[i]. */
void tt_formula_run(const tt_formula *formula, double inputs[][TT_FORMULA_LANES], int count,
                    double *results);

/* Evaluates a score, whose names are all numbers. An operation that has no value gives NaN, and so
 * does whatever needs a NaN. */
tt_status tt_formula_value(const char *text, const tt_vocabulary *vocabulary, double *value,
                           tt_error *error);

/* The characters of a formula count from 1. */
#define TT_FORMULA_PLACE "column %d of the formula: "

/* Whether the text has the name `word`, or one that starts with it and a dot. */
bool tt_formula_mentions(const char *text, const char *word);

#endif
