#include "termitune/common/random.h"

#include <math.h>
#include <string.h>

#include "common/threefry.h"
#include "termitune/common/maths.h"

tt_random tt_random_make(uint32_t seed, uint32_t purpose, uint32_t major, uint32_t minor)
{
    return (tt_random){.seed = seed, .purpose = purpose, .major = major, .minor = minor};
}

uint32_t tt_random_bits(tt_random *random)
{
    if (random->drawn % 4 == 0) {
        threefry4x32_ctr_t block = tt_threefry(random->seed, random->purpose, random->major,
                                               random->minor, random->drawn / 4);
        memcpy(random->words, block.v, sizeof random->words);
    }
    return random->words[random->drawn++ % 4];
}

double tt_random_uniform(tt_random *random)
{
    return (tt_random_bits(random) + 0.5) * 0x1p-32;
}

uint32_t tt_random_below(tt_random *random, uint32_t count)
{
    return (uint32_t)((uint64_t)tt_random_bits(random) * count >> 32);
}

double tt_random_normal(tt_random *random)
{
    double radius = sqrt(-2 * tt_log(tt_random_uniform(random)));
    double angle = 2 * TT_PI * tt_random_uniform(random);
    return radius * tt_cos(angle);
}
