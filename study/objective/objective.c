#include "study/objective/objective.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

#include "common/clock.h"
#include "common/command_line.h"
#include "common/csv.h"
#include "common/text.h"
#include "optimizer/options.h"
#include "study/objective/child.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "termitune/optimizer/space.h"

enum { MOST_VALUES = 1 + 2 * TT_GENES_MAX + TT_MAX_FREE_KEYS, SHOWN_BYTES = 1200 };

static const double LOOK_SECONDS = 0.05;
/* A scheduler that ends a job signals our children too, perhaps first. So after such a death we
 * wait this long for our own signal, lest an interrupted evaluation be journalled as a crash. */
static const double SIGNAL_GRACE_SECONDS = 0.5;
/* For a stream's program to finish after its input ends. */
static const double PARTING_SECONDS = 1;

typedef struct column {
    const char *key, *value;
    unsigned gene; /* the largest if it is none */
    size_t precedence;
} column;

struct tt_objective {
    const tt_space *space;
    const tt_objective_params *params;
    char directory[TT_PATH_MAX];
    char **words;
    size_t score_count, fitness; /* the fitness's place on a line, or score_count if it has none */
    tt_override defaults[TT_MAX_FREE_KEYS];
    size_t default_count;

    column columns[MOST_VALUES];
    char seed[TT_NUMBER_MAX];
    const char *keys[MOST_VALUES], *values[MOST_VALUES];
    size_t count;

    tt_child child;
    char *header; /* that the stream's program has read */
    double numbers[TT_TEXT_MAX / 2 + 1];
    tt_error why;
};

tt_status tt_objective_directory(const tt_experiment *experiment, char path[TT_PATH_MAX],
                                 tt_error *error)
{
    const tt_objective_params *params =
        tt_config_values(experiment->config, "objective", &tt_objective_table);
    return tt_path_join(experiment->folder,
                        params->directory[0] ? params->directory : experiment->folder, path, error);
}

/* Whether the program is one of a folder in PATH, which may be relative to where it runs. */
static bool is_in_path(const char *directory, const char *program)
{
    const char *folders = getenv("PATH");
    /* Without PATH the C library has its own list, so only starting the program can tell. */
    if (!folders)
        return true;
    for (size_t length = 0;; folders += length + 1) {
        char path[2 * TT_PATH_MAX];
        length = strcspn(folders, ":");
        snprintf(path, sizeof path, "%s/%.*s/%s", folders[0] == '/' ? "" : directory, (int)length,
                 folders, program);
        if (access(path, X_OK) == 0)
            return true;
        if (!folders[length])
            return false;
    }
}

static tt_status check_program(const char *directory, const char *program, tt_error *error)
{
    /* A placeholder names another program in each evaluation. */
    if (strchr(program, '{'))
        return TT_OK;
    if (!strchr(program, '/'))
        return is_in_path(directory, program)
                   ? TT_OK
                   : TT_FAIL_KEY(error, "objective", "command",
                                 "cannot run %s: it is not in PATH; for one in %s, write ./%s",
                                 program, directory, program);
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(directory, program, path, error));
    return access(path, X_OK) == 0
               ? TT_OK
               : TT_FAIL_KEY(error, "objective", "command", "cannot run %s in %s: %s", program,
                             directory, strerror(errno));
}

tt_status tt_objective_check_program(const tt_experiment *experiment, tt_error *error)
{
    if (!experiment->external)
        return TT_OK;
    const tt_objective_params *params =
        tt_config_values(experiment->config, "objective", &tt_objective_table);
    char directory[TT_PATH_MAX], **words = NULL;
    TT_TRY(tt_objective_directory(experiment, directory, error));
    TT_TRY(tt_command_line_split(params->command, &words, error));
    tt_status status = check_program(directory, words[0], error);
    free(words);
    if (status != TT_OK)
        tt_experiment_locate(experiment, error);
    return status;
}

static tt_status set_up(tt_objective *o, const tt_experiment *experiment, tt_error *error)
{
    o->space = experiment->space;
    o->params = tt_config_values(experiment->config, "objective", &tt_objective_table);
    TT_TRY(tt_objective_directory(experiment, o->directory, error));
    TT_TRY(tt_command_line_split(o->params->command, &o->words, error));
    char **scores = tt_text_list_split(o->params->scores, &o->score_count);
    if (!scores)
        return TT_FAIL_MEMORY(error);
    while (o->fitness < o->score_count && strcmp(scores[o->fitness], "fitness") != 0)
        o->fitness++;
    free(scores);
    return tt_experiment_section(experiment, "values", o->defaults, &o->default_count, error);
}

tt_status tt_objective_create(const tt_experiment *experiment, tt_objective **objective,
                              tt_error *error)
{
    *objective = calloc(1, sizeof **objective);
    tt_status status = *objective ? set_up(*objective, experiment, error) : TT_FAIL_MEMORY(error);
    if (status != TT_OK) {
        tt_objective_destroy(*objective);
        *objective = NULL;
    }
    return status;
}

