#include "report/calibrate/sentences.h"

#include <math.h>
#include <string.h>

#include "common/digits.h"
#include "report/columns.h"
#include "report/units.h"
#include "termitune/common/maths.h"

#define TEXT(...) tt_scratch_text(f->scratch, __VA_ARGS__)

enum { MOST_WORDS_TOLD = 6, BUDGET_GROWTH = 4, FEWEST_ADVISED_PARTICLES = 1000 };

static const char *number(const tt_inference *f, double value, tt_estimate within, double factor)
{
    return tt_digits_text(f->scratch, value / factor, tt_unit_of(within, NAN) / factor);
}

static const char *span(const tt_inference *f, tt_estimate it, double factor)
{
    if (it.low == it.high)
        return number(f, it.low, it, factor);
    return TEXT("%s to %s", number(f, it.low, it, factor), number(f, it.high, it, factor));
}

/* So few particles cannot tell 99% from certainty. */
static const char *percent(const tt_inference *f, double share)
{
    return share > 0.99 ? "over 99%" : share < 0.01 ? "under 1%" : TEXT("%.0f%%", 100 * share);
}

static const char *unit_of(const tt_inference *f, const tt_key_finding *it)
{
    const char *unit = tt_key_unit(f->calibration->experiment, it->gene->key);
    return !*unit || strcmp(unit, "amount") == 0 ? "" : TEXT(" %s", tt_unit_after_number(unit));
}

static const char *in_real_units(const tt_inference *f, const tt_key_finding *it)
{
    const tt_calibration *c = f->calibration;
    tt_conversion real;
    if (!tt_real_unit(c->experiment, c->data.needs, tt_key_unit(c->experiment, it->gene->key),
                      it->estimate.value, &real))
        return "";
    return TEXT(" That is %s %s (%s).", number(f, it->estimate.value, it->estimate, real.factor),
                tt_unit_after_number(real.unit), span(f, it->estimate, real.factor));
}

static const char *partners(const tt_inference *f, const tt_key_finding *it)
{
    const char *text = "";
    for (size_t key = 0; key < f->keys; key++)
        if (it->partners[key])
            text = TEXT("%s%s%s", text, *text ? " and " : "", f->by_key[key].gene->key);
    return text;
}

static const char *combination(const tt_inference *f, size_t key)
{
    const tt_combination *it = &f->by_key[key].combination;
    const tt_combination *other = &f->by_key[it->partner].combination;
    if (!it->found || (it->partner < key && other->found && other->partner == key))
        return "";
    const char *own = f->by_key[key].gene->key, *partner = f->by_key[it->partner].gene->key;
    return TEXT(" The data fix %s at %s (%s).",
                it->logarithmic ? TEXT("%s × %s^%g", own, partner, it->factor)
                                : TEXT("%s %s %g × %s", own, it->factor < 0 ? "−" : "+",
                                       fabs(it->factor), partner),
                number(f, it->value.value, it->value, 1), span(f, it->value, 1));
}

static const char *on_choice(const tt_inference *f, const tt_key_finding *it)
{
    size_t best = (size_t)it->estimate.value;
    const char *others = "";
    for (size_t word = 0, told = 0; word < it->gene->levels && told < MOST_WORDS_TOLD; word++)
        if (word != best && (it->gene->levels <= MOST_WORDS_TOLD || it->chances[word] >= 0.05))
            others = TEXT("%s%s %s %s", others, told++ ? "," : ";", it->gene->choices[word],
                          percent(f, it->chances[word]));
    const char *word = it->gene->choices[best], *chance = percent(f, it->chances[best]);
    if (it->knowledge == TT_KNOWN_WELL)
        return TEXT("is %s, with a probability of %s%s.", word, chance, others);
    return TEXT("is %s: %s has a probability of %s%s.",
                it->knowledge == TT_KNOWN_NOT ? "not determined by these data" : "not settled",
                word, chance, others);
}

static const char *on_number(const tt_inference *f, size_t key)
{
    const tt_key_finding *it = &f->by_key[key];
    const char *unit = unit_of(f, it), *interval = span(f, it->estimate, 1);
    const char *estimate = TEXT("%s%s (90%% interval %s)",
                                number(f, it->estimate.value, it->estimate, 1), unit, interval);
    const char *rest = *partners(f, it)
                           ? TEXT("%s It trades off against %s.%s", in_real_units(f, it),
                                  partners(f, it), combination(f, key))
                           : in_real_units(f, it);
    bool at_most = it->knowledge == TT_KNOWN_AT_MOST;
    switch (it->knowledge) {
    case TT_KNOWN_NOT:
        return TEXT("is not determined by these data: its 90%% interval, %s%s, is about that of "
                    "its range.",
                    interval, unit);
    case TT_KNOWN_JOINTLY:
        return TEXT("is determined only in combination with %s; alone it is %s.%s%s",
                    partners(f, it), estimate, in_real_units(f, it), combination(f, key));
    case TT_KNOWN_TWO_WAYS:
        return TEXT("has two separate solutions: %s%s with a probability of %s, and %s%s with %s.",
                    span(f, it->ways[0], 1), unit, percent(f, it->lower_way),
                    span(f, it->ways[1], 1), unit, percent(f, 1 - it->lower_way));
    case TT_KNOWN_AT_MOST:
    case TT_KNOWN_AT_LEAST:
        return TEXT(
            "is %s, but the data give only %s limit: the %s end comes from its range, which "
            "may be too narrow.%s",
            estimate, at_most ? "an upper" : "a lower", at_most ? "lower" : "upper", rest);
    case TT_KNOWN_LOOSELY:
        return TEXT("is only loosely determined: %s.%s", estimate, rest);
    default:
        return TEXT("is %s.%s", estimate, rest);
    }
}

