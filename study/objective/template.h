/* The template of an [objective]: a configuration file with {NAME}s in it. */
#ifndef TT_STUDY_OBJECTIVE_TEMPLATE_H
#define TT_STUDY_OBJECTIVE_TEMPLATE_H

#include <limits.h>
#include <stdio.h>

#include "formats/experiment/experiment.h"

typedef enum tt_markup { TT_MARKUP_NONE, TT_MARKUP_XML, TT_MARKUP_JSON } tt_markup;

/* It points into its experiment. */
typedef struct tt_template {
    const char *text;        /* NULL if there is none */
    char name[NAME_MAX + 1]; /* of a filled copy */
    tt_markup markup;
} tt_template;

tt_template tt_template_of(const tt_experiment *experiment);

/* Writes it with each {KEY} replaced, in any letter case, by a value that its markup reads back as
 * it is. Other braces stay. */
void tt_template_fill(const tt_template *template, const char *const *keys,
                      const char *const *values, size_t count, FILE *out);

#endif
