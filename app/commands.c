/* The commands, in the order in which --help lists them. */
#include <string.h>

#include "app/command.h"

/* clang-format off */
#define COMMANDS(X) \
    /* one experiment */ \
    X(run) \
    X(score) \
    /* searches */ \
    X(design) \
    X(evolve) \
    X(resume) \
    /* studies */ \
    X(sweep) \
    X(compare) \
    X(calibrate) \
    /* reports */ \
    X(report) \
    /* the viewer */ \
    X(view) \
    /* information */ \
    X(check) \
    X(list)
/* clang-format on */

#define DECLARE(name) extern const tt_command tt_command_##name;
#define ADDRESS(name) &tt_command_##name,

COMMANDS(DECLARE)

const tt_command *const *tt_commands(void)
{
    static const tt_command *const commands[] = {COMMANDS(ADDRESS) NULL};
    return commands;
}

const tt_command *tt_command_find(const char *name)
{
    const tt_command *const *command = tt_commands();
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}
