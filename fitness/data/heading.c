#include "fitness/data/heading.h"

#include <stdio.h>
#include <string.h>

#include "common/nearest.h"
#include "common/text.h"
#include "termitune/common/maths.h"

static const char ignored_words[] =
    " id replicate rep repeat trial run seed arena dish colony nest sample note "
    "notes comment comments source date observer ";

static const char *const kind_words[TT_HEADING_KINDS] = {
    [TT_HEADING_IGNORED] = ignored_words,
    [TT_HEADING_TIME] = " time t age ",
    [TT_HEADING_SCENARIO] = " scenario condition treatment ",
    [TT_HEADING_MEASURE] = " measure measurement variable quantity ",
    [TT_HEADING_UNIT] = " unit units ",
    [TT_HEADING_COUNT] = " n replicates ",
    [TT_HEADING_SD] = " sd se sem std stdev stddev stderr error err ",
    [TT_HEADING_VALUE] = " mean value values average avg ",
};

/* With a number after it, each of these heads the values of one replicate. */
static const char replicate_words[] = " r rep replicate repeat trial run arena dish colony nest "
                                      "sample value ";

bool tt_word_among(const char *word, const char *list)
{
    char spaced[TT_KEY_MAX + 2];
    snprintf(spaced, sizeof spaced, " %.*s ", TT_KEY_MAX - 1, word);
    return list && !strchr(word, ' ') && strstr(list, spaced);
}

void tt_copy_tidily(char *to, size_t room, const char *from, size_t length)
{
    size_t used = 0;
    for (const char *end = from + length; from < end && used + 1 < room;) {
        size_t blank = tt_text_blank(from);
        if (!blank || used)
            to[used++] = (char)(blank ? ' ' : *from);
        from += blank ? blank : 1;
    }
    while (used && to[used - 1] == ' ')
        used--;
    to[used] = '\0';
    tt_text_lower(to);
}

static tt_heading_kind kind_of_word(const char *word)
{
    for (int kind = 0; kind < TT_HEADING_KINDS; kind++)
        if (tt_word_among(word, kind_words[kind]))
            return (tt_heading_kind)kind;
    return TT_HEADING_UNKNOWN;
}

/* `rep2`, `arena 3` or a bare number. */
static bool is_replicate(const char *word)
{
    char stem[TT_KEY_MAX];
    size_t letters = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    const char *number = word + letters + strspn(word + letters, " _.#");
    tt_copy_tidily(stem, sizeof stem, word, letters);
    return *number && !number[strspn(number, "0123456789")] &&
           (!letters || tt_word_among(stem, replicate_words));
}

static bool is_unit_of_time(const char *word)
{
    tt_conversion ignored;
    return tt_unit_convert(word, "steps", (tt_scale){1, 1}, &ignored);
}

/* Whether what is left of the name settles the column. `it->kind` may hold that of an affix. */
static bool recognise(const tt_data_def *def, tt_heading *it)
{
    for (size_t i = 0; i < def->column_count && it->name[0]; i++) {
        if (strcmp(def->columns[i].name, it->name) != 0)
            continue;
        it->measured = true;
        it->column = i;
        it->kind = it->kind == TT_HEADING_SD ? TT_HEADING_SD : TT_HEADING_VALUE;
        return true;
    }
    tt_heading_kind kind = is_replicate(it->name) ? TT_HEADING_VALUE : kind_of_word(it->name);
    if (kind == TT_HEADING_UNKNOWN && is_unit_of_time(it->name)) {
        kind = TT_HEADING_TIME;
        if (!it->unit[0])
            tt_copy_tidily(it->unit, sizeof it->unit, it->name, strlen(it->name));
    }
    if (kind == TT_HEADING_UNKNOWN)
        return false;
    it->kind = it->kind == TT_HEADING_SD ? TT_HEADING_SD : kind;
    return true;
}

static bool take_affix(tt_heading *it, const char *word, bool is_last)
{
    tt_heading_kind kind = is_last && is_replicate(word) ? TT_HEADING_VALUE : kind_of_word(word);
    if (kind == TT_HEADING_SD || kind == TT_HEADING_VALUE)
        it->kind = it->kind == TT_HEADING_SD ? TT_HEADING_SD : kind;
    else if (is_last && !it->unit[0] && tt_unit_known(word))
        tt_copy_tidily(it->unit, sizeof it->unit, word, strlen(word));
    else
        return is_last && tt_word_among(word, " in rep replicate ");
    return true;
}

