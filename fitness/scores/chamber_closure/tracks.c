#include "fitness/scores/chamber_closure/tracks.h"

enum { SAMPLES = 1000 / TT_TRACK_INTERVAL, MOST_FOLLOWED = 2048 };

/* An agent that is further than this from an opening on either side of it did not walk through. */
enum { REACH = 6 };

void tt_tracks_start(tt_tracks *tracks, const tt_scoring *scoring)
{
    int agents = tt_sim_agents(scoring->sim).count;
    tracks->stride = agents / MOST_FOLLOWED + 1;
    tracks->count = agents / tracks->stride;
    tracks->places = tt_scoring_keep(scoring, "tracks", TT_I32, SAMPLES * (size_t)tracks->count);
}

/* The sample that was taken, or will be, so many samples from now. */
static int32_t *sample(const tt_tracks *tracks, const tt_sim *sim, int ahead)
{
    return tracks->places + (tt_sim_now(sim) / TT_TRACK_INTERVAL + ahead) % SAMPLES * tracks->count;
}

void tt_tracks_observe(tt_tracks *tracks, const tt_sim *sim, const tt_marks *marks)
{
    tt_agents_view agents = tt_sim_agents(sim);
    int32_t *places = sample(tracks, sim, 0);
    for (int i = 0; i < tracks->count; i++)
        places[i] = tt_marks_agent(marks, &agents, i * tracks->stride);
}

static uint64_t opening_between(const tt_cavity *cavity, int from, int to)
{
    int first = tt_cavity_opening_near(cavity, tt_marks_spot(cavity->marks, from), REACH);
    int second = tt_cavity_opening_near(cavity, tt_marks_spot(cavity->marks, to), REACH);
    return first >= 0 && first == second ? (uint64_t)1 << first : 0;
}

uint64_t tt_tracks_two_way(const tt_tracks *tracks, const tt_sim *sim, const tt_cavity *cavity)
{
    const tt_marks *marks = cavity->marks;
    uint64_t inwards = 0, outwards = 0;
    for (int agent = 0; agent < tracks->count; agent++) {
        int last = 0;
        for (int ahead = 1; ahead <= SAMPLES; ahead++) {
            int place = sample(tracks, sim, ahead)[agent];
            /* The opening itself is on neither side, so to dither in it is not to cross it. */
            if (place < 0 || place >= marks->count ||
                (marks->at[place] != TT_INSIDE && marks->at[place] != TT_OUTSIDE))
                continue;
            if (last && marks->at[last] != marks->at[place])
                *(marks->at[place] == TT_INSIDE ? &inwards : &outwards) |=
                    opening_between(cavity, last, place);
            last = place;
        }
    }
    return inwards & outwards;
}
