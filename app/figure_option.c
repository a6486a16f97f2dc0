#include "app/figure_option.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/listing/table.h"

static void list_options(void)
{
    static const char *const columns[] = {"name", "choices", "unit", "meaning", NULL};
    tt_listing listing = tt_listing_start(TT_LISTING_TEXT, columns);
    const tt_param *option = NULL;
    for (size_t i = 0; (option = tt_figure_option(i)); i++)
        tt_listing_put(&listing,
                       (const char *[]){option->key, option->choices, option->unit, option->help});
}

tt_status tt_figure_option_take(tt_figure *figure, const char *text, tt_error *error)
{
    if (strcmp(text, "help") == 0) {
        list_options();
        exit(EXIT_SUCCESS);
    }
    char name[TT_NAME_MAX];
    size_t length = strcspn(text, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    figure->size = sizeof *figure;
    /* A name alone, as in `--figure scale_bar`, turns a switch on. */
    return tt_figure_set(figure, name, text[length] ? text + length + 1 : "on", error);
}
