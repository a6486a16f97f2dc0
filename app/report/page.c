#include "app/report/page.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/assets.h"
#include "app/command.h"
#include "app/search/words.h"
#include "app/world/save.h"

struct tt_page_block {
    struct tt_page_block *next;
    max_align_t bytes[];
};

tt_status tt_page_open(tt_page *page, const char *folder, const tt_report_options *options,
                       const char *kind, const char *title, tt_error *error)
{
    *page = (tt_page){.folder = folder};
    if (options)
        page->options = *options;
    page->out = open_memstream(&page->text, &page->size);
    if (!page->out)
        return TT_FAIL_MEMORY(error);
    tt_html(page,
            "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
            "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
            "<title>%s: %s</title>\n<link rel=icon href='data:,'>\n<style>\n",
            kind, title);
    fputs(tt_asset_find("app/report/page.css")->data, page->out);
    tt_html(page, "</style>\n<header><p>termitune · %s</p><h1>%s</h1></header>\n", kind, title);
    return TT_OK;
}

tt_status tt_page_close(tt_page *page, tt_error *error)
{
    tt_html(page, "</html>\n");
    bool broken = ferror(page->out);
    if (fclose(page->out) != 0 || broken)
        tt_page_ok(page, TT_FAIL_MEMORY(&page->error));
    if (page->status == TT_OK)
        tt_page_ok(page, tt_bytes_save(tt_page_text(page, "%s/report.html", page->folder),
                                       page->text, page->size, &page->error));
    if (page->status == TT_OK && page->gnuplot_missing)
        tt_say("the report has no plots because gnuplot is not installed; install it "
               "(apt install gnuplot-nox) and run: termitune report %s",
               page->folder);
    free(page->text);
    return tt_page_release(page, error);
}

tt_status tt_page_release(tt_page *page, tt_error *error)
{
    if (page->status != TT_OK)
        *error = page->error;
    while (page->scratch) {
        struct tt_page_block *next = page->scratch->next;
        free(page->scratch);
        page->scratch = next;
    }
    return page->status;
}

bool tt_page_ok(tt_page *page, tt_status status)
{
    if (page->status == TT_OK)
        page->status = status;
    return status == TT_OK;
}

void *tt_page_scratch(tt_page *page, size_t count, size_t size)
{
    struct tt_page_block *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        tt_page_ok(page, TT_FAIL_MEMORY(&page->error));
        return NULL;
    }
    block->next = page->scratch;
    page->scratch = block;
    return block->bytes;
}

const char *tt_page_text(tt_page *page, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = tt_page_scratch(page, size, 1);
    if (!text)
        return "";
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

tt_status tt_page_store(tt_page *page, const char *name, const char *extension, const void *bytes,
                        size_t size, tt_error *error)
{
    const char *folder = tt_page_text(page, "%s/plots", page->folder);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return TT_FAIL(error, TT_FAILED, "%s: %s", folder, strerror(errno));
    return tt_bytes_save(tt_page_text(page, "%s/%s.%s", folder, name, extension), bytes, size,
                         error);
}

char *tt_brief(double value, char text[TT_NUMBER_MAX])
{
    if (isnan(value))
        snprintf(text, TT_NUMBER_MAX, "–");
    else if (fabs(value) >= 100 && fabs(value) < 1e9)
        snprintf(text, TT_NUMBER_MAX, "%.0f", value);
    else
        snprintf(text, TT_NUMBER_MAX, "%.3g", value == 0 ? 0 : value);
    return text;
}

static void put_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

static void put_count(FILE *out, size_t count)
{
    if (count >= 1000) {
        put_count(out, count / 1000);
        fprintf(out, ",%03zu", count % 1000);
    } else {
        fprintf(out, "%zu", count);
    }
}

void tt_html(tt_page *page, const char *markup, ...)
{
    va_list values;
    va_start(values, markup);
    char number[TT_NUMBER_MAX];
    for (const char *at = markup; *at; at++) {
        if (*at != '%' || *++at == '%') {
            fputc(*at, page->out);
        } else if (*at == 's') {
            put_text(page->out, va_arg(values, const char *));
        } else if (*at == 'g') {
            fputs(tt_brief(va_arg(values, double), number), page->out);
        } else if (*at == 'd') {
            fprintf(page->out, "%d", va_arg(values, int));
        } else {
            put_count(page->out, va_arg(values, size_t));
            at += strlen("u");
        }
    }
    va_end(values);
}

void tt_html_interval(tt_page *page, tt_estimate estimate)
{
    if (isnan(estimate.low))
        tt_html(page, "–");
    else
        tt_html(page, "%g to %g", estimate.low, estimate.high);
}

void tt_html_estimate_cells(tt_page *page, tt_estimate estimate)
{
    tt_html(page, "<td class=n>%g<td class='n soft'>", estimate.value);
    tt_html_interval(page, estimate);
}

static void put_base64(FILE *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

void tt_html_image(tt_page *page, const char *type, const void *bytes, size_t size,
                   const char *description)
{
    tt_html(page, "<img alt='%s' src='data:%s;base64,", description, type);
    put_base64(page->out, bytes, size);
    tt_html(page, "'>");
}

void tt_html_shell_word(tt_page *page, const char *word)
{
    char *quoted = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&quoted, &size);
    if (out)
        tt_word_quote(word, out);
    if (out && fclose(out) == 0)
        put_text(page->out, quoted);
    else
        tt_page_ok(page, TT_FAIL_MEMORY(&page->error));
    free(quoted);
}
