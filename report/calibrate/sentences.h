/* A calibration's findings in plain sentences, for the page and for the terminal. The texts are the
 * findings' scratch's. */
#ifndef TT_REPORT_CALIBRATE_SENTENCES_H
#define TT_REPORT_CALIBRATE_SENTENCES_H

#include "study/calibrate/findings.h"

enum { TT_WARNINGS_MAX = 4 };

/* What follows the key's name: `is 0.31 (90% interval 0.25 to 0.38).` */
const char *tt_sentence_on_key(const tt_inference *findings, size_t key);

/* `structure.top at 2 h in dry` */
const char *tt_datum_label(const tt_inference *findings, size_t datum);

/* What a reader must know before believing the rest. Returns how many there are. */
size_t tt_sentences_of_warning(const tt_inference *findings, const tt_endings *endings,
                               const char *warnings[TT_WARNINGS_MAX]);

/* How far the method's own approximations affect the intervals. */
const char *tt_sentence_on_accuracy(const tt_inference *findings);

#endif
