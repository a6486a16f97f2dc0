/* Vectors, rotations and rigid placements, in double precision. */
#ifndef TT_SIM_MODELS_SBOTS_RIGID_POSE_H
#define TT_SIM_MODELS_SBOTS_RIGID_POSE_H

#include <math.h>

#include "termitune/common/maths.h"

typedef struct tt_xyz {
    double x, y, z;
} tt_xyz;

/* A unit quaternion. */
typedef struct tt_turn {
    double w;
    tt_xyz v;
} tt_turn;

typedef struct tt_pose {
    tt_xyz at;
    tt_turn turn;
} tt_pose;

static inline tt_xyz tt_xyz_add(tt_xyz a, tt_xyz b)
{
    return (tt_xyz){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tt_xyz tt_xyz_sub(tt_xyz a, tt_xyz b)
{
    return (tt_xyz){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline tt_xyz tt_xyz_scale(tt_xyz a, double factor)
{
    return (tt_xyz){a.x * factor, a.y * factor, a.z * factor};
}

/* a + factor b */
static inline tt_xyz tt_xyz_along(tt_xyz a, tt_xyz b, double factor)
{
    return tt_xyz_add(a, tt_xyz_scale(b, factor));
}

static inline double tt_xyz_dot(tt_xyz a, tt_xyz b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tt_xyz tt_xyz_cross(tt_xyz a, tt_xyz b)
{
    return (tt_xyz){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double tt_xyz_length(tt_xyz a)
{
    return sqrt(tt_xyz_dot(a, a));
}

static inline tt_turn tt_turn_about(tt_xyz axis, double angle)
{
    return (tt_turn){tt_cos(angle / 2), tt_xyz_scale(axis, tt_sin(angle / 2))};
}

static inline tt_turn tt_turn_back(tt_turn a)
{
    return (tt_turn){a.w, tt_xyz_scale(a.v, -1)};
}

/* First b, then a. */
static inline tt_turn tt_turn_join(tt_turn a, tt_turn b)
{
    return (tt_turn){a.w * b.w - tt_xyz_dot(a.v, b.v),
                     tt_xyz_along(tt_xyz_along(tt_xyz_cross(a.v, b.v), b.v, a.w), a.v, b.w)};
}

static inline tt_xyz tt_turn_apply(tt_turn turn, tt_xyz a)
{
    tt_xyz twice = tt_xyz_scale(tt_xyz_cross(turn.v, a), 2);
    return tt_xyz_add(tt_xyz_along(a, twice, turn.w), tt_xyz_cross(turn.v, twice));
}

/* A point of the pose's frame, in the frame around it. */
static inline tt_xyz tt_pose_out(tt_pose pose, tt_xyz point)
{
    return tt_xyz_add(pose.at, tt_turn_apply(pose.turn, point));
}

static inline tt_xyz tt_pose_in(tt_pose pose, tt_xyz point)
{
    return tt_turn_apply(tt_turn_back(pose.turn), tt_xyz_sub(point, pose.at));
}

/* The same two for a whole pose. */
static inline tt_pose tt_pose_join(tt_pose frame, tt_pose inner)
{
    return (tt_pose){tt_pose_out(frame, inner.at), tt_turn_join(frame.turn, inner.turn)};
}

static inline tt_pose tt_pose_within(tt_pose frame, tt_pose outer)
{
    return (tt_pose){tt_pose_in(frame, outer.at),
                     tt_turn_join(tt_turn_back(frame.turn), outer.turn)};
}

#endif
