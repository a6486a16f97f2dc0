#include "optimizer/search/settling.h"

#include <math.h>

/* The quartiles of a normal distribution lie so many standard deviations apart. */
#define QUARTILES_APART 1.349

/* Until it has risen by so many standard deviations, a search may only be slow to start. */
#define CLEAR_RISE 3

/* With fewer generations, a stretch has too few seeds to tell its level. */
enum { FEWEST_GENERATIONS = 15 };

/* Medians and quartiles, since a few wild or failed runs must not look like noise or progress. */
typedef struct stretch {
    double level, noise;
} stretch;

/* The means of the generations that end between two parts of all evaluations; NaN if none does. */
static stretch measure(const tt_chapter *chapters, size_t count, double from, double to)
{
    double all = (double)chapters[count - 1].evaluations, found = 0;
    stretch sum = {0};
    for (const tt_chapter *c = chapters; c < chapters + count; c++) {
        if ((double)c->evaluations <= from * all || (double)c->evaluations > to * all)
            continue;
        sum.level += c->median;
        sum.noise += (c->upper_quartile - c->lower_quartile) / QUARTILES_APART;
        found++;
    }
    return (stretch){sum.level / found, sum.noise / found};
}

bool tt_has_settled(const tt_chapter *chapters, size_t count, size_t seeds)
{
    if (count < FEWEST_GENERATIONS)
        return false;
    stretch middle = measure(chapters, count, 0.4, 0.6), end = measure(chapters, count, 0.8, 1);
    return end.level - chapters[0].median > CLEAR_RISE * end.noise &&
           fabs(end.level - middle.level) <= end.noise / sqrt((double)seeds);
}
