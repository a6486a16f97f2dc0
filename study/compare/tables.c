/* searches.csv and comparison.csv. */
#include <math.h>

#include "common/notice.h"
#include "study/compare/findings.h"
#include "termitune/common/maths.h"

static tt_status write_searches(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    static const int measures[] = {TT_MEASURE_FITNESS,   TT_MEASURE_AS_TUNED, TT_MEASURE_REACHED,
                                   TT_MEASURE_FIRST_RUN, TT_MEASURE_WORKING,  TT_MEASURE_PERTURBED,
                                   TT_MEASURE_CHANGED};
    const tt_findings *findings = context;
    fputs("experiment,repeat,seed,fitness,fitness_as_tuned,evaluations_to_target,"
          "evaluations_to_first_run,working_share,perturbed_fitness,changed_fitness,target,"
          "evaluations,failed_runs,keeps_limits\n",
          file);
    tt_csv_writer out = {.file = file};
    for (size_t arm = 0; arm < findings->comparison->arm_count; arm++) {
        for (int repeat = 0; repeat < findings->comparison->repeats; repeat++) {
            const tt_search_summary *search = tt_findings_search(findings, arm, (size_t)repeat);
            tt_csv_put_text(&out, findings->comparison->arms[arm].label);
            tt_csv_put_integer(&out, repeat + 1);
            tt_csv_put_integer(&out, search->seed);
            for (size_t i = 0; i < TT_COUNT(measures); i++)
                tt_csv_put_number(&out, search->measures[measures[i]]);
            tt_csv_put_number(&out, findings->target);
            tt_csv_put_integer(&out, (long long)search->evaluations);
            tt_standing standing = search->standings[TT_MEASURE_FITNESS];
            tt_csv_put_integer(&out, (long long)standing.failures);
            tt_csv_put_number(
                &out, standing.failures < standing.runs ? (double)(standing.violation == 0) : NAN);
            tt_csv_end_row(&out);
        }
    }
    return TT_OK;
}

typedef struct verdicts {
    const tt_findings *findings;
    tt_pair pairs[TT_PAIRS_MAX];
    size_t count;
} verdicts;

static tt_status write_pairs(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const verdicts *verdicts = context;
    const tt_arm *arms = verdicts->findings->comparison->arms;
    fputs("a,b,difference,ci_low,ci_high,p_value,effect_size,uncorrected_p_value,verdict\n", file);
    tt_csv_writer out = {.file = file};
    for (const tt_pair *pair = verdicts->pairs; pair < verdicts->pairs + verdicts->count; pair++) {
        const double numbers[] = {pair->difference.value, pair->difference.low,
                                  pair->difference.high,  pair->p_value,
                                  pair->effect_size,      pair->raw_p};
        tt_csv_put_text(&out, arms[pair->a].label);
        tt_csv_put_text(&out, arms[pair->b].label);
        for (size_t i = 0; i < TT_COUNT(numbers); i++)
            tt_csv_put_number(&out, numbers[i]);
        tt_csv_put_text(&out, tt_verdict_text(verdicts->findings, pair, "better"));
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static void warn_of_flaws(const tt_findings *findings, const tt_callbacks *callbacks)
{
    const tt_comparison *comparison = findings->comparison;
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        size_t flawed = tt_findings_flawed(findings, arm);
        if (flawed)
            tt_warn(callbacks,
                    "%zu of the %d recommendations of %s fail or break a limit on unseen "
                    "seeds; they rank last whatever their fitness",
                    flawed, comparison->repeats, comparison->arms[arm].label);
    }
}

static tt_status write_files(const tt_findings *findings, const tt_callbacks *callbacks,
                             tt_error *error)
{
    const char *folder = tt_folder_path(findings->comparison->folder);
    verdicts verdicts = {.findings = findings};
    verdicts.count = tt_findings_pairs(findings, TT_MEASURE_FITNESS, verdicts.pairs);
    TT_TRY(findings->scratch->status);
    warn_of_flaws(findings, callbacks);
    TT_TRY(tt_file_replace(folder, "searches.csv", write_searches, findings, error));
    return tt_file_replace(folder, "comparison.csv", write_pairs, &verdicts, error);
}

tt_status tt_comparison_summarise(const tt_comparison *comparison, const tt_callbacks *callbacks,
                                  tt_error *error)
{
    tt_scratch memory = {0};
    tt_findings findings;
    if (tt_findings_read(&memory, comparison, &findings))
        tt_scratch_ok(&memory, write_files(&findings, callbacks, &memory.error));
    return tt_scratch_release(&memory, error);
}
