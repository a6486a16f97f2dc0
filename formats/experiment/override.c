/* Full keys, as --set gives them, split into a section and a name. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/formula/formula.h"
#include "common/nearest.h"
#include "formats/experiment/building.h"
#include "formats/experiment/reader.h"
#include "formats/experiment/sections.h"

bool tt_key_within(const char *text, const char *first)
{
    size_t length = strlen(first);
    return strncasecmp(text, first, length) == 0 && (text[length] == '.' || !text[length]);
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

/* It takes two overrides to add a guarded section. */
static bool is_slip(const tt_settings *settings, const char *section, const tt_override *overrides,
                    size_t count)
{
    const char *dot = strchr(section, '.');
    if (!dot || strchr(dot + 1, '.') || !tt_section_is(section, TT_SECTION_GUARDED))
        return false;
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].section, section) == 0)
            return false;
    size_t naming = 0;
    for (size_t i = 0; i < count; i++)
        naming += mentions(&overrides[i], dot + 1);
    return naming < 2;
}

/* The name that a key gives to a constant or memory, or NULL. */
static const char *name_given_by(const char *key)
{
    const char *last = strrchr(key, '.');
    const char *second = strchr(strchr(key, '.') + 1, '.');
    bool is_memory = tt_key_within(key, "caste") && second && tt_key_within(second + 1, "memory");
    return tt_key_within(key, "constants") || (is_memory && second != last) ? last + 1 : NULL;
}

/* A new constant or memory that no formula uses is a slip, and would silently change nothing. */
static tt_status check_new_name(const tt_settings *settings, const char *key,
                                const tt_override *overrides, size_t count, const char *origin,
                                tt_error *error)
{
    const char *name = name_given_by(key);
    if (!name || tt_settings_find(settings, key))
        return TT_OK;
    for (size_t i = 0; i < count; i++)
        if (tt_formula_mentions(overrides[i].value, name) ||
            tt_formula_mentions(overrides[i].value, key))
            return TT_OK;
    tt_nearest nearest = {.typed = key};
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        if (tt_formula_mentions(item->value, name) || tt_formula_mentions(item->value, key))
            return TT_OK;
        char old[2 * TT_KEY_MAX];
        snprintf(old, sizeof old, "%s.%s", item->section, item->name);
        if (item->name[0] && name_given_by(old))
            tt_nearest_offer(&nearest, old);
    }
    return TT_FAIL(error, TT_BAD_INPUT, "%s: unknown key '%s', which no formula uses%s%s%s", origin,
                   key, nearest.best[0] ? "; the nearest valid one is '" : "", nearest.best,
                   nearest.best[0] ? "'" : "");
}

static bool has_objective(const tt_settings *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].section, "objective") == 0)
            return true;
    return false;
}

/* Another program's values go by their bare names, as they do in [search] and in a sweep. */
static tt_status add_bare_name(tt_settings *settings, const char *name, const char *value,
                               const char *origin, tt_error *error)
{
    tt_nearest nearest = {.typed = name};
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        if (item->name[0] && (!strcmp(item->section, "search") || !strcmp(item->section, "values")))
            tt_nearest_offer(&nearest, item->name);
    }
    if (strcmp(nearest.best, name) == 0)
        return tt_settings_add(settings, "values", name, value, origin, error);
    return TT_FAIL(error, TT_BAD_INPUT,
                   "%s: '%s' is in neither [search] nor [values]%s%s%s; any other key has its "
                   "section in front: objective.timeout",
                   origin, name, nearest.best[0] ? " (the nearest is '" : "", nearest.best,
                   nearest.best[0] ? "')" : "");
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
    bool external = has_objective(settings);
    if (dot ? dot == section || !dot[1] : !external)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s: '%s' is not a full key, which has its section in front: %s", origin,
                       override->key, external ? "objective.timeout" : "world.steps");
    if (strpbrk(override->value, "\r\n") || strpbrk(override->key, "\r\n=:#;[]") ||
        !(tt_key_is_verbatim(override->key) || tt_text_quote_for(override->value)))
        return TT_FAIL(error, TT_BAD_INPUT, "%s: '%s' has a character that a file cannot hold",
                       origin, override->key);
    if (!dot)
        return add_bare_name(settings, section, override->value, origin, error);
    TT_TRY(check_new_name(settings, section, overrides, count, origin, error));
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
