#include "optimizer/search/journal.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/csv.h"
#include "common/text.h"
#include "termitune/optimizer/space.h"

/* A kill loses no row, since each is flushed. A power cut may lose this many seconds of them. */
static const double SYNC_SECONDS = 5;

/* A row that is announced and not yet taken. */
typedef struct entry {
    char **labels;
    double *numbers;
    char *message;
    tt_ending ending;
    bool known;
} entry;

/* The journal itself, or the waiting file, whose rows start with their number. */
typedef struct store {
    char *path;
    size_t extra; /* columns before the journal's own */
    tt_csv *old;
    FILE *file; /* NULL until the first write */
    char *buffer;
} store;

typedef struct waiting_row {
    size_t row, place;
} waiting_row;

struct tt_journal {
    size_t label_count, labels_before, number_count, column_count;
    bool status_first;
    char **names;
    store main, side;
    waiting_row *index; /* of side.old, by row */
    entry *ring;
    size_t capacity, announced, taken;
    entry last; /* what tt_journal_take gave */
    double synced;
};

static size_t status_column(const tt_journal *j)
{
    return j->status_first ? j->labels_before : j->column_count - 1;
}

static size_t number_column(const tt_journal *j, size_t i)
{
    return j->labels_before + j->status_first + i;
}

static size_t label_column(const tt_journal *j, size_t i)
{
    return i < j->labels_before ? i : i + j->status_first + j->number_count;
}

static size_t old_rows(const store *s)
{
    return s->old ? tt_csv_rows(s->old) : 0;
}

static tt_status name_columns(tt_journal *j, const tt_journal_def *def, tt_error *error)
{
    const char **names = calloc(j->column_count, sizeof *names);
    if (!names)
        return TT_FAIL_MEMORY(error);
    names[status_column(j)] = "status";
    for (size_t i = 0; i < j->label_count; i++)
        names[label_column(j, i)] = def->labels[i];
    for (size_t i = 0; i < j->number_count; i++)
        names[number_column(j, i)] = def->numbers[i];
    j->names = tt_text_list_copy(names, j->column_count);
    free(names);
    return j->names ? TT_OK : TT_FAIL_MEMORY(error);
}

static tt_status load(const tt_journal *j, store *s, const char *path, const char *suffix,
                      tt_error *error)
{
    if (asprintf(&s->path, "%s%s", path, suffix) < 0)
        return TT_FAIL_MEMORY(error);
    if (access(s->path, F_OK) != 0)
        return TT_OK;
    TT_TRY(tt_csv_read(s->path, &s->old, error));
    size_t columns = tt_csv_columns(s->old);
    bool same = columns == s->extra + j->column_count;
    for (size_t i = 0; same && i < j->column_count; i++)
        same = strcmp(tt_csv_name(s->old, s->extra + i), j->names[i]) == 0;
    if (columns && !same)
        return TT_FAIL(error, TT_BAD_INPUT, "%s:1: these are not the columns of this experiment",
                       s->path);
    return TT_OK;
}

static int compare_rows(const void *a, const void *b)
{
    size_t x = ((const waiting_row *)a)->row;
    size_t y = ((const waiting_row *)b)->row;
    return (x > y) - (x < y);
}

static tt_status load_files(tt_journal *j, const char *path, tt_error *error)
{
    TT_TRY(load(j, &j->main, path, "", error));
    TT_TRY(load(j, &j->side, path, ".waiting", error));
    j->index = calloc(old_rows(&j->side) + 1, sizeof *j->index);
    if (!j->index)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < old_rows(&j->side); i++)
        j->index[i] = (waiting_row){strtoull(tt_csv_text(j->side.old, i, 0), NULL, 10), i};
    qsort(j->index, old_rows(&j->side), sizeof *j->index, compare_rows);
    return TT_OK;
}

tt_status tt_journal_open(const tt_journal_def *def, tt_journal **journal, tt_error *error)
{
    tt_journal *j = *journal = malloc(sizeof *j);
    if (!j)
        return TT_FAIL_MEMORY(error);
    *j = (tt_journal){.label_count = def->label_count,
                      .labels_before = def->labels_before,
                      .number_count = def->number_count,
                      .column_count = def->label_count + def->number_count + 1,
                      .status_first = def->status_first,
                      .side.extra = 1,
                      .synced = tt_clock()};
    if (!def->path)
        return TT_OK;
    tt_status status = name_columns(j, def, error);
    if (status == TT_OK)
        status = load_files(j, def->path, error);
    if (status != TT_OK) {
        tt_journal_close(j);
        *journal = NULL;
    }
    return status;
}

