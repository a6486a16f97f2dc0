#include "app/viewer/session.h"

#include "common/clock.h"
#include "termitune/common/maths.h"

/* Long enough to see a structure grow. */
enum { SECONDS_A_RUN = 20 };

/* In steps a second, rounded to two digits. */
static int usual_speed(int steps)
{
    int speed = TT_MAX(steps / SECONDS_A_RUN, 1), unit = 1;
    while (speed / unit >= 100)
        unit *= 10;
    return (speed + unit / 2) / unit * unit;
}

tt_status tt_session_restart(tt_session *session, const tt_edit_plan *plan, tt_error *error)
{
    tt_run run;
    tt_status status = tt_run_create(plan, session->kernels, &run, error);
    if (status != TT_OK) {
        tt_run_clear(&run);
        return status;
    }
    int last = tt_sim_last_step(tt_trial_sim(run.trial));
    if (!session->run.trial || last != tt_sim_last_step(tt_session_sim(session)))
        session->limit = last;
    if (!session->speed_chosen)
        session->speed = usual_speed(last);
    tt_run_clear(&session->run);
    session->run = run;
    session->run_number++;
    session->playing = false;
    session->released = -1;
    return TT_OK;
}

static void clear_work(tt_session *session)
{
    json_decref(session->edits);
    json_decref(session->undone);
    tt_edit_plan_clear(&session->plan);
    tt_base_clear(&session->base);
}

tt_status tt_session_open(tt_session *session, const tt_base *base, tt_error *error)
{
    tt_session new = {.edits = json_array(), .undone = json_array()};
    tt_status status = tt_base_copy(base, &new.base, error);
    if (status == TT_OK)
        status = tt_edit_plan_start(base->experiment, base->seed, &new.plan, error);
    if (status == TT_OK)
        status = tt_session_restart(session, &new.plan, error);
    clear_work(status == TT_OK ? session : &new);
    TT_TRY(status);
    session->base = new.base;
    session->plan = new.plan;
    session->edits = new.edits;
    session->undone = new.undone;
    session->limit = tt_sim_last_step(tt_session_sim(session));
    session->opening_number++;
    session->edit_number++;
    return TT_OK;
}

void tt_session_close(tt_session *session)
{
    tt_run_clear(&session->run);
    clear_work(session);
}

bool tt_session_held(const tt_session *session)
{
    int now = tt_run_now(&session->run);
    return session->hold_every > 0 && now % session->hold_every == 0 && now != session->released &&
           !tt_run_hurries(&session->run);
}

tt_status tt_session_seek(tt_session *session, int step, tt_error *error)
{
    tt_run *run = &session->run;
    const tt_snapshot *nearest = tt_snapshots_find(&run->snapshots, step);
    if (step < tt_run_now(run) || (nearest && nearest->step > tt_run_now(run)))
        TT_TRY(tt_run_rewind(run, &session->plan, step, error));
    run->goal = step;
    session->limit = TT_MAX(session->limit, step);
    /* Looking about in the run is no reason to capture. */
    session->released = step;
    return TT_OK;
}

int tt_session_play(tt_session *session)
{
    /* In seconds: how long a request may have to wait, and how much lost time is made up for. */
    const double slice = 0.008, most_owed = 0.1;
    tt_run *run = &session->run;
    double start = tt_clock();
    session->due = TT_MAX(session->due, start - most_owed);
    for (;; tt_run_step(run)) {
        if (tt_run_now(run) >= session->limit)
            session->playing = false;
        if (!tt_session_moves(session) || tt_session_held(session))
            return -1;
        double now = tt_clock();
        if (now - start > slice)
            return 0;
        if (tt_run_hurries(run))
            continue;
        if (session->due > now)
            return 1 + (int)(1000 * (session->due - now));
        session->due += session->speed > 0 ? 1.0 / session->speed : 0;
    }
}

tt_status tt_session_write_experiment(const tt_session *session, FILE *out, tt_error *error)
{
    const tt_sim *sim = tt_session_sim(session);
    char steps[16];
    snprintf(steps, sizeof steps, "%d",
             tt_sim_now(sim) > 0 ? tt_sim_now(sim) : tt_sim_last_step(sim));
    tt_base_write_heading(&session->base, sim, out);
    tt_write_options options = {.overrides = &(tt_override){"world.steps", steps},
                                .override_count = 1};
    return tt_experiment_write(session->plan.seen, &options, out, error);
}
