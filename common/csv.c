#include "common/csv.h"

#include <csv.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/csv_table.h"
#include "termitune/common/number.h"

/* A spreadsheet starts a formula with these. The guard is among them so that it can be undone. */
static bool needs_guard(const char *text)
{
    double number = 0;
    return text[0] && strchr("=+-@\t\r'", text[0]) &&
           !(tt_number_parse(text, &number) && isfinite(number));
}

static void separate(tt_csv_writer *writer)
{
    if (writer->in_row)
        putc(',', writer->file);
    writer->in_row = true;
}

void tt_csv_put_text(tt_csv_writer *writer, const char *text)
{
    separate(writer);
    size_t length = strlen(text);
    bool quoted =
        strpbrk(text, ",;\"\r\n\t") || (length && (*text == ' ' || text[length - 1] == ' '));
    /* csv_fwrite cannot put the guard inside its quotes. */
    if (quoted)
        putc('"', writer->file);
    if (!writer->verbatim && needs_guard(text))
        putc('\'', writer->file);
    for (const char *quote = NULL; (quote = strchr(text, '"')); text = quote + 1)
        fprintf(writer->file, "%.*s\"\"", (int)(quote - text), text);
    fputs(text, writer->file);
    if (quoted)
        putc('"', writer->file);
}

void tt_csv_put_number(tt_csv_writer *writer, double value)
{
    char text[TT_NUMBER_MAX];
    separate(writer);
    if (!isnan(value))
        fputs(tt_number_format(value, text), writer->file);
}

void tt_csv_put_integer(tt_csv_writer *writer, long long value)
{
    separate(writer);
    fprintf(writer->file, "%lld", value);
}

void tt_csv_end_row(tt_csv_writer *writer)
{
    putc('\n', writer->file);
    writer->in_row = false;
}

typedef struct splitter {
    tt_csv *csv;
    char *free_text;
    size_t first_field;
    size_t line; /* on which the record began */
} splitter;

static void on_field(void *bytes, size_t size, void *context)
{
    splitter *s = context;
    char *field = s->free_text;
    if (size)
        memcpy(field, bytes, size);
    field[size] = '\0';
    s->free_text += size + 1;
    s->csv->fields[s->csv->field_count++] = field + (field[0] == '\'' && needs_guard(field + 1));
}

static void on_record(int terminator, void *context)
{
    (void)terminator;
    splitter *s = context;
    tt_csv *csv = s->csv;
    csv->records[csv->record_count++] =
        (tt_csv_record){s->first_field, csv->field_count - s->first_field, s->line};
    s->first_field = csv->field_count;
    s->line = 0;
}

/* No field or record ends but at a delimiter, a line's end or the file's. */
static tt_csv *allocate(const char *bytes, size_t size, char delimiter)
{
    size_t lines = 1;
    size_t delimiters = 0;
    for (size_t i = 0; i < size; i++) {
        lines += bytes[i] == '\n' || bytes[i] == '\r';
        delimiters += bytes[i] == delimiter;
    }
    tt_csv *csv = calloc(1, sizeof *csv);
    if (!csv)
        return NULL;
    csv->size = size;
    csv->text = malloc(size + 1);
    csv->fields = calloc(lines + delimiters, sizeof *csv->fields);
    csv->records = calloc(lines, sizeof *csv->records);
    if (csv->text && csv->fields && csv->records)
        return csv;
    tt_csv_destroy(csv);
    return NULL;
}

static size_t line_length(const char *bytes, size_t size)
{
    for (size_t i = 0; i + 1 < size; i++)
        if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n'))
            return i + 1;
    return size;
}

/* libcsv counts no lines, so it gets one at a time. */
static tt_status feed(struct csv_parser *parser, const char *name, const char *bytes, size_t size,
                      tt_csv *csv, tt_error *error)
{
    splitter s = {.csv = csv, .free_text = csv->text};
    for (size_t at = 0, line = 1; at < size; line++) {
        size_t length = line_length(bytes + at, size - at);
        if (!s.line && bytes[at] != '\n' && bytes[at] != '\r')
            s.line = line;
        if (memchr(bytes + at, '\0', length))
            return TT_FAIL(error, TT_BAD_INPUT, "%s:%zu: this is not CSV text in UTF-8", name,
                           line);
        if (csv_parse(parser, bytes + at, length, on_field, on_record, &s) != length)
            return csv_error(parser) == CSV_EPARSE
                       ? TT_FAIL(error, TT_BAD_INPUT, "%s:%zu: a quote is out of place", name,
                                 s.line)
                       : TT_FAIL_MEMORY(error);
        at += length;
    }
    if (csv_fini(parser, on_field, on_record, &s) != 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s:%zu: a quote is never closed", name, s.line);
    return TT_OK;
}

tt_status tt_csv_split(const char *name, const char *bytes, size_t size, char delimiter,
                       tt_csv **csv, tt_error *error)
{
    *csv = allocate(bytes, size, delimiter);
    if (!*csv)
        return TT_FAIL_MEMORY(error);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, size + 2);
    tt_status status = feed(&parser, name, bytes, size, *csv, error);
    csv_free(&parser);
    if (status != TT_OK) {
        tt_csv_destroy(*csv);
        *csv = NULL;
    }
    return status;
}

void tt_csv_forget_first_line(tt_csv *csv)
{
    for (size_t i = 0; i < csv->record_count; i++)
        csv->records[i].line--;
}

void tt_csv_destroy(tt_csv *csv)
{
    if (!csv)
        return;
    free(csv->text);
    free(csv->fields);
    free(csv->records);
    free(csv);
}

size_t tt_csv_columns(const tt_csv *csv)
{
    return csv->record_count ? csv->records[0].count : 0;
}

size_t tt_csv_rows(const tt_csv *csv)
{
    return csv->record_count ? csv->record_count - 1 : 0;
}

const char *tt_csv_name(const tt_csv *csv, size_t column)
{
    return csv->fields[csv->records[0].first + column];
}

bool tt_csv_find(const tt_csv *csv, const char *name, size_t *column)
{
    for (size_t i = 0; i < tt_csv_columns(csv); i++) {
        if (strcmp(tt_csv_name(csv, i), name) == 0) {
            *column = i;
            return true;
        }
    }
    return false;
}

const char *tt_csv_text(const tt_csv *csv, size_t row, size_t column)
{
    const tt_csv_record *record = &csv->records[row + 1];
    return column < record->count ? csv->fields[record->first + column] : "";
}

double tt_csv_number(const tt_csv *csv, size_t row, size_t column)
{
    double value = 0;
    return tt_number_parse(tt_csv_text(csv, row, column), &value) ? value : NAN;
}

bool tt_csv_numbers(const tt_csv *csv, size_t column, double *numbers)
{
    for (size_t row = 0; row < tt_csv_rows(csv); row++) {
        const char *text = tt_csv_text(csv, row, column);
        numbers[row] = NAN;
        if (text[0] && !tt_number_parse(text, &numbers[row]))
            return false;
    }
    return true;
}

size_t tt_csv_line(const tt_csv *csv, size_t row)
{
    return csv->records[row + 1].line;
}

size_t tt_csv_size(const tt_csv *csv)
{
    return csv->size;
}
