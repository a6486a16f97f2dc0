#include "formats/experiment/reader.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/formula/formula.h"
#include "formats/experiment/experiment.h"

typedef struct reader {
    tt_settings *settings;
    const char *rest, *end;
    char line[TT_MAX_LINE_BYTES + 1];
    char section[TT_KEY_MAX];
    char origin[TT_TEXT_MAX];
    tt_error *error;
} reader;

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

char *tt_text_unquote(char *text)
{
    size_t length = strlen(text);
    if (length < 2 || !is_quote(text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

bool tt_key_is_verbatim(const char *key)
{
    return strcasecmp(key, "objective.command") == 0;
}

/* Whether a quote in `value` would be taken for the closing one. */
static bool would_close(const char *value, char quote)
{
    for (const char *c = strchr(value, quote); c; c = strchr(c + 1, quote)) {
        char next = c[1 + strspn(c + 1, " \t")];
        if (next == '#' || next == ';')
            return true;
    }
    return false;
}

const char *tt_text_quote_for(const char *value)
{
    bool plain = !is_quote(value[0]) && !strpbrk(value, "#;");
    for (const char *c = value; *c && plain; c++)
        plain = !tt_text_blank(c) || (*c == ' ' && c > value && c[1]);
    if (plain)
        return "";
    if (!would_close(value, '"'))
        return "\"";
    return would_close(value, '\'') ? NULL : "'";
}

/* The quote that ends a quoted value is the first with nothing but a comment after it. */
static char *closing_quote(char *value)
{
    char *quote = is_quote(value[0]) ? strchr(value + 1, value[0]) : NULL;
    while (quote && !strchr("#;", quote[1 + strspn(quote + 1, " \t")]))
        quote = strchr(quote + 1, value[0]);
    return quote;
}

/* A mark within a word starts a comment too, unless the word goes on like a file's name. */
static char *comment_of(char *value)
{
    char *mark = value + strcspn(value, "#;");
    while (*mark && mark > value && !isblank((unsigned char)mark[-1])) {
        char *dot = mark + strcspn(mark, ". \t");
        if (*dot != '.' || !isalpha((unsigned char)dot[1]))
            break;
        mark = dot + strcspn(dot, "#;");
    }
    return mark;
}

static void plain_spaces(char *text)
{
    char *kept = text;
    for (const char *c = text; *c;) {
        size_t blank = tt_text_blank(c);
        *kept++ = (char)(blank ? ' ' : *c);
        c += blank ? blank : 1;
    }
    *kept = '\0';
}

static char *bare_value(char *value)
{
    char *quote = closing_quote(value);
    if (quote) {
        *quote = '\0';
        return value + 1;
    }
    plain_spaces(value);
    *comment_of(value) = '\0';
    return tt_text_trim(value);
}

static tt_status add(reader *r, const char *name, const char *value)
{
    if (r->settings->count >= TT_MAX_SETTINGS)
        return TT_FAIL(r->error, TT_BAD_INPUT, "more than %d keys and sections", TT_MAX_SETTINGS);
    if (strlen(r->section) + strlen(name) + 1 >= TT_KEY_MAX)
        return TT_FAIL(r->error, TT_BAD_INPUT, "the key is longer than %d bytes", TT_KEY_MAX - 1);
    return tt_settings_add(r->settings, r->section, name, value, r->origin, r->error);
}

static tt_status take_heading(reader *r, char *line)
{
    char *close = strchr(line, ']');
    if (!close)
        return TT_FAIL(r->error, TT_BAD_INPUT, "the section's heading lacks its ]");
    if (!strchr("#;", *tt_text_trim(close + 1)))
        return TT_FAIL(r->error, TT_BAD_INPUT, "a section's heading needs a line of its own");
    *close = '\0';
    char *name = tt_text_lower(tt_text_trim(line + 1));
    if (!name[0])
        return TT_FAIL(r->error, TT_BAD_INPUT, "the section has no name");
    snprintf(r->section, sizeof r->section, "%s", name);
    return add(r, "", "");
}

static tt_status take_pair(reader *r, char *line)
{
    char *separator = strpbrk(line, "=:");
    *separator = '\0';
    char *name = tt_text_lower(tt_text_trim(line));
    if (!name[0])
        return TT_FAIL(r->error, TT_BAD_INPUT, "the line has a value but no key");
    if (!r->section[0])
        return TT_FAIL(r->error, TT_BAD_INPUT, "'%s' stands before any [section]", name);
    char *value = tt_text_trim(separator + 1), key[3 * TT_KEY_MAX];
    snprintf(key, sizeof key, "%s.%.*s", r->section, TT_KEY_MAX, name);
    return add(r, name, tt_key_is_verbatim(key) ? value : bare_value(value));
}

static tt_status read_line(reader *r)
{
    size_t length = 0;
    while (r->rest + length < r->end && r->rest[length] != '\n' && r->rest[length] != '\r')
        length++;
    if (length > TT_MAX_LINE_BYTES)
        return TT_FAIL(r->error, TT_BAD_INPUT, "the line is longer than %d bytes",
                       TT_MAX_LINE_BYTES);
    if (memchr(r->rest, '\0', length))
        return TT_FAIL(r->error, TT_BAD_INPUT, "this is not UTF-8 text; save the file as such");
    snprintf(r->line, sizeof r->line, "%.*s", (int)length, r->rest);
    r->rest += length;
    if (r->rest < r->end)
        r->rest += r->rest + 1 < r->end && r->rest[0] == '\r' && r->rest[1] == '\n' ? 2 : 1;
    return TT_OK;
}

static tt_status take_line(reader *r)
{
    TT_TRY(read_line(r));
    char *line = tt_text_trim(r->line);
    if (line[0] == '[')
        return take_heading(r, line);
    if (strchr("#;", line[0]))
        return TT_OK;
    if (!strchr("=:", line[strcspn(line, "=:#;")]) || !strpbrk(line, "=:"))
        return TT_FAIL(r->error, TT_BAD_INPUT,
                       "'%.60s' is neither KEY = VALUE nor a [section]; a comment starts with #",
                       line);
    return take_pair(r, line);
}

typedef struct keyed {
    char key[TT_KEY_MAX];
    const tt_setting *setting;
} keyed;

static int by_key(const void *left, const void *right)
{
    const keyed *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : (a->setting > b->setting) - (a->setting < b->setting);
}

static tt_status refuse_repeats(const tt_settings *settings, tt_error *error)
{
    keyed *keys = calloc(settings->count + 1, sizeof *keys);
    if (!keys)
        return TT_FAIL_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        if (!item->name[0])
            continue;
        snprintf(keys[count].key, TT_KEY_MAX, "%s.%s", item->section, item->name);
        keys[count++].setting = item;
    }
    qsort(keys, count, sizeof *keys, by_key);
    tt_status status = TT_OK;
    for (size_t i = 1; i < count && status == TT_OK; i++)
        if (strcmp(keys[i].key, keys[i - 1].key) == 0)
            status = TT_FAIL(error, TT_BAD_INPUT, "%s: '%s' is given twice, first at %s",
                             keys[i].setting->origin, keys[i].key, keys[i - 1].setting->origin);
    free(keys);
    return status;
}

tt_status tt_settings_read(tt_settings *settings, const char *text, size_t size, const char *origin,
                           tt_error *error)
{
    if (size > TT_MAX_FILE_BYTES)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: the file is larger than %d bytes", origin,
                       TT_MAX_FILE_BYTES);
    reader r = {.settings = settings, .rest = text, .end = text + size, .error = error};
    for (int number = 1; r.rest < r.end; number++) {
        snprintf(r.origin, sizeof r.origin, "%s:%d", origin, number);
        tt_status status = take_line(&r);
        if (status != TT_OK) {
            tt_error_prefix(error, "%s: ", r.origin);
            return status;
        }
    }
    return refuse_repeats(settings, error);
}

/* The characters before the value of a line KEY = VALUE, or -1 if it is no such line. */
static int characters_before_value(char *line)
{
    char *separator = line + strcspn(line, "=:#;[");
    if (*separator != '=' && *separator != ':')
        return -1;
    char *value = tt_text_trim(separator + 1);
    value += closing_quote(value) != NULL;
    int count = 0;
    for (const char *c = line; c < value; c++)
        count += (*c & 0xc0) != 0x80;
    return count;
}

void tt_error_count_columns_in_file(tt_error *error, const char *text, size_t size,
                                    const char *origin)
{
    size_t length = strlen(origin);
    if (strncmp(error->message, origin, length) != 0 || error->message[length] != ':')
        return;
    char *after_line = NULL, place[TT_KEY_MAX];
    long line = strtol(error->message + length + 1, &after_line, 10);
    char *found = strstr(after_line, ": column ");
    long column = found ? strtol(found + strlen(": column "), NULL, 10) : 0;
    snprintf(place, sizeof place, ": " TT_FORMULA_PLACE, (int)column);
    if (line < 1 || !found || strncmp(found, place, strlen(place)) != 0)
        return;
    tt_error cause = *error;
    reader r = {.rest = text, .end = text + size, .error = &cause};
    while (line-- > 0)
        if (r.rest == r.end || read_line(&r) != TT_OK)
            return;
    int before = characters_before_value(r.line), head = (int)(found - error->message);
    if (before >= 0)
        snprintf(error->message + head, sizeof error->message - (size_t)head, ": column %ld: %s",
                 column + before, cause.message + head + strlen(place));
}
