/* What a calibration's tables say: of each searched key, and of the fit. They describe the result
 * and steer nothing. Every interval holds the middle 90%. */
#ifndef TT_STUDY_CALIBRATE_FINDINGS_H
#define TT_STUDY_CALIBRATE_FINDINGS_H

#include "optimizer/inference/proposal.h"
#include "study/calibrate/calibration.h"

typedef enum tt_knowledge {
    TT_KNOWN_WELL, /* the interval is under half of the prior's; one word has 90% */
    TT_KNOWN_LOOSELY,
    TT_KNOWN_AT_MOST, /* it reaches down to the end of its range */
    TT_KNOWN_AT_LEAST,
    TT_KNOWN_TWO_WAYS, /* it lies in one of two separate stretches */
    TT_KNOWN_JOINTLY,  /* only in combination with its partners */
    TT_KNOWN_NOT,      /* the posterior is like the prior */
    TT_KNOWN_UNUSED,   /* its condition hardly ever holds */
    TT_KNOWLEDGES,
} tt_knowledge;

/* The `verdict` column of estimates.csv. */
extern const char *const tt_knowledge_names[TT_KNOWLEDGES];

/* What the data fix of two keys a and b: a + factor * b, or on log scales a * b ^ factor. */
typedef struct tt_combination {
    bool found, logarithmic;
    size_t partner;
    double factor;
    tt_estimate value;
} tt_combination;

typedef struct tt_key_finding {
    const tt_gene *gene;
    /* By particle: its value (for a choice, its word's place), that as a share of the prior, and
     * its weight, which is 0 where the gene does not count. */
    double *values, *places, *weights;
    double share;     /* of the posterior in which it counts */
    double effective; /* particles among those */
    tt_knowledge knowledge;
    tt_estimate estimate;           /* the median; for a choice, the likeliest word's place */
    double *chances;                /* of a choice's words */
    tt_estimate ways[2];            /* TT_KNOWN_TWO_WAYS */
    double lower_way;               /* the first one's share */
    bool partners[TT_INFERRED_MAX]; /* the keys that it trades off against */
    tt_combination combination;
} tt_key_finding;

typedef struct tt_datum_finding {
    tt_estimate fresh; /* the median and band of the fresh runs, in the model's unit */
    double mean;
    double chance;    /* their deviation between seeds */
    double deviation; /* of the data from their mean, over error and spread together */
    double excess;    /* the variance between draws, over that of error and chance */
} tt_datum_finding;

typedef struct tt_inference {
    const tt_calibration *calibration;
    tt_scratch *scratch;
    tt_csv *posterior, *predictions; /* NULL while there is none */
    size_t count, keys;              /* of particles in the posterior, and of genes */
    double *weights;
    double effective;
    double widening; /* about how much wider the tolerance makes the narrowest intervals */
    tt_key_finding *by_key;
    size_t typical; /* the particle nearest to the estimates */

    tt_datum_finding *by_datum; /* NULL without enough fresh runs */
    size_t draws, worst;        /* `worst` is the datum that deviates most */
    bool misfit;                /* no values explain the data */
    bool unsettled;             /* a larger budget would change the answer */
} tt_inference;

/* False if there is no posterior yet, or if the scratch has failed. Clear it either way. */
bool tt_inference_read(const tt_calibration *calibration, tt_scratch *scratch,
                       tt_inference *findings);
void tt_inference_clear(tt_inference *findings);

/* The quantiles of `values` at `count` rising shares, by the particles' `weights`. */
void tt_inference_quantiles(const tt_inference *findings, const double *values,
                            const double *weights, const double *shares, size_t count,
                            double *quantiles);

/* Their median and interval. */
tt_estimate tt_inference_interval(const tt_inference *findings, const double *values,
                                  const double *weights);

/* The steps of tt_inference_read. */
void tt_inference_judge_key(tt_inference *findings, size_t key);
void tt_inference_find_partners(tt_inference *findings, size_t key);
void tt_inference_judge_fit(tt_inference *findings);

#endif
