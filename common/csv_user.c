/* CSV as spreadsheets save it, and the tables that other programs write. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/csv_table.h"
#include "common/text.h"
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

static bool same_letter(char a, char b, bool loosely)
{
    return lower(a) == lower(b) || (loosely && a && b && strchr("_-. ", a) && strchr("_-. ", b));
}

/* BehaviorSearch puts a star after a parameter's name. */
static bool same_name(const char *name, const char *expected, bool loosely)
{
    while (*name && same_letter(*name, *expected, loosely)) {
        name++;
        expected++;
    }
    return !*expected && (!*name || (loosely && strcmp(name, "*") == 0));
}

/* NumPy starts its header with #, and Dakota with %. */
static char *without_mark(char *name)
{
    return name + (*name == '#' || *name == '%' ? strspn(name, "#% ") : 0);
}

/* Optuna's. */
static char *without_prefix(char *name)
{
    return strncasecmp(name, "params_", strlen("params_")) == 0 ? name + strlen("params_") : name;
}

static bool may_mean(char *name, const char *expected)
{
    return same_name(name, expected, true) || same_name(without_prefix(name), expected, true);
}

static bool is_comment(const tt_csv *csv, const tt_csv_record *record)
{
    return csv->fields[record->first][0] == '#';
}

static void find_header(reading *r, const char *const *expected, size_t count)
{
    tt_csv *csv = r->csv;
    for (size_t i = 0; i < csv->field_count; i++)
        csv->fields[i] = tt_text_trim(csv->fields[i]); /* libcsv leaves what is inside quotes */
    for (size_t i = 0; i < csv->record_count && i < HEADER_WITHIN; i++) {
        size_t matches = 0;
        for (size_t j = 0; j < csv->records[i].count && j < COLUMNS_MAX; j++) {
            char *name = csv->fields[csv->records[i].first + j];
            size_t k = 0;
            while (k < count && !may_mean(j ? name : without_mark(name), expected[k]))
                k++;
            matches += k < count;
        }
        /* A comment above the header may speak of the same names. */
        if (matches > r->matches ||
            (matches && matches == r->matches && is_comment(csv, &csv->records[r->header]))) {
            r->matches = matches;
            r->header = i;
        }
    }
}

/* Puts one tab for each run of blanks between two fields. A # stays with the word after it. */
static size_t blanks_to_tabs(const char *bytes, size_t size, char *to)
{
    size_t used = 0;
    bool quoted = false, gap = false, begun = false;
    for (const char *c = bytes; c < bytes + size; c++) {
        if (!quoted && (*c == ' ' || *c == '\t')) {
            gap = begun;
            continue;
        }
        bool ending = *c == '\n' || *c == '\r';
        if (gap && !ending)
            to[used++] = '\t';
        to[used++] = *c;
        quoted = !ending && quoted != (*c == '"');
        begun = !ending && (begun || (*c != '#' && *c != '%'));
        gap = false;
    }
    return used;
}

static tt_status split_at(const char *name, const char *bytes, size_t size, reading *r,
                          tt_error *error)
{
    if (r->delimiter != ' ')
        return tt_csv_split(name, bytes, size, r->delimiter, &r->csv, error);
    char *tabbed = malloc(size + 1);
    if (!tabbed)
        return TT_FAIL_MEMORY(error);
    tt_status status =
        tt_csv_split(name, tabbed, blanks_to_tabs(bytes, size, tabbed), '\t', &r->csv, error);
    free(tabbed);
    return status;
}

/* Words in a title must not pass for a header of fields between blanks. */
static bool fits_next_row(const reading *r)
{
    const tt_csv_record *header = &r->csv->records[r->header], *next = header + 1;
    const tt_csv_record *end = r->csv->records + r->csv->record_count;
    while (next < end && is_comment(r->csv, next))
        next++;
    return next == end || next->count == header->count || next->count == header->count + 1;
}

/* The delimiter is the one under which the header has most of the expected names. The comma comes
 * after the semicolon, so that in a file of one column `0,5` is a number. */
