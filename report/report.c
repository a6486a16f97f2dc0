#include <string.h>

#include "common/record.h"
#include "report/kind.h"
#include "report/render/figure.h"

static const tt_report_kind *const kinds[] = {
    &tt_report_evolve,    &tt_report_sweep,  &tt_report_compare,
    &tt_report_calibrate, &tt_report_design, NULL,
};

static tt_status find_kind(const char *folder, const tt_report_kind **kind, tt_error *error)
{
    const tt_study_kind *study = NULL;
    TT_TRY(tt_study_kind_of(folder, &study, error));
    for (size_t i = 0; (*kind = kinds[i]); i++)
        if ((*kind)->study == study)
            return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT, "%s was written by `%s`, which has no report", folder,
                   study->name);
}

tt_status tt_report_write(const char *folder, const tt_report_options *options, tt_error *error)
{
    tt_report_options chosen;
    tt_callbacks callbacks;
    const tt_report_kind *kind = NULL;
    TT_TRY(TT_RECORD_COPY(tt_report_options, &chosen, options, error));
    TT_TRY(TT_RECORD_COPY(tt_callbacks, &callbacks, chosen.callbacks, error));
    chosen.callbacks = &callbacks;
    tt_figure figure;
    TT_TRY(tt_figure_take(chosen.figure, &figure, error));
    chosen.figure = &figure;
    TT_TRY(find_kind(folder, &kind, error));
    return kind->write(folder, &chosen, error);
}

tt_status tt_report_summary(const char *folder, char **text, tt_error *error)
{
    const tt_report_kind *kind = NULL;
    *text = NULL;
    TT_TRY(find_kind(folder, &kind, error));
    if (kind->summarise)
        return tt_memory_fill(kind->summarise, folder, text, NULL, error);
    return (*text = strdup("")) ? TT_OK : TT_FAIL_MEMORY(error);
}
