#include "app/viewer/frame.h"

#include <stdlib.h>

#include "app/viewer/describe.h"
#include "app/viewer/legend.h"
#include "app/viewer/troops.h"
#include "common/clock.h"
#include "formats/world/volume.h"
#include "report/render/levels.h"
#include "report/render/target.h"

/* While the run plays, reading a scalar takes at most one part in this many of the time. */
enum { READING_SHARE = 5 };

typedef struct frame {
    tt_session *session;
    const tt_sim *sim;
    json_t *parts;
    FILE *body;
    long listed; /* The bytes of the parts so far. */
} frame;

/* Lists what was written since the last part. */
static void end_part(frame *frame, const char *kind, int index)
{
    long end = ftell(frame->body);
    json_array_append_new(frame->parts,
                          json_pack("[siI]", kind, index, (json_int_t)(end - frame->listed)));
    frame->listed = end;
}

static void put_points(frame *frame, const char *kind, const uint8_t *values)
{
    const tt_lattice *lattice = tt_sim_lattice(frame->sim);
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++)
            fwrite(values + tt_lattice_index(lattice, 0, y, z), 1, (size_t)lattice->nx,
                   frame->body);
    end_part(frame, kind, 0);
}

static tt_status put_target(frame *frame, tt_error *error)
{
    tt_grid target;
    TT_TRY(tt_picture_target(frame->sim, &frame->session->run.start->inputs, &target, error));
    if (target.values) {
        fwrite(target.values, 1, tt_lattice_points(tt_sim_lattice(frame->sim)), frame->body);
        end_part(frame, "target", 0);
    }
    free(target.values);
    return TT_OK;
}

static void put_chunks(frame *frame, int since)
{
    tt_chunks *chunks = &frame->session->run.chunks;
    tt_chunks_look(chunks, frame->sim);
    for (int chunk = 0; chunk < chunks->count; chunk++)
        if (chunks->versions[chunk] > since) {
            tt_chunks_write(chunks, frame->sim, chunk, TT_CHUNK_SOIL, frame->body);
            end_part(frame, "chunk", chunk);
            if (!chunks->grouped)
                continue;
            tt_chunks_write(chunks, frame->sim, chunk, TT_CHUNK_PAINT, frame->body);
            end_part(frame, "paint", chunk);
        }
}

static void put_troops(frame *frame)
{
    for (int troop = 0; troop < tt_troop_count(frame->sim); troop++) {
        tt_troop_write(frame->sim, troop, frame->body);
        end_part(frame, "troop", troop);
    }
}

static void put_timeline(frame *frame, int known)
{
    tt_run *run = &frame->session->run;
    if (!tt_session_moves(frame->session))
        tt_timeline_update(&run->timeline, run->trial);
    if (run->timeline.version == known)
        return;
    fwrite(run->timeline.samples, sizeof(float) * run->timeline.width, run->timeline.count + 1,
           frame->body);
    end_part(frame, "timeline", 0);
}

static tt_status put_pheromone(frame *frame, int pheromone, tt_error *error)
{
    bool trail = tt_levels_trails(frame->sim) >> pheromone & 1;
    tt_grid levels;
    float top;
    TT_TRY(tt_levels_read(frame->sim, pheromone, trail ? TT_LEVELS_ROOT : TT_LEVELS_LOGARITHMIC,
                          &levels, &top, error));
    fwrite(&top, sizeof top, 1, frame->body);
    fwrite(levels.values, 1, tt_lattice_points(tt_sim_lattice(frame->sim)), frame->body);
    end_part(frame, "pheromone", pheromone);
    free(levels.values);
    return TT_OK;
}

static tt_status put_scalar(frame *frame, int scalar, tt_error *error)
{
    tt_session *session = frame->session;
    double start = tt_clock();
    bool can_wait = tt_session_moves(session) && !tt_session_held(session);
    if ((size_t)scalar >= tt_trial_scalar_count(session->run.trial) ||
        (can_wait && start < session->scalars_rested))
        return TT_OK;
    tt_scalar_levels levels;
    TT_TRY(tt_levels_of_scalar(session->run.trial, (size_t)scalar, 0, &levels, error));
    session->scalars_rested = start + READING_SHARE * (tt_clock() - start);
    fwrite((float[]){levels.low, levels.high}, sizeof(float), 2, frame->body);
    fwrite(levels.grid.values, 1, tt_lattice_points(tt_sim_lattice(frame->sim)), frame->body);
    end_part(frame, "scalar", scalar);
    free(levels.grid.values);
    return TT_OK;
}

static tt_status put_parts(frame *frame, tt_frame_request request, tt_error *error)
{
    bool fresh = request.run != frame->session->run_number;
    if (fresh) {
        put_points(frame, "first", tt_sim_first_soil(frame->sim));
        put_points(frame, "rock", tt_sim_rock(frame->sim));
        TT_TRY(put_target(frame, error));
    }
    put_chunks(frame, fresh ? 0 : request.terrain);
    put_troops(frame);
    put_timeline(frame, fresh ? 0 : request.timeline);
    for (int p = 0; p < tt_sim_pheromone_count(frame->sim); p++)
        if (request.pheromones >> p & 1)
            TT_TRY(put_pheromone(frame, p, error));
    return request.scalar ? put_scalar(frame, request.scalar - 1, error) : TT_OK;
}

static json_t *head_of(const frame *frame, bool fresh)
{
    tt_session *session = frame->session;
    return json_pack("{so so si si sO so*}", "legend", tt_legend_rows(&session->run), "state",
                     tt_describe_state(session), "terrain", session->run.chunks.version, "timeline",
                     session->run.timeline.version, "parts", frame->parts, "world",
                     fresh ? tt_describe_world(session) : NULL);
}

tt_status tt_frame_write(tt_session *session, tt_frame_request request, FILE *out, tt_error *error)
{
    char *bytes = NULL;
    size_t size = 0;
    frame frame = {session, tt_session_sim(session), .body = open_memstream(&bytes, &size)};
    if (!frame.body)
        return TT_FAIL_MEMORY(error);
    frame.parts = json_array();
    tt_status status = put_parts(&frame, request, error);
    bool written = !ferror(frame.body);
    if (fclose(frame.body) != 0 || !written)
        status = TT_FAIL_MEMORY(error);
    if (status == TT_OK)
        status = tt_json_write(head_of(&frame, request.run != session->run_number), out, error);
    if (status == TT_OK) {
        fputc('\n', out);
        fwrite(bytes, 1, size, out);
    }
    json_decref(frame.parts);
    free(bytes);
    return status;
}
