#include "sim/models/swarmanoid/errand.h"

#include "sim/models/swarmanoid/motion.h"
#include "sim/models/swarmanoid/sensing.h"
#include "sim/state.h"

/* The free floor that a shelf has before it and to either side, and the width of the narrowest way
 * that counts as leading there; in metres. */
#define SHELF_ROOM 0.8F
#define PASSAGE (2 * TT_HAND_BOT_RADIUS)

static const tt_param rows[] = {
    TT_POINT(tt_errand_params, nest, "none", TT_BASIC,
             "The centre of the patch of floor to which the book must come; none for no errand."),
    TT_REAL(tt_errand_params, nest_radius, "1", 0.1, 1e3, "m", TT_BASIC, "That patch's radius."),
    TT_POINT(tt_errand_params, shelf, "none", TT_BASIC,
             "The foot of the shelf; with none each seed draws a place along a wall."),
    TT_REAL(tt_errand_params, shelf_distance, "5", 0, 1e4, "m", TT_BASIC,
            "The least distance from the nest to a shelf that is drawn."),
    TT_REAL(tt_errand_params, book_height, "1.5", 0, 100, "m", TT_BASIC,
            "How high above the floor the book stands."),
    TT_SWITCH(tt_errand_params, stop_at_home, "on", TT_ADVANCED,
              "The robots are switched off once the book is home, which saves time."),
};
const tt_table tt_errand_table = TT_TABLE(tt_errand_params, rows);

const tt_errand *tt_sim_errand(const tt_sim *sim)
{
    const tt_fleet *fleet = tt_fleet_of(sim);
    return fleet && fleet->errand.params ? &fleet->errand : NULL;
}

int tt_errand_reached(const tt_sim *sim, tt_stage stage)
{
    const tt_errand *errand = tt_sim_errand(sim);
    return errand ? errand->reached[stage] : 0;
}

int tt_errand_reliefs(const tt_sim *sim)
{
    const tt_errand *errand = tt_sim_errand(sim);
    return errand ? errand->reliefs : 0;
}

int64_t tt_errand_flown(const tt_sim *sim)
{
    const tt_errand *errand = tt_sim_errand(sim);
    return errand ? errand->flown : 0;
}

tt_status tt_errand_check(const tt_config *config, tt_error *error)
{
    const tt_block *block = tt_config_next(config, &tt_errand_table, NULL);
    if (!block)
        return TT_OK;
    const tt_errand_params *params = block->values;
    const tt_fleet_params *robots = tt_config_values(config, "robots", &tt_fleet_table);
    if (params->shelf.given && !params->nest.given)
        return TT_FAIL_KEY(error, "errand", "shelf", "a shelf needs errand.nest too");
    if (params->nest.given && params->book_height > robots->ceiling)
        return TT_FAIL_KEY(error, "errand", "book_height", "%g m is above the ceiling at %g m",
                           params->book_height, robots->ceiling);
    return tt_check_points(config, block, error);
}

/* Whether a cell lies against a straight wall with room before it. */
static bool suits_a_shelf(const tt_plan *plan, int cell)
{
    int depth = TT_MIN((int)(SHELF_ROOM * plan->per_metre), UINT8_MAX - 1);
    const int sides[4] = {1, -1, plan->nx, -plan->nx};
    for (int side = 0; side < 4 && plan->room[cell] == 1; side++) {
        int out = 0;
        while (out < depth && plan->room[cell + (out + 1) * sides[side]] == out + 2)
            out++;
        if (out == depth && plan->room[cell - sides[side]] == 0)
            return true;
    }
    return false;
}

/* Lists the cells that a hand-bot can be brought to from the nest, and those between them and the
 * walls. Returns their number. */
static int list_reachable(const tt_plan *plan, int start, int32_t *cells, uint8_t *listed)
{
    const int sides[4] = {1, -1, plan->nx, -plan->nx};
    int wide = (int)TT_MIN(PASSAGE / 2 * plan->per_metre + 1, UINT8_MAX), count = 0;
    cells[count++] = start;
    listed[start] = 1;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 4; side++) {
            int next = cells[i] + sides[side], room = plan->room[cells[i]];
            if (listed[next] || !plan->room[next] || (room < wide && plan->room[next] >= room))
                continue;
            listed[next] = 1;
            cells[count++] = next;
        }
    return count;
}

static tt_status draw_shelf(tt_fleet *fleet, tt_xy *shelf, tt_error *error)
{
    const tt_plan *plan = &fleet->plan;
    const tt_errand *errand = &fleet->errand;
    size_t size = (size_t)plan->nx * (size_t)plan->ny;
    int32_t *cells = tt_arena_take_padded(&fleet->sim->arena, size, sizeof *cells);
    uint8_t *listed = tt_arena_take_padded(&fleet->sim->arena, size, 1);
    if (!cells || !listed)
        return TT_FAIL_MEMORY(error);
    uint32_t places = 0;
    int count = list_reachable(plan, tt_plan_cell(plan, errand->nest), cells, listed);
    for (int i = 0; i < count; i++)
        if (suits_a_shelf(plan, cells[i]) &&
            tt_xy_length(tt_xy_sub(tt_plan_centre(plan, cells[i]), errand->nest)) >=
                errand->params->shelf_distance)
            cells[places++] = cells[i];
    if (places == 0)
        return TT_FAIL_KEY(error, "errand", "shelf_distance",
                           "no wall that can be reached from the nest is %g m from it",
                           errand->params->shelf_distance);
    tt_random random = tt_random_make(fleet->sim->seed, TT_PURPOSE('b', 'o', 'o', 'k'), 0, 0);
    *shelf = tt_plan_centre(plan, cells[tt_random_below(&random, places)]);
    return TT_OK;
}