void tt_objective_destroy(tt_objective *o)
{
    if (!o)
        return;
    if (o->child.guard) {
        tt_child_end_input(&o->child);
        for (double end = tt_clock() + PARTING_SECONDS; !o->child.exited && tt_clock() < end;)
            tt_child_pump(&o->child, NULL, LOOK_SECONDS);
        tt_child_stop(&o->child);
    }
    free(o->header);
    free(o->words);
    free(o);
}

/* The genes come first, as in [search], and other names by the alphabet. So every scenario gives
 * the same columns, and a stream need not start again between them. */
static int compare_columns(const void *left, const void *right)
{
    const column *a = left;
    const column *b = right;
    if (a->gene != b->gene)
        return a->gene < b->gene ? -1 : 1;
    int order = strcmp(a->key, b->key);
    return order ? order : (a->precedence < b->precedence) - (a->precedence > b->precedence);
}

static void gather_values(tt_objective *o, const tt_job *job)
{
    size_t count = TT_MIN(o->default_count + job->count, MOST_VALUES - 1);
    for (size_t i = 0; i < count; i++) {
        size_t own = i - o->default_count;
        tt_override given =
            i < o->default_count ? o->defaults[i] : (tt_override){job->keys[own], job->values[own]};
        o->columns[i] =
            (column){given.key, given.value, (unsigned)tt_space_find(o->space, given.key), i};
    }
    qsort(o->columns, count, sizeof *o->columns, compare_columns);
    snprintf(o->seed, sizeof o->seed, "%u", job->seed);
    o->keys[0] = "seed";
    o->values[0] = o->seed;
    o->count = 1;
    for (size_t i = 0; i < count; i++) {
        const column *c = &o->columns[i];
        if (strcmp(c->key, o->keys[o->count - 1]) == 0 || strcmp(c->key, "seed") == 0)
            continue;
        o->keys[o->count] = c->key;
        o->values[o->count++] = c->value;
    }
}

/* Keeps a program's rubbish from upsetting a terminal or a reader of the log. */
static void make_printable(char *text)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    for (size_t length = 0; *text; text += length) {
        wchar_t letter = 0;
        length = mbrtowc(&letter, text, strnlen(text, MB_LEN_MAX), &(mbstate_t){0});
        if (length > MB_LEN_MAX ||
            !(iswprint((wint_t)letter) || letter == '\n' || letter == '\t')) {
            *text = '?';
            length = 1;
        }
    }
    uselocale(previous);
    if (utf8)
        freelocale(utf8);
}

static char *trim_end(char *text)
{
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1]))
        text[--length] = '\0';
    return text;
}

/* `why` says what happened; this adds the program's own last words. */
static tt_result failure(tt_objective *o, tt_ending ending)
{
    const char *said = trim_end(o->child.err.text);
    if (!said[0] && ending != TT_ENDED_UNREADABLE && ending != TT_ENDED_NAN)
        said = trim_end(o->child.out.text);
    size_t length = strlen(said);
    size_t used = strlen(o->why.message);
    if (length)
        snprintf(o->why.message + used, sizeof o->why.message - used, ":\n%s",
                 said + length - TT_MIN(length, SHOWN_BYTES));
    make_printable(o->why.message);
    return (tt_result){.ending = ending, .message = o->why.message};
}

static tt_result read_scores(tt_objective *o, const char *line)
{
    size_t count = 0;
    char **words = tt_text_list_split(line, &count);
    bool readable = words && count == o->score_count;
    bool finite = true;
    size_t filled = 1;
    for (size_t i = 0; readable && i < count; i++) {
        double *number = &o->numbers[i == o->fitness ? 0 : filled++];
        readable = tt_number_parse(words[i], number);
        finite = finite && isfinite(*number);
    }
    free(words);
    if (o->fitness == o->score_count)
        o->numbers[0] = o->numbers[1];
    if (readable && finite)
        return (tt_result){TT_ENDED_OK, o->numbers, filled, ""};
    tt_error_set(&o->why, "%s printed '%.200s' where %zu finite number%s due", o->words[0], line,
                 o->score_count, o->score_count == 1 ? " was" : "s were");
    return failure(o, readable ? TT_ENDED_NAN : TT_ENDED_UNREADABLE);
}

static tt_result read_last_line(tt_objective *o)
{
    const char *text = trim_end(o->child.out.text);
    const char *line = text + strlen(text);
    while (line > text && !strchr("\r\n", line[-1]))
        line--;
    return read_scores(o, line);
}

