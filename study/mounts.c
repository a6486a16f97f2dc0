#include "study/mounts.h"

#include <mntent.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/file.h"
#include "termitune/common/maths.h"

static bool on_one_device(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev;
}

const char *tt_mount_local_locks(const char *mounts, const char *path)
{
    /* Lustre's, and those of NFS, which shows `nolock` as local_lock=all. */
    static const char *const options[] = {"localflock", "local_lock=all", "local_lock=posix"};
    FILE *table = setmntent(mounts, "re");
    if (!table)
        return NULL;
    const char *found = NULL;
    char line[2 * TT_PATH_MAX];
    for (struct mntent mount; !found && getmntent_r(table, &mount, line, sizeof line);)
        for (size_t i = 0; i < TT_COUNT(options); i++)
            if (hasmntopt(&mount, options[i]) && on_one_device(mount.mnt_dir, path))
                found = options[i];
    endmntent(table);
    return found;
}
