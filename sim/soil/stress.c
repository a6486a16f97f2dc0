/* Each solid point is a rigid cube, and each face between two is an elastic joint (the rigid-body
 * spring model; Kawai 1978, Nuclear Engineering and Design 48). With the stiffnesses below this is
 * isotropic linear elasticity with a Poisson's ratio of 0, and even a bar of one cell bends as a
 * beam does. Young's modulus is 1, since stresses under weight alone do not depend on it. */
#include "sim/soil/stress.h"

#include <math.h>
#include <string.h>

#include "sim/terrain.h"

/* Of a unit square: its second moment of area, and the greatest stress that a unit moment gives in
 * bending and in torsion. */
static const double area_moment = 1.0 / 12, bending_stress = 6, torsion_stress = 4.8;

/* A foundation is half a cell away, so the joint is twice as stiff. */
static const double foundation_stiffness = 2;

/* What the solver needs for a point in a solid block, with its coarser levels. */
enum { BYTES_A_POINT = 1000, SPARE_BYTES = 4096 };

static size_t points_in(const int size[3])
{
    return (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
}

size_t tt_stresses_bytes(const int size[3])
{
    size_t points = points_in(size);
    return SPARE_BYTES + points * (2 + sizeof(int32_t)) +
           TT_MIN(points, TT_MOST_BEARING) * BYTES_A_POINT;
}

tt_stresses *tt_stresses_make(void *memory, const int size[3])
{
    if (!memory)
        return NULL;
    tt_reserve reserve = {memory, (char *)memory + tt_stresses_bytes(size)};
    tt_stresses *it = tt_reserve_take(&reserve, 1, sizeof *it);
    memcpy(it->size, size, sizeof it->size);
    it->roles = tt_reserve_take(&reserve, points_in(size), 1);
    it->solved_roles = tt_reserve_take(&reserve, points_in(size), 1);
    it->numbers = tt_reserve_take(&reserve, points_in(size), sizeof *it->numbers);
    it->reserve = reserve;
    it->at = (tt_stress *)(void *)reserve.next;
    it->solved = true; /* for nothing but air */
    return it;
}

void tt_soil_roles(const tt_sim *sim, uint8_t *roles)
{
    const tt_lattice lattice = *tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim), *first = tt_sim_first_soil(sim);
    const uint8_t *rock = tt_sim_rock(sim);
    uint8_t *role = roles;
    for (int z = 0; z < lattice.nz; z++)
        for (int y = 0; y < lattice.ny; y++)
            for (int x = 0, i = tt_lattice_index(&lattice, 0, y, z); x < lattice.nx; x++, i++)
                *role++ = soil[i] < TT_SOLID ? TT_SOIL_NONE
                          : rock[i]          ? TT_SOIL_FOUNDATION
                                             : TT_SOIL_BEARING;
    for (int y = 0; y < lattice.ny; y++)
        for (int x = 0; x < lattice.nx; x++) {
            int top = TT_CLAMP((int)tt_sim_ground(sim, (float)x, (float)y), 0, lattice.nz - 1);
            for (int z = 0; z <= top; z++) {
                int index = tt_lattice_index(&lattice, x, y, z);
                if (soil[index] < TT_SOLID || (z > 0 && first[index] < TT_SOLID))
                    break;
                roles[(z * lattice.ny + y) * lattice.nx + x] = TT_SOIL_FOUNDATION;
            }
        }
}

void tt_stresses_locate(const tt_stresses *stresses, int32_t point, int place[3])
{
    place[0] = point % stresses->size[0];
    place[1] = point / stresses->size[0] % stresses->size[1];
    place[2] = point / stresses->size[0] / stresses->size[1];
}

/* What lies across each face of a point, and the number of what bears loads there. */
typedef struct surroundings {
    int place[3];
    uint8_t roles[TT_FACES];
    int32_t numbers[TT_FACES];
} surroundings;

static surroundings look_around(const tt_stresses *it, int32_t point)
{
    surroundings near = {0};
    tt_stresses_locate(it, point, near.place);
    for (int axis = 0, stride = 1; axis < 3; stride *= it->size[axis++])
        for (int side = 0; side < 2; side++) {
            if (near.place[axis] == (side ? it->size[axis] - 1 : 0))
                continue;
            int face = 2 * axis + side, next = side ? point + stride : point - stride;
            near.roles[face] = it->roles[next];
            near.numbers[face] = it->roles[next] == TT_SOIL_BEARING ? it->numbers[next] : -1;
        }
    return near;
}

static bool list_points(tt_stresses *it, tt_reserve *reserve)
{
    const uint8_t *end = it->roles + points_in(it->size);
    for (const uint8_t *role = it->roles;
         (role = memchr(role, TT_SOIL_BEARING, (size_t)(end - role))); role++) {
        if (it->count == TT_MOST_BEARING)
            return false;
        int32_t point = (int32_t)(role - it->roles);
        it->numbers[point] = it->count;
        it->at[it->count++] = (tt_stress){.point = point, .part = -1};
    }
    return tt_reserve_take(reserve, (size_t)it->count, sizeof *it->at);
}

