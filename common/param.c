#include "termitune/common/param.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "termitune/common/number.h"

enum { WORD_MAX = 64 };

bool tt_param_has_parts(const tt_param *param)
{
    return param->type == TT_PARAM_SIZE || param->type == TT_PARAM_VECTOR ||
           param->type == TT_PARAM_POINT;
}

bool tt_name_valid(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return name[0] >= 'a' && name[0] <= 'z' && name[length] == '\0' && length < TT_NAME_MAX;
}

static tt_status parse_number(const tt_param *param, const char *text, double *value,
                              tt_error *error)
{
    char low[TT_NUMBER_MAX], high[TT_NUMBER_MAX];
    if (!tt_number_parse(text, value) || isnan(*value))
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not a number%s", text,
                       strchr(text, ',') ? "; write decimals with a point, and no separator of "
                                           "thousands"
                                         : "");
    if (*value < param->min || *value > param->max)
        return TT_FAIL(error, TT_BAD_INPUT, "%s is outside the limits %s to %s", text,
                       tt_number_format(param->min, low), tt_number_format(param->max, high));
    if ((param->type == TT_PARAM_INT || param->type == TT_PARAM_SIZE) && *value != floor(*value))
        return TT_FAIL(error, TT_BAD_INPUT, "%s is not a whole number", text);
    return TT_OK;
}

static const char *next_word(const char *word)
{
    word += strcspn(word, " ");
    return word + strspn(word, " ");
}

static int find_word(const char *words, const char *text)
{
    size_t length = strlen(text);
    for (int place = 0; *words; words = next_word(words), place++)
        if (strcspn(words, " ") == length && strncasecmp(words, text, length) == 0)
            return place;
    return -1;
}

static tt_status parse_choice(const tt_param *param, const char *text, int *value, tt_error *error)
{
    int place = find_word(param->choices, text);
    if (place < 0 && strcmp(param->choices, "off on") == 0)
        place = find_word("no yes false true 0 1", text) % 2;
    if (place < 0)
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not one of: %s", text, param->choices);
    *value = place;
    return TT_OK;
}

/* A number, `ground`, `ground+1.5` or `ground - 2`. */
static tt_status parse_height(const tt_param *param, const char *text, tt_point *point,
                              tt_error *error)
{
    point->grounded = strncasecmp(text, "ground", 6) == 0;
    if (!point->grounded)
        return parse_number(param, text, &point->z, error);
    const char *sign = text + 6 + strspn(text + 6, " \t");
    point->z = 0;
    if (*sign == '\0')
        return TT_OK;
    if (*sign != '+' && *sign != '-')
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not a height such as ground+1.5", text);
    TT_TRY(parse_number(param, sign + 1, &point->z, error));
    point->z = *sign == '-' ? 0 - point->z : point->z;
    return TT_OK;
}

/* The field of any type, to parse into before the real one is touched. */
typedef union value {
    int whole[3];
    double real[3];
    tt_point point;
} value;

static tt_status parse_part(const tt_param *param, int part, const char *text, value *out,
                            tt_error *error)
{
    if (param->type == TT_PARAM_POINT && part == 2)
        return parse_height(param, text, &out->point, error);
    double number = 0;
    TT_TRY(parse_number(param, text, &number, error));
    if (param->type == TT_PARAM_POINT)
        *(part == 0 ? &out->point.x : &out->point.y) = number;
    else if (param->type == TT_PARAM_INT || param->type == TT_PARAM_SIZE)
        out->whole[part] = (int)number;
    else
        out->real[part] = number;
    return TT_OK;
}

/* Commas part the numbers only if both gaps have one: `0,5 1 2` may mean a half. */
static const char *separators_of(const tt_param *param, const char *text)
{
    int commas = 0;
    for (const char *c = text; *c; c++)
        commas += *c == ',';
    if (commas > 0)
        return commas == 2 ? "," : NULL;
    return param->type == TT_PARAM_SIZE ? " \txX*\xc3\x97" : " \t";
}

static tt_status parse_parts(const tt_param *param, const char *text, value *out, tt_error *error)
{
    const char *separators = separators_of(param, text), *rest = text;
    for (int part = 0; separators && part < 3; part++) {
        char word[WORD_MAX];
        rest += strspn(rest, separators);
        rest += strspn(rest, " \t");
        size_t length = part < 2 ? strcspn(rest, separators) : strlen(rest), kept = length;
        while (kept > 0 && isblank((unsigned char)rest[kept - 1]))
            kept--;
        snprintf(word, sizeof word, "%.*s", (int)kept, rest);
        bool spaced = strpbrk(word, " \t") && strncasecmp(word, "ground", 6) != 0;
        if (kept == 0 || kept >= sizeof word || spaced)
            break;
        TT_TRY(parse_part(param, part, word, out, error));
        if (part == 2)
            return TT_OK;
        rest += length;
    }
    return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not three numbers x y z%s", text,
                   strchr(text, ',') ? "; a comma may be a decimal mark or a separator, so write "
                                       "decimals with a point"
                                     : "");
}