static tt_status judge_exit(tt_objective *o, const tt_cancel *cancel, tt_result *result)
{
    int status = o->child.status;
    /* A shell passes on the signal that ended its command as 128 more. */
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
    bool sent = signal == SIGTERM || signal == SIGINT || signal == SIGKILL || signal == SIGHUP ||
                signal == SIGUSR1;
    for (double end = tt_clock() + SIGNAL_GRACE_SECONDS; sent && tt_clock() < end;) {
        if (cancel->requested(cancel->context))
            return TT_STOPPED;
        tt_sleep(LOOK_SECONDS);
    }
    if (WIFSIGNALED(status))
        tt_error_set(&o->why, "%s was ended by signal %d (%s)", o->words[0], signal,
                     strsignal(signal));
    else
        tt_error_set(&o->why, "%s exited with status %d%s", o->words[0], WEXITSTATUS(status),
                     status ? "" : " before it answered");
    *result = failure(o, TT_ENDED_CRASHED);
    return TT_OK;
}

static bool has_line(const tt_child_output *out)
{
    return strchr(out->text + strspn(out->text, " \t\r\n"), '\n');
}

/* Feeds it `input`, if any, and waits for its answer. */
static tt_status await(tt_objective *o, const char *input, const tt_cancel *cancel,
                       tt_result *result)
{
    tt_child *child = &o->child;
    double deadline = tt_clock() + o->params->timeout;
    while (!child->exited && !(input && has_line(&child->out))) {
        double left = deadline - tt_clock();
        if (cancel->requested(cancel->context))
            return TT_STOPPED;
        if (left <= 0) {
            tt_error_set(&o->why, "%s gave no answer in %g s%s", o->words[0], o->params->timeout,
                         input ? " (a stream must flush each line)" : "");
            *result = failure(o, TT_ENDED_TIMEOUT);
            return TT_OK;
        }
        tt_child_pump(child, input ? &input : NULL, TT_MIN(left, LOOK_SECONDS));
    }
    if (input && has_line(&child->out))
        *result = read_scores(o, trim_end(child->out.text + strspn(child->out.text, " \t\r\n")));
    else if (!input && child->status == 0)
        *result = read_last_line(o);
    else
        return judge_exit(o, cancel, result);
    return TT_OK;
}

static tt_status start_filled(tt_objective *o, tt_error *error)
{
    size_t count = 0;
    while (o->words[count])
        count++;
    char **words = calloc(count + 1, sizeof *words);
    bool filled = words;
    for (size_t i = 0; filled && i < count; i++)
        filled = (words[i] = tt_placeholders_fill(o->words[i], o->keys, o->values, o->count));
    tt_status status =
        filled ? tt_child_start(&o->child, words, o->directory, error) : TT_FAIL_MEMORY(error);
    for (size_t i = 0; words && i < count; i++)
        free(words[i]);
    free(words);
    return status;
}

static tt_status evaluate_once(tt_objective *o, const tt_cancel *cancel, tt_result *result,
                               tt_error *error)
{
    TT_TRY(start_filled(o, error));
    tt_child_end_input(&o->child);
    tt_status status = await(o, NULL, cancel, result);
    tt_child_stop(&o->child);
    return status;
}

/* The header and the row, or NULL. */
static char *format_rows(const tt_objective *o)
{
    char *text = NULL;
    size_t size = 0;
    tt_csv_writer out = {.file = open_memstream(&text, &size), .verbatim = true};
    if (!out.file)
        return NULL;
    for (size_t i = 0; i < 2 * o->count; i++) {
        tt_csv_put_text(&out, i < o->count ? o->keys[i] : o->values[i - o->count]);
        if (i + 1 == o->count || i + 1 == 2 * o->count)
            tt_csv_end_row(&out);
    }
    fclose(out.file);
    return text;
}

/* A program that printed anything unasked is out of step with its rows, and must start afresh. */
static bool can_go_on(tt_objective *o, const char *rows)
{
    tt_child *child = &o->child;
    if (!child->guard || strncmp(rows, o->header, strcspn(rows, "\n") + 1) != 0)
        return false;
    child->out.text[0] = child->err.text[0] = '\0';
    child->out.size = child->err.size = 0;
    tt_child_pump(child, NULL, 0);
    return !child->exited && !trim_end(child->out.text)[0];
}

static tt_status evaluate_stream(tt_objective *o, const tt_cancel *cancel, tt_result *result,
                                 tt_error *error)
{
    char *rows = format_rows(o);
    if (!rows)
        return TT_FAIL_MEMORY(error);
    bool running = can_go_on(o, rows);
    free(o->header);
    o->header = rows;
    if (!running) {
        tt_child_stop(&o->child);
        TT_TRY(tt_child_start(&o->child, o->words, o->directory, error));
    }
    o->child.out.size = 0;
    tt_status status = await(o, running ? strchr(rows, '\n') + 1 : rows, cancel, result);
    if (status != TT_OK || (result->ending != TT_ENDED_OK && result->ending != TT_ENDED_NAN))
        tt_child_stop(&o->child);
    return status;
}

tt_status tt_objective_evaluate(tt_objective *o, const tt_job *job, const tt_cancel *cancel,
                                tt_result *result, tt_error *error)
{
    gather_values(o, job);
    return o->params->mode == TT_MODE_STREAM ? evaluate_stream(o, cancel, result, error)
                                             : evaluate_once(o, cancel, result, error);
}
