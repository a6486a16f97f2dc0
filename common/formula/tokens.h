/* Splits a formula's text into tokens. */
#ifndef TT_COMMON_FORMULA_TOKENS_H
#define TT_COMMON_FORMULA_TOKENS_H

#include "common/formula/operations.h"

typedef enum tt_token_kind {
    TT_TOKEN_END,
    TT_TOKEN_NUMBER,
    TT_TOKEN_NAME,
    TT_TOKEN_OPERATOR,
    TT_TOKEN_OPEN,
    TT_TOKEN_CLOSE,
    TT_TOKEN_COMMA,
    TT_TOKEN_OTHER, /* one character that means nothing */
} tt_token_kind;

typedef struct tt_token {
    tt_token_kind kind;
    tt_operation operation; /* of an operator; a minus is TT_OP_SUBTRACT */
    const char *start;
    int length;
} tt_token;

/* The first token at or after `text`. */
tt_token tt_token_read(const char *text);

#endif
