#include "app/viewer/session.h"

#include "common/clock.h"
#include "termitune/common/maths.h"

static void clear_run(tt_run *run)
{
    tt_timeline_clear(&run->timeline);
    tt_chunks_clear(&run->chunks);
    if (run->trial)
        tt_trial_destroy(run->trial);
    tt_experiment_destroy(run->seen);
    tt_experiment_destroy(run->start);
}

tt_status tt_session_check_size(const tt_config *config, tt_error *error)
{
    tt_slot slot;
    TT_TRY(tt_config_find(config, "world.size", &slot, error));
    const int *size = (const void *)((const char *)slot.block->values + slot.param->offset);
    if ((int64_t)size[0] * size[1] * size[2] > TT_MAX_VIEWED_POINTS)
        return TT_FAIL_KEY(error, "world", "size", "the viewer shows at most %d points",
                           TT_MAX_VIEWED_POINTS);
    return TT_OK;
}

static tt_status start_run(tt_run *run, const tt_experiment *experiment, uint32_t seed,
                           tt_kernel_set kernels, tt_error *error)
{
    TT_TRY(tt_experiment_need_world(experiment, error));
    TT_TRY(tt_session_check_size(experiment->config, error));
    TT_TRY(tt_experiment_derive(experiment, NULL, 0, "", &run->start, error));
    TT_TRY(tt_experiment_derive(experiment, NULL, 0, "", &run->seen, error));
    tt_sim_def def = tt_sim_def_default(run->start->config);
    def.inputs = &run->start->inputs;
    def.seed = seed;
    def.kernels = kernels;
    TT_TRY(tt_trial_create(&def, &run->trial, error));
    TT_TRY(tt_chunks_create(tt_trial_sim(run->trial), &run->chunks, error));
    return tt_timeline_create(run->trial, &run->timeline, error);
}

tt_status tt_session_open(tt_session *session, const tt_experiment *experiment, uint32_t seed,
                          tt_error *error)
{
    tt_run run = {0};
    tt_experiment *next = NULL;
    tt_status status = start_run(&run, experiment, seed, session->kernels, error);
    if (status == TT_OK)
        status = tt_experiment_derive(experiment, NULL, 0, "", &next, error);
    if (status != TT_OK) {
        clear_run(&run);
        return status;
    }
    tt_session_close(session);
    session->run = run;
    session->next = next;
    session->run_number++;
    session->edit_number++;
    session->playing = false;
    session->limit = tt_sim_last_step(tt_session_sim(session));
    session->released = -1;
    session->step_seconds = 0;
    return TT_OK;
}

void tt_session_close(tt_session *session)
{
    clear_run(&session->run);
    tt_experiment_destroy(session->next);
}

tt_status tt_session_reset(tt_session *session, uint32_t seed, tt_error *error)
{
    int limit = session->limit, last = tt_sim_last_step(tt_session_sim(session));
    TT_TRY(tt_session_open(session, session->next, seed, error));
    if (session->limit == last)
        session->limit = limit;
    return TT_OK;
}

void tt_session_step(tt_session *session)
{
    double start = tt_clock();
    tt_trial_step(session->run.trial);
    double seconds = tt_clock() - start;
    int steps = tt_sim_now(tt_session_sim(session));
    session->step_seconds += (seconds - session->step_seconds) / TT_MIN(steps, 200);
    tt_timeline_observe(&session->run.timeline, session->run.trial);
}

bool tt_session_held(const tt_session *session)
{
    int now = tt_sim_now(tt_session_sim(session));
    return session->hold_every > 0 && now % session->hold_every == 0 && now != session->released;
}

int tt_session_play(tt_session *session)
{
    /* In seconds: how long a request may have to wait, and how much lost time is made up for. */
    const double slice = 0.008, most_owed = 0.1;
    double start = tt_clock();
    session->due = TT_MAX(session->due, start - most_owed);
    for (;;) {
        if (tt_sim_now(tt_session_sim(session)) >= session->limit)
            session->playing = false;
        if (!session->playing || tt_session_held(session))
            return -1;
        double now = tt_clock();
        if (now - start > slice)
            return 0;
        if (session->due > now)
            return 1 + (int)(1000 * (session->due - now));
        session->due += session->speed > 0 ? 1.0 / session->speed : 0;
        tt_session_step(session);
    }
}
