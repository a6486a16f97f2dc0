/* Any text is refused with a message, or is an experiment that is written and read back the same.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "formats/experiment/experiment.h"
#include "study/problem.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* NULL if it is refused. */
static char *rewritten(const char *text, size_t size, tt_error *error)
{
    tt_experiment *experiment = NULL;
    tt_problem *problem = NULL;
    char *written = NULL;
    if (tt_experiment_parse(text, size, "fuzz.ini", "/nonexistent", NULL, &experiment, error) ==
            TT_OK &&
        tt_experiment_problem(experiment, &problem, error) == TT_OK) {
        FILE *out = open_memstream(&written, &size);
        if (tt_experiment_write(experiment, NULL, out, error) != TT_OK)
            abort();
        fclose(out);
    }
    tt_problem_destroy(problem);
    tt_experiment_destroy(experiment);
    return written;
}

/* A path could name a file outside the fuzzer's own folders. */
static bool may_name_file(const uint8_t *data, size_t size)
{
    return memchr(data, '/', size) != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (may_name_file(data, size))
        return 0;
    tt_error error = {0};
    char *once = rewritten((const char *)data, size, &error);
    char *twice = once ? rewritten(once, strlen(once), &error) : NULL;
    if (once ? !twice || strcmp(once, twice) != 0 : !strstr(error.message, "fuzz.ini")) {
        fprintf(stderr, "%s\n%s\n", once ? once : "", twice ? twice : error.message);
        abort();
    }
    free(once);
    free(twice);
    return 0;
}
