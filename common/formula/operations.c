#include "common/formula/operations.h"

#include <math.h>
#include <string.h>

#include "common/formula/formula.h"
#include "termitune/common/maths.h"

const tt_operation_facts tt_operations[TT_OPERATIONS] = {
    [TT_OP_ADD] = {2, NULL, "a + b", "The sum."},
    [TT_OP_SUBTRACT] = {2, NULL, "a - b", "The difference."},
    [TT_OP_MULTIPLY] = {2, NULL, "a * b", "The product."},
    [TT_OP_DIVIDE] = {2, NULL, "a / b", "The quotient; it has no value if b is 0."},
    [TT_OP_POWER] = {2, NULL, "a ^ b", "The power; a may be negative if b is a whole number."},
    [TT_OP_NEGATE] = {1, NULL, "-a", "The opposite."},
    [TT_OP_LESS] = {2, NULL, "a < b", "1 if a is less than b, else 0."},
    [TT_OP_AT_MOST] = {2, NULL, "a <= b", "1 if a is at most b, else 0."},
    [TT_OP_GREATER] = {2, NULL, "a > b", "1 if a is greater than b, else 0."},
    [TT_OP_AT_LEAST] = {2, NULL, "a >= b", "1 if a is at least b, else 0."},
    [TT_OP_EQUAL] = {2, NULL, "a == b", "1 if they are equal, else 0."},
    [TT_OP_UNEQUAL] = {2, NULL, "a != b", "1 if they differ, else 0."},
    [TT_OP_AND] = {2, NULL, "a and b", "1 if neither is 0, else 0."},
    [TT_OP_OR] = {2, NULL, "a or b", "0 if both are 0, else 1."},
    [TT_OP_NOT] = {1, NULL, "not a", "1 if a is 0, else 0."},
    [TT_OP_IF] = {3, "if", "if(condition, a, b)", "b where the condition is 0, else a."},
    [TT_OP_MIN] = {2, "min", "min(a, b, ...)", "The least of them."},
    [TT_OP_MAX] = {2, "max", "max(a, b, ...)", "The greatest of them."},
    [TT_OP_CLAMP] = {3, "clamp", "clamp(x, low, high)", "min(max(x, low), high)."},
    [TT_OP_ABS] = {1, "abs", "abs(x)", "x without its sign."},
    [TT_OP_FLOOR] = {1, "floor", "floor(x)", "The greatest whole number that is at most x."},
    [TT_OP_MOD] = {2, "mod", "mod(x, period)", "x - period * floor(x / period)."},
    [TT_OP_SQRT] = {1, "sqrt", "sqrt(x)", "The square root."},
    [TT_OP_EXP] = {1, "exp", "exp(x)", "e to the power x."},
    [TT_OP_LOG] = {1, "log", "log(x)", "The natural logarithm; that of 0 is -inf."},
    [TT_OP_SIN] = {1, "sin", "sin(x)", "The sine of x radians."},
    [TT_OP_COS] = {1, "cos", "cos(x)", "The cosine of x radians."},
    [TT_OP_TANH] = {1, "tanh", "tanh(x)", "The hyperbolic tangent, from -1 to 1."},
    [TT_OP_ATAN2] = {2, "atan2", "atan2(y, x)", "The angle of the point (x, y), from -pi to pi."},
    [TT_OP_RESPONSE] = {3, "response", "response(s, threshold, n)",
                        "The response threshold s^n / (s^n + threshold^n); 0 unless s is above 0."},
};

/* Whole powers are products, so that 3^2 is exactly 9. */
static double power(double base, double exponent)
{
    enum { MOST_FACTORS = 1024 };
    if (base == 0 && exponent < 0)
        return NAN;
    if (exponent != floor(exponent))
        return tt_pow(base, exponent);
    if (fabs(exponent) > MOST_FACTORS) {
        bool odd = exponent / 2 != floor(exponent / 2);
        return (base < 0 && odd ? -1 : 1) * tt_pow(fabs(base), exponent);
    }
    double product = 1;
    for (int n = (int)fabs(exponent); n > 0; n /= 2, base *= base)
        product *= n % 2 ? base : 1;
    return exponent < 0 ? 1 / product : product;
}

