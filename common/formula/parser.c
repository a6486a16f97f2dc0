/* From text to postfix code, by precedence climbing. Whatever is known already is worked out at
 * once, which for a score is everything. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/formula/formula.h"
#include "common/formula/tokens.h"
#include "common/nearest.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

/* How tightly operators bind. */
enum { NONE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER };

typedef struct parser {
    const char *text;
    const tt_vocabulary *vocabulary;
    bool strict;
    tt_token token;
    int tokens, nesting;
    tt_formula *formula;
    tt_error *error;
} parser;

/* A part of the formula, whose code runs from `first` to the present end. */
typedef struct term {
    int first;
    tt_operand value;
} term;

/* Puts the column before the message that the parser's error holds. */
static tt_status fail_at(const parser *p, tt_token token)
{
    int column = 1;
    for (const char *c = p->text; c < token.start; c++)
        column += (*c & 0xc0) != 0x80;
    tt_error_prefix(p->error, TT_FORMULA_PLACE, column);
    return TT_BAD_INPUT;
}

#define FAIL_AT(p, token, ...) (tt_error_set((p)->error, __VA_ARGS__), fail_at(p, token))

static tt_status advance(parser *p)
{
    p->token = tt_token_read(p->token.start + p->token.length);
    if (p->token.kind != TT_TOKEN_END && ++p->tokens > TT_FORMULA_TOKENS)
        return FAIL_AT(p, p->token, "more than %d numbers, names, operators, brackets and commas",
                       TT_FORMULA_TOKENS);
    if (p->token.length >= TT_KEY_MAX)
        return FAIL_AT(p, p->token, "a name or number is longer than %d bytes", TT_KEY_MAX - 1);
    return TT_OK;
}

