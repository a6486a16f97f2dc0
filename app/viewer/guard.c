#include "app/viewer/guard.h"

#include <string.h>
#include <strings.h>

#include "termitune/common/maths.h"

/* Any port will do, since an SSH tunnel may start at another one than ours. A foreign name that
 * resolves to this machine would make its site's pages count as ours. */
static bool is_local(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; i < TT_COUNT(names); i++) {
        if (strncasecmp(host, names[i], strlen(names[i])) != 0)
            continue;
        const char *rest = host + strlen(names[i]);
        return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
    }
    return false;
}

bool tt_guard_admits(tt_provenance request, bool is_entry)
{
    static const char scheme[] = "http://";
    if (!request.host || !is_local(request.host))
        return false;
    if (request.origin && (strncmp(request.origin, scheme, strlen(scheme)) != 0 ||
                           strcasecmp(request.origin + strlen(scheme), request.host) != 0))
        return false;
    /* A request for an image or a script has no Origin. */
    return is_entry || !request.fetch_site || strcmp(request.fetch_site, "same-origin") == 0 ||
           strcmp(request.fetch_site, "none") == 0;
}
