/* What the names in a formula stand for. */
#ifndef TT_COMMON_FORMULA_NAMES_H
#define TT_COMMON_FORMULA_NAMES_H

#include "termitune/common/config.h"

enum { TT_MAX_CONSTANTS = 1000 };

/* Adds the block of [constants], if the settings have that section. */
tt_status tt_constants_declare(tt_config *config, const tt_settings *settings, tt_error *error);

/* That block, whose values are doubles, or NULL. */
const tt_block *tt_constants_block(const tt_config *config);

/* A number, which `low` and `high` both hold, or an input whose values lie between them. */
typedef struct tt_operand {
    bool is_input;
    int input; /* the vocabulary's own code for it */
    double low, high;
} tt_operand;

static inline tt_operand tt_operand_number(double value)
{
    return (tt_operand){.low = value, .high = value};
}

/* A name that the experiment gives hides a built-in one, so a later release's new names cannot
 * change what a file means. */
typedef enum tt_name_rank {
    TT_NAME_SUGGESTED, /* only offered as the nearest to a mistyped one */
    TT_NAME_BUILT_IN,
    TT_NAME_OWN,
} tt_name_rank;

typedef struct tt_name_search tt_name_search;

/* The name is `first`, or `first`.`second` if that is not empty. */
void tt_name_offer(tt_name_search *search, tt_name_rank rank, const char *first, const char *second,
                   tt_operand operand);

/* Every formula may use pi, inf, the constants and the keys that hold numbers. */
typedef struct tt_vocabulary {
    const tt_config *config;
    /* Calls tt_name_offer with each further name. May be NULL. */
    void (*offer)(const void *context, tt_name_search *search);
    const void *context;
    /* Whether a key's value is unknown, and so NaN. May be NULL. */
    bool (*is_unknown)(const tt_config *config, const char *key);
} tt_vocabulary;

/* The message for an unknown name gives the nearest valid one. */
tt_status tt_name_find(const tt_vocabulary *vocabulary, const char *name, tt_operand *operand,
                       tt_error *error);

#endif