static void mark_part(tt_stresses *it, int32_t *queue, int32_t start, int32_t part)
{
    int count = 0;
    bool held = false;
    it->at[queue[count++] = start].part = part;
    for (int done = 0; done < count; done++) {
        surroundings near = look_around(it, it->at[queue[done]].point);
        for (int face = 0; face < TT_FACES; face++) {
            held |= near.roles[face] == TT_SOIL_FOUNDATION;
            if (near.roles[face] == TT_SOIL_BEARING && it->at[near.numbers[face]].part < 0)
                it->at[queue[count++] = near.numbers[face]].part = part;
        }
    }
    for (int i = 0; i < count; i++)
        it->at[queue[i]].loose = !held;
}

/* The centre of a point's face, or with TT_FACES its own, from the middle of the world's floor. */
static void centre_of(const tt_stresses *it, const int place[3], int face, double centre[3])
{
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = place[axis] - (axis < 2 ? 0.5 * it->size[axis] : 0) +
                       (face < TT_FACES ? 0.5 * tt_face_steps[face][axis] : 0);
}

static void add_body(const tt_stresses *it, int body, tt_framework *framework)
{
    surroundings near = look_around(it, it->at[body].point);
    double centre[3];
    centre_of(it, near.place, TT_FACES, centre);
    for (int axis = 0; axis < 3; axis++)
        framework->places[body][axis] = (int16_t)near.place[axis];
    int32_t *joints = &framework->first_joint[body + 1];
    *joints = framework->first_joint[body];
    if (it->at[body].loose) { /* it is left out: on a support of its own, with no weight */
        framework->loads[body] = (tt_screw){0};
        framework->supports[body] = tt_spring_at(centre, 1, 1);
        return;
    }
    framework->loads[body] = (tt_screw){{0, 0, -1}, {-centre[1], centre[0], 0}};
    framework->supports[body] = (tt_spring){0};
    for (int face = 0; face < TT_FACES; face++) {
        centre_of(it, near.place, face, centre);
        if (near.roles[face] == TT_SOIL_FOUNDATION) {
            tt_spring spring =
                tt_spring_at(centre, foundation_stiffness, foundation_stiffness * area_moment);
            tt_spring_add(&framework->supports[body], &spring);
        } else if (near.roles[face] == TT_SOIL_BEARING && face % 2) {
            framework->joints[(*joints)++] =
                (tt_joint){tt_spring_at(centre, 1, area_moment), near.numbers[face]};
        }
    }
}

static void make_framework(tt_stresses *it, tt_framework *framework, tt_reserve *reserve)
{
    size_t count = (size_t)it->count;
    tt_reserve spare = *reserve;
    int32_t *queue = tt_reserve_take(&spare, count, sizeof *queue);
    for (int body = 0, parts = 0; body < it->count; body++)
        if (it->at[body].part < 0)
            mark_part(it, queue, body, parts++);
    framework->count = it->count;
    framework->places = tt_reserve_take(reserve, count, sizeof *framework->places);
    framework->supports = tt_reserve_take(reserve, count, sizeof *framework->supports);
    framework->loads = tt_reserve_take(reserve, count, sizeof *framework->loads);
    framework->motions = tt_reserve_take(reserve, count, sizeof *framework->motions);
    framework->first_joint = tt_reserve_take(reserve, count + 1, sizeof *framework->first_joint);
    framework->joints = (tt_joint *)(void *)reserve->next;
    framework->first_joint[0] = 0;
    for (int body = 0; body < it->count; body++)
        add_body(it, body, framework);
    tt_reserve_take(reserve, (size_t)framework->first_joint[count], sizeof *framework->joints);
}

/* The force and the moment that a face passes on, about its own centre, as the side with the
 * greater coordinate acts on the other. */
static tt_screw carried_by(const tt_stresses *it, const tt_screw *motions, int body,
                           const surroundings *near, int face)
{
    if (near->roles[face] == TT_SOIL_NONE)
        return (tt_screw){0};
    bool founded = near->roles[face] == TT_SOIL_FOUNDATION;
    tt_screw gap = founded ? (tt_screw){0} : motions[near->numbers[face]], carried;
    double stiffness = (founded ? foundation_stiffness : 1) * (face % 2 ? 1 : -1), centre[3];
    centre_of(it, near->place, face, centre);
    for (int i = 0; i < 3; i++) {
        gap.along[i] -= motions[body].along[i];
        gap.about[i] -= motions[body].about[i];
    }
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        carried.along[i] =
            stiffness * (gap.along[i] + gap.about[j] * centre[k] - gap.about[k] * centre[j]);
        carried.about[i] = stiffness * area_moment * gap.about[i];
    }
    return carried;
}

