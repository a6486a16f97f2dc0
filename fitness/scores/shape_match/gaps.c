#include "fitness/scores/shape_match/gaps.h"

/* A side is followed for so many cells. What ends sooner is a crumb. */
enum { DEPTH = 4 };

/* Between gaps every mark is TT_AIR, or DONE for a gap that has been judged. */
enum { DONE = TT_FIRST_MARK, NEAR, SIDE, GAP };

typedef struct search {
    const uint8_t *facts;
    tt_marks *marks;
    int32_t *near;       /* the gap's points, and then those around it by distance */
    int gap, rim, count; /* where the gap ends, where the furthest begin, and where all end */
} search;

/* By corners too, since a slanting cut is one gap. */
static void list_gap(search *s, int start)
{
    uint8_t *at = s->marks->at;
    s->count = 0;
    at[s->near[s->count++] = start] = GAP;
    for (int done = 0; done < s->count; done++)
        for (int i = 0, point = s->near[done]; i < TT_BY_CORNERS; i++) {
            int next = point + s->marks->steps[i];
            if ((s->facts[next] & TT_MISSED) && at[next] == TT_AIR)
                at[s->near[s->count++] = next] = GAP;
        }
    s->gap = s->count;
}

static void list_surroundings(search *s)
{
    uint8_t *at = s->marks->at;
    for (int depth = 1, done = 0; depth <= DEPTH; depth++)
        for (s->rim = s->count; done < s->rim; done++)
            for (int i = 0, point = s->near[done]; i < TT_BY_FACES; i++) {
                int next = point + s->marks->steps[i];
                if (at[next] == TT_AIR && (s->facts[next] & (TT_PLANNED | TT_PRESENT)) &&
                    !(s->facts[next] & TT_MISSED))
                    at[s->near[s->count++] = next] = NEAR;
            }
}

static bool any_is_a_foot(const search *s, const int32_t *points, int count)
{
    for (int i = 0; i < count; i++)
        if (s->facts[points[i]] & TT_FOOT)
            return true;
    return false;
}

/* Whether the gap parts the ground from soil that hangs close above it. */
static bool lies_under_a_leg(const search *s)
{
    int plane = s->marks->plane;
    for (int i = 0; i < s->gap; i++) {
        int point = s->near[i];
        if (!(s->facts[point] & TT_FOOT))
            continue;
        for (int up = 0; up < DEPTH && (s->facts[point] & TT_MISSED); up++)
            point += plane;
        if (s->facts[point] & TT_PRESENT)
            return true;
    }
    return false;
}

/* The ground is a side too, for a leg that does not reach it. */
static bool cuts(search *s)
{
    bool on_ground = lies_under_a_leg(s);
    int sides = 0;
    for (int i = s->rim; i < s->count; i++) {
        if (s->marks->at[s->near[i]] != NEAR || !(s->facts[s->near[i]] & TT_PLANNED))
            continue;
        int count = tt_marks_fill(s->marks, s->near[i], TT_BY_FACES, SIDE);
        if (++sides > 1 || (on_ground && !any_is_a_foot(s, s->marks->queue, count)))
            return true;
    }
    return false;
}

int tt_gaps_count_cuts(const uint8_t *facts, tt_marks *marks, int32_t *near)
{
    search s = {facts, marks, near, 0, 0, 0};
    int found = 0;
    tt_marks_set_all(marks, TT_AIR);
    for (int index = 0; index < marks->count; index++) {
        if (!(facts[index] & TT_MISSED) || marks->at[index] != TT_AIR)
            continue;
        list_gap(&s, index);
        list_surroundings(&s);
        found += cuts(&s);
        for (int i = 0; i < s.count; i++)
            marks->at[near[i]] = i < s.gap ? DONE : TT_AIR;
    }
    return found;
}
