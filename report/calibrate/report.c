#include <string.h>

#include "report/calibrate/plots.h"
#include "report/calibrate/sentences.h"
#include "report/facts.h"
#include "report/kind.h"
#include "report/senses.h"
#include "report/units.h"

static tt_endings count_endings(const tt_calibration *c, tt_scratch *scratch)
{
    tt_endings endings = {0};
    tt_csv *evaluations = tt_calibration_table(c, "evaluations.csv", scratch);
    tt_endings_add(&endings, evaluations);
    tt_csv_destroy(evaluations);
    return endings;
}

/* A first line that starts with # says where the data come from. */
static const char *data_title(const tt_calibration *c, tt_scratch *scratch)
{
    const char *text = tt_scratch_text(scratch, "%.*s", TT_MIN(c->file.size[0], 600),
                                       (const char *)c->file.values);
    text += strspn(text, "\xEF\xBB\xBF\"");
    if (*text != '#')
        return "";
    text += strspn(text, "# ");
    size_t length = strcspn(text, "\r\n");
    while (length && strchr(",;\t\"", text[length - 1]))
        length--;
    return tt_scratch_text(scratch, "%.*s", (int)length, text);
}

static void show_answer(tt_page *page, const tt_inference *f, const tt_endings *endings)
{
    const tt_calibration *c = f->calibration;
    const char *warnings[TT_WARNINGS_MAX], *title = data_title(c, &page->scratch);
    size_t count = tt_sentences_of_warning(f, endings, warnings);
    if (f->misfit)
        tt_html(page, "<p class=warning><b>%s</b></p>\n", warnings[0]);
    tt_html(page, "<div class=answer>");
    for (size_t key = 0; key < f->keys; key++)
        tt_html(page, "<p><b><code>%s</code></b> %s</p>\n", f->by_key[key].gene->key,
                tt_sentence_on_key(f, key));
    tt_html(page, "</div>\n");
    tt_facts_unfinished(page, c->folder, "calibration");
    tt_html_nonlocal_senses(page, c->experiment, NULL, NULL);
    for (size_t i = f->misfit; i < count; i++)
        tt_html(page, "<p class=warning>%s</p>\n", warnings[i]);
    for (size_t i = 0; i < c->data.note_count; i++)
        tt_html(page, "<p class=warning>%s</p>\n", c->data.notes[i]);
    tt_html(page, "<p>This rests on %zu measurement%s from <code>%s</code>", c->data.count,
            c->data.count == 1 ? "" : "s", tt_folder_get(c->folder, "data"));
    if (*title)
        tt_html(page, " (“%s”)", title);
    tt_html(page,
            ", and holds if the model is right and the true values lie within their ranges. %s%s"
            "</p>\n",
            f->by_datum && !f->misfit ? "Fresh runs do not contradict the data. " : "",
            tt_sentence_on_accuracy(f));
}

static void show_terms(tt_page *page, const tt_calibration *c)
{
    tt_html(page,
            "<h2>Terms</h2>\n<dl><dt>Prior<dd>What is assumed of a key before the data: any value "
            "in its <code>[search]</code> range is as likely as any other, on a log scale if the "
            "range has one.\n"
            "<dt>Posterior<dd>What is known of the keys after the data. <code>posterior.csv</code> "
            "has it as particles, which are parameter sets with weights.\n"
            "<dt>Estimate, 90%% interval<dd>The posterior's median, and the stretch that holds its "
            "middle 90%%. They allow for the data's errors, which are taken as normal and "
            "independent, and for the chance in %s.\n"
            "<dt>Loosely determined<dd>The interval is more than half as wide as the prior's.\n"
            "<dt>Tolerance<dd>What is added to the data's errors so that enough runs come near "
            "them. It widens the intervals and evens out the probabilities of a choice, and it "
            "shrinks as the budget grows.\n"
            "<dt>Method<dd>Sequential Monte Carlo for approximate Bayesian computation.\n</dl>\n",
            c->runs == 1 ? "one run of the model"
                         : tt_page_text(page, "the mean of %zu runs of the model", c->runs));
}

