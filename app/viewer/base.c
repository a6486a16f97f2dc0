#include "app/viewer/base.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/experiment/source.h"

#define REPLAY_LINE "# `termitune run FILE --seed "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { DESCRIPTION_MAX = 2000 };

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Joins the lines of the comment at `*text` and moves past it. */
static void read_comment(const char **text, char comment[DESCRIPTION_MAX])
{
    const char *line = *text + strspn(*text, " \t\r\n");
    size_t used = 0;
    comment[0] = '\0';
    while (*line == '#' || *line == ';') {
        line += strspn(line, "#; \t");
        size_t length = strcspn(line, "\r\n");
        if (length > 0 && used + length + 2 <= DESCRIPTION_MAX)
            used += (size_t)sprintf(comment + used, "%s%.*s", used ? " " : "", (int)length, line);
        line += length;
        line += *line == '\r';
        line += *line == '\n';
        line += strspn(line, " \t");
    }
    *text = line;
}

static tt_status read_heading(const char *bytes, size_t size, tt_base *base, tt_error *error)
{
    char *copy = strndup(bytes, size), comment[DESCRIPTION_MAX];
    if (!copy)
        return TT_FAIL_MEMORY(error);
    const char *text = copy + (starts_with(copy, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    base->seed = 1;
    if (starts_with(text, REPLAY_LINE)) {
        unsigned long seed = strtoul(text + strlen(REPLAY_LINE), NULL, 10);
        base->seed = seed <= INT32_MAX ? (uint32_t)seed : 1;
        read_comment(&text, comment);
    }
    read_comment(&text, comment);
    free(copy);
    return (base->description = strdup(comment)) ? TT_OK : TT_FAIL_MEMORY(error);
}

tt_status tt_base_load(const char *name, const char *const *sets, tt_base *base, tt_error *error)
{
    tt_experiment_source source;
    *base = (tt_base){0};
    tt_status status = tt_experiment_source_read(name, &source, error);
    if (status == TT_OK)
        status = tt_experiment_parse(source.text, source.size, name, source.folder, sets,
                                     &base->experiment, error);
    if (status == TT_OK)
        status = read_heading(source.text, source.size, base, error);
    free(source.text);
    free(source.folder);
    return status;
}

tt_status tt_base_load_shipped(const char *name, tt_base *base, tt_error *error)
{
    *base = (tt_base){0};
    for (const tt_asset *asset = tt_assets; asset->path; asset++) {
        char shipped[TT_KEY_MAX];
        if (!tt_shipped_name(asset, shipped) || strcmp(shipped, name) != 0)
            continue;
        TT_TRY(tt_experiment_parse(asset->data, asset->size, name, "/", NULL, &base->experiment,
                                   error));
        return read_heading(asset->data, asset->size, base, error);
    }
    return TT_FAIL(error, TT_BAD_INPUT, "no shipped experiment has that name");
}

tt_status tt_base_copy(const tt_base *from, tt_base *to, tt_error *error)
{
    *to = (tt_base){.seed = from->seed};
    if (from->description && !(to->description = strdup(from->description)))
        return TT_FAIL_MEMORY(error);
    return tt_experiment_derive(from->experiment, NULL, 0, "", &to->experiment, error);
}

void tt_base_clear(tt_base *base)
{
    tt_experiment_destroy(base->experiment);
    free(base->description);
    *base = (tt_base){0};
}

void tt_base_write_heading(const tt_base *base, const tt_sim *sim, FILE *out)
{
    fprintf(out, REPLAY_LINE "%" PRIu32 "` ", tt_sim_seed(sim));
    if (tt_sim_now(sim) > 0)
        fprintf(
            out,
            "replays what the viewer showed at step %d,\n# and ends in the state_hash %016" PRIx64
            ".\n\n",
            tt_sim_now(sim), tt_sim_hash(sim));
    else
        fputs("runs what the viewer was about to show.\n\n", out);
    if (base->description && base->description[0])
        fprintf(out, "# %s\n\n", base->description);
}
