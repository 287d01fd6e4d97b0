/* Frames are taken a window at a time, and only what changes from one to the next is written. */
#include "assets/usage_log.h"

#include "files/os.h"

#include <throng/pack.h>

#include <errno.h>
#include <stdio.h>

enum { WINDOW_FRAMES = 60, MAX_IDLE_FRAMES = 3600 };
enum { IN_LAST_WINDOW = 1, IN_THIS_WINDOW = 2 };

typedef struct tg_usage_writer {
    FILE *file;
    char *path;
    tg_output unsaved, payload;
    tg_names sheets;
    tg_map by_handle, by_name; /* to an image's number; a sheet that is destroyed and loaded again has new handles */
    TG_ARRAY(uint8_t) windows; /* for each image */
    uint32_t frames;           /* in this window */
    uint32_t idle_frames;      /* of earlier windows that changed nothing, and are yet to be written */
} usage_log;

static uint32_t register_image(tg_sheet_registry *registry, usage_log *log, uint32_t slot) {
    const throng_allocator *allocator = registry->allocator;
    const tg_named_slot *named = &registry->images.items[slot];
    uint32_t known_sheets = log->sheets.texts.count;
    uint32_t sheet = tg_names_add(allocator, &log->sheets, named->sheet->path);
    uint32_t number = tg_map_get(&log->by_name, tg_pair(sheet, named->name.id));
    if (sheet == TG_NONE || number != TG_NONE) {
        return number;
    }
    if (sheet == known_sheets) {
        tg_put_text(&log->payload, named->sheet->path);
        tg_put_usage_record(&log->unsaved, TG_USAGE_SHEET, &log->payload);
    }
    tg_name_pin(&registry->names, named->name); /* its id is part of a key */
    tg_put_varint(&log->payload, sheet);
    tg_put_text(&log->payload, tg_slot_image(registry, slot)->name);
    tg_put_usage_record(&log->unsaved, TG_USAGE_IMAGE, &log->payload);
    number = log->windows.count;
    return TG_PUSH(allocator, &log->windows, 0) &&
                   tg_map_put(allocator, &log->by_name, tg_pair(sheet, named->name.id), number)
               ? number
               : TG_NONE;
}

void tg_usage_record_draw(tg_sheet_registry *registry, uint32_t slot) {
    usage_log *log = registry->usage_log;
    if (registry->images.items[slot].sheet->role != TG_SHEET_FILE || registry->images.items[slot].sheet->owner) {
        return;
    }
    uint32_t handle = tg_handle_at(&registry->images.handles, slot);
    uint32_t number = tg_map_get(&log->by_handle, handle);
    if (number == TG_NONE) {
        number = register_image(registry, log, slot);
        log->unsaved.failed |= number == TG_NONE || !tg_map_put(registry->allocator, &log->by_handle, handle, number);
    }
    if (number != TG_NONE) {
        log->windows.items[number] |= IN_THIS_WINDOW;
    }
}

tg_output *tg_usage_payload(tg_sheet_registry *registry) {
    return &registry->usage_log->payload;
}

void tg_usage_put(tg_sheet_registry *registry, tg_usage_record kind) {
    tg_put_usage_record(&registry->usage_log->unsaved, kind, &registry->usage_log->payload);
}

static bool has_changed(uint8_t windows) {
    return windows == IN_LAST_WINDOW || windows == IN_THIS_WINDOW;
}

static void put_idle_frames(usage_log *log) {
    if (log->idle_frames) {
        tg_put_varint(&log->payload, log->idle_frames);
        tg_put_varint(&log->payload, 0);
        tg_put_usage_record(&log->unsaved, TG_USAGE_SPAN, &log->payload);
    }
    log->idle_frames = 0;
}

static void close_window(usage_log *log) {
    uint32_t changes = 0;
    bool drew = false;
    for (uint32_t i = 0; i < log->windows.count; i++) {
        changes += has_changed(log->windows.items[i]);
        drew = drew || log->windows.items[i] & IN_THIS_WINDOW;
    }
    if (!drew && log->frames == 0) {
        return;
    }
    log->idle_frames += changes ? 0 : log->frames;
    if (changes || log->idle_frames >= MAX_IDLE_FRAMES) {
        put_idle_frames(log);
    }
    if (changes) {
        tg_put_varint(&log->payload, TG_MAX(log->frames, 1));
        tg_put_varint(&log->payload, changes);
    }
    for (uint32_t i = 0, next = 0; i < log->windows.count; i++) {
        if (has_changed(log->windows.items[i])) {
            tg_put_varint(&log->payload, i - next);
            next = i + 1;
        }
        log->windows.items[i] = log->windows.items[i] & IN_THIS_WINDOW ? IN_LAST_WINDOW : 0;
    }
    if (changes) {
        tg_put_usage_record(&log->unsaved, TG_USAGE_SPAN, &log->payload);
    }
    log->frames = 0;
}

