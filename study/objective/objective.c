#include "study/objective/objective.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <wchar.h>
#include <wctype.h>

#include "common/clock.h"
#include "common/command_line.h"
#include "common/csv.h"
#include "common/foreign_number.h"
#include "common/text.h"
#include "optimizer/options.h"
#include "study/objective/child.h"
#include "study/objective/pattern.h"
#include "study/objective/values.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { SHOWN_BYTES = 1200 };

/* One line too many from an untagged stream gives every later row the answer to the row before.
 * Only ending its input and counting its lines shows that for certain, at the price of a new start.
 * So they are counted after the first few answers, then ever more seldom, and at the end. */
enum { FIRST_COUNT = 4, COUNT_GROWTH = 8, PARTING_EVALUATIONS = 3 };

static const double LOOK_SECONDS = 0.05;
/* A scheduler that ends a job signals our children too, perhaps first. So after such a death we
 * wait this long for our own signal, lest an interrupted evaluation be journalled as a crash. */
static const double SIGNAL_GRACE_SECONDS = 0.5;
/* For a stream's program to finish after its input ends. */
static const double PARTING_SECONDS = 1;

struct tt_objective {
    const tt_objective_params *params;
    tt_workspace place;
    tt_pattern *pattern; /* may be NULL */
    char **words;
    size_t score_count, fitness; /* the fitness's place on a line, or score_count if it has none */
    tt_objective_values given;

    tt_child child;
    char *printed; /* all of the output, if a pattern looks through it */
    size_t printed_size;
    char *header;             /* that the stream's program has read */
    char tag[TT_NUMBER_MAX];  /* of the row that is out; empty unless the stream is tagged */
    size_t asked, next_count; /* rows, over all starts of the program */
    size_t answered;          /* since it last started */
    double longest;           /* seconds for an answer */
    double numbers[TT_TEXT_MAX / 2 + 1];
    tt_error why;
};

