#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "study/mounts.h"

static const char *option_for_proc(const char *table)
{
    char path[] = "/tmp/termitune-XXXXXX";
    int file = mkstemp(path);
    assert_true(dprintf(file, "%s\n", table) > 0);
    close(file);
    const char *option = tt_mount_local_locks(path, "/proc/self");
    unlink(path);
    return option;
}

static void locks_that_hold_on_one_host_are_known(UNUSED void **state)
{
    assert_string_equal(option_for_proc("a / ext4 rw 0 0\nb /proc lustre rw,localflock 0 0"),
                        "localflock");
    assert_string_equal(option_for_proc("b /proc nfs rw,nolock,local_lock=all,addr=b 0 0"),
                        "local_lock=all");
    assert_null(option_for_proc("a / lustre rw,localflock 0 0\nb /proc lustre rw,flock 0 0"));
    assert_null(option_for_proc("b /proc nfs4 rw,local_lock=none 0 0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(locks_that_hold_on_one_host_are_known)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
