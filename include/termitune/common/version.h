/** @file
 * The release.
 */
#ifndef TT_COMMON_VERSION_H
#define TT_COMMON_VERSION_H

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Of these headers. The Makefile reads the release from this line. */
#define TT_VERSION "1.1.0"

/** Of the library that is running, which may be newer. */
const char *tt_version(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