static double response(double stimulus, double threshold, double exponent)
{
    if (threshold < 0)
        return NAN;
    return stimulus > 0 ? 1 / (1 + power(threshold / stimulus, exponent)) : 0;
}

static double apply_function(tt_operation operation, double a, double b, double c)
{
    switch (operation) {
    case TT_OP_POWER:
        return power(a, b);
    case TT_OP_FLOOR:
        return floor(a);
    case TT_OP_MOD:
        return b == 0 ? NAN : a - b * floor(a / b);
    case TT_OP_SQRT:
        return sqrt(a);
    case TT_OP_EXP:
        return tt_exp(a);
    case TT_OP_LOG:
        return tt_log(a);
    case TT_OP_SIN:
        return tt_sin(a);
    case TT_OP_COS:
        return tt_cos(a);
    case TT_OP_TANH:
        return tt_tanh(a);
    case TT_OP_ATAN2:
        return tt_atan2(a, b);
    default:
        return response(a, b, c);
    }
}

/* The operations that are cheap enough to deserve a loop of their own, which is vectorised. */
#define CHEAP_OPERATIONS(X)                                                                        \
    X(TT_OP_ADD, a + b)                                                                            \
    X(TT_OP_SUBTRACT, a - b)                                                                       \
    X(TT_OP_MULTIPLY, (a) * (b))                                                                   \
    X(TT_OP_DIVIDE, a / (b == 0 ? (double)NAN : b))                                                \
    X(TT_OP_NEGATE, 0 - a)                                                                         \
    X(TT_OP_LESS, a < b ? 1.0 : 0.0)                                                               \
    X(TT_OP_AT_MOST, a <= b ? 1.0 : 0.0)                                                           \
    X(TT_OP_GREATER, a > b ? 1.0 : 0.0)                                                            \
    X(TT_OP_AT_LEAST, a >= b ? 1.0 : 0.0)                                                          \
    X(TT_OP_EQUAL, a == b ? 1.0 : 0.0)                                                             \
    X(TT_OP_UNEQUAL, a != b ? 1.0 : 0.0)                                                           \
    X(TT_OP_AND, a != 0 && b != 0 ? 1.0 : 0.0)                                                     \
    X(TT_OP_OR, a != 0 || b != 0 ? 1.0 : 0.0)                                                      \
    X(TT_OP_NOT, a == 0 ? 1.0 : 0.0)                                                               \
    X(TT_OP_IF, a != 0 ? b : c)                                                                    \
    X(TT_OP_MIN, TT_MIN(a, b))                                                                     \
    X(TT_OP_MAX, TT_MAX(a, b))                                                                     \
    X(TT_OP_CLAMP, TT_MIN(TT_MAX(a, b), c))                                                        \
    X(TT_OP_ABS, fabs(a))

static inline double apply(tt_operation operation, double a, double b, double c)
{
#define RETURN(name, result)                                                                       \
    case name:                                                                                     \
        return result;
    switch (operation) {
        CHEAP_OPERATIONS(RETURN)
    default:
        return apply_function(operation, a, b, c);
    }
#undef RETURN
}

static inline double or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

double tt_operate_lenient(tt_operation operation, const double arguments[3])
{
    return or_zero(apply(operation, arguments[0], arguments[1], arguments[2]));
}

double tt_operate_strict(tt_operation operation, const double arguments[3])
{
    double first = arguments[0];
    bool settled = operation == TT_OP_IF || (operation == TT_OP_AND && first == 0) ||
                   (operation == TT_OP_OR && first != 0);
    for (int i = 0; i < (settled ? 1 : tt_operations[operation].arity); i++)
        if (isnan(arguments[i]))
            return NAN;
    return apply(operation, first, arguments[1], arguments[2]);
}

