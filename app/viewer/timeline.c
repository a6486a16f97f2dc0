#include "app/viewer/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "app/viewer/outcome.h"
#include "common/clock.h"
#include "termitune/common/maths.h"
#include "termitune/sim/view.h"

/* Reading the scores takes at most one part in this many of the time. */
enum { READING_SHARE = 5 };

tt_status tt_timeline_create(tt_trial *trial, tt_timeline *timeline, tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    *timeline =
        (tt_timeline){.read_at = -1,
                      .width = 1 + tt_fitness_column_count(tt_sim_config(sim)),
                      .every = TT_CLAMP(tt_sim_last_step(sim) / TT_TIMELINE_SAMPLES + 1, 1, 50)};
    timeline->samples =
        calloc((TT_TIMELINE_SAMPLES + 1) * timeline->width, sizeof *timeline->samples);
    if (!timeline->samples)
        return TT_FAIL_MEMORY(error);
    tt_timeline_update(timeline, trial);
    return TT_OK;
}

void tt_timeline_clear(tt_timeline *timeline)
{
    free(timeline->samples);
    json_decref(timeline->outcome);
    *timeline = (tt_timeline){0};
}

static float *sample_at(const tt_timeline *timeline, size_t index)
{
    return timeline->samples + index * timeline->width;
}

static void make_room(tt_timeline *timeline)
{
    if (timeline->count < TT_TIMELINE_SAMPLES)
        return;
    timeline->count /= 2;
    timeline->every *= 2;
    for (size_t i = 1; i < timeline->count; i++)
        memcpy(sample_at(timeline, i), sample_at(timeline, 2 * i), timeline->width * sizeof(float));
}

void tt_timeline_update(tt_timeline *timeline, tt_trial *trial)
{
    int step = tt_sim_now(tt_trial_sim(trial));
    if (timeline->read_at == step)
        return;
    double start = tt_clock();
    json_decref(timeline->outcome);
    const double *values = tt_trial_read(trial);
    timeline->outcome = tt_describe_outcome(trial, values);
    timeline->rested = start + READING_SHARE * (tt_clock() - start);
    make_room(timeline);
    float *sample = sample_at(timeline, timeline->count);
    sample[0] = (float)step;
    for (size_t i = 1; i < timeline->width; i++)
        sample[i] = (float)values[i - 1];
    if (timeline->count == 0 ||
        sample[0] >= sample_at(timeline, timeline->count - 1)[0] + (float)timeline->every)
        memcpy(sample_at(timeline, ++timeline->count), sample, timeline->width * sizeof *sample);
    timeline->read_at = step;
    timeline->version++;
}

void tt_timeline_forget_after(tt_timeline *timeline, int step)
{
    const float *latest = sample_at(timeline, timeline->count);
    while (timeline->count > 0 && sample_at(timeline, timeline->count - 1)[0] > (float)step)
        timeline->count--;
    memmove(sample_at(timeline, timeline->count), latest, timeline->width * sizeof *latest);
    timeline->read_at = -1;
    timeline->version++;
}

void tt_timeline_observe(tt_timeline *timeline, tt_trial *trial)
{
    if (tt_sim_now(tt_trial_sim(trial)) % timeline->every == 0 && tt_clock() >= timeline->rested)
        tt_timeline_update(timeline, trial);
}
