#include "app/listing/table.h"

#include <string.h>

#include "common/csv.h"

enum { WIDTH = 80, INDENT = 4 };

static void put_csv(const tt_listing *listing, const char *const *cells)
{
    tt_csv_writer out = {.file = stdout};
    for (size_t i = 0; listing->columns[i]; i++)
        tt_csv_put_text(&out, cells[i]);
    tt_csv_end_row(&out);
}

static void put_markdown(const tt_listing *listing, const char *const *cells, const char *tick)
{
    for (size_t i = 0; listing->columns[i]; i++) {
        printf("| %s", i == 0 ? tick : "");
        for (const char *c = cells[i]; *c; c++)
            printf("%s%c", *c == '|' ? "\\" : "", *c);
        printf("%s%s", i == 0 ? tick : "", cells[i][0] ? " " : "");
    }
    puts("|");
}

static void put_wrapped(const char *text)
{
    while (*text) {
        size_t length = strlen(text);
        const char *space = length > WIDTH - INDENT ? memrchr(text, ' ', WIDTH - INDENT) : NULL;
        length = space ? (size_t)(space - text) : length;
        printf("%*s%.*s\n", INDENT, "", (int)length, text);
        text += length + (space != NULL);
    }
}

static void put_text(const tt_listing *listing, const char *const *cells)
{
    char facts[4 * BUFSIZ] = "";
    size_t last = 1;
    for (; listing->columns[last + 1]; last++) {
        size_t used = strlen(facts);
        if (cells[last][0])
            snprintf(facts + used, sizeof facts - used, "%s%s: %s", used ? "; " : "",
                     listing->columns[last], cells[last]);
    }
    puts(cells[0]);
    put_wrapped(cells[last]);
    put_wrapped(facts);
}

tt_listing tt_listing_start(tt_listing_format format, const char *const *columns)
{
    tt_listing listing = {format, columns};
    if (format == TT_LISTING_CSV)
        put_csv(&listing, columns);
    if (format == TT_LISTING_MARKDOWN) {
        put_markdown(&listing, columns, "");
        for (size_t i = 0; columns[i]; i++)
            fputs("|---", stdout);
        puts("|");
    }
    return listing;
}

void tt_listing_put(const tt_listing *listing, const char *const *cells)
{
    if (listing->format == TT_LISTING_CSV)
        put_csv(listing, cells);
    else if (listing->format == TT_LISTING_MARKDOWN)
        put_markdown(listing, cells, "`");
    else
        put_text(listing, cells);
}
