#include "study/objective/pattern.h"

#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/command_line.h"
#include "common/text.h"
#include "termitune/common/maths.h"

#define REFUSE(error, ...) TT_FAIL_KEY(error, "objective", "pattern", __VA_ARGS__)

#define NUMBER                                                                                     \
    "([-+]?(([0-9]+\\.?[0-9]*|\\.[0-9]+)([eEdDqQ][-+]?[0-9]+)?|[0-9]*\\.[0-9]+[-+][0-9]{3}\\b|"    \
    "[nN][aA][nN]\\b|[iI][nN][fF](inity)?\\b))"

enum {
    NUMBER_GROUPS = 5,
    GROUPS_MAX = 1024,
    FIRST_WINDOW = 1 << 14, /* the answer is mostly near the end, so the search starts there */
};

struct tt_pattern {
    regex_t regex;
    size_t score_count;
    size_t groups[TT_TEXT_MAX / 2]; /* of each score; 0 until it has one */
};

/* Copies `[...]` with `\d` and `\s` spelt out, since POSIX reads no escapes there. */
static const char *copy_bracket(const char *at, FILE *out)
{
    size_t opening = 1 + (at[1] == '^');
    opening += at[opening] == ']';
    fwrite(at, 1, opening, out);
    bool dash = false;
    for (at += opening; *at && *at != ']'; at++) {
        const char *close = at[0] == '[' && at[1] == ':' ? strstr(at, ":]") : NULL;
        if (close) {
            fwrite(at, 1, (size_t)(close + 2 - at), out);
            at = close + 1;
        } else if (at[0] == '\\' && at[1] && strchr("dsw-.+", at[1])) {
            at++;
            dash = dash || *at == '-';
            fputs(*at == 'd'   ? "0-9"
                  : *at == 's' ? "[:space:]"
                  : *at == 'w' ? "[:alnum:]_"
                               : "",
                  out);
            if (*at == '.' || *at == '+')
                putc(*at, out);
        } else {
            putc(*at, out);
        }
    }
    fputs(dash ? "-" : "", out);
    return at;
}

/* Writes it as POSIX wants it, notes the groups of {SCORE}s, and gives the number of all groups. */
static size_t translate(const char *at, const char *const *scores, tt_pattern *p, FILE *out)
{
    size_t groups = 0;
    while (*at) {
        size_t score = tt_placeholder_at(at, scores, p->score_count);
        if (score < p->score_count) {
            p->groups[score] = groups + 1;
            groups += NUMBER_GROUPS;
            fputs(NUMBER, out);
            at += strlen(scores[score]) + 2;
        } else if (*at == '[') {
            at = copy_bracket(at, out);
        } else if (*at == '\\' && at[1]) {
            if (strchr("dnt", at[1]))
                fputs(at[1] == 'd' ? "[0-9]" : at[1] == 'n' ? "\n" : "\t", out);
            else
                fwrite(at, 1, 2, out);
            at += 2;
        } else {
            /* A brace that starts no count, as in JSON, stands for itself. */
            if (*at == '{' && !isdigit((unsigned char)at[1]))
                putc('\\', out);
            groups += *at == '(';
            putc(*at++, out);
        }
    }
    return groups;
}

/* A pattern that names no score has a group for each, or is the label before the only one. */
static tt_status place_scores(tt_pattern *p, const char *const *scores, size_t groups, FILE *out,
                              tt_error *error)
{
    size_t named = 0;
    for (size_t i = 0; i < p->score_count; i++)
        named += p->groups[i] > 0;
    if (named == 0 && groups == 0 && p->score_count == 1) {
        fputs("[[:blank:]:=]*" NUMBER, out);
        groups = 1;
    }
    for (size_t i = 0; i < p->score_count; i++) {
        if (named == 0 && groups == p->score_count)
            p->groups[i] = i + 1;
        if (!p->groups[i])
            return REFUSE(error, "it lacks {%s}, which stands for that score's number", scores[i]);
    }
    return groups + NUMBER_GROUPS < GROUPS_MAX ? TT_OK : REFUSE(error, "it has too many groups");
}

static tt_status compile(tt_pattern *p, const char *text, const char *const *scores,
                         tt_error *error)
{
    char *posix = NULL, cause[TT_KEY_MAX];
    size_t size = 0;
    FILE *out = open_memstream(&posix, &size);
    if (!out)
        return TT_FAIL_MEMORY(error);
    tt_status status = place_scores(p, scores, translate(text, scores, p, out), out, error);
    if (fclose(out) != 0)
        status = TT_FAIL_MEMORY(error);
    int failure = status == TT_OK ? regcomp(&p->regex, posix, REG_EXTENDED | REG_NEWLINE) : 0;
    free(posix);
    if (!failure)
        return status;
    regerror(failure, &p->regex, cause, sizeof cause);
    return REFUSE(error, "it is no extended regular expression of POSIX: %s", cause);
}

