#include "report/render/ffmpeg.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "termitune/report/movie.h"

/* Players want even sides and this pixel format. */
#define MP4_FILTER "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,format=yuv420p"

/* One palette for the whole movie and no dithering let a frame store only what changed. */
#define GIF_FILTER "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"

static tt_status fail_to_run(int failure, tt_error *error)
{
    if (failure == ENOENT)
        return TT_FAIL(error, TT_FAILED,
                       "a movie needs the program ffmpeg, which is not on the PATH; install the "
                       "package ffmpeg");
    return TT_FAIL(error, TT_FAILED, "cannot run ffmpeg: %s", strerror(failure));
}

/* A socket in place of a pipe, since writing to one need not raise SIGPIPE. */
static tt_status spawn(tt_ffmpeg *ffmpeg, const char *const *words, tt_error *error)
{
    int ends[2];
    if ((ffmpeg->complaints = memfd_create("ffmpeg", MFD_CLOEXEC)) < 0)
        return fail_to_run(errno, error);
    int failure = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ? errno : 0;
    if (!failure) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, ffmpeg->complaints, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, ffmpeg->complaints, STDERR_FILENO);
        failure =
            posix_spawnp(&ffmpeg->pid, words[0], &actions, NULL, (char *const *)words, environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[0]);
        ffmpeg->frames = ends[1];
        if (!failure)
            return TT_OK;
        close(ends[1]);
    }
    close(ffmpeg->complaints);
    ffmpeg->pid = 0;
    return fail_to_run(failure, error);
}

static tt_status await(tt_ffmpeg *ffmpeg, tt_error *error)
{
    int status = -1;
    close(ffmpeg->frames);
    TEMP_FAILURE_RETRY(waitpid(ffmpeg->pid, &status, 0));
    ffmpeg->pid = 0;
    char said[512];
    ssize_t length = pread(ffmpeg->complaints, said, sizeof said - 1, 0);
    close(ffmpeg->complaints);
    said[length > 0 ? length : 0] = '\0';
    said[strcspn(said, "\n")] = '\0';
    return status == 0 ? TT_OK : TT_FAIL(error, TT_FAILED, "ffmpeg failed: %s", said);
}

tt_status tt_ffmpeg_check(tt_error *error)
{
    tt_ffmpeg ffmpeg = {0};
    TT_TRY(spawn(&ffmpeg, (const char *[]){"ffmpeg", "-version", NULL}, error));
    return await(&ffmpeg, error);
}

tt_status tt_ffmpeg_start(tt_ffmpeg *ffmpeg, const char *path, tt_movie_format format,
                          const tt_image *first, tt_error *error)
{
    char size[TT_NAME_MAX], rate[TT_NAME_MAX], output[TT_PATH_MAX + sizeof "file:"];
    snprintf(size, sizeof size, "%dx%d", first->width, first->height);
    snprintf(rate, sizeof rate, "%d", TT_MOVIE_RATE);
    ffmpeg->path = path;
    if (snprintf(ffmpeg->draft, sizeof ffmpeg->draft, "%s.part", path) >= TT_PATH_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "the movie's path is too long");
    /* So that no name is taken for an option or an address. */
    snprintf(output, sizeof output, "file:%s", ffmpeg->draft);
    bool gif = format == TT_MOVIE_GIF;
    /* clang-format off */
    const char *words[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", gif ? GIF_FILTER : MP4_FILTER,
        "-f", gif ? "gif" : "mp4",
        /* A GIF rests on its last frame before it starts again; an MP4 plays while it loads. */
        gif ? "-final_delay" : "-movflags", gif ? "200" : "+faststart",
        output, NULL};
    /* clang-format on */
    return spawn(ffmpeg, words, error);
}

static bool send_all(int descriptor, const uint8_t *bytes, size_t size)
{
    for (ssize_t sent = 0; size > 0; bytes += sent, size -= (size_t)sent)
        if ((sent = TEMP_FAILURE_RETRY(send(descriptor, bytes, size, MSG_NOSIGNAL))) < 0)
            return false;
    return true;
}

tt_status tt_ffmpeg_put(tt_ffmpeg *ffmpeg, const tt_image *frame, tt_error *error)
{
    size_t row = 4 * (size_t)frame->width;
    uint8_t *bytes = calloc(row, (size_t)frame->height);
    if (!bytes)
        return TT_FAIL_MEMORY(error);
    for (int y = 0; y < frame->height; y++)
        tt_image_row_rgba(frame, y, bytes + (size_t)y * row);
    bool sent = send_all(ffmpeg->frames, bytes, row * (size_t)frame->height);
    free(bytes);
    if (sent)
        return TT_OK;
    TT_TRY(await(ffmpeg, error));
    return TT_FAIL(error, TT_FAILED, "ffmpeg ended before the last frame");
}

tt_status tt_ffmpeg_finish(tt_ffmpeg *ffmpeg, tt_status status, tt_error *error)
{
    tt_error later;
    if (ffmpeg->pid && status != TT_OK) {
        kill(ffmpeg->pid, SIGKILL);
        await(ffmpeg, &later);
    } else if (ffmpeg->pid) {
        status = await(ffmpeg, error);
    }
    if (status == TT_OK && rename(ffmpeg->draft, ffmpeg->path) != 0)
        status = TT_FAIL(error, TT_FAILED, "%s: %s", ffmpeg->path, strerror(errno));
    if (status != TT_OK && ffmpeg->draft[0])
        unlink(ffmpeg->draft);
    return status;
}
