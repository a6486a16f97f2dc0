#include "study/run/recorder.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "study/run/columns.h"
#include "study/run/tables.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "termitune/formats/world_file.h"

#define WORLD_IN_SERIES "worlds/step-%07d.vtkhdf"

struct tt_recorder {
    tt_trial *trial;
    const tt_sim *sim;
    const tt_experiment *experiment;
    tt_intervals every;
    unsigned left_out;
    const tt_drawing *drawing;
    int first_step;
    tt_csv_writer scores, tracks;
    char folder[PATH_MAX];
    char path[PATH_MAX + TT_NAME_MAX];
};

/* It lasts until the next call. */
static const char *path_of(tt_recorder *recorder, const char *name)
{
    snprintf(recorder->path, sizeof recorder->path, "%s/%s", recorder->folder, name);
    return recorder->path;
}

static tt_status fail_file(const char *path, tt_error *error)
{
    return TT_FAIL(error, TT_FAILED, "%s: %s", path, strerror(errno));
}

static tt_status start_files(tt_recorder *recorder, tt_error *error)
{
    if (recorder->every.pictures)
        TT_TRY(tt_directory_make(recorder->folder, "pictures", error));
    if (recorder->every.worlds)
        TT_TRY(tt_directory_make(recorder->folder, "worlds", error));
    if (recorder->every.scores) {
        if (!(recorder->scores.file = fopen(path_of(recorder, "scores.csv"), "we")))
            return fail_file(recorder->path, error);
        tt_csv_put_text(&recorder->scores, "step");
        tt_columns_put_names(&recorder->scores, tt_sim_config(recorder->sim));
        tt_csv_end_row(&recorder->scores);
    }
    if (recorder->every.tracks) {
        if (!(recorder->tracks.file = fopen(path_of(recorder, "tracks.csv"), "we")))
            return fail_file(recorder->path, error);
        fputs("step,agent,caste,x,y,z,heading_x,heading_y,heading_z,load\n", recorder->tracks.file);
    }
    return TT_OK;
}

tt_status tt_recorder_open(const char *folder, const tt_recording *recording, tt_trial *trial,
                           const tt_experiment *experiment, tt_recorder **recorder, tt_error *error)
{
    if (!(*recorder = malloc(sizeof **recorder)))
        return TT_FAIL_MEMORY(error);
    **recorder = (tt_recorder){.trial = trial,
                               .sim = tt_trial_sim(trial),
                               .experiment = experiment,
                               .every = recording->every,
                               .left_out = recording->left_out,
                               .drawing = &recording->drawing,
                               .first_step = tt_sim_now(tt_trial_sim(trial))};
    snprintf((*recorder)->folder, PATH_MAX, "%s", folder);
    tt_status status = start_files(*recorder, error);
    if (status != TT_OK) {
        tt_recorder_close(*recorder);
        *recorder = NULL;
    }
    return status;
}

/* Nine digits give a float back exactly, at half the length of a double's. */
static void put_float(tt_csv_writer *out, float value)
{
    char text[TT_NUMBER_MAX];
    snprintf(text, sizeof text, "%.9g", (double)value);
    tt_csv_put_text(out, text);
}

static void put_tracks(tt_csv_writer *out, const tt_sim *sim)
{
    tt_agents_view agents = tt_sim_agents(sim);
    const float *columns[] = {agents.x, agents.y, agents.z, agents.hx, agents.hy, agents.hz};
    for (int c = 0; c < tt_sim_caste_count(sim); c++) {
        tt_caste_view caste = tt_sim_caste(sim, c);
        for (int agent = caste.first; agent < caste.first + caste.count; agent++) {
            tt_csv_put_integer(out, tt_sim_now(sim));
            tt_csv_put_integer(out, agent);
            tt_csv_put_text(out, caste.name);
            for (size_t i = 0; i < TT_COUNT(columns); i++)
                put_float(out, columns[i][agent]);
            tt_csv_put_number(out, (double)agents.load[agent] / TT_PELLET);
            tt_csv_end_row(out);
        }
    }
}

static tt_status put_picture(tt_recorder *recorder, const char *name, bool in_series,
                             tt_error *error)
{
    return recorder->drawing->picture(recorder->drawing->options, path_of(recorder, name),
                                      recorder->experiment, recorder->trial, in_series, error);
}

static bool is_due(const tt_recorder *recorder, int interval)
{
    return interval > 0 && tt_sim_now(recorder->sim) % interval == 0;
}

tt_status tt_recorder_step(tt_recorder *recorder, tt_error *error)
{
    if (is_due(recorder, recorder->every.scores)) {
        tt_csv_put_integer(&recorder->scores, tt_sim_now(recorder->sim));
        tt_columns_put_values(&recorder->scores, tt_sim_config(recorder->sim),
                              tt_trial_read(recorder->trial));
        tt_csv_end_row(&recorder->scores);
        if (fflush(recorder->scores.file) != 0)
            return fail_file(path_of(recorder, "scores.csv"), error);
    }
    if (is_due(recorder, recorder->every.tracks)) {
        put_tracks(&recorder->tracks, recorder->sim);
        if (fflush(recorder->tracks.file) != 0 || ferror(recorder->tracks.file))
            return fail_file(path_of(recorder, "tracks.csv"), error);
    }
    char name[TT_NAME_MAX];
    if (is_due(recorder, recorder->every.worlds)) {
        snprintf(name, sizeof name, WORLD_IN_SERIES, tt_sim_now(recorder->sim));
        TT_TRY(tt_world_write(path_of(recorder, name), recorder->trial, error));
    }
    if (!is_due(recorder, recorder->every.pictures))
        return TT_OK;
    snprintf(name, sizeof name, "pictures/step-%07d.png", tt_sim_now(recorder->sim));
    return put_picture(recorder, name, true, error);
}

/* ParaView's index of a series of files, in which a file's time is its step. */
static tt_status fill_series(const void *context, FILE *out, tt_error *error)
{
    (void)error;
    const tt_recorder *recorder = context;
    int64_t every = recorder->every.worlds,
            first = (recorder->first_step + every - 1) / every * every;
    fputs("{\"file-series-version\": \"1.0\", \"files\": [", out);
    for (int64_t step = first; step <= tt_sim_now(recorder->sim); step += every)
        fprintf(out, "%s\n  {\"name\": \"" WORLD_IN_SERIES "\", \"time\": %d}",
                step > first ? "," : "", (int)step, (int)step);
    fputs("\n]}\n", out);
    return TT_OK;
}

tt_status tt_recorder_finish(tt_recorder *recorder, tt_error *error)
{
    unsigned wanted = ~recorder->left_out;
    if (recorder->every.worlds)
        TT_TRY(tt_file_replace(recorder->folder, "worlds.vtkhdf.series", fill_series, recorder,
                               error));
    if (wanted & TT_FILE_WORLD)
        TT_TRY(tt_world_write(path_of(recorder, "world.vtkhdf"), recorder->trial, error));
    if (wanted & TT_FILE_TABLES)
        TT_TRY(tt_tables_write(recorder->folder, recorder->trial, error));
    if (wanted & TT_FILE_STL)
        TT_TRY(recorder->drawing->mesh(path_of(recorder, "terrain.stl"), recorder->sim, error));
    return wanted & TT_FILE_PICTURE ? put_picture(recorder, "world.png", false, error) : TT_OK;
}

void tt_recorder_close(tt_recorder *recorder)
{
    if (recorder && recorder->scores.file)
        fclose(recorder->scores.file);
    if (recorder && recorder->tracks.file)
        fclose(recorder->tracks.file);
    free(recorder);
}
