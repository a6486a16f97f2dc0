#include "termitune/common/grid.h"

#include <string.h>

const tt_grid *tt_inputs_find(const tt_inputs *inputs, const char *key)
{
    for (size_t i = 0; inputs && i < inputs->count; i++)
        if (strcmp(inputs->items[i].key, key) == 0)
            return &inputs->items[i].grid;
    return NULL;
}
