/* A score as a plug-in: how high the swarm has built.
 *
 *     cc -O2 -shared -fPIC tallness.c -o tallness.so $(pkg-config --cflags --libs termitune)
 */
#include <termitune.h>

typedef struct params {
    double height;
} params;

static const tt_param rows[] = {
    TT_REAL(params, height, "10", 1, 2048, "cells", TT_BASIC, "The height that scores 1."),
};

enum { TOP, BUILT };

static const tt_detail details[] = {
    [TOP] = {"top", "cells", "How far the highest new soil lies above the first ground."},
    [BUILT] = {"built", "points", "The points that are solid now and were not at first."},
};

static double finish(const tt_scoring *scoring, double *measured)
{
    const params *p = scoring->params;
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    const uint8_t *now = tt_sim_soil(scoring->sim), *first = tt_sim_first_soil(scoring->sim);
    measured[TOP] = measured[BUILT] = 0;
    for (int z = 0; z < lattice->nz; z++) {
        for (int y = 0; y < lattice->ny; y++) {
            for (int x = 0; x < lattice->nx; x++) {
                int i = tt_lattice_index(lattice, x, y, z);
                if (now[i] < TT_SOLID || first[i] >= TT_SOLID)
                    continue;
                double top = z + 0.5 - tt_sim_ground(scoring->sim, (float)x, (float)y);
                measured[TOP] = TT_MAX(measured[TOP], top);
                measured[BUILT]++;
            }
        }
    }
    return TT_MIN(measured[TOP] / p->height, 1);
}

static const tt_score tallness = {
    TT_SCORE("tallness", "The height of the highest new soil, as a share of a wanted height."),
    TT_DETAILS(details),
    .params = TT_TABLE(params, rows),
    .finish = finish,
};

TT_PLUGIN(.score = &tallness);
