#include "report/design/verdict.h"

#include <math.h>
#include <string.h>

#include "common/digits.h"
#include "report/columns.h"
#include "study/design/brief.h"
#include "study/notes.h"

/* The share of the fitness from which a kind of rule counts as part of the answer. */
static const double MATTERS = 0.05;
/* A template that overlaps less than this is what holds the swarm back. */
static const double GOOD_FIT = 0.85;

/* The cell of the first row whose `column` holds the text; NaN if there is none. */
static double look_up(const tt_csv *table, const char *column, const char *text, const char *wanted)
{
    for (size_t row = 0; row < tt_table_rows(table); row++)
        if (strcmp(tt_cell_text(table, row, column), text) == 0)
            return tt_cell_number(table, row, wanted);
    return NAN;
}

const char *tt_verdict_on_shape(tt_scratch *scratch, const tt_results *r, const tt_csv *beacons)
{
    const char *used = tt_folder_get(r->folder, "beacons_used");
    double fit = look_up(beacons, "beacons", used, "template_iou");
    tt_values built = tt_column_joined(scratch, r->problem, r->validation, "shape_match.iou");
    const char *advice = isnan(tt_note_number(r->folder, "beacon_height"))
                             ? " For a closer fit, allow more with --beacons."
                             : " For a closer fit, allow more with --beacons, or higher ones.";
    return tt_scratch_text(
        scratch,
        "This is a template that agents trace: %s beacon%s where soil may be dug and placed, and "
        "the agents lay no pheromone. The template overlaps the target by %.2f, and what the swarm "
        "builds by %.2f (IoU).%s",
        used, strcmp(used, "1") == 0 ? " decides" : "s decide", fit,
        tt_values_mean(scratch, built).value, fit < GOOD_FIT ? advice : "");
}

/* What becomes of the design without all rules of one kind. */
typedef struct group {
    bool used, matters;
    const char *words;
} group;

static group judge(tt_scratch *scratch, const tt_csv *table, const char *name, const char *what)
{
    double with = look_up(table, "mechanism", name, "fitness_with");
    double without = look_up(table, "mechanism", name, "fitness_without");
    double flawed = look_up(table, "mechanism", name, "flawed_without");
    if (isnan(flawed))
        return (group){false, false, tt_scratch_text(scratch, "No rules %s.", what)};
    if (flawed > look_up(table, "mechanism", name, "flawed_with"))
        return (group){
            true, true,
            tt_scratch_text(scratch,
                            "Without the rules that %s, %.0f of %.0f runs fail or break a limit.",
                            what, flawed, look_up(table, "mechanism", name, "seeds"))};
    bool shown = look_up(table, "mechanism", name, "adds_low") > 0;
    double unit = shown ? tt_unit_between(with, without, NAN) : NAN;
    return (group){true, shown && with - without > MATTERS * fabs(with),
                   tt_scratch_text(scratch,
                                   "Without the rules that %s, the fitness goes from %s to %s.",
                                   what, tt_digits_text(scratch, with, unit),
                                   tt_digits_text(scratch, without, unit))};
}

const char *tt_verdict_on_rules(tt_scratch *scratch, const tt_csv *mechanisms)
{
    static const char *const openings[2][2] = {
        {"Neither a template nor self-organisation is shown to add much.",
         "The agents organise this themselves."},
        {"This is a template that agents trace.",
         "This is partly a template and partly self-organised."}};
    group traced = judge(scratch, mechanisms, TT_ALL_TEMPLATES, "read a source or a height");
    group organised = judge(scratch, mechanisms, TT_ALL_SELF, "answer to what agents have done");
    if (!traced.used && !organised.used)
        return "The rules use neither a template nor self-organisation: nothing that was tried did "
               "clearly better than digging and building at random.";
    return tt_scratch_text(scratch, "%s %s %s", openings[traced.matters][organised.matters],
                           traced.words, organised.words);
}
