#include "fitness/scores/chamber_closure/shelter.h"

#include <math.h>

#include "termitune/fitness/terms.h"

/* A chamber twice as long as wide, with the queen off its centre, still lies within this. */
static const double most_radii = 2.5;

static bool is_roofed(const tt_sim *sim, const float place[3])
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim);
    tt_spot at = tt_spot_at(lattice, place);
    for (int z = at.z + 1; z < lattice->nz; z++)
        if (soil[tt_lattice_index(lattice, at.x, at.y, z)] >= TT_SOLID)
            return true;
    return false;
}

double tt_shelter_overhead(const tt_enclosure *enclosure, const tt_sim *sim)
{
    /* The places near the eye show a hole over the queen, and the far ones a roof that is begun. */
    static const float ways[] = {0.2f, 0.5f, 0.8f};
    int places = 0, roofed = 0;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++)
        for (size_t i = 0; i < TT_COUNT(ways) && enclosure->sights[ray] == TT_SEES_WALL; i++) {
            float place[3], distance = ways[i] * enclosure->distances[ray];
            for (int axis = 0; axis < 3; axis++)
                place[axis] = enclosure->eye[axis] + distance * enclosure->directions[ray][axis];
            places++;
            roofed += is_roofed(sim, place);
        }
    return tt_share(roofed, places);
}

double tt_shelter_walled(const tt_enclosure *enclosure, const tt_sim *sim)
{
    enum { DIRECTIONS = 64 };
    const float *eye = enclosure->eye;
    const float from[3] = {eye[0], eye[1], floorf(tt_sim_ground(sim, eye[0], eye[1])) + 1};
    int walls = 0;
    for (int ray = 0; ray < DIRECTIONS; ray++) {
        double angle = 2 * TT_PI * (ray + 0.5) / DIRECTIONS;
        const float level[3] = {(float)tt_cos(angle), (float)tt_sin(angle), 0};
        walls += tt_ray_cast(sim, from, level, (float)(most_radii * enclosure->radius)).found;
    }
    return (double)walls / DIRECTIONS;
}

double tt_shelter_headroom(const tt_cavity *cavity, const tt_sim *sim)
{
    double most = 0;
    for (int i = 0; i < cavity->volume; i++) {
        tt_spot at = tt_marks_spot(cavity->marks, cavity->points[i]);
        double height = at.z + 0.5 - tt_sim_ground(sim, (float)at.x, (float)at.y);
        most = TT_MAX(most, height);
    }
    return most;
}

int tt_shelter_leak(const tt_cavity *cavity, uint64_t entrances, int allowed)
{
    int leak = cavity->opening_points;
    for (; allowed > 0 && entrances; allowed--) {
        int largest = __builtin_ctzll(entrances);
        for (int k = largest; k < cavity->opening_count; k++)
            if ((entrances >> k & 1) && cavity->openings[k].area > cavity->openings[largest].area)
                largest = k;
        leak -= cavity->openings[largest].area;
        entrances &= ~((uint64_t)1 << largest);
    }
    return leak;
}

double tt_shelter_compactness(const tt_cavity *cavity, const tt_enclosure *enclosure)
{
    double reach = most_radii * enclosure->radius;
    int far = 0;
    for (int i = 0; i < cavity->volume; i++) {
        tt_spot at = tt_marks_spot(cavity->marks, cavity->points[i]);
        double x = at.x - (double)enclosure->eye[0], y = at.y - (double)enclosure->eye[1],
               z = at.z - (double)enclosure->eye[2];
        far += x * x + y * y + z * z > reach * reach;
    }
    return 1 - tt_share(far, cavity->volume);
}
