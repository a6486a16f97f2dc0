#include "app/viewer/viewer.h"

#include <math.h>
#include <signal.h>

#include "app/viewer/files.h"
#include "app/viewer/server.h"
#include "common/clock.h"

/* A signal that comes just before a wait is noticed after this long. */
enum { LONGEST_WAIT_MILLISECONDS = 500 };

static volatile sig_atomic_t interrupted;

static void interrupt(int signal)
{
    (void)signal;
    interrupted = 1;
}

static tt_status open_operand(tt_viewer *viewer, const tt_arguments *arguments, tt_error *error)
{
    const char *operand = arguments->operands[0];
    if (tt_folder_exists(operand)) {
        if (arguments->sets[0] || arguments->seed_given)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "a search is replayed with its own values and seeds; for --set and "
                           "--seed, view %s/best.ini",
                           operand);
        return tt_watch_open(&viewer->watch, operand, &viewer->session, error);
    }
    TT_TRY(tt_base_load(operand, arguments->sets, &viewer->own, error));
    if (arguments->seed_given)
        viewer->own.seed = arguments->first_seed;
    return tt_session_open(&viewer->session, &viewer->own, error);
}

static tt_status start_server(tt_viewer *viewer, int *port, struct MHD_Daemon **server,
                              tt_error *error)
{
    if (*port == TT_VIEWER_ANY_PORT) {
        *port = TT_VIEWER_USUAL_PORT;
        if (tt_server_start(viewer, port, server, error) == TT_OK)
            return TT_OK;
        *port = 0;
    }
    return tt_server_start(viewer, port, server, error);
}

static tt_status serve(tt_viewer *viewer, int port, tt_error *error)
{
    struct MHD_Daemon *server;
    TT_TRY(tt_page_files_check(error));
    TT_TRY(start_server(viewer, &port, &server, error));
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    printf("http://127.0.0.1:%d/\n", port);
    fflush(stdout);
    tt_say("open that address in a browser; Ctrl-C ends the viewer");
    while (!interrupted) {
        int wait = tt_session_play(&viewer->session);
        tt_server_turn(server, wait < 0 ? LONGEST_WAIT_MILLISECONDS : wait);
    }
    tt_server_stop(server);
    return TT_OK;
}

tt_status tt_viewer_run(const tt_arguments *arguments, int port, tt_error *error)
{
    tt_viewer viewer = {.session = {.kernels = arguments->kernels}};
    /* A page that is still open from the last viewer on this port must not know these numbers. */
    viewer.number = (int)fmod(1000 * tt_clock(), 1e8) + 1;
    viewer.session.opening_number = viewer.number;
    viewer.session.run_number = viewer.session.edit_number = viewer.number;
    tt_status status = open_operand(&viewer, arguments, error);
    if (status == TT_OK)
        status = serve(&viewer, port, error);
    tt_session_close(&viewer.session);
    tt_base_clear(&viewer.own);
    tt_watch_close(&viewer.watch);
    return status;
}