static void close_log(tg_sheet_registry *registry, usage_log *log) {
    const throng_allocator *allocator = registry->allocator;
    if (log->file) {
        fclose(log->file);
    }
    TG_RELEASE(allocator, &log->unsaved.bytes);
    TG_RELEASE(allocator, &log->payload.bytes);
    TG_RELEASE(allocator, &log->windows);
    tg_names_release(allocator, &log->sheets);
    tg_map_release(allocator, &log->by_handle);
    tg_map_release(allocator, &log->by_name);
    tg_free(allocator, log->path);
    tg_free(allocator, log);
    registry->usage_log = NULL;
}

/* Writes and flushes the new records, so that they survive a crash. A failure ends the log. */
static throng_result save(tg_sheet_registry *registry, usage_log *log) {
    size_t size = log->unsaved.bytes.count;
    log->unsaved.bytes.count = 0;
    if (!log->unsaved.failed && log->file &&
        (size == 0 || (fwrite(log->unsaved.bytes.items, 1, size, log->file) == size && fflush(log->file) == 0))) {
        return THRONG_OK;
    }
    throng_result result = tg_report_error(registry->core, log->unsaved.failed ? THRONG_ERROR_MEMORY : THRONG_ERROR_IO,
                                           "%s: the usage log cannot be written, and is now off: %s", log->path,
                                           log->unsaved.failed ? "out of memory" : strerror(errno));
    close_log(registry, log);
    return result;
}

void tg_usage_end_frame(tg_sheet_registry *registry) {
    usage_log *log = registry->usage_log;
    if (++log->frames == WINDOW_FRAMES) {
        close_window(log);
        save(registry, log);
    }
}

static throng_result put_section(tg_sheet_registry *registry, usage_log *log) {
    close_window(log);
    put_idle_frames(log);
    tg_put_text(&log->payload, tg_name_text(registry, registry->section));
    tg_put_usage_record(&log->unsaved, TG_USAGE_SECTION, &log->payload);
    return save(registry, log);
}

throng_result throng_start_usage_log(throng_context *context, const char *path) {
    tg_sheet_registry *registry = tg_registry_of(context);
    if (!path || !*path) {
        return tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "%s: the path is empty", __func__);
    }
    tg_usage_stop(registry);
    usage_log *log = tg_alloc_zeroed(registry->allocator, 1, sizeof *log);
    if (!log || (log->path = tg_copy_text(registry->allocator, path)) == NULL) {
        tg_free(registry->allocator, log);
        return tg_report_memory(registry->core, path);
    }
    registry->usage_log = log;
    log->unsaved.allocator = log->payload.allocator = registry->allocator;
    tg_put_usage_header(&log->unsaved, registry->core->desc.page_size, registry->core->desc.mip_levels);
    if (registry->log_started) {
        registry->log_started(registry->log_started_user);
    }
    log->file = tg_os_create_stream(path);
    return log->file && registry->section.id ? put_section(registry, log) : save(registry, log);
}

throng_result tg_usage_stop(tg_sheet_registry *registry) {
    usage_log *log = registry->usage_log;
    if (!log) {
        return THRONG_OK;
    }
    close_window(log);
    put_idle_frames(log);
    throng_result result = save(registry, log);
    if (result == THRONG_OK) {
        close_log(registry, log);
    }
    return result;
}

throng_result throng_stop_usage_log(throng_context *context) {
    return tg_usage_stop(tg_registry_of(context));
}

throng_result throng_begin_section(throng_context *context, const char *name) {
    tg_sheet_registry *registry = tg_registry_of(context);
    if (!name || !*name) {
        return tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "%s: the name is empty", __func__);
    }
    throng_name section = throng_intern(context, name);
    if (!section.id) {
        return THRONG_ERROR_MEMORY;
    }
    bool is_new = section.id != registry->section.id;
    registry->section = section;
    return is_new && registry->usage_log ? put_section(registry, registry->usage_log) : THRONG_OK;
}
