/* CSV as spreadsheets save it. */
#include <stdlib.h>
#include <string.h>

#include "common/csv_table.h"
#include "termitune/common/number.h"

/* Far above any real design; they keep the search for the header and for repeats quick. */
enum { HEADER_WITHIN = 100, COLUMNS_MAX = 16384 };

typedef struct reading {
    tt_csv *csv;
    char delimiter;
    size_t header, matches;
} reading;

static char lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool same_name(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

/* libcsv leaves the spaces inside quotes, and the no-break spaces of pasted text. */
static char *trim(char *text)
{
    static const char no_break[] = "\xC2\xA0";
    while (*text == ' ' || strncmp(text, no_break, 2) == 0)
        text += *text == ' ' ? 1 : 2;
    size_t end = strlen(text);
    while (end && (text[end - 1] == ' ' || (end > 1 && strncmp(text + end - 2, no_break, 2) == 0)))
        end -= text[end - 1] == ' ' ? 1 : 2;
    text[end] = '\0';
    return text;
}

static void find_header(reading *r, const char *const *expected, size_t count)
{
    tt_csv *csv = r->csv;
    for (size_t i = 0; i < csv->field_count; i++)
        csv->fields[i] = trim(csv->fields[i]);
    for (size_t i = 0; i < csv->record_count && i < HEADER_WITHIN; i++) {
        size_t matches = 0;
        for (size_t j = 0; j < csv->records[i].count && j < COLUMNS_MAX; j++)
            for (size_t k = 0; k < count; k++)
                matches += same_name(csv->fields[csv->records[i].first + j], expected[k]);
        if (matches > r->matches) {
            r->matches = matches;
            r->header = i;
        }
    }
}

/* The delimiter is the one under which the header has most of the expected names. The comma comes
 * last, so that in a file of one column `0,5` is a number. */
static tt_status split_best(const char *name, const char *bytes, size_t size,
                            const char *const *expected, size_t count, reading *best,
                            tt_error *error)
{
    tt_status comma_status = TT_OK;
    for (const char *delimiter = ";\t,"; *delimiter; delimiter++) {
        reading r = {.delimiter = *delimiter};
        comma_status = tt_csv_split(name, bytes, size, *delimiter, &r.csv, error);
        if (comma_status != TT_OK)
            continue;
        find_header(&r, expected, count);
        if (r.matches > best->matches) {
            tt_csv_destroy(best->csv);
            *best = r;
        } else {
            tt_csv_destroy(r.csv);
        }
    }
    if (best->csv)
        return TT_OK;
    TT_TRY(comma_status);
    return TT_FAIL(error, TT_BAD_INPUT,
                   "%s: no header was found: no row names a column such as '%s'", name,
                   count ? expected[0] : "");
}

static tt_status check_header(const char *name, tt_csv *csv, tt_error *error)
{
    char **names = csv->fields + csv->records[0].first;
    size_t line = csv->records[0].line;
    if (csv->records[0].count > COLUMNS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "%s:%zu: more than %d columns", name, line,
                       COLUMNS_MAX);
    for (size_t i = 0; i < csv->records[0].count; i++) {
        for (char *c = names[i]; *c; c++)
            *c = lower(*c);
        for (size_t j = 0; j < i && names[i][0]; j++)
            if (strcmp(names[i], names[j]) == 0)
                return TT_FAIL(error, TT_BAD_INPUT, "%s:%zu: the column '%s' stands twice", name,
                               line, names[i]);
    }
    return TT_OK;
}

/* Keeps the fields that have a name. A first column without one holds R's or pandas's row names. */
static tt_status compact(const char *name, const tt_csv *csv, tt_csv_record *record, bool *empty,
                         tt_error *error)
{
    char **fields = csv->fields + record->first;
    size_t kept = 0;
    *empty = true;
    for (size_t i = 0; i < record->count; i++) {
        if (i < tt_csv_columns(csv) && tt_csv_name(csv, i)[0]) {
            *empty = *empty && !fields[i][0];
            fields[kept++] = fields[i];
        } else if (i > 0 && fields[i][0]) {
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s:%zu: '%.40s' is in no named column; where commas part the fields, "
                           "write numbers with a decimal point",
                           name, record->line, fields[i]);
        }
    }
    record->count = kept;
    return TT_OK;
}

static tt_status drop_empty(const char *name, tt_csv *csv, tt_error *error)
{
    size_t kept = 1;
    bool empty = false;
    for (size_t i = 1; i < csv->record_count; i++) {
        TT_TRY(compact(name, csv, &csv->records[i], &empty, error));
        if (!empty)
            csv->records[kept++] = csv->records[i];
    }
    csv->record_count = kept;
    return compact(name, csv, &csv->records[0], &empty, error);
}

/* The point or comma that would make a number of the text, or NULL. */
static char *decimal_mark(char *text)
{
    char *mark = strpbrk(text, ".,");
    if (!mark)
        return NULL;
    char original = *mark;
    double value = 0;
    *mark = '.';
    bool number = tt_number_parse(text, &value);
    *mark = original;
    return number ? mark : NULL;
}

static bool may_be_thousands(const char *text, const char *mark)
{
    text += *text == '-';
    return *text != '0' && mark > text && mark - text <= 3 && strlen(mark + 1) == 3 &&
           strspn(mark + 1, "0123456789") == 3;
}

/* `1,500` and `1.500` are taken as decimals unless the file shows that it uses the other mark. */
static tt_status use_points(const char *name, const reading *r, tt_error *error)
{
    const tt_csv *csv = r->csv;
    bool points = r->delimiter == ',';
    bool commas = false;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 1; i < csv->record_count; i++) {
            for (size_t j = 0; j < csv->records[i].count; j++) {
                char *text = csv->fields[csv->records[i].first + j];
                char *mark = decimal_mark(text);
                if (!mark)
                    continue;
                points = points || *mark == '.';
                commas = commas || *mark == ',';
                if (pass == 1 && points && commas && may_be_thousands(text, mark))
                    return TT_FAIL(error, TT_BAD_INPUT,
                                   "%s:%zu: '%s' may be a decimal or a number of thousands; write "
                                   "no mark between thousands, and one kind of decimal mark",
                                   name, csv->records[i].line, text);
                if (pass == 1)
                    *mark = '.';
            }
        }
    }
    return TT_OK;
}

static tt_status tidy(const char *name, const reading *r, tt_error *error)
{
    tt_csv *csv = r->csv;
    csv->record_count -= r->header;
    memmove(csv->records, csv->records + r->header, csv->record_count * sizeof *csv->records);
    TT_TRY(check_header(name, csv, error));
    TT_TRY(drop_empty(name, csv, error));
    return use_points(name, r, error);
}

tt_status tt_csv_parse_user(const char *name, const char *bytes, size_t size,
                            const char *const *expected, size_t count, tt_csv **csv,
                            tt_error *error)
{
    size_t bom = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    reading best = {0};
    *csv = NULL;
    TT_TRY(split_best(name, bytes + bom, size - bom, expected, count, &best, error));
    tt_status status = tidy(name, &best, error);
    if (status == TT_OK)
        *csv = best.csv;
    else
        tt_csv_destroy(best.csv);
    return status;
}
