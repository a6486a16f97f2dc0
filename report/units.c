#include "report/units.h"

#include <math.h>
#include <string.h>

#include "sim/params.h"

bool tt_real_unit(const tt_experiment *experiment, unsigned relied_on, const char *unit,
                  double value, tt_conversion *conversion)
{
    const tt_world_params *world = tt_config_values(experiment->config, "world", &tt_world_table);
    tt_world_params usual;
    tt_error ignored;
    if (!world || tt_table_defaults(&tt_world_table, &usual, &ignored) != TT_OK)
        return false;
    unsigned given = (world->metres_per_cell != usual.metres_per_cell ? TT_SCALE_OF_SPACE : 0U) |
                     (world->seconds_per_step != usual.seconds_per_step ? TT_SCALE_OF_TIME : 0U);
    return tt_unit_real(unit, value, (tt_scale){world->metres_per_cell, world->seconds_per_step},
                        given | relied_on, conversion);
}

void tt_html_real(tt_page *page, const tt_experiment *experiment, const char *lead,
                  const char *unit, double value)
{
    tt_conversion real;
    if (isfinite(value) && tt_real_unit(experiment, 0, unit, value, &real))
        tt_html(page, "<small>%s%s %s.</small>", lead, tt_fine(page, value / real.factor, NAN),
                tt_unit_after_number(real.unit));
}

const char *tt_unit_after_number(const char *unit)
{
    return unit + (strncmp(unit, "1/", 2) == 0);
}

const char *tt_scale_text(tt_scratch *scratch, const tt_experiment *experiment, unsigned relied_on)
{
    tt_conversion it;
    const char *cell = "";
    if (tt_real_unit(experiment, relied_on, "cells", 1, &it))
        cell = tt_scratch_text(scratch, "a cell is %g %s", 1 / it.factor, it.unit);
    if (!tt_real_unit(experiment, relied_on, "steps", 1, &it))
        return cell;
    return tt_scratch_text(scratch, "%s%sa step is %g %s", cell, *cell ? " and " : "",
                           1 / it.factor, it.unit);
}
