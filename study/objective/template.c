#include "study/objective/template.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "common/command_line.h"
#include "optimizer/options.h"
#include "termitune/common/number.h"

static const char BLANKS[] = " \t\r\n";

static bool starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcasecmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

/* Simulators give their XML endings of their own, so the text counts too. */
static tt_markup markup_of(const char *name, const char *text)
{
    const char *ending = strrchr(name, '.') ? strrchr(name, '.') : "";
    text += starts(text, "\xEF\xBB\xBF") ? 3 : 0;
    text += strspn(text, BLANKS);
    if (strcasecmp(ending, ".json") == 0 ||
        (*text == '{' && text[1 + strspn(text + 1, BLANKS)] == '"'))
        return TT_MARKUP_JSON;
    return strcasecmp(ending, ".xml") == 0 || *text == '<' ? TT_MARKUP_XML : TT_MARKUP_NONE;
}

tt_template tt_template_of(const tt_experiment *experiment)
{
    static const char *const endings[] = {".template", ".tmpl", ".tpl", NULL};
    const tt_objective_params *params =
        tt_config_values(experiment->config, "objective", &tt_objective_table);
    const tt_grid *bytes = tt_inputs_find(&experiment->inputs, TT_TEMPLATE_KEY);
    tt_template template = {0};
    if (!bytes || !params->template[0])
        return template;
    template.text = (const char *)bytes->values;
    snprintf(template.name, sizeof template.name, "%.*s", NAME_MAX, basename(params->template));
    char *ending = strrchr(template.name, '.');
    if (ending && ending > template.name && is_one_of(ending, endings))
        *ending = '\0';
    template.markup = markup_of(template.name, template.text);
    return template;
}

static void put_xml(const char *value, FILE *out)
{
    static const char special[] = "&<>\"'\t";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;", "&#9;"};
    for (; *value; value++) {
        const char *found = strchr(special, *value);
        if (found)
            fputs(entities[found - special], out);
        else
            putc(*value, out);
    }
}

static void put_in_cdata(const char *value, FILE *out)
{
    for (; *value; value++) {
        if (starts(value, "]]>"))
            fputs("]]]><![CDATA[", out);
        else
            putc(*value, out);
    }
}

static void put_in_string(const char *value, FILE *out)
{
    for (const unsigned char *c = (const unsigned char *)value; *c; c++) {
        if (*c < ' ')
            fprintf(out, "\\u%04x", *c);
        else
            fprintf(out, *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
    }
}

/* JSON has no `.5`, `+1`, `5.` or `007`. */
static bool is_json_number(const char *text)
{
    text += *text == '-';
    const char *point = strchr(text, '.');
    return isdigit((unsigned char)text[0]) &&
           !(text[0] == '0' && isdigit((unsigned char)text[1])) &&
           (!point || isdigit((unsigned char)point[1]));
}

/* Outside a string, a word needs quotes of its own. A list or an object stays as it is. */
static void put_json(const char *value, FILE *out)
{
    static const char *const literals[] = {"true", "false", "null", NULL};
    char text[TT_NUMBER_MAX];
    double number = 0;
    if (!*value) {
        fputs("null", out);
    } else if (is_one_of(value, literals)) {
        for (; *value; value++)
            putc(tolower((unsigned char)*value), out);
    } else if (tt_number_parse(value, &number) && isfinite(number)) {
        fputs(is_json_number(value) ? value : tt_number_format(number, text), out);
    } else if (*value == '[' || *value == '{') {
        fputs(value, out);
    } else {
        putc('"', out);
        put_in_string(value, out);
        putc('"', out);
    }
}

/* `within` is a string of JSON, or a CDATA section of XML. */
static void put_value(tt_markup markup, bool within, const char *value, FILE *out)
{
    if (markup == TT_MARKUP_XML)
        (within ? put_in_cdata : put_xml)(value, out);
    else if (markup == TT_MARKUP_JSON)
        (within ? put_in_string : put_json)(value, out);
    else
        fputs(value, out);
}

void tt_template_fill(const tt_template *template, const char *const *keys,
                      const char *const *values, size_t count, FILE *out)
{
    bool json = template->markup == TT_MARKUP_JSON, within = false;
    for (const char *at = template->text; *at;) {
        size_t key = tt_placeholder_at(at, keys, count);
        if (key < count) {
            put_value(template->markup, within, values[key], out);
            at += strlen(keys[key]) + 2;
            continue;
        }
        if (json && within && at[0] == '\\' && at[1])
            putc(*at++, out);
        else if (json ? *at == '"' : starts(at, within ? "]]>" : "<![CDATA["))
            within = !within;
        putc(*at++, out);
    }
}
