#include "app/viewer/run.h"

#include "common/clock.h"
#include "sim/params.h"
#include "termitune/common/maths.h"

enum { STEPS_IN_MEAN = 200 };

static tt_status make_trial(const tt_edit_plan *plan, tt_run *run, tt_error *error)
{
    TT_TRY(tt_experiment_derive(plan->seen, NULL, 0, "", &run->start, error));
    tt_sim_def def = tt_experiment_sim_def(run->start);
    def.seed = plan->seed;
    def.kernels = run->kernels;
    return tt_trial_create(&def, &run->trial, error);
}

static void drop_trial(tt_run *run)
{
    tt_trial_destroy(run->trial);
    tt_experiment_destroy(run->start);
}

tt_status tt_run_create(const tt_edit_plan *plan, tt_kernel_set kernels, tt_run *run,
                        tt_error *error)
{
    *run = (tt_run){.kernels = kernels};
    TT_TRY(make_trial(plan, run, error));
    TT_TRY(tt_chunks_create(tt_trial_sim(run->trial), &run->chunks, error));
    return tt_timeline_create(run->trial, &run->timeline, error);
}

void tt_run_clear(tt_run *run)
{
    tt_snapshots_forget_after(&run->snapshots, -1);
    tt_timeline_clear(&run->timeline);
    tt_chunks_clear(&run->chunks);
    drop_trial(run);
    *run = (tt_run){0};
}

void tt_run_step(tt_run *run)
{
    double start = tt_clock();
    tt_trial_step(run->trial);
    run->steps_timed = TT_MIN(run->steps_timed + 1, STEPS_IN_MEAN);
    run->step_seconds += (tt_clock() - start - run->step_seconds) / run->steps_timed;
    tt_snapshots_observe(&run->snapshots, run->trial);
    if (!tt_run_hurries(run) || tt_run_now(run) > run->reached)
        tt_timeline_observe(&run->timeline, run->trial);
    run->reached = TT_MAX(run->reached, tt_run_now(run));
}

tt_status tt_run_rewind(tt_run *run, const tt_edit_plan *plan, int step, tt_error *error)
{
    const tt_snapshot *snapshot = tt_snapshots_find(&run->snapshots, step);
    tt_run new = {.kernels = run->kernels};
    tt_status status = make_trial(plan, &new, error);
    if (status == TT_OK && snapshot)
        status = tt_snapshot_load(snapshot, new.trial, error);
    drop_trial(status == TT_OK ? run : &new);
    TT_TRY(status);
    run->trial = new.trial;
    run->start = new.start;
    run->timeline.read_at = -1;
    tt_chunks_distrust(&run->chunks);
    return TT_OK;
}

void tt_run_arrive(tt_run *run)
{
    while (tt_run_hurries(run))
        tt_run_step(run);
    /* The coming step sets them again, to no further effect. */
    const tt_config *config = run->start->config;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_change_table, block));) {
        const tt_change_params *change = block->values;
        tt_error ignored;
        if (change->step == tt_run_now(run) && tt_edit_made(block->section))
            tt_sim_set(tt_trial_sim(run->trial), change->key, change->value, &ignored);
    }
}

void tt_run_forget_after(tt_run *run, int step)
{
    tt_snapshots_forget_after(&run->snapshots, step);
    tt_timeline_forget_after(&run->timeline, step);
    run->reached = TT_MIN(run->reached, step);
}
