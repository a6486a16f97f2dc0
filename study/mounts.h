/* What the way in which a file system is mounted means for a folder of results. */
#ifndef TT_STUDY_MOUNTS_H
#define TT_STUDY_MOUNTS_H

#define TT_MOUNTS "/proc/self/mounts"

/* The mount option under which a lock in `path` succeeds but other hosts do not see it, or NULL.
 * `mounts` is a table in the format of TT_MOUNTS. */
const char *tt_mount_local_locks(const char *mounts, const char *path);

#endif
