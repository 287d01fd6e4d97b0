/* The context and its hooks, files, loading and the usage log, with no GPU. */
#include "check.h"

#if THRONG_VERSION < 1000
#error "These headers are older than this program"
#endif

static void check_versions_and_time(void) {
    CHECK(THRONG_VERSION == THRONG_VERSION_MAJOR * 1000000 + THRONG_VERSION_MINOR * 1000 + THRONG_VERSION_PATCH);
    CHECK(throng_version() >= THRONG_VERSION);
    CHECK(THRONG_SECOND == 705600000 && throng_seconds(0.25) == 250 * THRONG_MILLISECOND);
    CHECK(throng_to_seconds(3 * THRONG_SECOND) == 3);

    const throng_result failures[] = {THRONG_ERROR_ARGUMENT,    THRONG_ERROR_HANDLE, THRONG_ERROR_MEMORY,
                                      THRONG_ERROR_NOT_FOUND,   THRONG_ERROR_IO,     THRONG_ERROR_FORMAT,
                                      THRONG_ERROR_UNSUPPORTED, THRONG_ERROR_LIMIT,  THRONG_ERROR_GPU,
                                      THRONG_ERROR_PENDING};
    for (int i = 0; i < 10; i++) {
        CHECK(THRONG_OK == 0 && (int)failures[i] == i + 1);
    }
}

typedef struct host {
    int blocks, errors, warnings, jobs;
} host;

