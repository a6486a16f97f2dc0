#include "app/viewer/chunks.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include "report/render/figurine.h"
#include "termitune/common/maths.h"

tt_status tt_chunks_create(const tt_sim *sim, tt_chunks *chunks, tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const int size[3] = {lattice->nx, lattice->ny, lattice->nz};
    *chunks = (tt_chunks){.count = 1};
    for (int a = 0; a < 3; a++) {
        chunks->counts[a] = (size[a] + TT_CHUNK_SIDE - 1) / TT_CHUNK_SIDE;
        chunks->count *= chunks->counts[a];
    }
    tt_agents_view agents = tt_sim_agents(sim);
    for (int i = 0; i < agents.count; i++)
        chunks->grouped = chunks->grouped || agents.group[i];
    chunks->versions = calloc((size_t)chunks->count, sizeof *chunks->versions);
    chunks->soil = calloc((size_t)lattice->plane, (size_t)lattice->nz);
    return chunks->versions && chunks->soil ? TT_OK : TT_FAIL_MEMORY(error);
}

void tt_chunks_clear(tt_chunks *chunks)
{
    free(chunks->versions);
    free(chunks->soil);
    *chunks = (tt_chunks){0};
}

void tt_chunks_distrust(tt_chunks *chunks)
{
    chunks->version += chunks->grouped;
    for (int chunk = 0; chunk < chunks->count && chunks->grouped; chunk++)
        if (chunks->versions[chunk] > 0)
            chunks->versions[chunk] = chunks->version;
}

static tt_soil_kinds find_kinds(const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim), *first = tt_sim_first_soil(sim);
    const uint8_t *rock = tt_sim_rock(sim), *placed_by = tt_sim_placed_by(sim);
    tt_soil_kinds kinds = {0};
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++)
            for (int i = tt_lattice_index(lattice, 0, y, z), end = i + lattice->nx; i < end; i++)
                if (soil[i] < TT_SOLID)
                    kinds.dug |= first[i] >= TT_SOLID;
                else if (rock[i])
                    kinds.rock = true;
                else if (first[i] >= TT_SOLID)
                    kinds.ground = true;
                else
                    kinds.placed_by[placed_by[i]] = true;
    return kinds;
}

void tt_chunks_look(tt_chunks *chunks, const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim);
    int next = chunks->version + 1;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++) {
            int row = z / TT_CHUNK_SIDE * chunks->counts[1] + y / TT_CHUNK_SIDE;
            for (int x = 0; x < lattice->nx; x += TT_CHUNK_SIDE) {
                int index = tt_lattice_index(lattice, x, y, z);
                size_t length = (size_t)TT_MIN(TT_CHUNK_SIDE, lattice->nx - x);
                if (memcmp(chunks->soil + index, soil + index, length) == 0)
                    continue;
                memcpy(chunks->soil + index, soil + index, length);
                chunks->versions[row * chunks->counts[0] + x / TT_CHUNK_SIDE] = next;
                chunks->version = next;
            }
        }
    if (chunks->version == next)
        chunks->kinds = find_kinds(sim);
}

static void put_row(const tt_sim *sim, int first, int length, tt_chunk_content content, FILE *out)
{
    if (content == TT_CHUNK_SOIL) {
        fwrite(tt_sim_soil(sim) + first, 1, (size_t)length, out);
        return;
    }
    for (int index = first; index < first + length; index++) {
        uint32_t colour = tt_deposit_colour(sim, index),
                 bytes = htobe32(colour ? colour << 8 | 255 : 0);
        fwrite(&bytes, sizeof bytes, 1, out);
    }
}

void tt_chunks_write(const tt_chunks *chunks, const tt_sim *sim, int chunk,
                     tt_chunk_content content, FILE *out)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int x = chunk % chunks->counts[0] * TT_CHUNK_SIDE;
    int front = chunk / chunks->counts[0] % chunks->counts[1] * TT_CHUNK_SIDE;
    int bottom = chunk / chunks->counts[0] / chunks->counts[1] * TT_CHUNK_SIDE;
    for (int z = bottom; z < TT_MIN(bottom + TT_CHUNK_SIDE, lattice->nz); z++)
        for (int y = front; y < TT_MIN(front + TT_CHUNK_SIDE, lattice->ny); y++)
            put_row(sim, tt_lattice_index(lattice, x, y, z), TT_MIN(TT_CHUNK_SIDE, lattice->nx - x),
                    content, out);
}
