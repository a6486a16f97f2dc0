/* The operators and functions of formulas. */
#ifndef TT_COMMON_FORMULA_OPERATIONS_H
#define TT_COMMON_FORMULA_OPERATIONS_H

#include "common/formula/names.h"

typedef enum tt_operation {
    TT_OP_NUMBER,
    TT_OP_INPUT,
    TT_OP_ADD,
    TT_OP_SUBTRACT,
    TT_OP_MULTIPLY,
    TT_OP_DIVIDE,
    TT_OP_POWER,
    TT_OP_NEGATE,
    TT_OP_LESS,
    TT_OP_AT_MOST,
    TT_OP_GREATER,
    TT_OP_AT_LEAST,
    TT_OP_EQUAL,
    TT_OP_UNEQUAL,
    TT_OP_AND,
    TT_OP_OR,
    TT_OP_NOT,
    TT_OP_IF,
    TT_OP_MIN,
    TT_OP_MAX,
    TT_OP_CLAMP,
    TT_OP_ABS,
    TT_OP_FLOOR,
    TT_OP_MOD,
    TT_OP_SQRT,
    TT_OP_EXP,
    TT_OP_LOG,
    TT_OP_SIN,
    TT_OP_COS,
    TT_OP_TANH,
    TT_OP_ATAN2,
    TT_OP_RESPONSE,
    TT_OPERATIONS,
} tt_operation;

typedef struct tt_operation_facts {
    int arity;
    const char *function; /* its name, or NULL for an operator */
    const char *usage, *help;
} tt_operation_facts;

extern const tt_operation_facts tt_operations[TT_OPERATIONS];

/* As in a rule: 0 where it has no value. All three arguments are read. */
double tt_operate_lenient(tt_operation operation, const double arguments[3]);

/* As in a score: NaN where it has no value or needs an argument that is NaN. */
double tt_operate_strict(tt_operation operation, const double arguments[3]);

/* Bounds on tt_operate_lenient, in `low` and `high`, for arguments within theirs. */
tt_operand tt_operation_bounds(tt_operation operation, const tt_operand arguments[3]);

#endif
