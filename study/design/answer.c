#include "study/design/answer.h"

#include <math.h>
#include <string.h>

#include "common/csv.h"
#include "common/file.h"
#include "study/columns.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { COMMENT_WIDTH = 98 };

tt_status tt_answer_read_table(const tt_answer *a, const char *name, tt_csv **csv, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(a->folder), name, path, error));
    return tt_csv_read(path, csv, error);
}

/* For the text between braces. */
static const char *spell_value(tt_answer *a, const char *field, int length)
{
    bool chooses = field[0] == '?';
    char key[TT_KEY_MAX], text[TT_TEXT_MAX] = "?";
    snprintf(key, sizeof key, "%.*s", (int)strcspn(field + chooses, ":}"), field + chooses);
    double value = 0;
    tt_error ignored;
    if (tt_config_get(a->config, key, text, &ignored) != TT_OK || !tt_number_parse(text, &value))
        return tt_scratch_text(&a->scratch, "%s", text);
    const char *words = memchr(field, ':', (size_t)length);
    if (chooses && words) {
        words += value < 0 ? 1 + strcspn(words + 1, ":}") : 0;
        return tt_scratch_text(&a->scratch, "%.*s", (int)strcspn(words + 1, ":}"), words + 1);
    }
    /* A sentence says the direction in words. */
    return tt_scratch_text(&a->scratch, fabs(value) >= 100 ? "%.0f" : "%.3g",
                           strstr(key, "_lowest") || strstr(key, "_highest") ? value : fabs(value));
}

static const char *spell_sentence(tt_answer *a, const char *pattern)
{
    const char *text = "";
    for (const char *open; (open = strchr(pattern, '{')) && strchr(open, '}');) {
        int length = (int)strcspn(open + 1, "}");
        text = tt_scratch_text(&a->scratch, "%s%.*s%s", text, (int)(open - pattern), pattern,
                               spell_value(a, open + 1, length));
        pattern = open + length + 2;
    }
    return tt_scratch_text(&a->scratch, "%s%s", text, pattern);
}

tt_status tt_answer_read(tt_answer *a, tt_error *error)
{
    TT_TRY(tt_answer_read_table(a, TT_RULES_FILE, &a->rules, error));
    TT_TRY(tt_answer_read_table(a, "best.csv", &a->best, error));
    a->values = tt_scratch_take(&a->scratch, 1, sizeof *a->values);
    a->sentences = tt_scratch_take(&a->scratch, tt_csv_rows(a->rules) + 1, sizeof *a->sentences);
    if (!a->values || !a->sentences)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; tt_csv_rows(a->best) > 0 && i < tt_csv_columns(a->best); i++)
        if (tt_csv_text(a->best, 0, i)[0])
            tt_draft_set(a->values, tt_csv_name(a->best, i), tt_csv_text(a->best, 0, i));
    TT_TRY(tt_experiment_configure(a->swarm, a->values->settings, a->values->count, &a->config,
                                   error));
    for (size_t i = 0; i < tt_csv_rows(a->rules); i++)
        a->sentences[i] = spell_sentence(a, tt_cell_text(a->rules, i, "sentence"));
    return TT_OK;
}

tt_status tt_answer_release(tt_answer *a, tt_status status, tt_error *error)
{
    tt_csv_destroy(a->rules);
    tt_csv_destroy(a->best);
    tt_csv_destroy(a->templates);
    tt_config_destroy(a->config);
    tt_error cause;
    return tt_scratch_release(&a->scratch, status == TT_OK ? error : &cause) ?: status;
}

static tt_status fill_rules(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const tt_answer *a = context;
    for (const char **sentence = a->sentences; *sentence; sentence++)
        fprintf(file, "%s\n", *sentence);
    return TT_OK;
}

/* A rule's name stands beside each key that switches it off. */
static const char *remark_on(const void *context, const char *key)
{
    const tt_answer *a = context;
    for (size_t i = 0; i < tt_csv_rows(a->rules); i++) {
        const char *off = tt_cell_text(a->rules, i, "off"), *found = strstr(off, key);
        if (found && found[strlen(key)] == '=')
            return tt_cell_text(a->rules, i, "mechanism");
    }
    return NULL;
}

static void put_comment(FILE *file, const char *text)
{
    for (const char *lead = "-"; *text; lead = " ") {
        int length = (int)strnlen(text, COMMENT_WIDTH - 2);
        while (text[length] && text[length] != ' ' && memchr(text, ' ', (size_t)length))
            length--;
        fprintf(file, "# %s %.*s\n", lead, length, text);
        text += length + (text[length] == ' ');
    }
}

static tt_status fill_best(const void *context, FILE *file, tt_error *error)
{
    const tt_answer *a = context;
    fputs("# A swarm from `termitune design`. Its rules:\n", file);
    for (const char **sentence = a->sentences; *sentence; sentence++)
        put_comment(file, *sentence);
    fputs("# [search] has the ranges in which it was tuned.\n\n", file);
    /* The file then stands alone, but for its inputs. */
    tt_draft_set(a->values, "optimizer.start", "");
    tt_write_options options = {.overrides = a->values->settings,
                                .override_count = a->values->count,
                                .stored = true,
                                .brief = true,
                                .remark = remark_on,
                                .context = a};
    return tt_experiment_write(a->swarm, &options, file, error);
}

tt_status tt_design_write_answer(const tt_folder *folder, const tt_experiment *swarm,
                                 tt_error *error)
{
    tt_answer a = {.folder = folder, .swarm = swarm};
    tt_status status = tt_answer_read(&a, error);
    if (status == TT_OK)
        status = tt_file_replace(tt_folder_path(folder), "rules.txt", fill_rules, &a, error);
    if (status == TT_OK)
        status = tt_file_replace(tt_folder_path(folder), "best.ini", fill_best, &a, error);
    return tt_answer_release(&a, status, error);
}