static tt_status split_best(const char *name, const char *bytes, size_t size,
                            const char *const *expected, size_t count, reading *best,
                            tt_error *error)
{
    tt_status comma_status = TT_OK;
    for (const char *delimiter = ";\t, "; *delimiter; delimiter++) {
        reading r = {.delimiter = *delimiter};
        tt_error other;
        tt_status status = split_at(name, bytes, size, &r, *delimiter == ',' ? error : &other);
        comma_status = *delimiter == ',' ? status : comma_status;
        if (status != TT_OK)
            continue;
        find_header(&r, expected, count);
        if (r.matches > best->matches && (*delimiter != ' ' || fits_next_row(&r))) {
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
                   "%s: " TT_CSV_NO_HEADER ": no row names a column such as '%s'", name,
                   count ? expected[0] : "");
}

static size_t column_named(const tt_csv *csv, const char *expected)
{
    size_t column = 0;
    while (column < tt_csv_columns(csv) && !same_name(tt_csv_name(csv, column), expected, false))
        column++;
    return column;
}

/* The one expected name that another spelling stands for, or NULL. */
static const char *meaning_of(char *name, const char *const *expected, size_t count)
{
    const char *found = NULL;
    size_t meanings = 0;
    for (size_t k = 0; k < count; k++) {
        if (same_name(name, expected[k], false))
            return NULL;
        if (may_mean(name, expected[k]) && (!found || strcmp(found, expected[k]) != 0)) {
            found = expected[k];
            meanings++;
        }
    }
    for (size_t k = 0; k < count && meanings > 1; k++)
        if (same_name(without_prefix(name), expected[k], false))
            return expected[k];
    return meanings == 1 ? found : NULL;
}

/* A spelling is never shorter than the expected name, so that fits in its place. */
static void respell_header(tt_csv *csv, const char *const *expected, size_t count)
{
    char **names = csv->fields + csv->records[0].first;
    size_t columns = tt_csv_columns(csv);
    names[0] = without_mark(names[0]);
    for (size_t i = 0; i < columns && columns <= COLUMNS_MAX; i++) {
        const char *meant = meaning_of(names[i], expected, count);
        if (!meant)
            continue;
        size_t rival = column_named(csv, meant);
        char *whole = names[i];
        if (!same_name(whole, meant, true))
            names[i] = without_prefix(whole);
        memcpy(names[i], meant, strlen(meant) + 1);
        /* Optuna has columns of its own, such as `duration`, which give way to a parameter. */
        if (rival < columns && names[i] != whole && !same_name(names[rival], whole, false))
            names[rival] = whole;
    }
}

/* A line that starts with # is a comment, unless it has a row's fields. */
static void drop_comments(const reading *r)
{
    tt_csv *csv = r->csv;
    size_t kept = 1;
    for (size_t i = 1; i < csv->record_count; i++) {
        const tt_csv_record *record = &csv->records[i];
        const char *text = csv->fields[record->first];
        bool row = r->delimiter != ' ' && record->count == tt_csv_columns(csv) && text[0] &&
                   text[1] != ' ';
        if (!is_comment(csv, record) || row)
            csv->records[kept++] = *record;
    }
    csv->record_count = kept;
}

/* R writes each row's name before it, with no field above them. Without a delimiter to count, a
 * row that lacks a field cannot say which. */
static tt_status align_rows(const char *name, const reading *r, tt_error *error)
{
    tt_csv *csv = r->csv;
    bool named = r->delimiter == ' ' || r->delimiter == '\t';
    for (size_t i = 1; i < csv->record_count && named; i++)
        named = csv->records[i].count == tt_csv_columns(csv) + 1 &&
                tt_csv_text(csv, i - 1, tt_csv_columns(csv))[0];
    for (size_t i = 1; i < csv->record_count; i++) {
        tt_csv_record *record = &csv->records[i];
        /* Else a field too many in every row would pass for a name. */
        if (named && strchr(csv->fields[record->first], '.'))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s:%zu: the row has one more field than the header", name,
                           record->line);
        record->first += named;
        record->count -= named;
        if (r->delimiter == ' ' && record->count != tt_csv_columns(csv))
            return TT_FAIL(
                error, TT_BAD_INPUT,
                "%s:%zu: the row has %zu fields between blanks, and the header %zu; write "
                "NA where there is no value",
                name, record->line, record->count, tt_csv_columns(csv));
    }
    return TT_OK;
}

static bool may_repeat(const char *name, const char *const *expected, size_t count)
{
    size_t times = 0;
    for (size_t k = 0; k < count; k++)
        times += strcmp(name, expected[k]) == 0;
    return times > 1;
}

static tt_status check_header(const char *name, tt_csv *csv, const char *const *expected,
                              size_t count, tt_error *error)
{
    char **names = csv->fields + csv->records[0].first;
    size_t line = csv->records[0].line;
    if (csv->records[0].count > COLUMNS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "%s:%zu: more than %d columns", name, line,
                       COLUMNS_MAX);
    for (size_t i = 0; i < csv->records[0].count; i++) {
        for (char *c = names[i]; *c; c++)
            *c = lower(*c);
        bool single = names[i][0] && !may_repeat(names[i], expected, count);
        for (size_t j = 0; j < i && single; j++)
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

static tt_status tidy(const char *name, const reading *r, const char *const *expected, size_t count,
                      tt_error *error)
{
    tt_csv *csv = r->csv;
    csv->record_count -= r->header;
    memmove(csv->records, csv->records + r->header, csv->record_count * sizeof *csv->records);
    respell_header(csv, expected, count);
    TT_TRY(check_header(name, csv, expected, count, error));
    drop_comments(r);
    TT_TRY(align_rows(name, r, error));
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
    tt_status status = tidy(name, &best, expected, count, error);
    if (status == TT_OK)
        *csv = best.csv;
    else
        tt_csv_destroy(best.csv);
    return status;
}
