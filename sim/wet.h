/* Wet soil: a gas, such as humidity, that the soil holds at a fixed level and gives off to the air.
 */
#ifndef TT_SIM_WET_H
#define TT_SIM_WET_H

#include "sim/field.h"

/* Sets the gas in all soil but rock to the pheromone's `wet_soil`. */
void tt_wet_refill(tt_field *field);

/* What leaves a unit of the wet surface in a step, around a place just above it; 0 away from it. */
float tt_wet_flux(const tt_field *field, const float position[3]);

#endif
