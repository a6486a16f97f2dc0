#include "app/viewer/server.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/viewer/guard.h"
#include "termitune/common/maths.h"

enum { MOST_BODY_BYTES = 16384, MOST_CONNECTIONS = 64, IDLE_SECONDS = 120 };

typedef struct body {
    size_t size;
    char bytes[MOST_BODY_BYTES];
} body;

/* Takes over `bytes`. */
static enum MHD_Result respond(struct MHD_Connection *connection, unsigned code, const char *type,
                               char *bytes, size_t size)
{
    static const char *const headers[][2] = {
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"}};
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE);
    if (!response) {
        free(bytes);
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", type);
    for (size_t i = 0; i < TT_COUNT(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, code, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned code, const char *message)
{
    json_t *answer = json_pack("{so}", "error", tt_json_text(message));
    char *text = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    return text ? respond(connection, code, "application/json", text, strlen(text)) : MHD_NO;
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result add_argument(void *values, enum MHD_ValueKind kind, const char *name,
                                    const char *text)
{
    (void)kind;
    json_t *value = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    json_object_set_new(values, name, value ? value : json_null());
    return MHD_YES;
}

static json_t *values_of(struct MHD_Connection *connection, const body *body)
{
    if (body->size > 0)
        return json_loadb(body->bytes, body->size, JSON_REJECT_DUPLICATES, NULL);
    json_t *values = json_object();
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_argument, values);
    return values;
}

static enum MHD_Result answer(tt_viewer *viewer, struct MHD_Connection *connection,
                              const tt_http_route *route, json_t *values)
{
    if (!json_is_object(values))
        return refuse(connection, MHD_HTTP_BAD_REQUEST, "the body must be a JSON object");
    char *bytes = NULL;
    size_t size = 0;
    tt_request request = {route->path, values, open_memstream(&bytes, &size)};
    if (!request.out)
        return MHD_NO;
    tt_error error = {0};
    tt_status status = route->answer(viewer, &request, &error);
    bool written = !ferror(request.out);
    if (fclose(request.out) != 0 || !written)
        status = TT_FAIL_MEMORY(&error);
    if (status == TT_OK)
        return respond(connection, MHD_HTTP_OK, route->content_type, bytes, size);
    free(bytes);
    if (status != TT_BAD_INPUT)
        return refuse(connection, MHD_HTTP_INTERNAL_SERVER_ERROR, error.message);
    /* A mistyped value is an everyday answer, which a browser should not log as a failure. */
    bool typed = strcmp(route->method, "POST") == 0;
    return refuse(connection, typed ? MHD_HTTP_OK : MHD_HTTP_BAD_REQUEST, error.message);
}

/* Decides on the headers alone, before any of the body is read. */
static enum MHD_Result begin(struct MHD_Connection *connection, const char *path, void **state)
{
    tt_provenance provenance = {header(connection, "Host"), header(connection, "Origin"),
                                header(connection, "Sec-Fetch-Site")};
    if (!tt_guard_admits(provenance, strcmp(path, "/") == 0))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "the viewer answers only its own page, at 127.0.0.1 or localhost");
    if (header(connection, "Transfer-Encoding"))
        return refuse(connection, MHD_HTTP_LENGTH_REQUIRED, "the request must state its length");
    const char *length = header(connection, "Content-Length");
    if (length && strtoull(length, NULL, 10) > MOST_BODY_BYTES)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "the request is too large");
    *state = calloc(1, sizeof(body));
    return *state ? MHD_YES : MHD_NO;
}

/* Called once for the headers, once for each piece of the body, and once more to answer. */
static enum MHD_Result handle(void *viewer, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state)
{
    (void)version;
    body *body = *state;
    if (!body)
        return begin(connection, path, state);
    if (*piece_size > sizeof body->bytes - body->size)
        return MHD_NO;
    if (*piece_size > 0) {
        memcpy(body->bytes + body->size, piece, *piece_size);
        body->size += *piece_size;
        *piece_size = 0;
        return MHD_YES;
    }
    tt_http_route route;
    if (!tt_route_find(path, &route))
        return refuse(connection, MHD_HTTP_NOT_FOUND, "there is no such page");
    if (strcmp(method, route.method) != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "this page takes another method");
    json_t *values = values_of(connection, body);
    enum MHD_Result result = answer(viewer, connection, &route, values);
    json_decref(values);
    return result;
}

static void finish(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode code)
{
    (void)context;
    (void)connection;
    (void)code;
    free(*state);
}

/* Our own socket, because the library would not say why it cannot have a port. */
static tt_status listen_on(int *port, int *listener, tt_error *error)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    *listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (*listener < 0)
        return TT_FAIL(error, TT_FAILED, "cannot open a socket: %s", strerror(errno));
    if (setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(*listener, (struct sockaddr *)&address, size) != 0 ||
        listen(*listener, MOST_CONNECTIONS) != 0 ||
        getsockname(*listener, (struct sockaddr *)&address, &size) != 0) {
        tt_error_set(
            error,
            "cannot listen on port %d: %s; choose another with --port, or --port 0 for a free one",
            *port, strerror(errno));
        close(*listener);
        return TT_FAILED;
    }
    *port = ntohs(address.sin_port);
    return TT_OK;
}

tt_status tt_server_start(tt_viewer *viewer, int *port, struct MHD_Daemon **server, tt_error *error)
{
    int listener;
    TT_TRY(listen_on(port, &listener, error));
    *server =
        MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, handle, viewer, MHD_OPTION_LISTEN_SOCKET,
                         listener, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    return *server ? TT_OK : TT_FAIL(error, TT_FAILED, "cannot start the web server");
}

void tt_server_stop(struct MHD_Daemon *server)
{
    MHD_stop_daemon(server);
}

void tt_server_turn(struct MHD_Daemon *server, int milliseconds)
{
    /* A request takes the library several rounds, and only the first should have to wait for the
     * steps in between. */
    MHD_run_wait(server, milliseconds);
    for (int round = 0; round < 3; round++)
        MHD_run(server);
}
