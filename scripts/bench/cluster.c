/* How a search uses many ranks, on a simulated network and clock. Rank 0's own CPU time is real.
 * docs/clusters.md has the figures.
 *
 *     cluster busy      the share of the time that ranks evaluate, and the answer's quality
 *     cluster scaling   the time to an answer of the same quality against the number of ranks
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"
#include "tests/support/simulated_cluster.h"

static cluster_outcome mean_of(cluster_trial trial, int searches)
{
    cluster_outcome mean = {0};
    trial.charge_cpu = true;
    for (trial.seed = 1; trial.seed <= searches; trial.seed++) {
        tt_error error;
        cluster_outcome one;
        if (simulate_cluster(&trial, &one, &error) != TT_OK) {
            fprintf(stderr, "%s\n", error.message);
            exit(1);
        }
        mean.seconds += one.seconds / searches;
        mean.busy += one.busy / searches;
        mean.busy_in_generations += one.busy_in_generations / searches;
        mean.quality += one.quality / searches;
    }
    return mean;
}

static void print_row(const cluster_trial *trial, const cluster_outcome *mean)
{
    static const char *const loads[] = {"spread", "stragglers", "slow summit"};
    printf("%s,%d,%d,%s,%d,%.1f,%.3f,%.3f,%.4f\n", loads[trial->load], trial->ranks, trial->workers,
           trial->asynchronous ? "on" : "off", trial->budget, mean->seconds,
           mean->busy_in_generations, mean->busy, mean->quality);
    fflush(stdout);
}

static void compare_settings(cluster_trial trial, int searches)
{
    for (int setting = 0; setting < 3; setting++) {
        trial.workers = setting ? trial.ranks : 0;
        trial.asynchronous = setting == 2;
        cluster_outcome mean = mean_of(trial, searches);
        print_row(&trial, &mean);
    }
}

static void busy(void)
{
    for (cluster_load load = LOAD_SPREAD; load <= LOAD_SLOW_SUMMIT; load++)
        compare_settings((cluster_trial){.ranks = 32, .load = load, .budget = 10000}, 8);
    compare_settings((cluster_trial){.ranks = 1024, .budget = 100000}, 1);
}

/* A row for a rough answer and one for a fine one. The budget grows by a half until the mean
 * quality is that good. */
static void scaling(void)
{
    static const int ranks[] = {1, 4, 16, 64, 256, 1024};
    static const double qualities[] = {0.99, 0.997};
    for (size_t i = 0; i < TT_COUNT(ranks); i++) {
        cluster_trial trial = {.ranks = ranks[i], .workers = ranks[i], .budget = 400};
        cluster_outcome mean = mean_of(trial, 8);
        for (size_t j = 0; j < TT_COUNT(qualities); j++) {
            while (mean.quality < qualities[j] && trial.budget < 100000) {
                trial.budget += trial.budget / 2;
                mean = mean_of(trial, 8);
            }
            print_row(&trial, &mean);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 2 || (strcmp(argv[1], "busy") != 0 && strcmp(argv[1], "scaling") != 0)) {
        fputs("usage: cluster busy|scaling\n", stderr);
        return 2;
    }
    puts("load,ranks,workers,asynchronous,budget,seconds,busy_in_generations,busy,quality");
    (strcmp(argv[1], "busy") == 0 ? busy : scaling)();
    return 0;
}
