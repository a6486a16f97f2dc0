/* Going on with a folder whose model, scores or algorithm have had a new version since. Its journal
 * cannot be replayed, and its rows must not be mixed with new ones. So all its results move to
 * earlier-N/, which is a whole folder of results, and the work starts again beside them.
 *
 * Notes of a folder that has been renewed:
 *     earlier          the name of the last such folder within it
 *     earlier_because  what had changed, in words
 *     renewing         the same name, only while the files are being moved
 */
#ifndef TT_STUDY_RENEWAL_H
#define TT_STUDY_RENEWAL_H

#include "formats/experiment/versions.h"
#include "study/folder.h"
#include "termitune/study/study.h"

/* What a renewed folder may take over from its earlier self. */
typedef struct tt_legacy {
    const tt_folder *earlier;
    bool rows_hold; /* the same runs would give the same numbers today */
    int budget;     /* what `resume` was given, or 0 */
    const tt_callbacks *callbacks;
} tt_legacy;

/* How a kind of study is renewed. */
typedef struct tt_renewal {
    unsigned parts; /* the TT_PART_ flags on which its results depend */
    /* A file or folder that defines the work, as experiment.ini and inputs/ do. May be NULL. */
    const char *defining;
    /* The file that holds a finished folder's answer. */
    const char *(*answer)(const tt_folder *folder);
    /* Whether the folder lies in another study, which must be renewed as a whole. May be NULL. */
    bool (*is_part_of_more)(const char *path);
    /* Replaces the experiment that is about to be stored, and sets its budget. May be NULL. */
    tt_status (*inherit)(const tt_legacy *legacy, tt_folder *folder, tt_experiment **experiment,
                         tt_error *error);
} tt_renewal;

/* Which of `parts` have changed since the folder's results were made. */
tt_status tt_folder_revisions(const char *path, const tt_renewal *renewal, unsigned parts,
                              tt_revisions *revisions, tt_error *error);

/* Renews the folder at `path` if it is outdated and has work to do, and takes out of `def` what
 * that has seen to. One that is outdated and finished stays as it is, and `*finished` is then that
 * folder, locked; otherwise NULL. A kill at any moment loses nothing, and the next call goes on. */
tt_status tt_folder_renew(const tt_cluster_def *setup, const char *path, const tt_renewal *renewal,
                          tt_resume_def *def, tt_folder **finished, tt_error *error);

#endif
