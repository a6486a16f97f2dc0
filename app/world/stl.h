/** @file
 * The soil's surface as a watertight binary STL, one unit a cell.
 */
#ifndef TT_APP_WORLD_STL_H
#define TT_APP_WORLD_STL_H

#include "sim/sim.h"

tt_status tt_stl_write(const char *path, const tt_sim *sim, tt_error *error);

#endif
