#include "report/page.h"

#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/assets.h"
#include "common/command_line.h"
#include "common/digits.h"
#include "common/file.h"
#include "common/notice.h"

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
    fputs(tt_asset_find(tt_assets, "report/page.css")->data, page->out);
    tt_html(page, "</style>\n<header><p>termitune · %s</p><h1>%s</h1></header>\n", kind, title);
    return TT_OK;
}

tt_status tt_page_close(tt_page *page, tt_error *error)
{
    tt_html(page, "</html>\n");
    bool broken = ferror(page->out);
    if (fclose(page->out) != 0 || broken)
        tt_page_ok(page, TT_FAIL_MEMORY(&page->scratch.error));
    if (page->scratch.status == TT_OK)
        tt_page_ok(page, tt_bytes_save(tt_page_text(page, "%s/report.html", page->folder),
                                       page->text, page->size, &page->scratch.error));
    if (page->scratch.status == TT_OK && page->gnuplot_missing)
        tt_warn(page->options.callbacks,
                "the report has no plots because gnuplot is not installed; install it "
                "(apt install gnuplot-nox) and run: termitune report %s",
                page->folder);
    free(page->text);
    return tt_scratch_release(&page->scratch, error);
}

tt_status tt_page_store(tt_page *page, const char *name, const char *extension, const void *bytes,
                        size_t size, tt_error *error)
{
    TT_TRY(tt_directory_make(page->folder, "plots", error));
    return tt_bytes_save(tt_page_text(page, "%s/plots/%s.%s", page->folder, name, extension), bytes,
                         size, error);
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

const char *tt_fine(tt_page *page, double value, double unit)
{
    return tt_digits_text(&page->scratch, value, unit);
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

static void put_interval(tt_page *page, tt_estimate estimate, double unit)
{
    if (isnan(estimate.low))
        tt_html(page, "–");
    else
        tt_html(page, "%s to %s", tt_fine(page, estimate.low, unit),
                tt_fine(page, estimate.high, unit));
}

void tt_html_interval(tt_page *page, tt_estimate estimate)
{
    put_interval(page, estimate, tt_unit_of(estimate, NAN));
}

void tt_html_fine_cells(tt_page *page, tt_estimate estimate, double unit)
{
    unit = tt_unit_of(estimate, unit);
    tt_html(page, "<td class=n>%s<td class='n soft'>", tt_fine(page, estimate.value, unit));
    if (tt_has_no_spread(estimate))
        tt_html(page, "no spread");
    else
        put_interval(page, estimate, unit);
}

void tt_html_estimate_cells(tt_page *page, tt_estimate estimate)
{
    tt_html_fine_cells(page, estimate, NAN);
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
        tt_shell_quote(word, out);
    if (out && fclose(out) == 0)
        put_text(page->out, quoted);
    else
        tt_page_ok(page, TT_FAIL_MEMORY(&page->scratch.error));
    free(quoted);
}
