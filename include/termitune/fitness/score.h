/** @file
 * A score judges a run: it starts, observes at fixed steps, and finishes with a number in [0, 1]
 * and its raw measurements. It looks at the simulation through sim/view.h. To keep a run repeatable
 * it uses common/maths.h and has no memory but what it gets here. What it remembers must not depend
 * on tt_sim_last_step, because a stored run may be carried on further. These records grow only at
 * the end.
 */
#ifndef TT_FITNESS_SCORE_H
#define TT_FITNESS_SCORE_H

#include "../sim/scalar.h"
#include "../sim/view.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** What is known of a world beside its terrain. A stored one may lack either. */
enum {
    TT_KNOWN_AGENTS = 1 << 0,  /**< Where the agents are and what they carry. */
    TT_KNOWN_HISTORY = 1 << 1, /**< The tally, and what the score observed. */
};

/** One score at work on one simulation. */
typedef struct tt_scoring {
    const tt_sim *sim;
    const tt_inputs *inputs;  /**< Valid during `start` only, and may be NULL. */
    const void *params;       /**< The struct of tt_score::params. */
    void *state;              /**< tt_score::state_size bytes, zero at first, and never stored. */
    unsigned known;           /**< TT_KNOWN_ flags. */
    struct tt_memory *memory; /**< Not for the score. */
} tt_scoring;

/** In `start`: zeroed working memory that is freed with the trial, or NULL if there is none left.
 * The trial then fails, so `start` need only avoid using it. */
void *tt_scoring_scratch(const tt_scoring *scoring, size_t count, size_t size);

/** Like tt_scoring_scratch, for what the score remembers: the array is saved in world files under
 * `name`, and loaded from them. */
void *tt_scoring_keep(const tt_scoring *scoring, const char *name, tt_element element,
                      size_t count);

/** A raw measurement; its column is `SCORE.NAME`. */
typedef struct tt_detail {
    const char *name;
    const char *unit;
    const char *help;
} tt_detail;

/** Bytes in a verdict's words, the final zero included. */
enum { TT_VERDICT_MAX = 256 };

/** Whether what a score asks for has come about. */
typedef enum tt_attainment {
    TT_AIM_UNSTATED, /**< The score only measures, or does not say. */
    TT_AIM_MISSED,
    TT_AIM_PARTLY_MET,
    TT_AIM_MET,
} tt_attainment;

typedef struct tt_score {
    size_t size; /**< TT_SCORE fills in this and the next three. */
    const char *name;
    const char *help;
    tt_table weight;
    tt_table params; /**< Keys of `[fitness.NAME]`; may be empty. */
    const tt_detail *details;
    size_t detail_count;
    size_t state_size;
    bool needs_history; /**< Without history its value and details are all NaN. */
    int interval;       /**< `observe` follows each step that is a multiple of this. */

    /** Refuses settings that cannot work. `inputs` may be NULL. May be NULL. */
    tt_status (*check)(const tt_config *config, const tt_inputs *inputs, const void *params,
                       tt_error *error);
    /** Called at step 0, to take memory. May be NULL. */
    tt_status (*start)(const tt_scoring *scoring, tt_error *error);
    /** Must not allocate. May be NULL. */
    void (*observe)(const tt_scoring *scoring);
    /** Returns the score as it stands now, or NaN if that needs something that is not known.
     * `details` holds NaN, which stands for an empty cell, until it is set. Logs call this at any
     * step, so it must leave all kept arrays as they are. */
    double (*finish)(const tt_scoring *scoring, double *details);
    /** How far the structure has come, in [0, 1], for giving up early. NULL means `finish`. */
    double (*progress)(const tt_scoring *scoring);
    /** Hands out tables of what it sees now, for `run --out`. Like `finish`, it leaves all kept
     * arrays as they are. May be NULL. */
    void (*tables)(const tt_scoring *scoring, tt_export *out);
    /** Says in a sentence how things stand, from what `finish` just gave, and whether the aim is
     * met. May be NULL. */
    tt_attainment (*verdict)(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX]);
    /** The name of the source that the structure is to hold, or NULL. Pictures draw it as a queen
     * and cut through it. May be NULL. */
    const char *(*occupant)(const void *params);
    const tt_scalar *scalars;
    size_t scalar_count;
    /** Fills in one of `scalars` as it stands now, at any step. Like `finish`, it leaves all kept
     * arrays as they are. */
    void (*read_scalar)(const tt_scoring *scoring, size_t scalar, float *values);
    /** Raise it when the same run would get another value or other details, so that `resume` keeps
     * a search's earlier rows apart. 0 stands for 1. */
    int version;
} tt_score;

/* clang-format off */
/** Opens a record: `const tt_score my_score = {TT_SCORE("height", "How high..."), .finish = f};` */
#define TT_SCORE(NAME, HELP) \
    .size = sizeof(tt_score), .name = (NAME), .help = (HELP), \
    .weight = {(const tt_param[]){{NAME, TT_PARAM_REAL, TT_BASIC, 0, "0", 0, 1e6, "", "", HELP}}, \
               1, sizeof(double)}
/** Sets `details` and `detail_count` from an array. */
#define TT_DETAILS(array) .details = (array), .detail_count = sizeof(array) / sizeof((array)[0])
/* clang-format on */

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
