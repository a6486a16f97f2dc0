#include "report/render/stl.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "report/render/mesh.h"

enum { TITLE_BYTES = 80, FACET_BYTES = 50 };

static void put_word(uint8_t **cursor, uint32_t word)
{
    word = htole32(word);
    memcpy(*cursor, &word, sizeof word);
    *cursor += sizeof word;
}

static void put_vector(uint8_t **cursor, tt_vec vector)
{
    uint32_t words[4];
    memcpy(words, &vector, sizeof words);
    for (int axis = 0; axis < 3; axis++)
        put_word(cursor, words[axis]);
}

static void count_facet(void *count, const tt_vec corners[3])
{
    (void)corners;
    ++*(size_t *)count;
}

static void put_facet(void *context, const tt_vec corners[3])
{
    uint8_t **cursor = context;
    put_vector(cursor, tt_vec_unit(tt_vec_cross(corners[1] - corners[0], corners[2] - corners[0])));
    for (int i = 0; i < 3; i++)
        put_vector(cursor, corners[i]);
    *cursor += sizeof(uint16_t);
}

tt_status tt_stl_encode(const tt_volume *soil, uint8_t **stl, size_t *size, tt_error *error)
{
    size_t facets = 0;
    tt_mesh_trace(soil, count_facet, &facets);
    if (facets > UINT32_MAX)
        return TT_FAIL(error, TT_FAILED, "the surface has more triangles than an STL file holds");
    *size = TITLE_BYTES + sizeof(uint32_t) + facets * FACET_BYTES;
    if (!(*stl = calloc(*size, 1)))
        return TT_FAIL_MEMORY(error);
    static const char title[] = "termitune terrain, one unit a cell";
    memcpy(*stl, title, sizeof title);
    uint8_t *cursor = *stl + TITLE_BYTES;
    put_word(&cursor, (uint32_t)facets);
    tt_mesh_trace(soil, put_facet, &cursor);
    return TT_OK;
}

tt_status tt_stl_write(const char *path, const tt_sim *sim, tt_error *error)
{
    tt_volume soil = tt_volume_of_soil(sim);
    uint8_t *stl;
    size_t size;
    TT_TRY(tt_stl_encode(&soil, &stl, &size, error));
    tt_status status = tt_bytes_save(path, stl, size, error);
    free(stl);
    return status;
}
