#include "common/units.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "termitune/common/maths.h"

enum { LENGTH, TIME, DIMENSIONS, PLAIN = DIMENSIONS };

typedef struct word {
    const char *names; /* each between spaces */
    int dimension;
    double size; /* in metres or seconds; 0 for a cell or a step */
} word;

static const word words[] = {
    {" cell cells ", LENGTH, 0},
    {" um \u00b5m \u03bcm ", LENGTH, 1e-6},
    {" mm ", LENGTH, 1e-3},
    {" cm ", LENGTH, 1e-2},
    {" m ", LENGTH, 1},
    {" step steps ", TIME, 0},
    {" s sec secs second seconds ", TIME, 1},
    {" min mins minute minutes ", TIME, 60},
    {" h hr hrs hour hours ", TIME, 3600},
    {" d day days ", TIME, 86400},
    {" % ", PLAIN, 0.01},
    {"  1 - count ", PLAIN, 1},
};

/* One side of a fraction, such as `mm^3`. */
typedef struct term {
    char name[TT_UNIT_MAX];
    const word *known; /* NULL for a word such as `amount` */
    int power;
} term;

typedef struct fraction {
    term terms[2]; /* the second is below the line */
} fraction;

static bool cut_ending(char *text, const char *ending)
{
    size_t length = strlen(text), tail = strlen(ending);
    if (length <= tail || strcmp(text + length - tail, ending) != 0)
        return false;
    text[length - tail] = '\0';
    return true;
}

static term read_term(const char *text, size_t length)
{
    term it = {.power = 1};
    snprintf(it.name, sizeof it.name, "%.*s", (int)length, text);
    if (cut_ending(it.name, "^2") || cut_ending(it.name, "2") || cut_ending(it.name, "\u00b2"))
        it.power = 2;
    else if (cut_ending(it.name, "^3") || cut_ending(it.name, "3") || cut_ending(it.name, "\u00b3"))
        it.power = 3;
    char spaced[TT_UNIT_MAX + 2];
    snprintf(spaced, sizeof spaced, " %s ", it.name);
    for (size_t i = 0; i < TT_COUNT(words) && !strchr(it.name, ' '); i++)
        if (strstr(words[i].names, spaced))
            it.known = &words[i];
    return it;
}

static fraction read_fraction(const char *text)
{
    size_t above = strcspn(text, "/");
    const char *below = text[above] ? text + above + 1 : "";
    fraction it = {{read_term(text, above), read_term(below, strlen(below))}};
    it.terms[1].power = -it.terms[1].power;
    return it;
}

bool tt_unit_known(const char *text)
{
    fraction it = read_fraction(text);
    return it.terms[0].known && it.terms[1].known &&
           (it.terms[0].known->dimension != PLAIN || it.terms[1].known->dimension != PLAIN);
}

/* What a unit measures and how large it is. */
typedef struct extent {
    int powers[DIMENSIONS + 1], lattice_powers[DIMENSIONS];
    double size;
} extent;

static extent measure(const fraction *unit, tt_scale scale)
{
    const double lattice[DIMENSIONS] = {scale.metres_per_cell, scale.seconds_per_step};
    extent all = {.size = 1};
    for (const term *it = unit->terms; it < unit->terms + 2; it++) {
        if (!it->known)
            continue;
        double size = it->known->size;
        all.powers[it->known->dimension] += it->power;
        if (size == 0 && it->known->dimension < DIMENSIONS) {
            size = lattice[it->known->dimension];
            all.lattice_powers[it->known->dimension] += it->power;
        }
        for (int i = 0; i < it->power; i++)
            all.size *= size;
        for (int i = 0; i > it->power; i--)
            all.size /= size;
    }
    return all;
}

static bool same_foreign_words(const fraction *a, const fraction *b)
{
    for (int i = 0; i < 2; i++)
        if ((!a->terms[i].known || !b->terms[i].known) &&
            (strcmp(a->terms[i].name, b->terms[i].name) != 0 ||
             a->terms[i].power != b->terms[i].power))
            return false;
    return true;
}

bool tt_unit_convert(const char *from, const char *model_unit, tt_scale scale,
                     tt_conversion *conversion)
{
    fraction given = read_fraction(from), wanted = read_fraction(model_unit);
    extent a = measure(&given, scale), b = measure(&wanted, scale);
    *conversion = (tt_conversion){.factor = a.size / b.size};
    snprintf(conversion->unit, sizeof conversion->unit, "%s", from);
    for (int i = 0; i < DIMENSIONS; i++)
        conversion->needs |= (unsigned)(a.lattice_powers[i] != b.lattice_powers[i]) << i;
    return same_foreign_words(&given, &wanted) && a.powers[LENGTH] == b.powers[LENGTH] &&
           a.powers[TIME] == b.powers[TIME];
}

static const char *real_word(const term *it, double typical, tt_scale scale)
{
    if (it->known->dimension == LENGTH)
        return scale.metres_per_cell < 0.01 ? "mm" : "m";
    double seconds = it->power > 0 ? fabs(typical) * scale.seconds_per_step : 0;
    return seconds >= 7200 ? "h" : seconds >= 300 ? "min" : "s";
}

bool tt_unit_real(const char *model_unit, double typical, tt_scale scale, unsigned parts,
                  tt_conversion *conversion)
{
    static const char *const powers[] = {"", "", "^2", "^3"};
    fraction unit = read_fraction(model_unit);
    const char *names[2] = {unit.terms[0].name, unit.terms[1].name};
    bool replaced = false;
    for (int i = 0; i < 2; i++) {
        const term *it = &unit.terms[i];
        if (!it->known || it->known->size != 0)
            continue;
        if (!(parts >> it->known->dimension & 1))
            return false;
        names[i] = real_word(it, typical, scale);
        replaced = true;
    }
    char text[3 * TT_UNIT_MAX];
    snprintf(text, sizeof text, "%s%s%s%s%s", names[0], powers[unit.terms[0].power],
             names[1][0] ? "/" : "", names[1], powers[-unit.terms[1].power]);
    return replaced && tt_unit_convert(text, model_unit, scale, conversion);
}
