/* A strategy as a plug-in: the ant rule of Khuong et al. (2016), with the rates that a public
 * replication gives; they are not checked against the paper.
 *
 *     cc -O2 -shared -fPIC khuong.c -o khuong.so $(pkg-config --cflags --libs termitune)
 *
 * With n deposited pellets next to an ant, it picks up at the rate 0.029 / n and drops at the rate
 * 0.025 + 0.11 n, which fades with the age of the newest of them. It builds out from a wall only
 * above a height that its body sets. For pillars it also needs the `hops` and `pellet_form` of
 * ants.ini.
 */
#include <termitune.h>

typedef struct params {
    double pickup_rate, drop_rate, drop_gain, lifetime, roof_start, step_seconds, wander;
} params;

static const tt_param rows[] = {
    TT_REAL(params, pickup_rate, "0.029", 0, 100, "1/s", TT_LIVE,
            "The rate of picking up, which the number of pellets nearby divides."),
    TT_REAL(params, drop_rate, "0.025", 0, 100, "1/s", TT_LIVE,
            "The rate of dropping on bare ground."),
    TT_REAL(params, drop_gain, "0.11", 0, 100, "1/s", TT_LIVE,
            "What each pellet nearby adds to the rate of dropping."),
    TT_REAL(params, lifetime, "1000", 0.001, 1e9, "s", TT_LIVE,
            "The time in which a pellet's effect on dropping fades to 1/e."),
    TT_REAL(
        params, roof_start, "5.6", 0.1, 100, "cells", TT_LIVE,
        "It starts to build out from a wall at this height, and does so freely at three times it."),
    TT_REAL(params, step_seconds, "1", 0.001, 1000, "s", TT_LIVE,
            "The time that a step stands for."),
    TT_REAL(params, wander, "0.5", 0, TT_PI, "radians", TT_LIVE,
            "The largest random turn in a step."),
};

static tt_needs needs(const tt_caste_params *caste)
{
    (void)caste;
    return (tt_needs){.actions = TT_ACTION_TURN | TT_ACTION_SOIL};
}

static double rate_of(const tt_batch *batch, int ant, const params *p)
{
    double pellets = batch->probe(batch, ant, TT_PROBE_PELLETS, 0);
    if (!batch->load[ant])
        return p->pickup_rate / TT_MAX(pellets, 1);
    /* Bare ground counts as marked when the run began. */
    double age =
        pellets > 0 ? batch->probe(batch, ant, TT_PROBE_PELLET_AGE, 0) : (double)batch->step;
    return (p->drop_rate + p->drop_gain * pellets) * tt_exp(-age * p->step_seconds / p->lifetime);
}

static double height_factor(const tt_batch *batch, int ant, const params *p)
{
    double gap = batch->load[ant] ? batch->probe(batch, ant, TT_PROBE_GAP, 0) : 0;
    return gap > 0 ? TT_CLAMP((gap / p->roof_start - 1) / 2, 0, 1) : 1;
}

static void decide(const tt_batch *batch)
{
    const params *p = batch->params.own;
    for (int ant = 0; ant < batch->count; ant++) {
        /* tt_exp, unlike exp, gives the same bits on every CPU. */
        double chance = 1 - tt_exp(-rate_of(batch, ant, p) * p->step_seconds);
        chance *= height_factor(batch, ant, p);
        int action = batch->load[ant] ? TT_DEPOSIT : TT_PICK_UP;
        batch->soil[ant] = batch->random[0][ant] < chance ? action : TT_KEEP;
        batch->turn[ant] = (float)p->wander * (2 * batch->random[1][ant] - 1);
    }
}

static const tt_strategy khuong = {
    .size = sizeof(tt_strategy),
    .name = "khuong",
    .help = "Ants that drop pellets where fresh ones lie, and pick up where few do.",
    .params = TT_TABLE(params, rows),
    .needs = needs,
    .decide = decide,
};

TT_PLUGIN(.strategy = &khuong);
