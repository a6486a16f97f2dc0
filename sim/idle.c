#include "sim/idle.h"

#include "sim/state.h"

/* Whether the swarm has all that it will get, and could build with it. */
static bool is_left_to_itself(const tt_sim *sim)
{
    bool builds = false;
    for (int i = 0; i < sim->swarm.caste_count; i++) {
        const tt_caste *caste = &sim->swarm.castes[i];
        if (sim->now <= caste->common->start_step)
            return false;
        builds |= (caste->needs.actions & TT_ACTION_SOIL) != 0;
    }
    return builds && sim->now > sim->world->warmup && sim->next_event >= sim->world->steps;
}

int tt_idle_steps(tt_idle_watch *watch, const tt_sim *sim)
{
    int64_t pellets = sim->tally.pickups + sim->tally.deposits;
    if (pellets != watch->pellets || !is_left_to_itself(sim))
        *watch = (tt_idle_watch){pellets, sim->now};
    return sim->now - watch->since;
}