const char *tt_sentence_on_key(const tt_inference *f, size_t key)
{
    const tt_key_finding *it = &f->by_key[key];
    if (it->knowledge == TT_KNOWN_UNUSED)
        return "has no estimate, since the data speak against the choice that it belongs to.";
    const char *text = it->gene->choices ? on_choice(f, it) : on_number(f, key);
    if (it->gene->condition < 0 || it->share > 0.99)
        return text;
    return TEXT("%s This holds if it is in use, which has a probability of %s.", text,
                percent(f, it->share));
}

const char *tt_datum_label(const tt_inference *f, size_t datum)
{
    const tt_data *data = &f->calibration->data;
    const tt_datum *point = &data->points[datum];
    tt_observable what = data->observables[point->observable];
    const char *when =
        f->calibration->experiment->external ? ""
        : data->time_unit.needs
            ? TEXT(" at %g %s", what.step / data->time_unit.factor, data->time_unit.unit)
            : TEXT(" at step %d", what.step);
    return TEXT("%s%s%s%s", data->columns[what.column].name, when, *point->scenario ? " in " : "",
                point->scenario);
}

static const char *on_misfit(const tt_inference *f)
{
    const tt_data *data = &f->calibration->data;
    const tt_datum *point = &data->points[f->worst];
    const tt_conversion *unit = &data->units[data->observables[point->observable].column];
    tt_estimate fresh = f->by_datum[f->worst].fresh;
    return TEXT(
        "No values fit these data%s, so the estimates are only the least bad and should "
        "not be quoted. The worst is %s: measured as %s ± %s%s%s, while fresh runs give %s. "
        "Check the units and the errors, widen the ranges, or change the model.",
        f->unsettled ? " among those that the budget reached" : "", tt_datum_label(f, f->worst),
        tt_digits_text(f->scratch, point->mean / unit->factor, point->sd / unit->factor),
        tt_digits_text(f->scratch, point->sd / unit->factor, 0), *unit->unit ? " " : "", unit->unit,
        isnan(fresh.low) ? "no value" : span(f, fresh, unit->factor));
}

size_t tt_sentences_of_warning(const tt_inference *f, const tt_endings *endings,
                               const char *warnings[TT_WARNINGS_MAX])
{
    const tt_calibration *c = f->calibration;
    size_t count = 0,
           invalid = endings->counts[TT_ENDED_INVALID] + endings->counts[TT_ENDED_FORBIDDEN];
    size_t failed =
        endings->total - endings->counts[TT_ENDED_OK] - endings->counts[TT_ENDED_NAN] - invalid;
    bool finished = strcmp(tt_folder_get(c->folder, "state"), "finished") == 0;
    if (f->misfit)
        warnings[count++] = on_misfit(f);
    if (f->unsettled && finished)
        warnings[count++] = TEXT(
            "The budget ran out too soon%s. The intervals are wider than the data would make them, "
            "and a key that seems not to be determined may be. Go on with `termitune resume` of "
            "this folder and --budget %zu.",
            f->misfit ? ", or the misfit held the search up" : "",
            TT_MAX(BUDGET_GROWTH * c->budget, FEWEST_ADVISED_PARTICLES * tt_calibration_rows(c)));
    if (failed)
        warnings[count++] = TEXT("%zu of %zu evaluations failed. Their values count as impossible, "
                                 "which is wrong if they failed for another reason.",
                                 failed, endings->total);
    if (invalid)
        warnings[count++] =
            TEXT("%zu of %zu evaluations had values that the experiment or a limit rules out. "
                 "That narrows the estimates too, apart from the data.",
                 invalid, endings->total);
    return count;
}

const char *tt_sentence_on_accuracy(const tt_inference *f)
{
    const char *particles = TEXT("The posterior is worth %.0f independent draws", f->effective);
    if (f->widening == 1)
        return TEXT("%s, and needed no tolerance beyond the data's errors.", particles);
    if (f->widening < 1.03)
        return TEXT("%s, and needed only a slight tolerance beyond the data's errors.", particles);
    return TEXT("%s. Its tolerance makes the narrowest intervals about %.3g times as wide as an "
                "endless budget would, or more.",
                particles, f->widening);
}