/* For an operation that only rises or only falls with each argument while the others stay. Rounding
 * keeps that order, so the bounds are exact. */
static tt_operand bounds_at_corners(tt_operation operation, const tt_operand arguments[3])
{
    tt_operand bounds = {.low = INFINITY, .high = -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        double at[3];
        for (int i = 0; i < 3; i++)
            at[i] = corner >> i & 1 ? arguments[i].high : arguments[i].low;
        double value = tt_operate_lenient(operation, at);
        bounds.low = TT_MIN(bounds.low, value);
        bounds.high = TT_MAX(bounds.high, value);
    }
    return bounds;
}

static tt_operand between(double low, double high)
{
    return (tt_operand){.low = low, .high = high};
}

tt_operand tt_operation_bounds(tt_operation operation, const tt_operand arguments[3])
{
    const tt_operand a = arguments[0], b = arguments[1], c = arguments[2];
    /* The series behind exp, sin and cos may be off in their last bits. */
    const double margin = 1 + 1e-9;
    if (operation >= TT_OP_LESS && operation <= TT_OP_NOT)
        return between(0, 1);
    switch (operation) {
    case TT_OP_DIVIDE:
        return b.low > 0 || b.high < 0 ? bounds_at_corners(operation, arguments)
                                       : between(-INFINITY, INFINITY);
    case TT_OP_IF:
        return between(TT_MIN(b.low, c.low), TT_MAX(b.high, c.high));
    case TT_OP_ABS:
        return between(0, TT_MAX(-a.low, a.high));
    case TT_OP_EXP:
        return between(0, tt_exp(a.high) * margin);
    case TT_OP_SIN:
    case TT_OP_COS:
    case TT_OP_TANH:
        return between(-margin, margin);
    case TT_OP_RESPONSE:
        return between(0, 1);
    case TT_OP_POWER:
        return a.low >= 0 && a.high <= 1 && b.low >= 0 ? between(0, margin)
                                                       : between(-INFINITY, INFINITY);
    case TT_OP_MOD:
    case TT_OP_LOG:
    case TT_OP_ATAN2:
        return between(-INFINITY, INFINITY);
    default:
        return bounds_at_corners(operation, arguments);
    }
}

/* `results` may be the first argument's column. */
static void apply_to_columns(tt_operation operation, const double *as, const double *bs,
                             const double *cs, int count, double *results)
{
#define LOOP(name, result)                                                                         \
    case name:                                                                                     \
        for (int i = 0; i < count; i++)                                                            \
            results[i] = or_zero(apply(name, as[i], bs[i], cs[i]));                                \
        break;
    switch (operation) {
        CHEAP_OPERATIONS(LOOP)
    default:
        for (int i = 0; i < count; i++)
            results[i] = or_zero(apply_function(operation, as[i], bs[i], cs[i]));
    }
#undef LOOP
}

void tt_formula_run(const tt_formula *formula, double inputs[][TT_FORMULA_LANES], int count,
                    double *results)
{
    /* At least every other token is an operator or a comma, so the stack grows no higher. */
    enum { DEEPEST = TT_FORMULA_TOKENS / 2 + 1 };
    double columns[DEEPEST][TT_FORMULA_LANES];
    const double *stack[DEEPEST];
    stack[0] = results;
    int height = 0;
    for (const tt_instruction *it = formula->code; it < formula->code + formula->length; it++) {
        int arity = tt_operations[it->operation].arity;
        height -= arity;
        double *column = columns[height];
        if (it->operation == TT_OP_INPUT)
            column = inputs[it->input];
        else if (it->operation == TT_OP_NUMBER)
            for (int i = 0; i < count; i++)
                column[i] = it->number;
        else
            apply_to_columns((tt_operation)it->operation, stack[height],
                             stack[height + (arity > 1)], stack[height + arity - 1], count, column);
        stack[height++] = column;
    }
    memmove(results, stack[0], (size_t)count * sizeof *results);
}