static tt_status set_up(tt_objective *o, const tt_experiment *experiment, tt_error *error)
{
    o->next_count = FIRST_COUNT;
    o->params = tt_config_values(experiment->config, "objective", &tt_objective_table);
    TT_TRY(tt_workspace_init(&o->place, experiment, error));
    TT_TRY(tt_pattern_create(o->params, &o->pattern, error));
    TT_TRY(tt_command_line_split(o->params->command, &o->words, error));
    char **scores = tt_text_list_split(o->params->scores, &o->score_count);
    if (!scores)
        return TT_FAIL_MEMORY(error);
    while (o->fitness < o->score_count && strcmp(scores[o->fitness], "fitness") != 0)
        o->fitness++;
    free(scores);
    return tt_objective_values_init(&o->given, experiment, error);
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

/* Ends a stream's input, and takes in what it still prints. False if that was cancelled. */
static bool let_finish(tt_objective *o, double seconds, const tt_cancel *cancel)
{
    tt_child_end_input(&o->child);
    for (double end = tt_clock() + seconds; !o->child.exited && tt_clock() < end;) {
        if (cancel && cancel->requested(cancel->context))
            return false;
        tt_child_pump(&o->child, NULL, LOOK_SECONDS);
    }
    return true;
}

void tt_objective_destroy(tt_objective *o)
{
    if (!o)
        return;
    if (o->child.guard) {
        let_finish(o, PARTING_SECONDS, NULL);
        tt_child_stop(&o->child);
    }
    tt_pattern_destroy(o->pattern);
    free(o->header);
    free(o->words);
    free(o);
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

/* `why` says what happened; this adds the program's own last words. */
static tt_result failure(tt_objective *o, tt_ending ending)
{
    const char *said = tt_text_trim(o->child.err.text);
    if (!said[0] && ending != TT_ENDED_UNREADABLE && ending != TT_ENDED_NAN)
        said = tt_text_trim(o->child.out.text);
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
        readable = tt_foreign_number_parse(words[i], number);
        finite = finite && isfinite(*number);
    }
    free(words);
    if (o->fitness == o->score_count)
        o->numbers[0] = o->numbers[1];
    if (readable && finite)
        return (tt_result){TT_ENDED_OK, o->numbers, filled, ""};
    tt_error_set(&o->why, "%s %s '%.200s' where %zu finite number%s due", o->words[0],
                 o->params->output[0] ? "wrote" : "printed", line, o->score_count,
                 o->score_count == 1 ? " was" : "s were");
    return failure(o, readable ? TT_ENDED_NAN : TT_ENDED_UNREADABLE);
}

static tt_result read_text(tt_objective *o, const char *name, char *text, size_t size)
{
    char picked[TT_TEXT_MAX];
    if (o->pattern && tt_pattern_pick(o->pattern, text, size, picked, &o->why) != TT_OK) {
        tt_error_prefix(&o->why, "%s of %s ", name, o->words[0]);
        return failure(o, TT_ENDED_UNREADABLE);
    }
    if (o->pattern)
        return read_scores(o, picked);
    text = tt_text_trim(text);
    const char *line = text + strlen(text);
    while (line > text && !strchr("\r\n", line[-1]))
        line--;
    return read_scores(o, line);
}

static tt_result read_file(tt_objective *o)
{
    char *text = NULL;
    size_t size = 0;
    if (tt_file_read(o->place.output, TT_CHILD_COPY_MAX, &text, &size, &o->why) != TT_OK) {
        tt_error_prefix(&o->why, "%s left no answer: ", o->words[0]);
        return failure(o, TT_ENDED_UNREADABLE);
    }
    tt_result result = read_text(o, o->params->output, text, size);
    free(text);
    return result;
}

/* Of a program that has run once and ended well. */
static tt_result read_answer(tt_objective *o)
{
    tt_child_output *out = &o->child.out;
    if (o->params->output[0])
        return read_file(o);
    if (!out->copy)
        return read_text(o, "the output", out->text, out->size);
    if (fflush(out->copy) == 0 && !ferror(out->copy) && o->printed_size <= TT_CHILD_COPY_MAX)
        return read_text(o, "the output", o->printed, o->printed_size);
    tt_error_set(&o->why, "%s printed too much to look through; the limit is %d MB", o->words[0],
                 TT_CHILD_COPY_MAX >> 20);
    return failure(o, TT_ENDED_UNREADABLE);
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

/* The start of a stream's answer once its whole line is in, or else NULL. */
static char *find_answer(tt_objective *o)
{
    size_t length = strlen(o->tag);
    for (char *line = o->child.out.text, *end = NULL;; line = end + 1) {
        line += strspn(line, " \t\r\n");
        if (!(end = strchr(line, '\n')))
            return NULL;
        if (!length || (strncmp(line, o->tag, length) == 0 && strchr(", \t", line[length])))
            return line + length;
    }
}

/* Takes the answer's line, and all before it, out of what the program has printed. */
static tt_result take_answer(tt_objective *o, char *answer)
{
    tt_child_output *out = &o->child.out;
    char *rest = strchr(answer, '\n');
    *rest++ = '\0';
    tt_result result = read_scores(o, tt_text_trim(answer));
    out->size -= (size_t)(rest - out->text);
    memmove(out->text, rest, out->size + 1);
    return result;
}

/* Feeds it `input`, if any, and waits for its answer. */
static tt_status await(tt_objective *o, const char *input, const tt_cancel *cancel,
                       tt_result *result)
{
    tt_child *child = &o->child;
    double deadline = tt_clock() + o->params->timeout;
    while (!child->exited && !(input && find_answer(o))) {
        double left = deadline - tt_clock();
        if (cancel->requested(cancel->context))
            return TT_STOPPED;
        if (left <= 0) {
            tt_error_set(&o->why, "%s gave no answer in %g s%s", o->words[0], o->params->timeout,
                         !input      ? ""
                         : o->tag[0] ? " (it must print the row's id first, and flush)"
                                     : " (a stream must flush each line)");
            *result = failure(o, TT_ENDED_TIMEOUT);
            return TT_OK;
        }
        tt_child_pump(child, input ? &input : NULL, TT_MIN(left, LOOK_SECONDS));
    }
    if (input && find_answer(o))
        *result = take_answer(o, find_answer(o));
    else if (!input && child->status == 0)
        *result = read_answer(o);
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
        filled = (words[i] = tt_workspace_word(&o->place, o->words[i], i == 0));
    tt_status status = filled ? tt_child_start(&o->child, words, tt_workspace_cwd(&o->place), error)
                              : TT_FAIL_MEMORY(error);
    for (size_t i = 0; words && i < count; i++)
        free(words[i]);
    free(words);
    return status;
}

static tt_status run_once(tt_objective *o, const tt_cancel *cancel, tt_result *result,
                          tt_error *error)
{
    TT_TRY(start_filled(o, error));
    tt_child_end_input(&o->child);
    tt_child_output *out = &o->child.out;
    bool copying = o->pattern && !o->params->output[0];
    out->copy = copying ? open_memstream(&o->printed, &o->printed_size) : NULL;
    tt_status status =
        copying && !out->copy ? TT_FAIL_MEMORY(error) : await(o, NULL, cancel, result);
    tt_child_stop(&o->child);
    if (out->copy) {
        fclose(out->copy);
        free(o->printed);
    }
    return status;
}

static tt_status evaluate_once(tt_objective *o, uint64_t id, const tt_cancel *cancel,
                               tt_result *result, tt_error *error)
{
    tt_status status = tt_workspace_enter(&o->place, id, &o->given, error);
    if (status == TT_OK)
        status = run_once(o, cancel, result, error);
    bool failed = status == TT_OK && result->ending != TT_ENDED_OK;
    tt_workspace_leave(&o->place, status == TT_OK, failed ? &o->why : NULL);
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
    for (int header = 1; header >= 0; header--) {
        if (o->tag[0])
            tt_csv_put_text(&out, header ? "id" : o->tag);
        for (size_t i = 0; i < o->given.count; i++)
            tt_csv_put_text(&out, header ? o->given.keys[i] : o->given.values[i]);
        tt_csv_end_row(&out);
    }
    fclose(out.file);
    return text;
}

static bool looks_like_answer(const tt_objective *o, const char *line)
{
    size_t count = 0;
    char **words = tt_text_list_split(line, &count);
    bool numbers = words && count == o->score_count;
    for (size_t i = 0; numbers && i < count; i++)
        numbers = tt_foreign_number_parse(words[i], &(double){0});
    free(words);
    return numbers;
}

/* Other lines than answers cannot shift a row unseen: they fail it as unreadable. */
static size_t count_surplus(tt_objective *o)
{
    size_t surplus = 0;
    char *rest = NULL;
    for (char *line = strtok_r(o->child.out.text, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest))
        surplus += looks_like_answer(o, line);
    return surplus;
}

tt_status tt_objective_settle(tt_objective *o, const tt_cancel *cancel, tt_error *error)
{
    if (!o->child.guard || o->params->mode != TT_MODE_STREAM)
        return TT_OK;
    bool ended = let_finish(o, PARTING_SECONDS + PARTING_EVALUATIONS * o->longest, cancel);
    size_t surplus = count_surplus(o);
    /* A program that takes the end of its input for ever more rows cannot be counted. */
    bool endless = !o->child.exited && surplus > o->answered;
    tt_child_stop(&o->child);
    if (!surplus || endless)
        return ended ? TT_OK : TT_STOPPED;
    tt_error_set_key(error, "objective", "mode",
                     "%s printed %zu lines of numbers for %zu row%s, so answers may have gone to "
                     "the wrong rows, and these results are void. Make it print one line a row and "
                     "the rest to standard error, or use mode = tagged; then start anew",
                     o->words[0], o->answered + surplus, o->answered, o->answered == 1 ? "" : "s");
    return TT_FAILED;
}

/* An untagged program that printed anything unasked must start afresh. */
static bool can_go_on(tt_objective *o, const char *rows)
{
    tt_child *child = &o->child;
    if (!child->guard || strncmp(rows, o->header, strcspn(rows, "\n") + 1) != 0)
        return false;
    child->err.text[0] = '\0';
    child->err.size = 0;
    tt_child_pump(child, NULL, 0);
    return !child->exited && (o->tag[0] || !child->out.text[strspn(child->out.text, " \t\r\n")]);
}

/* Gives what is left to send of `o->header`, which holds the row too. */
static tt_status prepare_stream(tt_objective *o, const tt_cancel *cancel, const char **input,
                                tt_error *error)
{
    o->asked++;
    if (o->params->mode == TT_MODE_TAGGED)
        snprintf(o->tag, sizeof o->tag, "row%zu", o->asked);
    char *rows = format_rows(o);
    if (!rows)
        return TT_FAIL_MEMORY(error);
    bool running = can_go_on(o, rows);
    free(o->header);
    o->header = rows;
    *input = running ? strchr(rows, '\n') + 1 : rows;
    if (running)
        return TT_OK;
    TT_TRY(tt_objective_settle(o, cancel, error));
    tt_child_stop(&o->child);
    o->answered = 0;
    return tt_child_start(&o->child, o->words, o->place.directory, error);
}

static tt_status evaluate_stream(tt_objective *o, const tt_cancel *cancel, tt_result *result,
                                 tt_error *error)
{
    const char *input = NULL;
    TT_TRY(prepare_stream(o, cancel, &input, error));
    double start = tt_clock();
    tt_status status = await(o, input, cancel, result);
    if (status != TT_OK || (result->ending != TT_ENDED_OK && result->ending != TT_ENDED_NAN)) {
        tt_child_stop(&o->child);
        return status;
    }
    o->answered++;
    o->longest = TT_MAX(o->longest, tt_clock() - start);
    if (o->asked < o->next_count)
        return TT_OK;
    o->next_count *= COUNT_GROWTH;
    return tt_objective_settle(o, cancel, error);
}

tt_status tt_objective_evaluate(tt_objective *o, const tt_job *job, const tt_cancel *cancel,
                                tt_result *result, tt_error *error)
{
    if (tt_objective_values_fill(&o->given, job, &o->why) != TT_OK) {
        *result = (tt_result){.ending = TT_ENDED_INVALID, .message = o->why.message};
        return TT_OK;
    }
    return o->params->mode == TT_MODE_ONCE ? evaluate_once(o, job->id, cancel, result, error)
                                           : evaluate_stream(o, cancel, result, error);
}