static void *reallocate(void *user, void *block, size_t size) {
    ((host *)user)->blocks += (size != 0) - (block != NULL);
    if (!size) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

static void count_message(void *user, throng_severity severity, const char *message) {
    ((host *)user)->errors += severity == THRONG_LOG_ERROR && *message;
    ((host *)user)->warnings += severity == THRONG_LOG_WARNING;
}

static void run_at_once(void *user, void (*run)(void *argument), void *argument) {
    ((host *)user)->jobs++;
    run(argument);
}

static void check_hooks_and_limits(void) {
    host counts = {0};
    throng_allocator allocator = {.reallocate = reallocate, .user = &counts};
    throng_logger logger = {.write = count_message, .user = &counts};
    throng_jobs jobs = {.submit = run_at_once, .user = &counts, .workers = 1};
    throng_limits limits = {.file_bytes = 1 << 20,
                            .decoded_bytes = 1 << 20,
                            .image_side = 100,
                            .images = 100,
                            .frames = 100,
                            .parts = 100,
                            .parts_per_frame = 10,
                            .nesting = 8};
    throng_budgets budgets = {
        .gpu_bytes = 8 << 20, .ram_bytes = 1 << 20, .upload_bytes = 1 << 20, .decay_frames = 50, .unload_frames = 100};
    throng_desc desc = {.no_hot_reload = true,
                        .linear_blending = true,
                        .no_state_restore = true,
                        .page_size = 128,
                        .mip_levels = 1,
                        .max_texture_size = 256,
                        .max_reach = 64,
                        .budgets = budgets,
                        .limits = limits,
                        .allocator = allocator,
                        .logger = logger,
                        .jobs = jobs};
    throng_context *throng = throng_create(&desc);
    CHECK(throng && throng_last_error(throng).code == THRONG_OK);

    static const throng_color wide[101];
    CHECK(!throng_create_image(throng, &(throng_image_desc){.width = 101, .height = 1, .pixels = wide}).id);
    CHECK(throng_last_error(throng).code == THRONG_ERROR_LIMIT);
    CHECK(throng_wait_for_sheet(throng, throng_load_sheet(throng, "absent.png")) == THRONG_ERROR_NOT_FOUND);
    throng_error error = throng_last_error(throng);
    CHECK(strstr(error.message, "absent.png") && counts.errors == 2 && counts.warnings == 0);

    SUCCEEDS(throng_prefetch_sheet(throng, throng_load_sheet(throng, "art/strip.png"), 0));
    throng_end_frame(throng);
    CHECK(counts.jobs > 0 && counts.blocks > 0);
    throng_destroy(throng);
    CHECK(counts.blocks == 0);
}

/* A file system of one sheet file, whose clip has as many frames as its version. */
#define WAIT_WITH(frames) \
    "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"../strip.png\"}], \"clips\": {\"wait\": {\"frames\": " frames \
    "}}}"
static const char *const versions[] = {WAIT_WITH("[{}]"), WAIT_WITH("[{}, {}]")};

static throng_file_status give_status(void *user, const char *path) {
    int version = *(int *)user;
    throng_file_status status = {
        .kind = THRONG_FILE_REGULAR, .size = strlen(versions[version - 1]), .version = (uint64_t)version};
    return is_text(path, "wait.json") ? status : (throng_file_status){.kind = THRONG_FILE_MISSING};
}

static bool give_bytes(void *user, const char *path, void *bytes, size_t size) {
    memcpy(bytes, versions[*(int *)user - 1], size);
    return is_text(path, "wait.json");
}

static bool give_names(void *user, const char *path, void (*found)(void *listing, const char *name), void *listing) {
    found(listing, "wait.json");
    return user && is_text(path, "");
}

static void count_folders(void *user, const char *name, throng_file_kind kind) {
    *(int *)user += kind == THRONG_FILE_FOLDER && is_text(name, "mod");
}

static void note_reload(void *user, const char *path, throng_sheet sheet) {
    CHECK(is_text(path, "mod/wait.json"));
    *(throng_sheet *)user = sheet;
}

static void check_mounts_and_reloading(void) {
    throng_context *throng = throng_create(&(throng_desc){.jobs.workers = THRONG_NO_THREADS});
    throng_mount art = throng_add_mount(throng, &(throng_mount_desc){.path = "art"});
    int version = 1;
    throng_file_hooks hooks = {.status = give_status, .read = give_bytes, .list = give_names, .user = &version};
    throng_mount mod = throng_add_mount(throng, &(throng_mount_desc){.hooks = hooks, .at = "mod", .priority = 1});
    CHECK(mod.id && throng_find_mount(throng, "mod/wait.json").id == mod.id);
    int folders = 0;
    throng_entry_callback *counter = count_folders;
    SUCCEEDS(throng_list_folder(throng, ".", counter, &folders));
    CHECK(folders == 1);

    throng_clip wait = throng_find_clip_anywhere(throng, "wait");
    throng_clip_info info;
    CHECK(throng_get_clip_info(throng, wait, &info) == THRONG_OK && info.frame_count == 1);
    throng_sheet reloaded = {0};
    throng_reload_callback *callback = note_reload;
    throng_on_reload(throng, callback, &reloaded);
    for (version = 2; !reloaded.id;) {
        throng_end_frame(throng);
    }
    CHECK(reloaded.id == throng_find_sheet(throng, "wait").id);
    CHECK(throng_get_clip_info(throng, wait, &info) == THRONG_OK && info.frame_count == 2);
    SUCCEEDS(throng_remove_mount(throng, art));
    SUCCEEDS(throng_remove_mount(throng, mod));
    CHECK(throng_remove_mount(throng, mod) == THRONG_ERROR_HANDLE);

    static char pack[1 << 16];
    FILE *file = fopen("game.throng", "rb");
    CHECK(file != NULL);
    size_t size = fread(pack, 1, sizeof pack, file);
    fclose(file);
    CHECK(throng_add_mount(throng, &(throng_mount_desc){.bytes = pack, .size = size, .path = "in memory"}).id != 0);
    SUCCEEDS(throng_wait_for_sheet(throng, throng_load_sheet(throng, "hero.sheet.json")));
    throng_destroy(throng);
}

static void finish_loading(throng_context *throng) {
    while (throng_get_progress(throng).fraction < 1) {
        throng_end_frame(throng);
    }
    throng_progress progress = throng_get_progress(throng);
    CHECK(progress.sheets_waiting == 0 && progress.images_waiting == 0);
}

static void check_streaming(void) {
    throng_context *throng = throng_create(&(throng_desc){.streaming = true, .jobs.workers = THRONG_NO_THREADS});
    throng_sheet hero = throng_load_sheet(throng, "art/hero.sheet.json");
    throng_image first = throng_find_image(throng, hero, "0");
    throng_image panel = throng_find_image(throng, hero, "panel");
    throng_load_state state = throng_get_load_state(throng, hero);
    CHECK(state == THRONG_UNLOADED && throng_get_load_state(throng, (throng_sheet){0}) == THRONG_FAILED);
    throng_sheet_info info;
    CHECK(throng_get_sheet_info(throng, hero, &info) == THRONG_ERROR_PENDING);
    CHECK(throng_get_load_state(throng, hero) == THRONG_LOADING);
    SUCCEEDS(throng_cancel_load(throng, hero));

    SUCCEEDS(throng_prefetch_clip(throng, throng_find_clip(throng, hero, "walk"), 1));
    finish_loading(throng);
    CHECK(throng_get_load_state(throng, hero) == THRONG_LOADED);
    CHECK(throng_is_resident(throng, first) && !throng_is_resident(throng, panel));
    SUCCEEDS(throng_prefetch_image(throng, panel, 1));
    finish_loading(throng);
    CHECK(throng_is_resident(throng, panel));
    SUCCEEDS(throng_unload_sheet(throng, hero));
    CHECK(!throng_is_resident(throng, panel));

    SUCCEEDS(throng_pin_image(throng, panel, true));
    SUCCEEDS(throng_pin_sheet(throng, hero, true));
    finish_loading(throng);
    CHECK(throng_is_resident(throng, first));
    throng_destroy(throng);
}

/* The same run wrote tour.usage: 60 frames of the image "0" in "meadow", and 60 of "1" and "prop/crate" in "cave". */
static void log_a_tour(void) {
    throng_context *throng = throng_create(&(throng_desc){.page_size = 64});
    throng_add_mount(throng, &(throng_mount_desc){.path = "art"});
    throng_sheet hero = throng_load_sheet(throng, "hero.sheet.json");
    throng_list *list = throng_create_list(throng);
    SUCCEEDS(throng_start_usage_log(throng, "new.usage"));
    for (int frame = 0; frame < 120; frame++) {
        SUCCEEDS(throng_begin_section(throng, frame < 60 ? "meadow" : "cave"));
        throng_begin(list, &(throng_view){.width = 32, .height = 32});
        for (int i = 0; i <= frame / 60; i++) {
            throng_sprite sprite = throng_sprite_at(16, 16);
            sprite.image = throng_find_image(throng, hero, frame < 60 ? "0" : i ? "prop/crate" : "1");
            throng_draw(list, &sprite);
        }
        SUCCEEDS(throng_flush(list));
        throng_end_frame(throng);
    }
    SUCCEEDS(throng_stop_usage_log(throng));
    SUCCEEDS(throng_prefetch_section(throng, "cave", 0));

    throng_stats stats = throng_get_stats(throng);
    CHECK(stats.frame == 120 && stats.sprites == 2 && stats.quads == 2 && stats.draws == 1);
    CHECK(stats.culled + stats.skipped + stats.actors + stats.extra_passes + stats.images_late == 0);
    CHECK(stats.images_uploaded + stats.images_evicted + stats.files_read + stats.game_thread_reads == 0);
    CHECK(stats.images_moved <= 3 && stats.pixel_bytes_uploaded <= stats.bytes_uploaded);
    CHECK(stats.gpu_bytes > 0 && stats.peak_gpu_bytes >= stats.gpu_bytes && stats.ram_bytes > 0);
    CHECK(stats.pages == 1 && stats.pages_drawn == 1 && stats.resident_images >= 3 && stats.loaded_sheets >= 1);
    throng_destroy_list(list);
    throng_destroy(throng);
}

int main(void) {
    log_a_tour();
    check_versions_and_time();
    check_hooks_and_limits();
    check_mounts_and_reloading();
    check_streaming();
    return 0;
}
