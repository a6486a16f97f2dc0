/* A command is one file in app/commands/ with one const record, and one entry in app/commands.c. */
#ifndef TT_APP_COMMAND_H
#define TT_APP_COMMAND_H

#include <argp.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/whole_number.h"
#include "termitune/common/error.h"
#include "termitune/sim/sim.h"

/* Options that mean the same in every command that takes them. */
enum {
    TT_OPTION_SET = 1 << 0,       /* --set KEY=VALUE */
    TT_OPTION_SEED = 1 << 1,      /* --seed N */
    TT_OPTION_SEEDS = 1 << 2,     /* --seeds A-B */
    TT_OPTION_OUT = 1 << 3,       /* --out DIR */
    TT_OPTION_BUDGET = 1 << 4,    /* --budget N */
    TT_OPTION_REPEATS = 1 << 5,   /* --repeats N */
    TT_OPTION_NO_REPORT = 1 << 6, /* --no-report */
    TT_OPTION_JOBS = 1 << 7,      /* --jobs N */
};

/* The keys of a command's own options count up from here. */
enum { TT_FIRST_OWN_OPTION = 512 };

typedef struct tt_arguments {
    const char **operands; /* ends in NULL */
    int operand_count;
    const char **sets;              /* each KEY=VALUE, in order; ends in NULL */
    uint32_t first_seed, last_seed; /* both 1 unless given */
    bool seed_given;
    const char *out;           /* NULL unless given */
    int budget, repeats, jobs; /* 0 unless given */
    bool no_report;
    char *command_line;    /* as typed, quoted for a shell */
    tt_kernel_set kernels; /* from this process's TERMITUNE_KERNELS */
    void *own;             /* tt_command::own_size bytes, zero at first */
} tt_arguments;

/* `run` returns the exit code. main prints the message of a failure unless it is empty,
 * as an MPI worker leaves it. main does not start MPI. */
typedef struct tt_command {
    const char *name;
    const char *summary;  /* a few words for the list of commands */
    const char *operands; /* `EXP.ini WORLD.vtkhdf` */
    int least_operands, most_operands;
    const char *help;     /* a paragraph above the options */
    const char *examples; /* lines, each indented by two spaces */
    unsigned shared;      /* TT_OPTION_ bits */

    const struct argp_option *options; /* its own, ending in {0}; may be NULL */
    size_t own_size;
    /* Stores one of `options` in `own`. main puts the option's name before a message. */
    tt_status (*option)(int key, const char *value, void *own, tt_error *error);

    tt_status (*run)(const tt_arguments *arguments, tt_error *error);
} tt_command;

/* All commands, ending in NULL. */
const tt_command *const *tt_commands(void);

/* NULL if there is none of that name. */
const tt_command *tt_command_find(const char *name);

/* Reads the options and operands after the command's name, which is argv[0], and runs it. */
tt_status tt_command_execute(const tt_command *command, int argc, char **argv, tt_error *error);

/* Adds the value of a repeatable option to a list that has room for `most` and a final NULL. */
tt_status tt_option_append(const char **list, size_t most, const char *value, tt_error *error);

/* Reads `A-B`, or `N` for one seed. */
tt_status tt_option_seeds(const char *text, uint32_t *first, uint32_t *last, tt_error *error);

/* Prints a line for the user on standard error, after the program's name. */
void tt_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
