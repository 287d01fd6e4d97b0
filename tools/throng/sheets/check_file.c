/* Reads one file or folder, and looks it over. */
#include "check.h"

#include "files/path.h"

#if THRONG_WITH_SHEET_FILE
#include "formats/sheetfile/sheet_file.h"
#endif

#include <stdarg.h>
#include <stdio.h>

static uint32_t intern(checker *check, tg_names *names, const char *text) {
    uint32_t number = tg_names_add(&check->allocator, names, text);
    need(number != TG_NONE);
    return number;
}

static void doubt(checker *check, candidate *item, const tg_clip *clip, const char *format, ...) TG_PRINTF(4);

static void doubt(checker *check, candidate *item, const tg_clip *clip, const char *format, ...) {
    tg_error note = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    tg_prefix_error(&note, "%s: clip '%s'", item->path, clip->name);
    intern(check, &item->doubts, note.message);
}

/* The image of a flip-book frame where its pivot matters, or NULL. */
static const tg_image *pivoting_image(const tg_sheet *sheet, const tg_clip *clip, uint32_t frame) {
    uint32_t index = tg_frame_image(sheet, &sheet->frames.items[clip->frames.first + frame]);
    const tg_image *image = index == TG_NONE ? NULL : &sheet->images.items[index];
    return image && image->opaque.width && !image->nine_slice ? image : NULL;
}

static void check_pivots(checker *check, candidate *item, const tg_sheet *sheet, const tg_clip *clip) {
    bool any = false;
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        const tg_image *image = pivoting_image(sheet, clip, i);
        any = any || (image && image->has_pivot);
    }
    for (uint32_t i = 0; any && i < clip->frames.count; i++) {
        const tg_image *image = pivoting_image(sheet, clip, i);
        if (!image || image->has_pivot) {
            continue;
        }
        char place[48] = "";
        if (image->has_source) {
            snprintf(place, sizeof place, ", at pixel %d, %d", image->source.x, image->source.y);
        }
        doubt(check, item, clip, "frame %u (image '%s'%s) has no pivot, but other frames have", i, image->name, place);
    }
}

static void check_timing(checker *check, candidate *item, const tg_sheet *sheet, const tg_clip *clip) {
    if (clip->frames.count == 0) {
        doubt(check, item, clip, "it has no frames");
    } else if (clip->frames.count > 1 && clip->mode != THRONG_MODE_MANUAL &&
               sheet->ends[clip->frames.first + clip->frames.count - 1] == 0) {
        doubt(check, item, clip, "its frames take no time");
    }
    if (clip->mode == THRONG_MODE_ONCE && clip->repeat > 1) {
        doubt(check, item, clip, "it plays once, and not %u times; a loop can repeat", clip->repeat);
    }
    if (clip->next_name && tg_clip_passes(clip) == 0) {
        doubt(check, item, clip, "it never ends, so '%s' never follows it", clip->next_name);
    }
}

/* Names that a tool made up say nothing of what a character can do. */
static bool is_made_up(const char *name) {
    const char *row = strstr(name, "row_");
    const char *number = row && (row == name || row[-1] == '_') ? row + strlen("row_") : name;
    return !number[strspn(number, "0123456789")] || strcmp(name, "default") == 0;
}

void list_clip(checker *check, candidate *item, const char *name) {
    if (!is_made_up(name)) {
        uint32_t number = intern(check, &check->clip_names, name);
        need(TG_PUSH(&check->allocator, &item->cast.clips, number));
    }
}

static void list_waived_clips(checker *check, const tg_reader *reader, candidate *item) {
#if THRONG_WITH_SHEET_FILE
    tg_json json;
    tg_error ignored;
    if (!tg_path_ends_with(item->path, ".sheet.json") || !tg_json_read(reader, item->path, &json, &ignored)) {
        return;
    }
    for (tg_node clip = tg_json_first(tg_json_get(tg_json_root(&json), "clips")); clip.value;
         clip = tg_json_next(clip)) {
        if (json_is_null(clip.value)) {
            uint32_t name = intern(check, &check->clip_names, clip.key);
            need(TG_PUSH(&check->allocator, &item->cast.waived, name));
        }
    }
    tg_json_release(&json);
#else
    (void)check;
    (void)reader;
    (void)item;
#endif
}

static bool examine_sheet(checker *check, const tg_reader *reader, candidate *item, tg_error *error) {
    tg_sheet sheet;
    if (!tg_read_sheet(reader, item->path, &sheet, error)) {
        return false;
    }
    for (uint32_t i = 0; i < sheet.clips.count; i++) {
        const tg_clip *clip = &sheet.clips.items[i];
        check_pivots(check, item, &sheet, clip);
        check_timing(check, item, &sheet, clip);
        list_clip(check, item, clip->name);
    }
    list_waived_clips(check, reader, item);
    tg_sheet_release(&sheet);
    return true;
}

enum { NOTES_FOR_A_FILE = 3 };

typedef struct hearing {
    checker *check;
    const char *path;
    uint32_t notes;
} hearing;

static void hear_warning(void *user, tg_severity severity, const char *message) {
    hearing *state = user;
    if (severity == TG_WARNING) {
        report_warning(state->check, message);
    } else if (state->notes++ < NOTES_FOR_A_FILE) {
        report_note(state->check, message);
    }
}

static void count_unlisted_notes(const hearing *state) {
    if (state->notes > NOTES_FOR_A_FILE) {
        char message[TG_MESSAGE_SIZE];
        snprintf(message, sizeof message, "%s: and %u more notes", state->path, state->notes - NOTES_FOR_A_FILE);
        report_note(state->check, message);
    }
}

void examine(checker *check, const source *from, candidate *item, tg_names *used) {
    tg_trail trail = {0};
    tg_reader reader = from->reader;
    reader.trail = &trail;
    reader.pedantic = true;
    reader.warn = hear_warning;
    hearing heard = {check, item->path, 0};
    reader.user = &heard;
    tg_error error;
    bool read = !item->is_folder && is_model(&reader, item->path) ? examine_model(check, &reader, item, &error)
                                                                  : examine_sheet(check, &reader, item, &error);
    item->result = read ? SOUND : error.cause == TG_CAUSE_UNKNOWN_FORMAT ? FOREIGN : FAULTY;
    count_unlisted_notes(&heard);
    if (item->result != SOUND) {
        item->fault = tg_copy_text(&check->allocator, error.message);
        need(item->fault);
    }
    for (uint32_t i = 0; item->result == SOUND && i < trail.footprints.count; i++) {
        if (strcmp(trail.footprints.items[i].path, item->path) != 0) {
            intern(check, used, trail.footprints.items[i].path);
        }
    }
    tg_trail_release(reader.allocator, &trail);
}