static char *spelling(tt_token token, char text[TT_KEY_MAX])
{
    for (int i = 0; i < token.length; i++) {
        char c = token.start[i];
        text[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    text[token.length] = '\0';
    return text;
}

static const char *hint_for(const char *token)
{
    static const char *const hints[][2] = {
        {",", "; write decimals with a point"},
        {"=", "; compare with ==, <= or >="},
        {"?", "; write if(condition, a, b)"},
        {"if", "; write if(condition, a, b)"},
        {"%", "; write mod(a, b) for a remainder"},
        {"!", "; write not"},
        {"&", "; write and"},
        {"|", "; write or, or abs(x)"},
        {"[", "; use round brackets"},
        {"{", "; use round brackets"},
    };
    for (size_t i = 0; i < TT_COUNT(hints); i++)
        if (strcmp(token, hints[i][0]) == 0)
            return hints[i][1];
    return "";
}

static tt_status fail_expecting(const parser *p, const char *expected)
{
    char text[TT_KEY_MAX];
    if (p->token.kind == TT_TOKEN_END)
        return FAIL_AT(p, p->token, "expected %s, but the formula ends", expected);
    spelling(p->token, text);
    return FAIL_AT(p, p->token, "expected %s, not '%s'%s", expected, text, hint_for(text));
}

static term emit_number(parser *p, int first, double value)
{
    p->formula->code[first] = (tt_instruction){.operation = TT_OP_NUMBER, .number = value};
    p->formula->length = first + 1;
    return (term){first, tt_operand_number(value)};
}

/* Of if(condition, a, b) with a known condition, only the code of a or of b stays. */
static term keep_branch(parser *p, const term arguments[3])
{
    tt_formula *formula = p->formula;
    bool holds = arguments[0].value.low != 0;
    term kept = arguments[holds ? 1 : 2];
    int length = (holds ? arguments[2].first : formula->length) - kept.first;
    memmove(formula->code + arguments[0].first, formula->code + kept.first,
            (size_t)length * sizeof *formula->code);
    formula->length = arguments[0].first + length;
    return (term){arguments[0].first, kept.value};
}

static term emit(parser *p, tt_operation operation, const term *arguments)
{
    tt_operand operands[3] = {0};
    double numbers[3] = {0};
    bool varies = false;
    for (int i = 0; i < tt_operations[operation].arity; i++) {
        operands[i] = arguments[i].value;
        numbers[i] = operands[i].low;
        varies |= operands[i].is_input;
    }
    int first = arguments[0].first;
    if (!varies)
        return emit_number(
            p, first, (p->strict ? tt_operate_strict : tt_operate_lenient)(operation, numbers));
    if (operation == TT_OP_IF && !operands[0].is_input)
        return keep_branch(p, arguments);
    tt_operand bounds = tt_operation_bounds(operation, operands);
    /* So a sense that is multiplied by a constant of 0 is not computed. */
    if (bounds.low == bounds.high)
        return emit_number(p, first, bounds.low);
    p->formula->code[p->formula->length++] = (tt_instruction){.operation = (int)operation};
    bounds.is_input = true;
    return (term){first, bounds};
}

/* The place of an input in the formula's list, which it joins if it is new; -1 if that is full. */
static int place_of_input(tt_formula *formula, int input)
{
    int place = 0;
    while (place < formula->input_count && formula->inputs[place] != input)
        place++;
    if (place == TT_FORMULA_INPUTS)
        return -1;
    formula->inputs[place] = input;
    formula->input_count = TT_MAX(formula->input_count, place + 1);
    return place;
}

static tt_operation function_named(const char *name, tt_nearest *nearest)
{
    for (int i = 0; i < TT_OPERATIONS; i++) {
        if (tt_operations[i].function && strcmp(tt_operations[i].function, name) == 0)
            return (tt_operation)i;
        if (tt_operations[i].function && nearest)
            tt_nearest_offer(nearest, tt_operations[i].function);
    }
    return TT_OPERATIONS;
}

static tt_status take_name(parser *p, tt_token token, term *out)
{
    char name[TT_KEY_MAX];
    tt_operand operand = {0};
    if (tt_name_find(p->vocabulary, spelling(token, name), &operand, p->error) != TT_OK) {
        tt_operation function = function_named(name, NULL);
        if (function != TT_OPERATIONS)
            tt_error_set(p->error, "'%s' is a function; write %s", name,
                         tt_operations[function].usage);
        return fail_at(p, token);
    }
    *out = emit_number(p, p->formula->length, operand.low);
    if (!operand.is_input)
        return TT_OK;
    if (place_of_input(p->formula, operand.input) < 0)
        return FAIL_AT(p, token, "more than %d different senses and memories", TT_FORMULA_INPUTS);
    p->formula->code[out->first] = (tt_instruction){TT_OP_INPUT, operand.input, 0};
    out->value = operand;
    return TT_OK;
}

static tt_status take_number(parser *p, term *out)
{
    char text[TT_KEY_MAX];
    double value = 0;
    if (!tt_number_parse(spelling(p->token, text), &value) || isinf(value))
        return FAIL_AT(p, p->token, "'%s' is not a finite number", text);
    *out = emit_number(p, p->formula->length, value);
    return advance(p);
}

/* The grammar is recursive, and TT_FORMULA_NESTING bounds the depth. */
/* NOLINTBEGIN(misc-no-recursion) */
static tt_status take_expression(parser *p, int weakest, term *out);

/* Passes the present token, and takes what it encloses or applies to. */
static tt_status take_nested(parser *p, int weakest, term *out)
{
    if (++p->nesting > TT_FORMULA_NESTING)
        return FAIL_AT(p, p->token, "nested more than %d deep", TT_FORMULA_NESTING);
    TT_TRY(advance(p));
    TT_TRY(take_expression(p, weakest, out));
    p->nesting--;
    return TT_OK;
}

static tt_status take_close(parser *p)
{
    return p->token.kind == TT_TOKEN_CLOSE ? advance(p) : fail_expecting(p, "an operator or ')'");
}

static tt_status take_call(parser *p, tt_token token, term *out)
{
    char name[TT_KEY_MAX];
    tt_nearest nearest = {.typed = spelling(token, name)};
    tt_operation operation = function_named(name, &nearest);
    if (operation == TT_OPERATIONS)
        return FAIL_AT(p, token, "unknown function '%s'; the nearest valid one is '%s'", name,
                       nearest.best);
    const tt_operation_facts *facts = &tt_operations[operation];
    term arguments[3] = {0};
    int count = 0;
    do {
        if (count == facts->arity && operation != TT_OP_MIN && operation != TT_OP_MAX)
            return FAIL_AT(p, p->token, "too many arguments; write %s", facts->usage);
        if (count == facts->arity) {
            arguments[0] = emit(p, operation, arguments);
            count = 1;
        }
        TT_TRY(take_nested(p, OR, &arguments[count++]));
    } while (p->token.kind == TT_TOKEN_COMMA);
    if (count < facts->arity && p->token.kind == TT_TOKEN_CLOSE)
        return FAIL_AT(p, p->token, "too few arguments; write %s", facts->usage);
    TT_TRY(take_close(p));
    *out = emit(p, operation, arguments);
    return TT_OK;
}

static tt_status take_prefixed(parser *p, int weakest, term *out)
{
    tt_operation operation = p->token.operation;
    /* `a * not b + c` could be read in two ways. */
    if (operation == TT_OP_NOT && weakest > NOT)
        return FAIL_AT(p, p->token, "put this 'not' in brackets, with what it applies to");
    if (operation != TT_OP_NOT && operation != TT_OP_ADD && operation != TT_OP_SUBTRACT)
        return fail_expecting(p, "a number, a name or '('");
    TT_TRY(take_nested(p, operation == TT_OP_NOT ? NOT : SIGN, out));
    if (operation != TT_OP_ADD)
        *out = emit(p, operation == TT_OP_NOT ? TT_OP_NOT : TT_OP_NEGATE, out);
    return TT_OK;
}

static tt_status take_operand(parser *p, int weakest, term *out)
{
    tt_token token = p->token;
    switch (token.kind) {
    case TT_TOKEN_NUMBER:
        return take_number(p, out);
    case TT_TOKEN_NAME:
        TT_TRY(advance(p));
        return p->token.kind == TT_TOKEN_OPEN ? take_call(p, token, out) : take_name(p, token, out);
    case TT_TOKEN_OPEN:
        TT_TRY(take_nested(p, OR, out));
        return take_close(p);
    case TT_TOKEN_OPERATOR:
        return take_prefixed(p, weakest, out);
    default:
        return fail_expecting(p, "a number, a name or '('");
    }
}

static int binding_of(tt_token token)
{
    static const int bindings[TT_OPERATIONS] = {
        [TT_OP_OR] = OR,
        [TT_OP_AND] = AND,
        [TT_OP_LESS] = COMPARISON,
        [TT_OP_AT_MOST] = COMPARISON,
        [TT_OP_GREATER] = COMPARISON,
        [TT_OP_AT_LEAST] = COMPARISON,
        [TT_OP_EQUAL] = COMPARISON,
        [TT_OP_UNEQUAL] = COMPARISON,
        [TT_OP_ADD] = SUM,
        [TT_OP_SUBTRACT] = SUM,
        [TT_OP_MULTIPLY] = PRODUCT,
        [TT_OP_DIVIDE] = PRODUCT,
        [TT_OP_POWER] = POWER,
    };
    return token.kind == TT_TOKEN_OPERATOR ? bindings[token.operation] : NONE;
}

/* Takes operators that bind at least as tightly as `weakest`. */
static tt_status take_expression(parser *p, int weakest, term *out)
{
    TT_TRY(take_operand(p, weakest, out));
    for (int binding; (binding = binding_of(p->token)) >= weakest;) {
        tt_operation operation = p->token.operation;
        term arguments[3] = {*out};
        if (binding == POWER) {
            TT_TRY(take_nested(p, POWER, &arguments[1]));
        } else {
            TT_TRY(advance(p));
            TT_TRY(take_expression(p, binding + 1, &arguments[1]));
        }
        if (binding == COMPARISON && binding_of(p->token) == COMPARISON)
            return FAIL_AT(p, p->token, "comparisons do not chain; write a < b and b < c");
        *out = emit(p, operation, arguments);
    }
    return TT_OK;
}
/* NOLINTEND(misc-no-recursion) */

/* Lists only the inputs that are left in the code, and makes that refer to the list. */
static void list_inputs(tt_formula *formula)
{
    formula->input_count = 0;
    for (tt_instruction *it = formula->code; it < formula->code + formula->length; it++)
        if (it->operation == TT_OP_INPUT)
            it->input = place_of_input(formula, it->input);
}

static tt_status parse(const char *text, const tt_vocabulary *vocabulary, bool strict,
                       tt_formula *formula, tt_error *error)
{
    parser p = {text, vocabulary, strict, .token.start = text, .formula = formula, .error = error};
    term all = {0};
    formula->length = formula->input_count = 0;
    TT_TRY(advance(&p));
    TT_TRY(take_expression(&p, OR, &all));
    if (p.token.kind == TT_TOKEN_CLOSE)
        return FAIL_AT(&p, p.token, "this ')' closes no '('");
    if (p.token.kind != TT_TOKEN_END)
        return fail_expecting(&p, "an operator such as *");
    formula->low = all.value.low;
    formula->high = all.value.high;
    list_inputs(formula);
    return TT_OK;
}

tt_status tt_formula_compile(const char *text, const tt_vocabulary *vocabulary, tt_formula *formula,
                             tt_error *error)
{
    return parse(text, vocabulary, false, formula, error);
}

tt_status tt_formula_value(const char *text, const tt_vocabulary *vocabulary, double *value,
                           tt_error *error)
{
    tt_formula formula;
    TT_TRY(parse(text, vocabulary, true, &formula, error));
    *value = formula.low;
    return TT_OK;
}