static void show_facts(tt_page *page, const tt_calibration *c, const tt_endings *endings)
{
    const char *scale = tt_scale_text(&page->scratch, c->experiment, c->data.needs);
    tt_html(page, "<h2>Cost, and how to repeat it</h2>\n<table class=facts>\n<tr><th>Priors<td>");
    for (size_t key = 0; key < tt_space_count(c->problem->space); key++) {
        const tt_gene *gene = tt_space_gene(c->problem->space, key);
        tt_html(page, "<code>%s = %s</code><br>", gene->key, gene->text);
    }
    if (*scale)
        tt_html(page, "\n<tr><th>Scale<td>Here %s.\n", scale);
    tt_facts_rows(page, c->folder, c->experiment, endings);
    tt_html(page,
            "</table>\n<p>In the folder of this report, this repeats every evaluation:</p>\n"
            "<pre>termitune calibrate experiment.ini data.csv --budget %d --runs %d --out again"
            "</pre>\n",
            (int)c->budget, (int)c->runs);
    show_terms(page, c);
}

static tt_status write_page(const tt_calibration *c, const tt_report_options *options,
                            tt_error *error)
{
    tt_page page;
    TT_TRY(tt_page_open(&page, tt_folder_path(c->folder), options, "Calibration",
                        c->experiment->name, error));
    tt_inference findings;
    tt_endings endings = count_endings(c, &page.scratch);
    if (tt_inference_read(c, &page.scratch, &findings)) {
        show_answer(&page, &findings, &endings);
        tt_calibration_show_fit(&page, &findings);
        tt_calibration_show_keys(&page, &findings);
        tt_calibration_show_pairs(&page, &findings);
        tt_calibration_show_pictures(&page, &findings);
    } else {
        tt_html(&page, "<div class=answer><p>There is no posterior yet.</p></div>\n");
        tt_facts_unfinished(&page, c->folder, "calibration");
    }
    show_facts(&page, c, &endings);
    tt_inference_clear(&findings);
    return tt_page_close(&page, error);
}

static tt_status look(const char *folder, tt_calibration *calibration, tt_error *error)
{
    TT_TRY(tt_folder_look(folder, &calibration->folder, error));
    return tt_calibration_load(calibration, error);
}

static tt_status write_report(const char *folder, const tt_report_options *options, tt_error *error)
{
    tt_calibration calibration = {0};
    tt_status status = look(folder, &calibration, error);
    if (status == TT_OK)
        status = write_page(&calibration, options, error);
    tt_calibration_clear(&calibration);
    return status;
}

static void tell(const tt_inference *f, FILE *file)
{
    const char *warnings[TT_WARNINGS_MAX];
    tt_endings endings = count_endings(f->calibration, f->scratch);
    if (strcmp(tt_folder_get(f->calibration->folder, "state"), "finished") != 0)
        fputs("The calibration is not finished, so this is provisional.\n", file);
    for (size_t key = 0; key < f->keys; key++)
        fprintf(file, "%s %s\n", f->by_key[key].gene->key, tt_sentence_on_key(f, key));
    fprintf(file, "%s\n", tt_sentence_on_accuracy(f));
    for (size_t i = 0, count = tt_sentences_of_warning(f, &endings, warnings); i < count; i++)
        fprintf(file, "Warning: %s\n", warnings[i]);
}

static tt_status summarise(const void *folder, FILE *file, tt_error *error)
{
    tt_calibration calibration = {0};
    tt_scratch scratch = {0};
    tt_inference findings = {0};
    if (tt_scratch_ok(&scratch, look(folder, &calibration, &scratch.error)) &&
        tt_inference_read(&calibration, &scratch, &findings))
        tell(&findings, file);
    tt_inference_clear(&findings);
    tt_calibration_clear(&calibration);
    return tt_scratch_release(&scratch, error);
}

const tt_report_kind tt_report_calibrate = {&tt_study_calibrate, write_report, summarise};
