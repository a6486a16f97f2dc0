#include "study/sweep/ranges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"
#include "optimizer/steps.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

typedef struct range {
    double low, high, step;
    bool multiplies;
} range;

typedef struct listing {
    char **words;
    size_t most;
} listing;

static bool is_range(const char *word, range *r)
{
    char copy[4 * TT_NUMBER_MAX];
    snprintf(copy, sizeof copy, "%s", word);
    char *dots = strstr(copy, ".."), *colon = dots ? strchr(dots, ':') : NULL;
    if (!dots)
        return false;
    *r = (range){.step = 1, .multiplies = colon && colon[1] == 'x'};
    *dots = '\0';
    if (colon)
        *colon = '\0';
    return tt_number_parse(copy, &r->low) && tt_number_parse(dots + 2, &r->high) &&
           (!colon || tt_number_parse(colon + 1 + r->multiplies, &r->step));
}

/* To 12 digits, so that 0.001 times 10 three times over is 1. */
static double multiple(const range *r, double times)
{
    double value = r->low * tt_pow(r->step, times);
    double unit = 1;
    for (int places = 0; places < 22 && value * unit < 1e11; places++)
        unit *= 10;
    return value * unit < 1e11 ? value : round(value * unit) / unit;
}

static tt_status put_range(const char *word, const range *r, size_t *room, FILE *out,
                           tt_error *error)
{
    if (!(r->low <= r->high && isfinite(r->high - r->low) && isfinite(r->step) &&
          (r->multiplies ? r->low > 0 && r->step > 1 : r->step > 0)))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "'%s' is not a rising range such as 0..1:0.25 or 1..64:x2", word);
    double steps = r->multiplies ? floor(tt_log(r->high / r->low) / tt_log(r->step) + 1e-9)
                                 : tt_step_count(r->low, r->high, r->step);
    if (steps == 0 && r->low < r->high)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "'%s' is shorter than its step; give one, as in 0..0.5:0.1", word);
    if (!(steps < (double)*room))
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' has too many values", word);
    *room -= (size_t)steps + 1;
    for (size_t i = 0; i <= (size_t)steps; i++) {
        char text[TT_NUMBER_MAX];
        double value =
            r->multiplies ? multiple(r, (double)i) : tt_step_value(r->low, r->step, (double)i);
        fprintf(out, "%s ", tt_number_format(value + 0.0, text));
    }
    return TT_OK;
}

static tt_status spell_out(const void *context, FILE *out, tt_error *error)
{
    const listing *list = context;
    size_t room = list->most;
    for (char **word = list->words; *word; word++) {
        range r;
        if (is_range(*word, &r))
            TT_TRY(put_range(*word, &r, &room, out, error));
        else
            fprintf(out, "%s ", *word);
    }
    return TT_OK;
}

tt_status tt_grid_values(const char *list, size_t most, char ***values, size_t *count,
                         tt_error *error)
{
    listing given = {tt_text_list_split(list, count), most};
    char *text = NULL;
    tt_status status =
        given.words ? tt_memory_fill(spell_out, &given, &text, NULL, error) : TT_FAIL_MEMORY(error);
    if (status == TT_OK && !(*values = tt_text_list_split(text, count)))
        status = TT_FAIL_MEMORY(error);
    free(text);
    free(given.words);
    return status;
}