static tt_status locate(const tt_plan *plan, const tt_point *point, const char *key, tt_xy *at,
                        tt_error *error)
{
    *at = tt_xy_scale((tt_xy){(float)point->x, (float)point->y}, plan->scale);
    if (plan->room[tt_plan_cell(plan, *at)] == 0)
        return TT_FAIL_KEY(error, "errand", key, "%g %g is inside a wall", point->x, point->y);
    return TT_OK;
}

tt_status tt_errand_start(tt_fleet *fleet, tt_error *error)
{
    const tt_errand_params *params =
        tt_config_values(fleet->sim->config, "errand", &tt_errand_table);
    if (!params->nest.given)
        return TT_OK;
    tt_errand *errand = &fleet->errand;
    errand->params = params;
    tt_xy shelf = {0};
    TT_TRY(locate(&fleet->plan, &params->nest, "nest", &errand->nest, error));
    TT_TRY(params->shelf.given ? locate(&fleet->plan, &params->shelf, "shelf", &shelf, error)
                               : draw_shelf(fleet, &shelf, error));
    errand->book[0] = errand->shelf[0] = shelf.x;
    errand->book[1] = errand->shelf[1] = shelf.y;
    errand->book[2] = (float)params->book_height;
    return TT_OK;
}

static void note(tt_fleet *fleet, tt_stage stage, bool reached)
{
    if (reached && !fleet->errand.reached[stage])
        fleet->errand.reached[stage] = fleet->sim->now + 1;
}

static void follow_hand_bot(tt_fleet *fleet, const tt_robot *robot)
{
    tt_errand *errand = &fleet->errand;
    tt_xy book = tt_errand_book(errand);
    note(fleet, TT_STAGE_DOCKED, tt_motion_carriers(robot) >= robot->params->carriers);
    note(fleet, TT_STAGE_ARRIVED,
         tt_xy_length(tt_xy_sub(book, robot->at)) <= TT_HAND_BOT_REACH + TT_HAND_BOT_SWAY &&
             tt_sensing_in_view(fleet, robot, book));
    if (errand->holder != tt_fleet_id(fleet, robot))
        return;
    errand->book[0] = robot->at.x;
    errand->book[1] = robot->at.y;
    errand->book[2] = robot->z + robot->height;
    note(fleet, TT_STAGE_GRASPED, true);
    note(fleet, TT_STAGE_HOME, robot->z == 0 && tt_errand_in_nest(errand, robot->at));
}

void tt_errand_follow(tt_fleet *fleet)
{
    const tt_errand *errand = &fleet->errand;
    for (const tt_robot *robot = fleet->robots;
         errand->params && robot < fleet->robots + fleet->count; robot++)
        if (robot->kind == TT_HAND_BOT)
            follow_hand_bot(fleet, robot);
        else if (robot->kind == TT_EYE_BOT && !errand->reached[TT_STAGE_FOUND])
            note(fleet, TT_STAGE_FOUND,
                 robot->z > 0 && !fleet->sim->swarm.broken[robot->agent] &&
                     tt_sensing_in_view(fleet, robot, tt_errand_book(errand)));
}

tt_status tt_errand_transfer(tt_errand *errand, tt_archive *archive, tt_error *error)
{
    TT_TRY(archive->array(archive, "errand/shelf", TT_F32, 2, errand->shelf, error));
    TT_TRY(archive->array(archive, "errand/book", TT_F32, 3, errand->book, error));
    TT_TRY(archive->array(archive, "errand/holder", TT_I32, 1, &errand->holder, error));
    TT_TRY(archive->array(archive, "errand/reached", TT_I32, TT_STAGES, errand->reached, error));
    TT_TRY(archive->array(archive, "errand/reliefs", TT_I32, 1, &errand->reliefs, error));
    return archive->array(archive, "errand/flown", TT_I64, 1, &errand->flown, error);
}

int tt_errand_marker_count(const void *state)
{
    return ((const tt_fleet *)state)->errand.params ? 3 : 0;
}

tt_marker tt_errand_marker(const tt_sim *sim, const void *state, int marker)
{
    const tt_errand *errand = &((const tt_fleet *)state)->errand;
    float per_metre = ((const tt_fleet *)state)->plan.per_metre;
    float floor = (float)sim->world->ground - 0.5F;
    const struct {
        const char *kind;
        float x, y, z, radius;
    } things[] =
        {
            {"nest", errand->nest.x, errand->nest.y, 0, (float)errand->params->nest_radius},
            {"shelf", errand->shelf[0], errand->shelf[1], 0, 0.1F},
            {"book", errand->book[0], errand->book[1], errand->book[2], 0.12F},
        },
      *it = &things[marker];
    /* A shelf is a post from the floor up to where the book stands. */
    return (tt_marker){
        .kind = it->kind,
        .name = it->kind,
        .position = {it->x * per_metre, it->y * per_metre, floor + it->z * per_metre},
        .radius = it->radius * per_metre,
        .group = (int[]){1, 0, 2}[marker],
        .linked = marker == 1,
        .link = {it->x * per_metre, it->y * per_metre,
                 floor + (float)errand->params->book_height * per_metre}};
}
