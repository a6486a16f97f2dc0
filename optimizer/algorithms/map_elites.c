/* MAP-Elites (Mouret and Clune, 2015): the best point for each cell of a grid over two
 * measurements. A cell has a holder, which is confirmed, and a challenger, which is not yet. Both
 * belong to the cell of their mean measurements, so further runs may move them. */
#include "optimizer/algorithms/members.h"
#include "termitune/common/maths.h"

typedef struct map_params {
    char map_x[TT_TEXT_MAX], map_y[TT_TEXT_MAX];
    double map_x_low, map_x_high, map_y_low, map_y_high;
    int map_cells;
} map_params;

static const tt_param rows[] = {
    TT_TEXT(map_params, map_x, "", TT_BASIC, "The score or detail along the map's first axis."),
    TT_REAL(map_params, map_x_low, "0", -1e100, 1e100, "", TT_BASIC,
            "Where that axis starts. Lower values fall in its first cell."),
    TT_REAL(map_params, map_x_high, "1", -1e100, 1e100, "", TT_BASIC,
            "Where that axis ends. Higher values fall in its last cell."),
    TT_TEXT(map_params, map_y, "", TT_BASIC, "The score or detail along the map's second axis."),
    TT_REAL(map_params, map_y_low, "0", -1e100, 1e100, "", TT_BASIC,
            "Where that axis starts. Lower values fall in its first cell."),
    TT_REAL(map_params, map_y_high, "1", -1e100, 1e100, "", TT_BASIC,
            "Where that axis ends. Higher values fall in its last cell."),
    TT_INT(map_params, map_cells, "10", 2, 100, "", TT_BASIC, "The cells along each axis."),
};

typedef struct cell {
    tt_member *holder, *challenger;
} cell;

typedef struct map {
    tt_members members;
    size_t side;
    cell *cells;
} map;

/* The rank of a member that is to be removed. */
enum { BEATEN = 2 };

static const char *descriptor(const void *params, int axis)
{
    const map_params *map = params;
    return axis == 0 ? map->map_x : map->map_y;
}

static tt_status check_axis(const char *key, const char *name, double low, double high,
                            tt_error *error)
{
    if (!*name)
        return TT_FAIL_KEY(error, "optimizer", key,
                           "map-elites needs the name of a score or detail for this axis");
    if (low >= high)
        return TT_FAIL_KEY(error, "optimizer", key, "%s_low, %g, must be below %s_high, %g", key,
                           low, key, high);
    return TT_OK;
}

static tt_status check(const tt_solver_setup *setup, tt_error *error)
{
    const map_params *map = setup->params;
    TT_TRY(check_axis("map_x", map->map_x, map->map_x_low, map->map_x_high, error));
    return check_axis("map_y", map->map_y, map->map_y_low, map->map_y_high, error);
}

static tt_status create(tt_solver *solver, tt_error *error)
{
    const map_params *params = solver->setup.params;
    map *state = solver->state = tt_solver_allocate(solver, 1, sizeof *state);
    if (!state)
        return TT_FAIL_MEMORY(error);
    state->side = (size_t)params->map_cells;
    solver->elite_capacity = state->side * state->side;
    state->cells = tt_solver_allocate(solver, solver->elite_capacity, sizeof *state->cells);
    tt_members_create(&state->members, solver, 2 * solver->elite_capacity);
    return TT_OK;
}

static size_t place_on_axis(double value, double low, double high, size_t side)
{
    double place = (value - low) / (high - low) * (double)side;
    return (size_t)TT_CLAMP(place, 0, (double)side - 1);
}

static size_t cell_of(const tt_solver *solver, const tt_member *member)
{
    const map_params *params = solver->setup.params;
    size_t side = (size_t)params->map_cells;
    const double *at = member->mean.descriptors;
    return place_on_axis(at[0], params->map_x_low, params->map_x_high, side) * side +
           place_on_axis(at[1], params->map_y_low, params->map_y_high, side);
}

/* A step along the line between two members, which tend to share what makes them good, and a
 * mutation on a scale between 0.01 and 0.2 of the ranges. */
