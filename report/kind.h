/* The report of a kind of study is one record, and one entry in report/report.c. */
#ifndef TT_REPORT_KIND_H
#define TT_REPORT_KIND_H

#include "common/file.h"
#include "study/kind.h"
#include "termitune/report/report.h"

typedef struct tt_report_kind {
    const tt_study_kind *study;
    tt_status (*write)(const char *folder, const tt_report_options *options, tt_error *error);
    /* Writes a few lines on the outcome; its context is the folder's path. May be NULL. */
    tt_file_filler *summarise;
} tt_report_kind;

extern const tt_report_kind tt_report_evolve, tt_report_sweep, tt_report_compare, tt_report_design,
    tt_report_calibrate;

#endif
