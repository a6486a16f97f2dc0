#include "common/formula/tokens.h"

#include <string.h>
#include <strings.h>

#include "common/formula/formula.h"
#include "termitune/common/maths.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* With the spellings of other languages, and the signs that come with text pasted from a paper.
 * A longer one stands before any that it starts with. */
static const struct {
    const char *text;
    tt_operation operation;
} operators[] = {
    {"+", TT_OP_ADD},           {"-", TT_OP_SUBTRACT},      {"\u2212", TT_OP_SUBTRACT},
    {"\u2013", TT_OP_SUBTRACT}, {"**", TT_OP_POWER},        {"^", TT_OP_POWER},
    {"*", TT_OP_MULTIPLY},      {"\u00d7", TT_OP_MULTIPLY}, {"\u00b7", TT_OP_MULTIPLY},
    {"/", TT_OP_DIVIDE},        {"\u00f7", TT_OP_DIVIDE},   {"<=", TT_OP_AT_MOST},
    {"\u2264", TT_OP_AT_MOST},  {"<", TT_OP_LESS},          {">=", TT_OP_AT_LEAST},
    {"\u2265", TT_OP_AT_LEAST}, {">", TT_OP_GREATER},       {"==", TT_OP_EQUAL},
    {"!=", TT_OP_UNEQUAL},      {"\u2260", TT_OP_UNEQUAL},  {"and", TT_OP_AND},
    {"&&", TT_OP_AND},          {"or", TT_OP_OR},           {"||", TT_OP_OR},
    {"not", TT_OP_NOT},
};

static const char *skip_blanks(const char *text)
{
    static const char no_break_space[] = "\u00a0";
    text += strspn(text, " \t");
    while (strncmp(text, no_break_space, strlen(no_break_space)) == 0) {
        text += strlen(no_break_space);
        text += strspn(text, " \t");
    }
    return text;
}

static size_t number_length(const char *text)
{
    size_t length = strspn(text, DIGITS ".");
    if (length == 0 || (text[length] != 'e' && text[length] != 'E'))
        return length;
    size_t exponent = length + 1 + (text[length + 1] == '-' || text[length + 1] == '+');
    size_t digits = strspn(text + exponent, DIGITS);
    return digits ? exponent + digits : length;
}

static int character_length(const char *text)
{
    int length = 1;
    while ((text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

tt_token tt_token_read(const char *text)
{
    text = skip_blanks(text);
    if (!*text)
        return (tt_token){.kind = TT_TOKEN_END, .start = text};
    size_t number = number_length(text);
    if (number)
        return (tt_token){.kind = TT_TOKEN_NUMBER, .start = text, .length = (int)number};
    size_t word = strspn(text, LETTERS DIGITS ".");
    for (size_t i = 0; i < TT_COUNT(operators); i++) {
        size_t length = strlen(operators[i].text);
        if (strncasecmp(text, operators[i].text, length) == 0 && (!word || word == length))
            return (tt_token){TT_TOKEN_OPERATOR, operators[i].operation, text, (int)length};
    }
    if (word)
        return (tt_token){.kind = TT_TOKEN_NAME, .start = text, .length = (int)word};
    tt_token_kind kind = *text == '('   ? TT_TOKEN_OPEN
                         : *text == ')' ? TT_TOKEN_CLOSE
                         : *text == ',' ? TT_TOKEN_COMMA
                                        : TT_TOKEN_OTHER;
    return (tt_token){
        .kind = kind, .start = text, .length = kind == TT_TOKEN_OTHER ? character_length(text) : 1};
}

bool tt_formula_mentions(const char *text, const char *word)
{
    int length = (int)strlen(word);
    for (tt_token token = tt_token_read(text); token.kind != TT_TOKEN_END;
         token = tt_token_read(token.start + token.length))
        if (token.kind == TT_TOKEN_NAME && token.length >= length &&
            strncasecmp(token.start, word, (size_t)length) == 0 &&
            (token.length == length || token.start[length] == '.'))
            return true;
    return false;
}
