/* Assimp is loaded only once a mesh is read, since linking it adds a third to the start of every
 * command. It believes the counts in a file, and a damaged one can crash it or fill the memory, so
 * it works in a child process with limits. */
#include "formats/shapes/triangles.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef TT_ASSIMP_LIBRARY
#define TT_ASSIMP_LIBRARY "libassimp.so"
#endif

/* What the child may use: a little for any file, and more for each of its bytes. */
enum { LEAST_MEMORY = 1 << 29, MEMORY_A_BYTE = 40, LEAST_SECONDS = 10, BYTES_A_SECOND = 1 << 21 };

typedef struct importer {
    __typeof__(aiImportFileFromMemory) *import;
    __typeof__(aiGetErrorString) *last_error;
    __typeof__(aiIsExtensionSupported) *knows;
} importer;

/* What the child sends before the triangles. */
typedef struct answer {
    size_t count;
    char failure[256];
} answer;

static tt_status load(importer *assimp, tt_error *error)
{
    void *library = dlopen(TT_ASSIMP_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return TT_FAIL(error, TT_FAILED, "reading a mesh needs Assimp: %s", dlerror());
    *(void **)&assimp->import = dlsym(library, "aiImportFileFromMemory");
    *(void **)&assimp->last_error = dlsym(library, "aiGetErrorString");
    *(void **)&assimp->knows = dlsym(library, "aiIsExtensionSupported");
    return TT_OK;
}

static void limit_self(size_t bytes)
{
    char pages[32] = "";
    int usage = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (usage >= 0 && read(usage, pages, sizeof pages - 1) > 0) {
        rlim_t most =
            strtoul(pages, NULL, 10) * (rlim_t)getpagesize() + LEAST_MEMORY + MEMORY_A_BYTE * bytes;
        setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    }
    rlim_t seconds = LEAST_SECONDS + bytes / BYTES_A_SECOND;
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    close(STDERR_FILENO);
}

/* Counts the triangles, and sends them too unless `out` is NULL. */
static size_t send_triangles(const struct aiScene *scene, FILE *out)
{
    size_t count = 0;
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[m];
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces;
             face++) {
            count += face->mNumIndices == 3;
            for (int corner = 0; out && face->mNumIndices == 3 && corner < 3; corner++) {
                struct aiVector3D at = mesh->mVertices[face->mIndices[corner]];
                fwrite((float[]){at.x, at.y, at.z}, sizeof(float), 3, out);
            }
        }
    }
    return count;
}

static void convert(const importer *assimp, const char *bytes, size_t size, const char *extension,
                    FILE *out)
{
    limit_self(size);
    const struct aiScene *scene = assimp->import(
        bytes, (unsigned)size,
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices,
        extension);
    answer head = {scene ? send_triangles(scene, NULL) : 0, ""};
    if (!scene)
        snprintf(head.failure, sizeof head.failure, "%s", assimp->last_error());
    fwrite(&head, sizeof head, 1, out);
    if (scene)
        send_triangles(scene, out);
    fflush(out);
}

static tt_status receive(FILE *in, tt_triangles *mesh, tt_error *error)
{
    answer head;
    if (!fread(&head, sizeof head, 1, in) || strstr(head.failure, "bad_"))
        return TT_FAIL(error, TT_BAD_INPUT, "the mesh is damaged or cut off");
    head.failure[strcspn(head.failure, "\r\n")] = '\0';
    if (strstr(head.failure, "referenced file"))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the mesh lies in several files; export it as one, such as .glb or .stl");
    if (head.failure[0] && !strstr(head.failure, "magic"))
        return TT_FAIL(error, TT_BAD_INPUT, "the mesh is damaged or cut off (%s)", head.failure);
    if (head.count == 0)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "no faces can be read from it: it is damaged, or holds only points");
    if (head.count > TT_MAX_TRIANGLES)
        return TT_FAIL(error, TT_BAD_INPUT, "the mesh has %zu triangles, and may have at most %d",
                       head.count, TT_MAX_TRIANGLES);
    if (!(mesh->corners = calloc(head.count, sizeof *mesh->corners)))
        return TT_FAIL_MEMORY(error);
    mesh->count = fread(mesh->corners, sizeof *mesh->corners, head.count, in);
    bool sound = mesh->count == head.count;
    for (size_t i = 0; sound && i < 9 * mesh->count; i++)
        sound = isfinite(mesh->corners[i / 9][i / 3 % 3][i % 3]);
    return sound ? TT_OK : TT_FAIL(error, TT_BAD_INPUT, "the mesh has corners that are no numbers");
}

static tt_status convert_apart(const importer *assimp, const char *bytes, size_t size,
                               const char *extension, tt_triangles *mesh, tt_error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return TT_FAIL(error, TT_FAILED, "cannot read the mesh: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        convert(assimp, bytes, size, extension, fdopen(ends[1], "wb"));
        _exit(0);
    }
    FILE *in = child > 0 ? fdopen(ends[0], "rb") : NULL;
    int cause = errno;
    close(ends[1]);
    tt_status status = in ? receive(in, mesh, error)
                          : TT_FAIL(error, TT_FAILED, "cannot read the mesh: %s", strerror(cause));
    if (in)
        fclose(in);
    else
        close(ends[0]);
    if (child > 0)
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return status;
}

tt_status tt_triangles_read(FILE *file, const char *extension, tt_triangles *mesh, tt_error *error)
{
    *mesh = (tt_triangles){0};
    importer assimp;
    TT_TRY(load(&assimp, error));
    if (!assimp.knows(extension))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "it is not a world file, a PNG or a .npy array, and its name is not that of "
                       "a mesh (.stl, .obj, .ply, .off, .glb, .3mf and others)");
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size <= 0 || fseek(file, 0, SEEK_SET) != 0)
        return TT_FAIL(error, TT_BAD_INPUT, "the file is empty");
    if (size > TT_MAX_MESH_BYTES)
        return TT_FAIL(error, TT_BAD_INPUT, "a mesh may have at most %d MB; simplify it",
                       TT_MAX_MESH_BYTES >> 20);
    char *bytes = malloc((size_t)size);
    if (!bytes)
        return TT_FAIL_MEMORY(error);
    tt_status status = fread(bytes, (size_t)size, 1, file)
                           ? convert_apart(&assimp, bytes, (size_t)size, extension, mesh, error)
                           : TT_FAIL(error, TT_BAD_INPUT, "cannot read: %s", strerror(errno));
    free(bytes);
    return status;
}
