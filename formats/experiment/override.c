/* Full keys, as --set gives them, split into a section and a name. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/experiment/building.h"
#include "formats/experiment/reader.h"
#include "optimizer/options.h"

bool tt_key_within(const char *text, const char *first)
{
    size_t length = strlen(first);
    return strncasecmp(text, first, length) == 0 && (text[length] == '.' || !text[length]);
}

bool tt_section_is_free(const char *section)
{
    return strcmp(section, "search") == 0 || strcmp(section, "values") == 0 ||
           tt_is_scenario_section(section);
}

/* The dot between section and name, or NULL. */
static char *dividing_dot(char *key)
{
    char *first = strchr(key, '.'), *last = strrchr(key, '.');
    if (first == last || tt_key_within(key, "search") || tt_key_within(key, "values"))
        return first;
    if (tt_key_within(key, "scenario"))
        return strchr(first + 1, '.');
    bool is_part = last[1] >= 'x' && last[1] <= 'z' && !last[2];
    return is_part ? memrchr(key, '.', (size_t)(last - key)) : last;
}

static bool mentions(const tt_override *override, const char *name)
{
    for (const char *dot = strchr(override->key, '.'); dot; dot = strchr(dot + 1, '.'))
        if (tt_key_within(dot + 1, name))
            return true;
    return strcasecmp(override->value, name) == 0;
}

/* One override that names a new caste, pheromone, source or shape is far more often a slip than a
 * wish, so it takes two to add such a section. */
static bool is_slip(const tt_settings *settings, const char *section, const tt_override *overrides,
                    size_t count)
{
    const char *dot = strchr(section, '.');
    if (!dot || !(tt_key_within(section, "caste") || tt_key_within(section, "pheromone") ||
                  tt_key_within(section, "source") || tt_key_within(section, "shape")))
        return false;
    if (strchr(dot + 1, '.'))
        return false;
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].section, section) == 0)
            return false;
    size_t naming = 0;
    for (size_t i = 0; i < count; i++)
        naming += mentions(&overrides[i], dot + 1);
    return naming < 2;
}

static tt_status add_override(tt_settings *settings, const tt_override *overrides, size_t count,
                              size_t index, const char *origin, tt_error *error)
{
    const tt_override *override = &overrides[index];
    char section[TT_KEY_MAX];
    if (strlen(override->key) >= sizeof section)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: the key is longer than %d bytes", origin,
                       TT_KEY_MAX - 1);
    snprintf(section, sizeof section, "%s", override->key);
    char *dot = dividing_dot(tt_text_lower(section));
    if (!dot || dot == section || !dot[1])
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s: '%s' is not a full key, which has its section in front: world.steps",
                       origin, override->key);
    if (strpbrk(override->value, "\r\n") || strpbrk(override->key, "\r\n=:#;[]") ||
        !(tt_key_is_verbatim(override->key) || tt_text_quote_for(override->value)))
        return TT_FAIL(error, TT_BAD_INPUT, "%s: '%s' has a character that a file cannot hold",
                       origin, override->key);
    *dot = '\0';
    if (is_slip(settings, section, overrides, count)) {
        /* As a key of the bare kind it declares nothing, and gets the usual message. */
        *dot = '.';
        dot = strchr(section, '.');
        *dot = '\0';
    }
    return tt_settings_add(settings, section, dot + 1, override->value, origin, error);
}

tt_status tt_settings_override(tt_settings *settings, const tt_override *overrides, size_t count,
                               const char *origin, tt_error *error)
{
    for (size_t i = 0; i < count; i++)
        TT_TRY(add_override(settings, overrides, count, i, origin, error));
    return TT_OK;
}
