/* The posterior: key by key, in pairs, and as what it builds. */
#include <math.h>
#include <string.h>

#include "optimizer/inference/sampler.h"
#include "report/calibrate/plots.h"
#include "report/pictures.h"

enum { BINS = 20, MOST_PAIRS = 9, DOTS = 400, MOST_WORDS = 12, PICTURES_A_ROW = 3, MOST_ROWS = 3 };

/* The shortest end of the key that no other searched key has. */
static const char *short_name(const tt_inference *f, size_t key)
{
    const char *name = f->by_key[key].gene->key;
    for (const char *dot = name + strlen(name); dot > name; dot--) {
        bool shared = *dot != '.' || strlen(dot) <= 2;
        for (size_t other = 0; other < f->keys && !shared; other++) {
            const char *end = strstr(f->by_key[other].gene->key, dot);
            shared = other != key && end && strcmp(end, dot) == 0;
        }
        if (!shared)
            return dot + 1;
    }
    return name;
}

/* The whole range, or the part around a posterior that would be a mere line in it. */
static tt_axis key_axis(tt_page *page, const tt_inference *f, size_t key)
{
    const tt_key_finding *it = &f->by_key[key];
    tt_axis axis = tt_gene_axis(page, f->calibration->experiment, it->gene, short_name(f, key));
    double places[2], ends[2];
    tt_inference_quantiles(f, it->places, it->weights, (double[]){0.005, 0.995}, 2, places);
    tt_inference_quantiles(f, it->values, it->weights, (double[]){0.005, 0.995}, 2, ends);
    axis.log &= axis.low > 0;
    if (it->gene->choices || places[1] - places[0] > 0.25 || ends[0] == ends[1])
        return axis;
    double margin = axis.log ? sqrt(ends[1] / ends[0]) : (ends[1] - ends[0]) / 2;
    axis.low = TT_MAX(axis.low, axis.log ? ends[0] / margin : ends[0] - margin);
    axis.high = TT_MIN(axis.high, axis.log ? ends[1] * margin : ends[1] + margin);
    return axis;
}

static void plot_choice(tt_page *page, const tt_inference *f, size_t key, tt_plot_width width)
{
    const tt_key_finding *it = &f->by_key[key];
    const char *words[MOST_WORDS];
    double chances[MOST_WORDS];
    size_t count = 0;
    for (size_t word = 0; word < it->gene->levels && count < MOST_WORDS; word++) {
        if (it->gene->levels > MOST_WORDS && it->chances[word] < 1.0 / MOST_WORDS)
            continue;
        words[count] = it->gene->choices[word];
        chances[count++] = it->chances[word];
    }
    tt_plot *plot = tt_plot_start(
        page, &(tt_plot_def){
                  .name = tt_page_text(page, "posterior-%s", it->gene->key),
                  .kind = TT_PLOT_BARS,
                  .width = width,
                  .x = {tt_page_text(page, "probability of %s", short_name(f, key)), .high = 1},
                  .y = {.words = words, .word_count = count}});
    tt_plot_series(plot, "");
    for (size_t i = 0; i < count; i++)
        TT_PLOT_ROW(plot, chances[i], (double)i);
    tt_plot_mark(plot, 'x', 1 / (double)it->gene->levels);
    tt_plot_finish(plot, NULL);
}

/* Even bins along an axis; those of a whole number hold as many values each. */
typedef struct bins {
    bool log;
    double low, width;
    size_t count;
} bins;

static bins make_bins(const tt_axis *axis)
{
    if (axis->whole) {
        double low = ceil(axis->low), levels = floor(axis->high) - low + 1;
        double width = ceil(levels / BINS);
        return (bins){false, low - 0.5, width, (size_t)ceil(levels / width)};
    }
    double low = axis->log ? log(axis->low) : axis->low;
    return (bins){axis->log, low, ((axis->log ? log(axis->high) : axis->high) - low) / BINS, BINS};
}

static double edge(const bins *b, size_t index)
{
    double place = b->low + (double)index * b->width;
    return b->log ? exp(place) : place;
}