tt_status tt_pattern_create(const tt_objective_params *params, tt_pattern **pattern,
                            tt_error *error)
{
    *pattern = NULL;
    if (!params->pattern[0])
        return TT_OK;
    tt_pattern *p = calloc(1, sizeof *p);
    char **scores = p ? tt_text_list_split(params->scores, &p->score_count) : NULL;
    tt_status status = scores ? compile(p, params->pattern, (const char *const *)scores, error)
                              : TT_FAIL_MEMORY(error);
    free(scores);
    if (status == TT_OK)
        *pattern = p;
    else
        free(p);
    return status;
}

void tt_pattern_destroy(tt_pattern *pattern)
{
    if (pattern)
        regfree(&pattern->regex);
    free(pattern);
}

static bool last_match_from(const tt_pattern *p, const char *text, size_t from, size_t size,
                            regmatch_t *last)
{
    regmatch_t groups[GROUPS_MAX];
    size_t count = p->regex.re_nsub + 1;
    bool found = false;
    for (regoff_t at = (regoff_t)from; at < (regoff_t)size; at = TT_MAX(groups[0].rm_eo, at + 1)) {
        groups[0] = (regmatch_t){at, (regoff_t)size};
        if (regexec(&p->regex, text, count, groups, REG_STARTEND) != 0)
            break;
        memcpy(last, groups, count * sizeof *last);
        found = true;
    }
    return found;
}

static bool last_match(const tt_pattern *p, const char *text, size_t size, regmatch_t *groups)
{
    for (size_t window = FIRST_WINDOW;; window *= 8) {
        const char *line = window < size ? memrchr(text, '\n', size - window) : NULL;
        if (last_match_from(p, text, line ? (size_t)(line - text) : 0, size, groups))
            return true;
        if (!line)
            return false;
    }
}

static bool is_digit(char c)
{
    return isdigit((unsigned char)c);
}

/* `.*{fitness}` takes only the 5 of -12.5, and `([0-9.]+)` only the 1.5 of 1.5e-05. */
static bool cuts_number(const char *text, const char *start, const char *end)
{
    char before = start > text ? start[-1] : ' ', earlier = start > text + 1 ? start[-2] : ' ';
    bool unsigned_start = *start != '-' && *start != '+';
    bool exponent = before == '-' || before == '+'
                        ? start > text + 2 && strchr("eEdD", earlier) && is_digit(start[-3])
                        : strchr("eEdD", before) && is_digit(earlier);
    if (exponent ||
        (unsigned_start && (is_digit(before) || (before == '.' && earlier != '.') ||
                            (before == '-' && !isalnum((unsigned char)earlier) && earlier != '-'))))
        return true;
    const char *next = end + (*end && strchr(".eEdD", *end));
    next += next > end && *end != '.' && (*next == '-' || *next == '+');
    return is_digit(*next);
}

tt_status tt_pattern_pick(const tt_pattern *p, char *text, size_t size, char line[TT_TEXT_MAX],
                          tt_error *error)
{
    /* So `$` is the end of a line from Windows or from a progress bar too. */
    size_t kept = 0;
    for (size_t i = 0; i < size; i++)
        if (text[i] != '\r' || text[i + 1] != '\n')
            text[kept++] = (char)(text[i] == '\r' ? '\n' : text[i] ? text[i] : '?');
    text[kept] = '\0';
    regmatch_t groups[GROUPS_MAX];
    if (!last_match(p, text, kept, groups))
        return TT_FAIL(error, TT_FAILED, "has no match of objective.pattern");
    line[0] = '\0';
    for (size_t i = 0; i < p->score_count; i++) {
        regmatch_t group = groups[p->groups[i]];
        int length = group.rm_eo - group.rm_so,
            shown = TT_MIN(groups[0].rm_eo - groups[0].rm_so + 8, 200);
        const char *start = text + TT_MAX(group.rm_so, 0);
        if (length == 0 || cuts_number(text, start, start + length))
            return TT_FAIL(error, TT_FAILED,
                           "has '%.*s', where objective.pattern takes only '%.*s' of the number",
                           shown, text + groups[0].rm_so, TT_MIN(length, 60), start);
        size_t used = strlen(line);
        snprintf(line + used, TT_TEXT_MAX - used, "%s%.*s", i ? " " : "", length, start);
    }
    return TT_OK;
}