static void clear_entry(entry *e)
{
    free(e->labels);
    free(e->numbers);
    free(e->message);
    *e = (entry){0};
}

static void close_store(store *s)
{
    if (s->file)
        fclose(s->file);
    free(s->buffer);
    tt_csv_destroy(s->old);
    *s = (store){.path = s->path, .extra = s->extra};
}

void tt_journal_close(tt_journal *j)
{
    if (!j)
        return;
    for (size_t i = 0; i < j->capacity; i++)
        clear_entry(&j->ring[i]);
    clear_entry(&j->last);
    close_store(&j->main);
    close_store(&j->side);
    free(j->main.path);
    free(j->side.path);
    free(j->ring);
    free(j->index);
    free(j->names);
    free(j);
}

static tt_status fail_damaged(const tt_journal *j, const store *s, size_t place, size_t column,
                              const char *expected, tt_error *error)
{
    return TT_FAIL(error, TT_BAD_INPUT,
                   "%s:%zu: %s is '%.60s' where %s belongs; this row, an earlier one or the stored "
                   "experiment is damaged",
                   s->path, tt_csv_line(s->old, place), j->names[column],
                   tt_csv_text(s->old, place, s->extra + column), expected);
}

static tt_status recall(const tt_journal *j, const store *s, size_t place, entry *e,
                        tt_error *error)
{
    for (size_t i = 0; i < j->label_count; i++) {
        size_t column = label_column(j, i);
        if (strcmp(tt_csv_text(s->old, place, s->extra + column), e->labels[i]) != 0)
            return fail_damaged(j, s, place, column, e->labels[i][0] ? e->labels[i] : "nothing",
                                error);
    }
    if (!tt_ending_find(tt_csv_text(s->old, place, s->extra + status_column(j)), &e->ending))
        return fail_damaged(j, s, place, status_column(j), "a status", error);
    for (size_t i = 0; i < j->number_count; i++) {
        size_t column = number_column(j, i);
        bool needed = i == 0 && e->ending == TT_ENDED_OK;
        e->numbers[i] = tt_csv_number(s->old, place, s->extra + column);
        if (isnan(e->numbers[i]) && (needed || tt_csv_text(s->old, place, s->extra + column)[0]))
            return fail_damaged(j, s, place, column, "a number", error);
    }
    e->known = true;
    return TT_OK;
}

static tt_status make_room(tt_journal *j, tt_error *error)
{
    if (j->announced - j->taken < j->capacity)
        return TT_OK;
    size_t capacity = 2 * j->capacity + 16;
    entry *ring = calloc(capacity, sizeof *ring);
    if (!ring)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < j->capacity; i++)
        ring[(j->taken + i) % capacity] = j->ring[(j->taken + i) % j->capacity];
    free(j->ring);
    j->ring = ring;
    j->capacity = capacity;
    return TT_OK;
}

tt_status tt_journal_announce(tt_journal *j, const char *const *labels, bool *known,
                              tt_error *error)
{
    TT_TRY(make_room(j, error));
    waiting_row key = {.row = j->announced++};
    entry *e = &j->ring[key.row % j->capacity];
    e->labels = tt_text_list_copy(labels, j->main.path ? j->label_count : 0);
    e->numbers = calloc(j->number_count + 1, sizeof *e->numbers);
    if (!e->labels || !e->numbers)
        return TT_FAIL_MEMORY(error);
    if (key.row < old_rows(&j->main)) {
        TT_TRY(recall(j, &j->main, key.row, e, error));
    } else if (old_rows(&j->side)) {
        const waiting_row *found =
            bsearch(&key, j->index, old_rows(&j->side), sizeof key, compare_rows);
        if (found)
            TT_TRY(recall(j, &j->side, found->place, e, error));
    }
    *known = e->known;
    return TT_OK;
}

static tt_status fail_writing(const store *s, tt_error *error)
{
    return TT_FAIL(error, TT_FAILED, "cannot write %s: %s", s->path, strerror(errno));
}