static void breed(tt_solver *solver)
{
    const map *state = solver->state;
    tt_random *random = &solver->random;
    const double *mother = tt_members_any(&state->members, solver)->point;
    const double *father = tt_members_any(&state->members, solver)->point;
    double along = 0.4 * tt_random_normal(random);
    double scale = 0.01 * tt_pow(20, tt_random_uniform(random));
    double *child = tt_solver_add(solver);
    for (size_t j = 0; j < solver->genes; j++) {
        double coordinate = mother[j];
        if (!tt_solver_is_word(solver, j))
            coordinate += along * (father[j] - mother[j]) + scale * tt_random_normal(random);
        else if (tt_random_uniform(random) < 2 * scale)
            coordinate = tt_random_uniform(random);
        child[j] = TT_CLAMP(coordinate, 0, 1);
    }
}

static size_t runs_owed(const tt_members *members)
{
    size_t owed = 0;
    for (size_t i = 0; i < members->count; i++)
        owed += TT_CONFIRMED_RUNS - TT_MIN(members->items[i].runs, TT_CONFIRMED_RUNS);
    return owed;
}

static void ask(tt_solver *solver, size_t room)
{
    tt_members *members = &((map *)solver->state)->members;
    size_t size = TT_MIN(room, solver->population);
    size_t budget = solver->told + room;
    size_t owed = runs_owed(members);
    size_t reserve = TT_MIN(owed + (members->noisy ? budget / 10 : 0), budget / 2);
    size_t fresh =
        tt_members_newcomers(members, size, TT_MIN(owed + size / 10, size / 2), room, reserve);
    tt_solver_add_waiting(solver, fresh);
    /* With one cell filled, as where all is 0, there is nothing to breed from. */
    if (members->count <= 2 || solver->told < solver->setup.budget / 20)
        tt_solver_add_hypercube(solver, fresh);
    while (solver->count < fresh)
        breed(solver);
    tt_members_repeat(members, solver, size);
}

/* Gives the seat to the better of its member and `other`. */
static void contest(tt_member **seat, tt_member *other)
{
    if (*seat && tt_outcome_compare(&other->mean, &(*seat)->mean) >= 0) {
        other->rank = BEATEN;
        return;
    }
    if (*seat)
        (*seat)->rank = BEATEN;
    *seat = other;
}

static void tell(tt_solver *solver, const tt_outcome *outcomes)
{
    map *state = solver->state;
    tt_members *members = &state->members;
    tt_members_absorb(members, solver, outcomes);
    for (size_t i = 0; i < members->count; i++) {
        tt_member *member = &members->items[i];
        cell *cell = &state->cells[cell_of(solver, member)];
        member->rank = 0;
        contest(member->runs >= TT_CONFIRMED_RUNS ? &cell->holder : &cell->challenger, member);
    }
    for (size_t i = 0; i < members->count; i++) {
        cell *cell = &state->cells[cell_of(solver, &members->items[i])];
        /* A challenger for an empty cell is confirmed before one that would only improve a cell. */
        if (cell->holder && cell->challenger)
            cell->challenger->rank =
                tt_outcome_compare(&cell->challenger->mean, &cell->holder->mean) < 0 ? 1 : BEATEN;
        cell->holder = cell->challenger = NULL;
    }
    for (size_t i = members->count; i-- > 0;)
        if (members->items[i].rank == BEATEN)
            tt_members_remove(members, i);
}

static size_t candidates(const tt_solver *solver, double *points)
{
    const map *state = solver->state;
    return tt_members_fittest(&state->members, solver, points);
}

static size_t elites(const tt_solver *solver, tt_elite *holders)
{
    const map *state = solver->state;
    size_t count = 0;
    for (size_t i = 0; i < state->members.count; i++) {
        const tt_member *member = &state->members.items[i];
        if (!tt_member_reportable(member))
            continue;
        holders[count] = tt_member_elite(member);
        holders[count].cell[0] = (int)(cell_of(solver, member) / state->side);
        holders[count++].cell[1] = (int)(cell_of(solver, member) % state->side);
    }
    return count;
}

const tt_algorithm tt_algorithm_map_elites = {
    .name = "map-elites",
    .help = "Maps what can be built: the best parameters for each cell of two measurements.",
    .version = 2,
    .params = TT_TABLE(map_params, rows),
    .race_share = 0.03,
    .keeps = TT_KEEPS_MAP,
    .descriptor = descriptor,
    .check = check,
    .population = tt_usual_population,
    .create = create,
    .ask = ask,
    .tell = tell,
    .candidates = candidates,
    .elites = elites,
};
