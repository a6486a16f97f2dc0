/* The surface of a volume as triangles. It is closed, also at the world's sides, which lie half a
 * cell beyond the outermost points, and it parts the air exactly as the simulator does: air points
 * are joined only along the axes. */
#ifndef TT_REPORT_RENDER_MESH_H
#define TT_REPORT_RENDER_MESH_H

#include "formats/world/volume.h"
#include "report/render/vector.h"

/* The corners run anticlockwise as seen from the air. */
typedef void tt_triangle_sink(void *context, const tt_vec corners[3]);

void tt_mesh_trace(const tt_volume *volume, tt_triangle_sink *sink, void *context);

#endif
