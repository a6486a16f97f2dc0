/** @file
 * What a strategy for the body `s-bot` finds behind tt_batch::sensors and tt_batch::actuators.
 * Units are metres, seconds and radians. In each frame x is ahead and y to the left, and a ring of
 * sensors is numbered evenly from ahead round to the left. These structs grow only at the end.
 */
#ifndef TT_SIM_BODIES_S_BOT_H
#define TT_SIM_BODIES_S_BOT_H

#include <stdint.h>

#define TT_S_BOT_RADIUS 0.058
/** The distance between the driving wheels. */
#define TT_S_BOT_TRACK 0.1

/** For tt_needs::senses; the other readings are always there. */
enum { TT_S_BOT_INFRARED = 1 << 16, TT_S_BOT_CAMERA = 1 << 17 };

enum { TT_S_BOT_PROXIMITIES = 15, TT_S_BOT_GROUNDS = 4, TT_S_BOT_LIGHTS = 8, TT_S_BOT_BLOBS = 12 };
enum { TT_S_BOT_FRONT, TT_S_BOT_SIDE, TT_S_BOT_ARMS };

/** Another s-bot's lit ring, in the turret's frame. */
typedef struct tt_s_bot_blob {
    double x, y;
    int32_t colour;
} tt_s_bot_blob;

typedef struct tt_s_bot_sensors {
    double clock;
    /** INFRARED: round the turret, from 1 at contact to 0 at the end of the range. */
    double proximity[TT_S_BOT_PROXIMITIES];
    /** INFRARED: under the treels from front to back; about 0.6 on a floor and 0 over a void. */
    double ground[TT_S_BOT_GROUNDS];
    /** Round the turret: the cosine of the angle to the light, or 0 in the turret's shade. */
    double light[TT_S_BOT_LIGHTS];
    double pitch, roll; /**< Above 0 with the front, and with the left side, raised. */
    double traction[2]; /**< The turret's pull on the treels, in newtons and in their frame. */
    double turret;      /**< Its angle to the left of the treels. */
    double arm[TT_S_BOT_ARMS];      /**< The front arm's elevation and the side arm's extension. */
    int32_t barrier[TT_S_BOT_ARMS]; /**< 1 if a ring lies between the jaws. */
    int32_t holding[TT_S_BOT_ARMS];
    int32_t blob_count; /**< CAMERA: the nearest first. */
    tt_s_bot_blob blobs[TT_S_BOT_BLOBS];
} tt_s_bot_sensors;

typedef struct tt_s_bot_actuators {
    double left, right;          /**< The treels' speeds. */
    double turret;               /**< Its rate of turning to the left, up to 4 rad/s. */
    double arm[TT_S_BOT_ARMS];   /**< The elevation (within 0.8) and extension (0..0.06) to seek. */
    int32_t grip[TT_S_BOT_ARMS]; /**< Not 0: close on a ring, or keep holding it. */
    int32_t colour;              /**< Of its ring; 0 is dark. */
} tt_s_bot_actuators;

#endif