/* Of a symmetric matrix: its diagonal, and the entries yz, zx and xy. */
static double greatest_eigenvalue(const double normal[3], const double shear[3])
{
    double mean = (normal[0] + normal[1] + normal[2]) / 3, square = 0;
    double d[3] = {normal[0] - mean, normal[1] - mean, normal[2] - mean};
    double determinant = d[0] * d[1] * d[2] + 2 * shear[0] * shear[1] * shear[2];
    for (int i = 0; i < 3; i++) {
        square += (d[i] * d[i] + 2 * shear[i] * shear[i]) / 6;
        determinant -= d[i] * shear[i] * shear[i];
    }
    if (square < 1e-20)
        return mean;
    /* The cubic's root is cos(acos(r) / 3), which solves c = 1/2 + sqrt((1 + r) / (4 (1 + c))). */
    double spread = sqrt(square), r = TT_CLAMP(determinant / (2 * square * spread), -1, 1);
    double c = 0.5 + sqrt((1 + r) / 8);
    for (int i = 0; i < 4; i++)
        c = 0.5 + sqrt((1 + r) / (4 * (1 + c)));
    return mean + 2 * spread * c;
}

/* The greatest principal tension in a cell, or with `sign` -1 compression. It is sought on each
 * face, at the corner where bending adds most; the other components are the cell's means. */
static float greatest_stress(const tt_screw faces[TT_FACES], double sign)
{
    double normal[3], shear[3], greatest = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = sign * (faces[2 * i].along[i] + faces[2 * i + 1].along[i]) / 2;
        shear[i] = sign *
                   (faces[2 * j].along[k] + faces[2 * j + 1].along[k] + faces[2 * k].along[j] +
                    faces[2 * k + 1].along[j]) /
                   4;
    }
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        double on_face[3] = {normal[0], normal[1], normal[2]}, twist = 0;
        double twisted[3] = {shear[0], shear[1], shear[2]};
        for (const tt_screw *face = &faces[2 * i]; face < &faces[2 * i + 2]; face++) {
            double bending = bending_stress * (fabs(face->about[j]) + fabs(face->about[k]));
            on_face[i] = TT_MAX(on_face[i], sign * face->along[i] + bending);
            twist = TT_MAX(twist, torsion_stress * fabs(face->about[i]));
        }
        int most = fabs(shear[j]) > fabs(shear[k]) ? j : k;
        twisted[most] += copysign(twist, shear[most]);
        double stress = greatest_eigenvalue(on_face, twisted);
        greatest = TT_MAX(greatest, stress);
    }
    return (float)greatest;
}

static bool solve(tt_stresses *it)
{
    tt_reserve reserve = it->reserve;
    tt_framework framework;
    if (!list_points(it, &reserve))
        return false;
    make_framework(it, &framework, &reserve);
    it->iterations = tt_framework_solve(&framework, reserve);
    for (int body = 0; body < it->count && it->iterations >= 0; body++) {
        surroundings near = look_around(it, it->at[body].point);
        tt_screw faces[TT_FACES];
        for (int face = 0; face < TT_FACES; face++)
            faces[face] = carried_by(it, framework.motions, body, &near, face);
        it->at[body].tension = greatest_stress(faces, 1);
        it->at[body].compression = greatest_stress(faces, -1);
    }
    return it->iterations >= 0;
}

bool tt_stresses_solve(tt_stresses *stresses)
{
    size_t points = points_in(stresses->size);
    if (memcmp(stresses->roles, stresses->solved_roles, points) == 0)
        return stresses->solved;
    memcpy(stresses->solved_roles, stresses->roles, points);
    stresses->count = 0;
    stresses->solved = solve(stresses);
    if (!stresses->solved)
        stresses->count = 0;
    return stresses->solved;
}

bool tt_stresses_update(tt_stresses *stresses, const tt_sim *sim)
{
    tt_soil_roles(sim, stresses->roles);
    return tt_stresses_solve(stresses);
}

const tt_stress *tt_stresses_points(const tt_stresses *stresses, int *count)
{
    *count = stresses->count;
    return stresses->at;
}

double tt_stress_usage(const tt_stress *stress, tt_strengths strengths)
{
    return TT_MAX(stress->tension / strengths.tensile, stress->compression / strengths.compressive);
}

tt_burden tt_stresses_burden(const tt_stresses *stresses, tt_strengths strengths)
{
    tt_burden sum = {.worst = -1};
    for (const tt_stress *it = stresses->at; it < stresses->at + stresses->count; it++) {
        double usage = tt_stress_usage(it, strengths);
        if (sum.loose == 0 && (it->loose || usage > sum.usage))
            sum.worst = it->point;
        sum.tension = TT_MAX(sum.tension, it->tension);
        sum.compression = TT_MAX(sum.compression, it->compression);
        sum.usage = TT_MAX(sum.usage, usage);
        sum.overloaded += usage > 1;
        sum.loose += it->loose;
    }
    return sum;
}
