#include "report/senses.h"

typedef struct listing {
    tt_page *page;
    const char *label;
    bool begun;
} listing;

static void list_sense(const tt_nonlocal *use, void *context)
{
    listing *l = context;
    if (!l->begun)
        tt_html(l->page,
                "<div class=warning><p>%s gives its agents senses that are <b>not local</b>, so "
                "these results do not show that local rules would do.</p><ul>\n",
                l->label ? l->label : "This experiment");
    l->begun = true;
    tt_html(l->page, "<li><code>%s.%s</code>", use->section, use->name);
    if (use->sense)
        tt_html(l->page, " reads <code>%s</code>", use->sense);
    tt_html(l->page, ": %s\n", use->help);
}

void tt_html_nonlocal_senses(tt_page *page, const tt_experiment *experiment, const char *label,
                             const tt_csv *sets)
{
    listing l = {page, label, false};
    tt_experiment_visit_nonlocal(experiment, sets, list_sense, &l);
    if (l.begun)
        tt_html(page, "</ul></div>\n");
}
