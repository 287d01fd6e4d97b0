#include "love.h"

#include <errno.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* What passes over the socket, as love/main.lua declares it too. The atlas follows the setup, the entities follow a
 * request, and the picture follows an answer where it was asked for. */
typedef struct love_setup {
    int32_t width, height, images, side, atlas_side, clip_frames, hold_ms;
    float reach;
    throng_color background;
} love_setup;

typedef struct love_request {
    uint32_t count, now_ms;
    float scale;
    bool sorted, animated, culled, drop_draws, send_picture;
} love_request;

typedef struct love_answer {
    double cpu_seconds, wall_seconds, draws;
} love_answer;

static void tell(const love_peer *love, const void *bytes, size_t size) {
    bench_require(send(love->socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size, "LÖVE has stopped");
}

static void hear(const love_peer *love, void *bytes, size_t size) {
    bench_require(recv(love->socket, bytes, size, MSG_WAITALL) == (ssize_t)size, "LÖVE has stopped");
}

/* The socket is its standard input. Returns an errno. */
static int start_game(love_peer *love) {
    int ends[2];
    bench_require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0, "cannot make a socket");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    char *words[] = {(char[]){"love"}, (char[]){LOVE_GAME}, (char[]){DRAW_FILTER}, NULL};
    int fault = posix_spawnp(&love->process, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    love->socket = ends[0];
    return fault;
}

bool love_open(love_peer *love, const bench *run, const cast *art) {
    int fault = start_game(love);
    if (fault == ENOENT) {
        close(love->socket);
        bench_note(run, "love is not installed, so LÖVE's figures are left out");
        return false;
    }
    bench_require(fault == 0, "cannot start love: %s", strerror(fault));
    love_setup setup = {SCREEN_WIDTH,     SCREEN_HEIGHT, CAST_IMAGES,  CAST_SIDE,   CAST_ATLAS_SIDE,
                        CAST_CLIP_FRAMES, CAST_HOLD_MS,  SPRITE_REACH, SCREEN_COLOR};
    tell(love, &setup, sizeof setup);
    tell(love, art->atlas, sizeof art->atlas);
    char version[64];
    hear(love, version, sizeof version);
    bench_note(run, "beside %.*s", (int)sizeof version, version);
    return true;
}

void love_close(const love_peer *love) {
    close(love->socket);
    waitpid(love->process, NULL, 0);
}

static frame_cost ask_for_frame(const love_peer *love, const scene *world, bool animated, draw_calls draws,
                                uint8_t *picture) {
    love_request request = {.count = world->count,
                            .now_ms = world->now_ms,
                            .scale = world->scale,
                            .sorted = world->flags & THRONG_SORT_BY_Y,
                            .animated = animated,
                            .culled = world->mostly_hidden,
                            .drop_draws = draws == DRAWS_DROPPED,
                            .send_picture = picture != NULL};
    tell(love, &request, sizeof request);
    tell(love, world->entities, world->count * sizeof(entity));
    love_answer answer;
    hear(love, &answer, sizeof answer);
    bench_require(answer.draws > 0, "LÖVE's draw calls did not go through the wrapper");
    if (picture) {
        hear(love, picture, SCREEN_BYTES);
    }
    return (frame_cost){answer.cpu_seconds, answer.wall_seconds, .draws = (uint64_t)answer.draws};
}

frame_cost love_frame(const love_peer *love, const scene *world, bool animated, draw_calls draws) {
    return ask_for_frame(love, world, animated, draws, NULL);
}

double love_compare(const love_peer *love, scene *world, frame_work *ours, bool animated, const char *name) {
    uint8_t *picture = bench_alloc(SCREEN_BYTES, 1);
    ask_for_frame(love, world, animated, DRAWS_KEPT, picture);
    double mismatch = rig_compare(world->ours, ours, world, picture, "LÖVE", name);
    free(picture);
    return mismatch;
}
