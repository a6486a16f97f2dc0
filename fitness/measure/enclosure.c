#include "termitune/fitness/enclosure.h"

#include <math.h>
#include <string.h>

#include "termitune/fitness/terms.h"

tt_status tt_enclosure_start(const tt_scoring *scoring, tt_enclosure **enclosure, tt_error *error)
{
    tt_enclosure *made = *enclosure = tt_scoring_scratch(scoring, 1, sizeof *made);
    if (!made)
        return TT_FAIL_MEMORY(error);
    made->size = sizeof *made;
    /* A spiral: equal steps in z cut equal areas, and each ray turns by the golden angle. */
    double golden = TT_PI * (3 - sqrt(5));
    for (int i = 0; i < TT_SKY_RAYS; i++) {
        double z = 1 - (i + 0.5) / TT_SKY_RAYS;
        double across = sqrt(1 - z * z);
        made->directions[i][0] = (float)(across * tt_cos(golden * i));
        made->directions[i][1] = (float)(across * tt_sin(golden * i));
        made->directions[i][2] = (float)z;
    }
    return TT_OK;
}

static void locate_source(const tt_sim *sim, const char *name, float place[3])
{
    for (int i = 0; i < tt_sim_source_count(sim); i++) {
        tt_source_view source = tt_sim_source(sim, i);
        if (source.count > 0 && strcmp(source.name, name) == 0)
            memcpy(place, source.places[source.count / 2], sizeof source.places[0]);
    }
}

void tt_enclosure_aim(tt_enclosure *enclosure, const tt_sim *sim, const char *source,
                      const tt_point *at)
{
    if (at->given)
        tt_sim_locate(sim, at, enclosure->eye);
    else
        locate_source(sim, source, enclosure->eye);
    /* A queen who lies right on the ground is not buried, though her nearest point may be soil. */
    const tt_lattice *lattice = tt_sim_lattice(sim);
    tt_spot cell = tt_spot_at(lattice, enclosure->eye);
    int index = tt_lattice_index(lattice, cell.x, cell.y, cell.z);
    if (tt_sim_soil(sim)[index] >= TT_SOLID && tt_sim_first_soil(sim)[index] >= TT_SOLID)
        enclosure->eye[2] = (float)cell.z + 0.5f;
}

static bool is_ground(const tt_sim *sim, tt_spot cell)
{
    int index = tt_lattice_index(tt_sim_lattice(sim), cell.x, cell.y, cell.z);
    return tt_sim_first_soil(sim)[index] >= TT_SOLID &&
           (tt_sim_rock(sim)[index] ||
            (float)cell.z <= tt_sim_ground(sim, (float)cell.x, (float)cell.y) + 0.01f);
}

static tt_sight look(tt_enclosure *enclosure, const tt_sim *sim, int ray)
{
    tt_hit hit = tt_ray_cast(sim, enclosure->eye, enclosure->directions[ray], INFINITY);
    tt_sight sight = !hit.found                        ? TT_SEES_SKY
                     : is_ground(sim, hit.cell)        ? TT_SEES_GROUND
                     : hit.distance >= TT_NEAREST_WALL ? TT_SEES_WALL
                                                       : TT_SEES_NEAR_SOIL;
    enclosure->sights[ray] = (uint8_t)sight;
    enclosure->distances[ray] = hit.distance;
    return sight;
}

static void sum_up(tt_enclosure *enclosure)
{
    /* In a cave the ground is all the wall there is. */
    bool in_cave = true;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++)
        in_cave &= enclosure->sights[ray] == TT_SEES_GROUND;
    int counted = 0, walls = 0;
    double distance = 0;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++) {
        if (in_cave)
            enclosure->sights[ray] =
                enclosure->distances[ray] >= TT_NEAREST_WALL ? TT_SEES_WALL : TT_SEES_NEAR_SOIL;
        counted += enclosure->sights[ray] != TT_SEES_GROUND;
        if (enclosure->sights[ray] == TT_SEES_WALL) {
            walls++;
            distance += enclosure->distances[ray];
        }
    }
    enclosure->closure = tt_share(walls, counted);
    enclosure->radius = tt_share(distance, walls);
}

void tt_enclosure_measure(tt_enclosure *enclosure, const tt_sim *sim)
{
    for (int ray = 0; ray < TT_SKY_RAYS; ray++)
        look(enclosure, sim, ray);
    sum_up(enclosure);
}

bool tt_enclosure_reaches(tt_enclosure *enclosure, const tt_sim *sim, double least)
{
    /* The zenith comes first, and a dome closes there last. */
    int misses = 0;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++) {
        tt_sight sight = look(enclosure, sim, ray);
        misses += sight == TT_SEES_SKY || sight == TT_SEES_NEAR_SOIL;
        if (misses > (1 - least) * TT_SKY_RAYS + 1)
            return false;
    }
    sum_up(enclosure);
    return enclosure->closure >= least;
}
