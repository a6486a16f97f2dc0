/* Any text is refused with a column, or is a formula whose results are numbers within its bounds.
 */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/formula/formula.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The inputs are a, b and c. For a score they are numbers. */
static void offer(const void *as_inputs, tt_name_search *search)
{
    for (int i = 0; i < 3; i++)
        tt_name_offer(search, TT_NAME_BUILT_IN, (char[]){(char)('a' + i), '\0'}, "",
                      as_inputs ? (tt_operand){true, i, i ? -i : -INFINITY, i ? i : INFINITY}
                                : tt_operand_number(i));
}

static void run(const tt_formula *formula)
{
    enum { CASES = 5 };
    static const double values[3][CASES] = {
        {-INFINITY, 0, 1e300, 0.5, INFINITY}, {-1, 0, 1, 1e-300, 0}, {2, 0, -2, -0.5, 1}};
    double inputs[3][TT_FORMULA_LANES], results[CASES];
    for (int place = 0; place < formula->input_count; place++)
        memcpy(inputs[place], values[formula->inputs[place]], sizeof values[0]);
    tt_formula_run(formula, inputs, CASES, results);
    for (int i = 0; i < CASES; i++)
        if (!(results[i] >= formula->low && results[i] <= formula->high))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tt_error error;
    tt_config *config = NULL;
    char *text = strndup((const char *)data, size);
    if (!text || tt_config_create(&config, &error) != TT_OK)
        abort();
    tt_formula formula;
    double value = 0;
    tt_status status =
        tt_formula_compile(text, &(tt_vocabulary){config, offer, text, NULL}, &formula, &error);
    if (status == TT_OK)
        run(&formula);
    else if (strncmp(error.message, "column ", strlen("column ")) != 0)
        abort();
    if (tt_formula_value(text, &(tt_vocabulary){config, offer, NULL, NULL}, &value, &error) !=
        status)
        abort();
    tt_config_destroy(config);
    free(text);
    return 0;
}
