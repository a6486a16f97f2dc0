#include "app/viewer/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "termitune/common/maths.h"
#include "termitune/sim/view.h"

/* Reading the scores takes at most one part in this many of the time. */
enum { READING_SHARE = 5 };

tt_status tt_timeline_create(tt_trial *trial, tt_timeline *timeline, tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    *timeline =
        (tt_timeline){.width = 1 + tt_fitness_column_count(tt_sim_config(sim)),
                      .every = TT_CLAMP(tt_sim_last_step(sim) / TT_TIMELINE_SAMPLES + 1, 1, 50)};
    timeline->samples = calloc(TT_TIMELINE_SAMPLES * timeline->width, sizeof *timeline->samples);
    if (!timeline->samples)
        return TT_FAIL_MEMORY(error);
    tt_timeline_update(timeline, trial);
    return TT_OK;
}

void tt_timeline_clear(tt_timeline *timeline)
{
    free(timeline->samples);
    *timeline = (tt_timeline){0};
}

static float *sample_at(const tt_timeline *timeline, size_t index)
{
    return timeline->samples + index * timeline->width;
}

/* The step of the sample that lies `back` before the end. */
static float step_from_end(const tt_timeline *timeline, size_t back)
{
    return sample_at(timeline, timeline->count - back)[0];
}

static void make_room(tt_timeline *timeline)
{
    if (timeline->count >= 2 &&
        step_from_end(timeline, 1) - step_from_end(timeline, 2) < (float)timeline->every)
        timeline->count--;
    if (timeline->count < TT_TIMELINE_SAMPLES)
        return;
    timeline->count /= 2;
    timeline->every *= 2;
    for (size_t i = 1; i < timeline->count; i++)
        memcpy(sample_at(timeline, i), sample_at(timeline, 2 * i), timeline->width * sizeof(float));
}

void tt_timeline_update(tt_timeline *timeline, tt_trial *trial)
{
    float step = (float)tt_sim_now(tt_trial_sim(trial));
    if (timeline->count > 0 && step_from_end(timeline, 1) == step)
        return;
    make_room(timeline);
    double start = tt_clock();
    const double *values = tt_trial_read(trial);
    timeline->rested = start + READING_SHARE * (tt_clock() - start);
    float *sample = sample_at(timeline, timeline->count++);
    sample[0] = step;
    for (size_t i = 1; i < timeline->width; i++)
        sample[i] = (float)values[i - 1];
    timeline->version++;
}

void tt_timeline_observe(tt_timeline *timeline, tt_trial *trial)
{
    if (tt_sim_now(tt_trial_sim(trial)) % timeline->every == 0 && tt_clock() >= timeline->rested)
        tt_timeline_update(timeline, trial);
}
