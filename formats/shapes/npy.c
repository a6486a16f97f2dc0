#include "formats/shapes/npy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"
#include "termitune/sim/view.h"

enum { HEADER_MAX = 4096, VERSION_AT = 6, LENGTH_AT = 8 };

typedef struct layout {
    char order, kind; /* of `<f4`: the byte order and the kind of number */
    size_t width;
    bool fortran;
} layout;

/* What follows a key of the header's dictionary, or "". */
static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? at + 1 + strspn(at + 1, " ") : "";
}

static tt_status read_type(const char *text, layout *type, tt_error *error)
{
    if (strlen(text) > 4 && text[0] == '\'' && text[4] == '\'')
        *type = (layout){text[1], text[2], (size_t)(text[3] - '0'), false};
    size_t width = type->width;
    bool whole = type->kind == 'b' || type->kind == 'i' || type->kind == 'u';
    if ((whole && (width == 1 || width == 2)) ||
        ((whole || type->kind == 'f') && (width == 4 || width == 8)))
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT,
                   "the array must hold booleans, whole numbers, float32 or float64");
}

static tt_status read_sides(const char *text, int size[3], tt_error *error)
{
    long long sides[4] = {0};
    int rank = 0;
    text += *text == '(';
    for (char *end = NULL; rank < 4; text = end + strspn(end, "L, "), rank++) {
        sides[rank] = strtoll(text, &end, 10);
        if (end == text)
            break;
    }
    if (rank != 2 && rank != 3)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the array must have the axes (z, y, x), or (y, x) for a height map");
    long long points = 1;
    for (int axis = 0; axis < 3; axis++) {
        long long side = axis < rank ? sides[rank - 1 - axis] : 1;
        if (side < 1 || side > TT_MAX_SIDE || (points *= side) > TT_MAX_POINTS)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "the array may have 1 to %d points a side, and %d in all", TT_MAX_SIDE,
                           TT_MAX_POINTS);
        size[axis] = (int)side;
    }
    return TT_OK;
}

static tt_status read_header(FILE *file, layout *type, int size[3], tt_error *error)
{
    unsigned char start[LENGTH_AT + 4] = {0};
    char header[HEADER_MAX] = "";
    bool read = fread(start, LENGTH_AT, 1, file) &&
                fread(start + LENGTH_AT, start[VERSION_AT] == 1 ? 2 : 4, 1, file);
    size_t length = 0;
    for (int i = 3; i >= 0; i--)
        length = length << 8 | start[LENGTH_AT + i];
    if (!read || length >= sizeof header || !fread(header, length, 1, file))
        return TT_FAIL(error, TT_BAD_INPUT, "the array's header is cut off or damaged");
    TT_TRY(read_type(value_of(header, "descr"), type, error));
    type->fortran = value_of(header, "fortran_order")[0] == 'T';
    return read_sides(value_of(header, "shape"), size, error);
}

static double number_at(const unsigned char *bytes, const layout *type)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < type->width; i++)
        bits = bits << 8 | bytes[type->order == '>' ? i : type->width - 1 - i];
    bool sign = bytes[type->order == '>' ? 0 : type->width - 1] >> 7;
    if (type->kind != 'f')
        return type->kind == 'i' && sign ? -1 : (double)bits;
    float single;
    double twice;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&twice, &bits, sizeof twice);
    return type->width == 4 ? single : twice;
}

/* Fortran's order runs through z first. */
static size_t place_of(size_t number, const int size[3], bool fortran)
{
    size_t nx = (size_t)size[0], ny = (size_t)size[1], nz = (size_t)size[2];
    return fortran ? (number % nz * ny + number / nz % ny) * nx + number / nz / ny : number;
}

tt_status tt_npy_read(FILE *file, tt_grid *grid, tt_error *error)
{
    layout type = {0};
    TT_TRY(read_header(file, &type, grid->size, error));
    size_t count = (size_t)grid->size[0] * (size_t)grid->size[1] * (size_t)grid->size[2];
    if (!(grid->values = malloc(count)))
        return TT_FAIL_MEMORY(error);
    double limit = type.kind == 'f' ? 1 : 255, most = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned char bytes[8];
        if (!fread(bytes, type.width, 1, file))
            return TT_FAIL(error, TT_BAD_INPUT, "the array is cut off after %zu of %zu values", i,
                           count);
        double value = number_at(bytes, &type);
        if (!(value >= 0 && value <= limit))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "the array has a value outside 0 to %g; save booleans, such as "
                           "`array > 0`",
                           limit);
        most = TT_MAX(most, value);
        grid->values[place_of(i, grid->size, type.fortran)] =
            (uint8_t)floor(value * 255 / limit + 0.5);
    }
    bool labels = type.kind != 'f' && most < (grid->size[2] > 1 ? TT_SOLID : 2);
    for (size_t i = 0; labels && i < count; i++)
        grid->values[i] = grid->values[i] ? 255 : 0;
    return TT_OK;
}
