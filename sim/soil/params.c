#include "sim/soil/params.h"

#include "termitune/sim/stress.h"

static const tt_param rows[] = {
    TT_REAL(tt_soil_params, tensile_strength, "50", 1e-3, 1e12, "weight/cell^2", TT_LIVE,
            "The greatest pull that soil bears: a rod of this many cells could hang by its top."),
    TT_REAL(tt_soil_params, compressive_strength, "500", 1e-3, 1e12, "weight/cell^2", TT_LIVE,
            "The greatest pressure that it bears: a column of this many cells could stand."),
    TT_INT(tt_soil_params, interval, "100", 1, 1e9, "steps", TT_LIVE,
           "The steps between two stages of the building at which the stresses are solved for."),
    TT_SWITCH(tt_soil_params, breaks, "off", TT_BASIC,
              "At each stage, soil that is overloaded breaks off and falls."),
};
const tt_table tt_soil_table = TT_TABLE(tt_soil_params, rows);

static tt_soil_params soil_of(const tt_config *config)
{
    const tt_soil_params *given = tt_config_values(config, "soil", &tt_soil_table);
    if (given)
        return *given;
    tt_soil_params defaults = {0};
    tt_error ignored;
    tt_table_defaults(&tt_soil_table, &defaults, &ignored);
    return defaults;
}

tt_strengths tt_soil_strengths(const tt_config *config)
{
    tt_soil_params soil = soil_of(config);
    return (tt_strengths){soil.tensile_strength, soil.compressive_strength};
}

int tt_soil_interval(const tt_config *config)
{
    return soil_of(config).interval;
}
