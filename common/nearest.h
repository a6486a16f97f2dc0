/* Finds the valid word that a mistyped one was most likely meant to be. */
#ifndef TT_COMMON_NEAREST_H
#define TT_COMMON_NEAREST_H

#include <stdbool.h>

#include "termitune/common/error.h"

typedef struct tt_nearest {
    const char *typed;
    char best[TT_KEY_MAX]; /* empty until a word is offered */
    int distance;
} tt_nearest;

/* Start with `tt_nearest nearest = {.typed = text}`, offer every valid word, then read `best`. */
void tt_nearest_offer(tt_nearest *nearest, const char *word);

/* Whether `typed` is so close to `word` that it was likely meant to be that word. */
bool tt_is_slip_for(const char *typed, const char *word);

#endif
