/** @file
 * The soil's surface as a watertight binary STL, one unit a cell.
 */
#ifndef TT_REPORT_RENDER_STL_H
#define TT_REPORT_RENDER_STL_H

#include "formats/world/volume.h"

/** The bytes of the file, which the caller frees. */
tt_status tt_stl_encode(const tt_volume *soil, uint8_t **stl, size_t *size, tt_error *error);

tt_status tt_stl_write(const char *path, const tt_sim *sim, tt_error *error);

#endif