/* Takes a word such as `sd` or `mm` off the end of the name, or else off its start. */
static bool strip(tt_heading *it)
{
    static const char separators[] = " _./";
    char word[TT_KEY_MAX], name[TT_KEY_MAX];
    memcpy(name, it->name, sizeof name);
    size_t length = strlen(name), last = length, first = strcspn(name, separators);
    if (first == length)
        return false;
    while (!strchr(separators, name[--last]))
        continue;
    if (take_affix(it, name + last + 1, true)) {
        tt_copy_tidily(it->name, sizeof it->name, name, last);
        return true;
    }
    tt_copy_tidily(word, sizeof word, name, first);
    if (!take_affix(it, word, false))
        return false;
    tt_copy_tidily(it->name, sizeof it->name, name + first + 1, length - first - 1);
    return true;
}

/* What stands in brackets is the unit, or a word such as `sd`. */
static void take_brackets(tt_heading *it)
{
    for (char *open = NULL; (open = strpbrk(it->name, "(["));) {
        char inside[TT_UNIT_MAX], rest[2 * TT_KEY_MAX];
        size_t length = strcspn(open + 1, ")]");
        tt_copy_tidily(inside, sizeof inside, open + 1, length);
        tt_heading_kind kind = kind_of_word(inside);
        if (kind == TT_HEADING_SD || kind == TT_HEADING_VALUE)
            it->kind = kind;
        else
            memcpy(it->unit, inside, sizeof inside);
        const char *after = open + 1 + length + (open[1 + length] != '\0');
        snprintf(rest, sizeof rest, "%.*s%s", (int)(open - it->name), it->name, after);
        tt_copy_tidily(it->name, sizeof it->name, rest, strlen(rest));
    }
}

tt_heading tt_heading_read(const tt_data_def *def, const char *text)
{
    tt_heading it = {0};
    tt_copy_tidily(it.name, sizeof it.name, text, strlen(text));
    take_brackets(&it);
    while (!recognise(def, &it)) {
        if (!strip(&it)) {
            it.kind = TT_HEADING_UNKNOWN;
            break;
        }
    }
    return it;
}

const char **tt_headings_expected(const tt_data_def *def, tt_scratch *scratch, size_t *count)
{
    /* Each measure may have its error beside it, so those names stand twice. */
    static const char *const plain[] = {"measure", "step",    "steps", "time", "mean",     "value",
                                        "seconds", "minutes", "hours", "days", "scenario", "sd",
                                        "sd",      "se",      "se",    "sem",  "sem"};
    static const char *const units[] = {"s", "min", "h", "hr", "hours", "d", "days"};
    static const char *const forms[][2] = {{"time (", ")"}, {"time(", ")"}, {"time [", "]"},
                                           {"time_", ""},   {"time/", ""},  {"t (", ")"}};
    const char **names = tt_scratch_take(
        scratch, TT_COUNT(plain) + TT_COUNT(units) * TT_COUNT(forms) + def->column_count,
        sizeof *names);
    *count = 0;
    if (!names)
        return NULL;
    for (size_t i = 0; i < TT_COUNT(plain); i++)
        names[(*count)++] = plain[i];
    for (size_t i = 0; i < TT_COUNT(units) * TT_COUNT(forms); i++) {
        const char *const *form = forms[i % TT_COUNT(forms)];
        names[(*count)++] =
            tt_scratch_text(scratch, "%s%s%s", form[0], units[i / TT_COUNT(forms)], form[1]);
    }
    for (size_t i = 0; i < def->column_count; i++)
        if (def->columns[i].name[0] && kind_of_word(def->columns[i].name) == TT_HEADING_UNKNOWN)
            names[(*count)++] = def->columns[i].name;
    return names;
}

const char *tt_measure_nearest(const tt_data_def *def, const char *typed)
{
    /* Many leave out the score and name the detail alone. */
    const char *best = "";
    tt_nearest nearest = {.typed = typed};
    for (size_t i = 0; i < def->column_count; i++) {
        const char *name = def->columns[i].name, *dot = strchr(name, '.');
        tt_nearest before = nearest;
        if (name[0])
            tt_nearest_offer(&nearest, name);
        if (dot && !strchr(typed, '.'))
            tt_nearest_offer(&nearest, dot + 1);
        if (strcmp(before.best, nearest.best) != 0)
            best = name;
    }
    return best;
}
