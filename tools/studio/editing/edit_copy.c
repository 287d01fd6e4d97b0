/* Copying clips from one character to another. */
#include "clip_entries.h"

static bool fits(const tg_sheet *from, const tg_clip *clip, const tg_sheet *to) {
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        tg_span parts = from->frames.items[clip->frames.first + i].parts;
        for (uint32_t part = 0; part < parts.count; part++) {
            if (!counterpart(from, from->parts.items[parts.first + part].image, to)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct copying {
    json_t *root;
    const tg_sheet *from, *to; /* `to` is the sheet as it would be if the file said nothing of clips */
    const tg_sheet *shown;
    uint32_t only;
    bool replace;
} copying;

static bool is_wanted(const copying *job, uint32_t clip) {
    const char *name = job->from->clips.items[clip].name;
    return (job->only == TG_NONE || job->only == clip) &&
           (tg_sheet_find_clip(job->shown, name) == TG_NONE ? !find_likeness(job->root, name, NULL) : job->replace);
}

static bool copy_clip(const copying *job, const tg_clip *clip) {
    clip_playing playing = playing_of(clip);
    if (playing.next && tg_sheet_find_clip(job->shown, playing.next) == TG_NONE) {
        uint32_t next = tg_sheet_find_clip(job->from, playing.next);
        bool comes_too =
            next != TG_NONE && is_wanted(job, next) && fits(job->from, &job->from->clips.items[next], job->to);
        playing.next = comes_too ? playing.next : NULL;
    }
    json_t *entry = need_clip_entry(job->root, clip->name);
    for (const char *const *key = (const char *const[]){"like", "at", "mode", "reverse", "repeat", "next", NULL}; *key;
         key++) {
        json_object_del(entry, *key);
    }
    return change_playing(entry, inherited_playing(job->to, clip->name), playing) &&
           spell_frames(entry, job->from, clip, job->to);
}

static bool take_slicing(document *doc, json_t *root, const document *model) {
    if (!doc->now.art || doc->now.slice || !model->now.slice) {
        return true;
    }
    json_t *theirs = json_loads(strchr(document_text(model), '{'), 0, NULL);
    json_t *pivot = json_object_get(json_array_get(json_object_get(theirs, "sources"), 0), "pivot");
    json_t *slice = json_deep_copy(model->now.slice);
    bool ok = slice && apply_slice(doc, root, slice, false) &&
              (!pivot || json_object_set(json_array_get(json_object_get(root, "sources"), 0), "pivot", pivot) == 0);
    json_decref(theirs);
    return ok;
}

bool edit_copy_clips(document *doc, const document *model, uint32_t clip, bool replace, copy_report *report) {
    *report = (copy_report){0};
    json_t *root = document_begin(doc);
    loaded_sheet inherited = {0};
    copying job = {root, &model->now.sheet, &inherited.sheet, &doc->now.sheet, clip, replace};
    bool ok = root && take_slicing(doc, root, model) && load_inherited(doc, root, &inherited);
    for (uint32_t i = 0; ok && i < job.from->clips.count; i++) {
        if (!is_wanted(&job, i)) {
            continue;
        }
        bool fit = fits(job.from, &job.from->clips.items[i], job.to);
        ok = !fit || copy_clip(&job, &job.from->clips.items[i]);
        report->copied += fit;
        report->unfit += !fit;
    }
    release_loaded(doc->reader->allocator, &inherited);
    if (ok && !report->copied) {
        json_decref(root);
        return true;
    }
    return document_commit(doc, root, ok, "Apply clips");
}
