#include "sim/source.h"

#include <math.h>

#include "termitune/common/maths.h"

enum { PLACES_A_CELL = 2 };

void tt_point_locate(const tt_terrain *terrain, const tt_point *point, float position[3])
{
    position[0] = (float)point->x;
    position[1] = (float)point->y;
    position[2] =
        (float)(point->z +
                (point->grounded ? tt_terrain_ground(terrain, position[0], position[1]) : 0));
}

static int most_places(const tt_lattice *lattice)
{
    return PLACES_A_CELL * (lattice->nx + lattice->ny + lattice->nz);
}

void tt_source_allocate(tt_source *source, const tt_lattice *lattice, tt_arena *arena)
{
    source->places =
        tt_arena_take_padded(arena, (size_t)most_places(lattice), sizeof *source->places);
    source->outlets = tt_arena_take_padded(arena, (size_t)most_places(lattice), sizeof(tt_outlet));
    source->clearances = tt_arena_take_padded(arena, (size_t)most_places(lattice), sizeof(float));
}

static bool same_point(const tt_point *a, const tt_point *b)
{
    return a->x == b->x && a->y == b->y && a->z == b->z && a->grounded == b->grounded &&
           a->given == b->given;
}

static float floor_under(const tt_terrain *terrain, const float place[3])
{
    tt_cell cell =
        tt_lattice_cell(&terrain->lattice, (float[]){place[0] + 0.5F, place[1] + 0.5F, place[2]});
    return tt_terrain_floor_height(terrain, cell.at[0], cell.at[1], cell.at[2] + 1);
}

/* Each place of a line stands for an equal piece of it. With both ends on the ground it follows
 * the ground. */
static void lay_line(tt_source *source, const tt_terrain *terrain)
{
    tt_point ends[2] = {source->at, source->to};
    for (int end = 0; end < 2 && source->at.grounded != source->to.grounded; end++) {
        float position[3];
        tt_point_locate(terrain, &ends[end], position);
        ends[end] = (tt_point){position[0], position[1], position[2], 0, 1};
    }
    double dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y, dz = ends[1].z - ends[0].z;
    double length = sqrt(dx * dx + dy * dy + dz * dz);
    source->count = (int)TT_CLAMP(ceil(PLACES_A_CELL * length), 1, most_places(&terrain->lattice));
    source->share = (float)(length / source->count);
    for (int i = 0; i < source->count; i++) {
        double part = (i + 0.5) / source->count;
        tt_point place = {ends[0].x + dx * part, ends[0].y + dy * part, ends[0].z + dz * part,
                          ends[0].grounded, 1};
        tt_point_locate(terrain, &place, source->places[i]);
    }
}

void tt_source_tune(tt_source *source, const tt_terrain *terrain)
{
    const tt_source_params *params = source->params;
    if (same_point(&source->at, &params->at) && same_point(&source->to, &params->to))
        return;
    source->at = params->at;
    source->to = params->to;
    source->count = 1;
    source->share = 1;
    if (params->to.given)
        lay_line(source, terrain);
    else
        tt_point_locate(terrain, &params->at, source->places[0]);
    for (int i = 0; i < source->count; i++)
        source->clearances[i] = source->places[i][2] - floor_under(terrain, source->places[i]);
}

void tt_source_emit(tt_source *source, const tt_terrain *terrain, tt_field *field)
{
    float amount = (float)(source->params->rate * field->interval) * source->share;
    for (int i = 0; i < source->count && source->params->sinks; i++) {
        float *place = source->places[i];
        float resting = floor_under(terrain, place) + source->clearances[i];
        place[2] = TT_MIN(place[2], resting);
    }
    tt_field_add_at_each(field, (const float(*)[3])source->places, source->outlets, source->count,
                         amount);
}
