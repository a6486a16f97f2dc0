#include "common/nearest.h"

#include <stdio.h>
#include <string.h>

#include "termitune/common/maths.h"

enum { SHORTEST_PART = 4 };

static int edit_distance(const char *a, const char *b)
{
    int costs[TT_KEY_MAX];
    int length = (int)strnlen(b, TT_KEY_MAX - 1);
    for (int j = 0; j < TT_KEY_MAX; j++)
        costs[j] = j;
    for (int i = 0; i < TT_KEY_MAX && a[i]; i++) {
        int diagonal = costs[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (a[i] != b[j - 1]);
            diagonal = costs[j];
            costs[j] = TT_MIN(replaced, TT_MIN(costs[j], costs[j - 1]) + 1);
        }
    }
    return costs[length];
}

void tt_nearest_offer(tt_nearest *nearest, const char *word)
{
    /* Of two equally near words, the one that starts the same for longer is the likelier. */
    int shared = 0;
    while (shared < TT_KEY_MAX - 1 && word[shared] && word[shared] == nearest->typed[shared])
        shared++;
    int distance = edit_distance(nearest->typed, word) * TT_KEY_MAX - shared;
    /* A shortened word is as near as one with two slips, and the shortest such word wins. */
    size_t typed = strlen(nearest->typed);
    if (typed >= SHORTEST_PART && strstr(word, nearest->typed))
        distance = TT_MIN(distance, 2 * TT_KEY_MAX + (int)(strlen(word) - typed));
    if (nearest->best[0] && distance >= nearest->distance)
        return;
    nearest->distance = distance;
    snprintf(nearest->best, sizeof nearest->best, "%s", word);
}

bool tt_is_slip_for(const char *typed, const char *word)
{
    /* Any two short words are close, so those may have only one slip, and a single letter none. */
    size_t length = TT_MAX(strlen(typed), strlen(word));
    return edit_distance(typed, word) <= (length >= SHORTEST_PART ? 2 : length > 1);
}