/* Takes off a row that was cut short, and writes the header if there is none. */
static tt_status begin_writing(const tt_journal *j, store *s, tt_error *error)
{
    size_t keep = s->old && tt_csv_columns(s->old) ? tt_csv_size(s->old) : 0;
    s->file = fopen(s->path, "ae");
    if (!s->file || ftruncate(fileno(s->file), (off_t)keep) != 0)
        return fail_writing(s, error);
    /* A row goes out in one write, so that a full disk can cut it short but leave no hole in it. */
    size_t room = 2 * j->column_count * (TT_KEY_MAX + TT_GENE_TEXT_MAX) + BUFSIZ;
    s->buffer = malloc(room);
    if (!s->buffer || setvbuf(s->file, s->buffer, _IOFBF, room) != 0)
        return TT_FAIL_MEMORY(error);
    if (keep)
        return TT_OK;
    tt_csv_writer out = {.file = s->file};
    if (s->extra)
        tt_csv_put_text(&out, "row");
    for (size_t i = 0; i < j->column_count; i++)
        tt_csv_put_text(&out, j->names[i]);
    tt_csv_end_row(&out);
    return TT_OK;
}

static tt_status append(const tt_journal *j, store *s, size_t row, const entry *e, tt_error *error)
{
    if (!s->file)
        TT_TRY(begin_writing(j, s, error));
    tt_csv_writer out = {.file = s->file};
    if (s->extra)
        tt_csv_put_integer(&out, (long long)row);
    for (size_t column = 0, label = 0, number = 0; column < j->column_count; column++) {
        if (column == status_column(j))
            tt_csv_put_text(&out, tt_ending_name(e->ending));
        else if (number < j->number_count && column == number_column(j, number))
            tt_csv_put_number(&out, e->numbers[number++]);
        else
            tt_csv_put_text(&out, e->labels[label++]);
    }
    tt_csv_end_row(&out);
    return fflush(s->file) == 0 && !ferror(s->file) ? TT_OK : fail_writing(s, error);
}

static tt_status sync_files(tt_journal *j, tt_error *error)
{
    if (j->main.file && fdatasync(fileno(j->main.file)) != 0)
        return fail_writing(&j->main, error);
    if (j->side.file && fdatasync(fileno(j->side.file)) != 0)
        return fail_writing(&j->side, error);
    j->synced = tt_clock();
    return TT_OK;
}

tt_status tt_journal_record(tt_journal *j, size_t row, const tt_result *result, tt_error *error)
{
    if (row < j->taken || row >= j->announced)
        return TT_FAIL(error, TT_FAILED, "row %zu is not waiting for a result", row);
    entry *e = &j->ring[row % j->capacity];
    for (size_t i = 0; i < j->number_count; i++)
        e->numbers[i] = i < result->count ? result->numbers[i] : NAN;
    e->ending = result->ending;
    e->known = true;
    if (result->message && result->message[0] && !(e->message = strdup(result->message)))
        return TT_FAIL_MEMORY(error);
    if (!j->main.path)
        return TT_OK;
    if (row != j->taken)
        TT_TRY(append(j, &j->side, row, e, error));
    return tt_clock() - j->synced > SYNC_SECONDS ? sync_files(j, error) : TT_OK;
}

static tt_result result_of(const tt_journal *j, const entry *e)
{
    return (tt_result){e->ending, e->numbers, j->number_count, e->message ? e->message : ""};
}

bool tt_journal_peek(const tt_journal *j, size_t row, tt_result *result)
{
    if (row < j->taken || row >= j->announced || !j->ring[row % j->capacity].known)
        return false;
    *result = result_of(j, &j->ring[row % j->capacity]);
    return true;
}

tt_status tt_journal_take(tt_journal *j, tt_result *result, bool *given, tt_error *error)
{
    entry *e = j->taken < j->announced ? &j->ring[j->taken % j->capacity] : NULL;
    *given = e && e->known;
    if (!*given)
        return TT_OK;
    if (j->main.path && j->taken >= old_rows(&j->main))
        TT_TRY(append(j, &j->main, j->taken, e, error));
    clear_entry(&j->last);
    j->last = *e;
    *e = (entry){0};
    j->taken++;
    *result = result_of(j, &j->last);
    return TT_OK;
}

tt_status tt_journal_finish(tt_journal *j, tt_error *error)
{
    if (!j->main.path)
        return TT_OK;
    if (j->taken < old_rows(&j->main))
        return TT_FAIL(error, TT_BAD_INPUT, "%s:%zu: the file should end before this row",
                       j->main.path, tt_csv_line(j->main.old, j->taken));
    if (!j->main.file)
        TT_TRY(begin_writing(j, &j->main, error));
    if (fflush(j->main.file) != 0)
        return fail_writing(&j->main, error);
    TT_TRY(sync_files(j, error));
    close_store(&j->side);
    return unlink(j->side.path) == 0 || errno == ENOENT ? TT_OK : fail_writing(&j->side, error);
}