/* The prior's share below a value. That of a ratio to another key has no simple form. */
static double prior_below(const tt_gene *gene, double value)
{
    double share = gene->kind == TT_GENE_LOG ? log(value / gene->low) / log(gene->high / gene->low)
                   : gene->levels            ? (value - gene->low + 0.5) / (double)gene->levels
                                             : (value - gene->low) / (gene->high - gene->low);
    return gene->kind == TT_GENE_RATIO ? NAN : TT_CLAMP(share, 0, 1);
}

static void plot_number(tt_page *page, const tt_inference *f, size_t key, tt_plot_width width)
{
    const tt_key_finding *it = &f->by_key[key];
    tt_axis axis = key_axis(page, f, key);
    bins b = make_bins(&axis);
    double shares[BINS] = {0};
    for (size_t row = 0; row < f->count; row++) {
        double bin = floor(((b.log ? log(it->values[row]) : it->values[row]) - b.low) / b.width);
        if (bin >= 0 && bin < (double)b.count)
            shares[(size_t)bin] += it->weights[row] / it->share;
    }
    tt_plot *plot = tt_plot_start(
        page, &(tt_plot_def){.name = tt_page_text(page, "posterior-%s", it->gene->key),
                             .kind = TT_PLOT_HISTOGRAM,
                             .width = width,
                             .x = axis,
                             .y = {"probability", .high = 1e-3}});
    for (int prior = 0; prior < 2; prior++) {
        tt_plot_series(plot, "");
        for (size_t i = 0; i < b.count; i++) {
            double low = edge(&b, i), high = edge(&b, i + 1);
            double share =
                prior ? prior_below(it->gene, high) - prior_below(it->gene, low) : shares[i];
            TT_PLOT_ROW(plot, low, share);
            TT_PLOT_ROW(plot, high, share);
        }
    }
    tt_plot_finish(plot, NULL);
}

static tt_plot_width open_grid(tt_page *page, size_t plots)
{
    tt_plot_width width = plots <= 6 ? TT_PLOT_HALF : TT_PLOT_THIRD;
    tt_html(page, "<div class=grid style='--columns: %d'>", (int)width);
    return width;
}

void tt_calibration_show_keys(tt_page *page, const tt_inference *f)
{
    tt_html(page, "<h2>Before and after the data</h2>\n<p>Blue is the posterior, and the dashed "
                  "line the prior. Where they are alike, the data say nothing of that key alone. "
                  "A narrow posterior is shown with only a part of its range.</p>\n");
    tt_plot_width width = open_grid(page, f->keys);
    for (size_t key = 0; key < f->keys; key++)
        if (f->by_key[key].knowledge != TT_KNOWN_UNUSED)
            (f->by_key[key].gene->choices ? plot_choice : plot_number)(page, f, key, width);
    tt_html(page, "</div>\n");
}

/* Pairs that trade off come first, then the others by their correlation. Below 0 for none. */
static double interest(const tt_inference *f, size_t first, size_t second)
{
    const tt_key_finding *a = &f->by_key[first], *b = &f->by_key[second];
    double total = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t row = 0; row < f->count; row++) {
        double weight = TT_MIN(a->weights[row], b->weights[row]);
        total += weight;
        x += weight * a->places[row];
        y += weight * b->places[row];
        xx += weight * a->places[row] * a->places[row];
        xy += weight * a->places[row] * b->places[row];
        yy += weight * b->places[row] * b->places[row];
    }
    if (total < 0.02 || (a->gene->choices && b->gene->choices))
        return -1;
    double spread = (xx - x * x / total) * (yy - y * y / total);
    return (a->partners[second] || b->partners[first]) +
           (spread > 0 ? fabs(xy - x * y / total) / sqrt(spread) : 0);
}

/* Whole numbers and words are spread a little, or their dots would hide each other. */
static double dot_place(const tt_key_finding *it, size_t row)
{
    double levels = (double)it->gene->levels;
    return it->values[row] + (levels > 0 ? 0.6 * (fmod(it->places[row] * levels, 1) - 0.5) : 0);
}