static tt_status parse_point(const tt_param *param, int part, const char *text, value *out,
                             tt_error *error)
{
    if (part != TT_WHOLE && !out->point.given)
        return TT_FAIL(error, TT_BAD_INPUT, "give all of '%s' before one of its parts", param->key);
    if (part != TT_WHOLE)
        return parse_part(param, part, text, out, error);
    out->point = (tt_point){.given = strcasecmp(text, "none") != 0};
    return out->point.given ? parse_parts(param, text, out, error) : TT_OK;
}

static tt_status parse_name(const char *text, char *field, tt_error *error)
{
    char name[TT_NAME_MAX + 1] = "";
    for (size_t i = 0; i < TT_NAME_MAX && text[i]; i++)
        name[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    if (name[0] && !tt_name_valid(name))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "'%s' is not a name: a letter, then letters, digits or _, %d at most", text,
                       TT_NAME_MAX - 1);
    memcpy(field, name, TT_NAME_MAX);
    return TT_OK;
}

static tt_status parse_text(const char *text, char *field, tt_error *error)
{
    if (strlen(text) >= TT_TEXT_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "the text is longer than %d bytes", TT_TEXT_MAX - 1);
    if (strpbrk(text, "\r\n"))
        return TT_FAIL(error, TT_BAD_INPUT, "the text must be one line");
    memmove(field, text, strlen(text) + 1);
    return TT_OK;
}

static size_t numeric_size(tt_param_type type)
{
    size_t one = type == TT_PARAM_INT || type == TT_PARAM_SIZE ? sizeof(int) : sizeof(double);
    if (type == TT_PARAM_POINT)
        return sizeof(tt_point);
    return type == TT_PARAM_INT || type == TT_PARAM_REAL ? one : 3 * one;
}

static tt_status parse_numeric(const tt_param *param, int part, const char *text, void *field,
                               tt_error *error)
{
    value parsed = {.point = {0}};
    memcpy(&parsed, field, numeric_size(param->type));
    if (param->type == TT_PARAM_POINT)
        TT_TRY(parse_point(param, part, text, &parsed, error));
    else if (tt_param_has_parts(param) && part == TT_WHOLE)
        TT_TRY(parse_parts(param, text, &parsed, error));
    else
        TT_TRY(parse_part(param, part == TT_WHOLE ? 0 : part, text, &parsed, error));
    memcpy(field, &parsed, numeric_size(param->type));
    return TT_OK;
}

tt_status tt_param_parse(const tt_param *param, int part, const char *text, void *values,
                         tt_error *error)
{
    void *field = (char *)values + param->offset;
    switch (param->type) {
    case TT_PARAM_CHOICE:
        return parse_choice(param, text, field, error);
    case TT_PARAM_NAME:
        return parse_name(text, field, error);
    case TT_PARAM_TEXT:
    case TT_PARAM_PATH:
        return parse_text(text, field, error);
    default:
        return parse_numeric(param, part, text, field, error);
    }
}

static void format_part(const tt_param *param, int part, const void *field, char text[WORD_MAX])
{
    const tt_point *point = field;
    char number[TT_NUMBER_MAX];
    if (param->type == TT_PARAM_INT || param->type == TT_PARAM_SIZE)
        snprintf(text, WORD_MAX, "%d", ((const int *)field)[part]);
    else if (param->type != TT_PARAM_POINT)
        tt_number_format(((const double *)field)[part], text);
    else if (part < 2 || !point->grounded)
        tt_number_format(part == 0 ? point->x : part == 1 ? point->y : point->z, text);
    else
        snprintf(text, WORD_MAX, "ground%c%s", point->z < 0 ? '-' : '+',
                 tt_number_format(fabs(point->z), number));
}

char *tt_param_format(const tt_param *param, int part, const void *values, char text[TT_TEXT_MAX])
{
    const void *field = (const char *)values + param->offset;
    if (param->type == TT_PARAM_CHOICE) {
        const char *word = param->choices;
        for (int place = *(const int *)field; place > 0; place--)
            word = next_word(word);
        snprintf(text, TT_TEXT_MAX, "%.*s", (int)strcspn(word, " "), word);
    } else if (param->type >= TT_PARAM_NAME) {
        snprintf(text, TT_TEXT_MAX, "%s", (const char *)field);
    } else if (param->type == TT_PARAM_POINT && !((const tt_point *)field)->given) {
        snprintf(text, TT_TEXT_MAX, "none");
    } else if (tt_param_has_parts(param) && part == TT_WHOLE) {
        char words[3][WORD_MAX];
        for (int i = 0; i < 3; i++)
            format_part(param, i, field, words[i]);
        snprintf(text, TT_TEXT_MAX, "%s %s %s", words[0], words[1], words[2]);
    } else {
        format_part(param, part == TT_WHOLE ? 0 : part, field, text);
    }
    return text;
}

tt_status tt_table_defaults(const tt_table *table, void *values, tt_error *error)
{
    memset(values, 0, table->size);
    for (size_t i = 0; i < table->count; i++) {
        const tt_param *param = &table->rows[i];
        if (tt_param_parse(param, TT_WHOLE, param->fallback, values, error) != TT_OK) {
            tt_error_prefix(error, "the default of '%s': ", param->key);
            return TT_FAILED;
        }
    }
    return TT_OK;
}
