#include "app/viewer/snapshots.h"

#include <stdlib.h>

#include "common/file.h"
#include "termitune/common/maths.h"

/* Steps between snapshots, at the least, so that taking them costs little of the run's time. */
enum { LEAST_GAP = 50 };

/* Trials list the same arrays in the same order, so the names need no storing. */
static tt_status tape_array(tt_archive *archive, const char *name, tt_element element, size_t count,
                            void *data, tt_error *error)
{
    size_t size = element == TT_U8 ? 1 : element == TT_I64 || element == TT_F64 ? 8 : 4;
    size_t done = archive->loading ? fread(data, size, count, archive->context)
                                   : fwrite(data, size, count, archive->context);
    return done == count ? TT_OK : TT_FAIL(error, TT_FAILED, "cannot carry over %s", name);
}

static tt_status fill_tape(const void *trial, FILE *tape, tt_error *error)
{
    return tt_trial_transfer((tt_trial *)trial, &(tt_archive){false, tape_array, tape}, error);
}

static void thin_out(tt_snapshots *snapshots)
{
    size_t kept = 0;
    snapshots->every *= 2;
    for (size_t i = 0; i < snapshots->count; i++)
        if (snapshots->items[i].step % snapshots->every == 0)
            snapshots->items[kept++] = snapshots->items[i];
        else
            free(snapshots->items[i].bytes);
    snapshots->count = kept;
}

void tt_snapshots_observe(tt_snapshots *snapshots, tt_trial *trial)
{
    const tt_sim *sim = tt_trial_sim(trial);
    tt_snapshot new = {.step = tt_sim_now(sim)};
    if (snapshots->every == 0)
        snapshots->every = TT_MAX(tt_sim_last_step(sim) / TT_MAX_SNAPSHOTS + 1, LEAST_GAP);
    if (new.step % snapshots->every != 0 ||
        (snapshots->count && snapshots->items[snapshots->count - 1].step >= new.step))
        return;
    tt_error ignored;
    if (tt_sim_memory(tt_sim_config(sim)) > TT_SNAPSHOT_MEMORY ||
        tt_memory_fill(fill_tape, trial, &new.bytes, &new.size, &ignored) != TT_OK)
        return;
    snapshots->items[snapshots->count++] = new;
    if (snapshots->count == TT_MAX_SNAPSHOTS || snapshots->count * new.size > TT_SNAPSHOT_MEMORY)
        thin_out(snapshots);
}

const tt_snapshot *tt_snapshots_find(const tt_snapshots *snapshots, int step)
{
    for (size_t i = snapshots->count; i > 0; i--)
        if (snapshots->items[i - 1].step <= step)
            return &snapshots->items[i - 1];
    return NULL;
}

tt_status tt_snapshot_load(const tt_snapshot *snapshot, tt_trial *trial, tt_error *error)
{
    FILE *tape = fmemopen(snapshot->bytes, snapshot->size, "r");
    if (!tape)
        return TT_FAIL_MEMORY(error);
    tt_status status = tt_trial_transfer(trial, &(tt_archive){true, tape_array, tape}, error);
    fclose(tape);
    return status;
}

void tt_snapshots_forget_after(tt_snapshots *snapshots, int step)
{
    while (snapshots->count && snapshots->items[snapshots->count - 1].step > step)
        free(snapshots->items[--snapshots->count].bytes);
}