static void plot_pair(tt_page *page, const tt_inference *f, size_t first, size_t second,
                      tt_plot_width width)
{
    const tt_key_finding *a = &f->by_key[first], *b = &f->by_key[second];
    size_t picks[DOTS];
    tt_posterior_pick(&(tt_posterior){.weights = f->weights, .count = f->count}, DOTS, picks);
    tt_plot *plot = tt_plot_start(
        page, &(tt_plot_def){.name = tt_page_text(page, "pair-%zu-%zu", first + 1, second + 1),
                             .kind = TT_PLOT_DOTS,
                             .width = width,
                             .x = key_axis(page, f, first),
                             .y = key_axis(page, f, second)});
    tt_plot_series(plot, "");
    for (const size_t *row = picks; row < picks + DOTS; row++)
        if (a->weights[*row] > 0 && b->weights[*row] > 0)
            TT_PLOT_ROW(plot, dot_place(a, *row), dot_place(b, *row));
    tt_plot_series(plot, "");
    tt_plot_series(plot, "");
    if (a->weights[f->typical] > 0 && b->weights[f->typical] > 0)
        TT_PLOT_ROW(plot, a->values[f->typical], b->values[f->typical]);
    tt_plot_finish(plot, NULL);
}

void tt_calibration_show_pairs(tt_page *page, const tt_inference *f)
{
    size_t count = f->keys * f->keys, pairs = 0;
    double *interests = tt_page_scratch(page, count, sizeof *interests);
    for (size_t i = 0; interests && i < count; i++) {
        interests[i] = i / f->keys < i % f->keys ? interest(f, i / f->keys, i % f->keys) : -1;
        pairs += interests[i] >= 0;
    }
    if (!pairs)
        return;
    tt_html(page,
            "<h2>Pairs of keys</h2>\n<p>The dots are draws from the posterior, and the red one is "
            "<code>fitted.ini</code>. A slanted or bent cloud means that a change in one key can "
            "make up for a change in the other.%s</p>\n",
            pairs > MOST_PAIRS ? " These are the pairs that are most closely tied." : "");
    pairs = TT_MIN(pairs, MOST_PAIRS);
    tt_plot_width width = open_grid(page, pairs);
    for (size_t shown = 0; shown < pairs; shown++) {
        size_t best = 0;
        for (size_t i = 0; i < count; i++)
            best = interests[i] > interests[best] ? i : best;
        interests[best] = -1;
        plot_pair(page, f, best / f->keys, best % f->keys, width);
    }
    tt_html(page, "</div>\n");
}

void tt_calibration_show_pictures(tt_page *page, const tt_inference *f)
{
    const tt_calibration *c = f->calibration;
    if (!tt_pictures_possible(page, c->experiment) || !f->by_datum)
        return;
    tt_shot shots[PICTURES_A_ROW * MOST_ROWS];
    size_t count = PICTURES_A_ROW * TT_MIN(c->problem->scenario_count, MOST_ROWS);
    for (size_t i = 0; i < count; i++) {
        const tt_scenario *scenario = &c->problem->scenarios[i / PICTURES_A_ROW];
        size_t draw = (2 * (i % PICTURES_A_ROW) + 1) * f->draws / PICTURES_A_ROW / 2;
        size_t row = 2 * draw * tt_calibration_rows(c) + i / PICTURES_A_ROW;
        shots[i] = tt_shot_of_row(page, c->experiment, f->predictions, row, scenario,
                                  (uint32_t)tt_cell_number(f->predictions, row, "seed"));
        shots[i].caption =
            tt_page_text(page, "%s%srun %zu", scenario->name, *scenario->name ? ", " : "", row);
    }
    tt_html(page, "<h2>What the fitted model builds</h2>\n<p>Three draws from the posterior, by "
                  "their <code>id</code> in <code>predictions.csv</code>. If they do not look like "
                  "what you saw, the measures miss something that matters.</p>\n");
    tt_pictures_grid(page, shots, count, PICTURES_A_ROW);
    tt_pictures_legend(page, c->experiment);
}
