#include "proposal.h"

#include "clip_entries.h"
#include "side_pictures.h"

/* ---- Slicing ---- */

static bool take_slicing(proposal *plan, const document *model) {
    document *doc = plan->trial;
    if (!doc->now.art || !model->now.slice || doc->now.keys || (doc->now.slice && !model->now.keys)) {
        return true;
    }
    char *keys = model->now.keys ? find_key_picture(doc, model) : NULL;
    plan->lacks_keys = model->now.keys && !keys && !json_object_get(doc->now.slice, "colors");
    if (doc->now.slice && (!keys || json_object_get(doc->now.slice, "colors"))) {
        tg_free(doc->reader->allocator, keys);
        return true;
    }
    json_t *root = document_begin(doc), *first = need_first_source(root);
    json_t *slice = json_deep_copy(TG_OR(doc->now.slice, model->now.slice));
    json_t *pivot = json_object_get(first_source(model->now.tree), "pivot");
    json_t *colors = json_object_get(model->now.slice, "colors");
    /* Without a key picture, those colours would be cut out of the art. */
    json_object_del(slice, "colors");
    bool ok = first && slice && (!keys || set_member(first, "keys", json_string(keys))) &&
              (!colors || plan->lacks_keys || set_member(slice, "colors", json_deep_copy(colors))) &&
              (!pivot || json_object_get(first, "pivot") || set_member(first, "pivot", json_deep_copy(pivot))) &&
              apply_slice(doc, root, json_incref(slice), false) && keep_markers_on_art(doc, root);
    json_decref(slice);
    tg_free(doc->reader->allocator, keys);
    return document_commit(doc, root, ok, "Slice");
}

/* ---- Matching sprites ---- */

/* A sheet that is not sliced is one row. */
static sliced_sprite place_of(const loaded_sheet *loaded, uint32_t image) {
    return loaded->slice ? loaded->sprites.items[image] : (sliced_sprite){.column = image};
}

static uint32_t placed_count(const loaded_sheet *loaded) {
    return loaded->slice ? loaded->sprites.count : loaded->sheet.images.count;
}

typedef struct layout {
    TG_ARRAY(uint32_t) lengths; /* of its rows */
    tg_map images;              /* by row and column */
    double width, height;       /* of the mean sprite's visible pixels */
} layout;

static bool measure(const throng_allocator *allocator, const loaded_sheet *loaded, layout *rows) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < placed_count(loaded); i++) {
        sliced_sprite place = place_of(loaded, i);
        while (ok && rows->lengths.count <= place.row) {
            ok = TG_PUSH(allocator, &rows->lengths, 0);
        }
        ok = ok && tg_map_put(allocator, &rows->images, tg_pair(place.row, place.column), i);
        if (ok) {
            rows->lengths.items[place.row]++;
            rows->width += loaded->sheet.images.items[i].opaque.width / (double)placed_count(loaded);
            rows->height += loaded->sheet.images.items[i].opaque.height / (double)placed_count(loaded);
        }
    }
    return ok;
}

static bool row_agrees(const layout *a, const layout *b, uint32_t row) {
    return row < a->lengths.count && row < b->lengths.count && a->lengths.items[row] == b->lengths.items[row];
}

/* One row of the same length proves nothing. Most must agree among as many rows, or else all that both have. */
static bool layouts_agree(const layout *a, const layout *b) {
    uint32_t shared = TG_MIN(a->lengths.count, b->lengths.count), agreed = 0;
    for (uint32_t row = 0; row < shared; row++) {
        agreed += row_agrees(a, b, row);
    }
    return a->width <= 2 * b->width && b->width <= 2 * a->width && a->height <= 2 * b->height &&
           b->height <= 2 * a->height &&
           (a->lengths.count == b->lengths.count ? 2 * agreed > shared : agreed == shared && shared > 1);
}

/* A source's prefix makes no name of a number. */
static bool is_prefixed_number(const document *model, uint32_t image) {
    const char *prefix = TG_OR(json_string_value(json_object_get(first_source(model->now.tree), "prefix")), "");
    const char *name = model->now.sheet.images.items[image].name;
    return strncmp(name, prefix, strlen(prefix)) == 0 && is_automatic_name(name + strlen(prefix));
}

/* Each has, for every image of the model, the name of its counterpart or NULL. */
typedef struct counterparts {
    const char **by_name, **by_row;
} counterparts;

static bool match_sprites(const document *model, const loaded_sheet *to, counterparts *found) {
    const throng_allocator *allocator = model->reader->allocator;
    const tg_sheet *from = &model->now.sheet;
    layout ours = {0}, theirs = {0};
    found->by_name = tg_alloc_zeroed(allocator, from->images.count + 1, sizeof(const char *));
    found->by_row = tg_alloc_zeroed(allocator, from->images.count + 1, sizeof(const char *));
    bool ok =
        found->by_name && found->by_row && measure(allocator, &model->now, &ours) && measure(allocator, to, &theirs);
    bool agree = ok && layouts_agree(&ours, &theirs);
    for (uint32_t i = 0; ok && i < from->images.count; i++) {
        const char *name = from->images.items[i].name;
        if (!is_automatic_name(name) && !is_prefixed_number(model, i) &&
            tg_sheet_find_image(&to->sheet, name) != TG_NONE) {
            found->by_name[i] = found->by_row[i] = name;
        } else if (agree && i < placed_count(&model->now) && row_agrees(&ours, &theirs, place_of(&model->now, i).row)) {
            sliced_sprite place = place_of(&model->now, i);
            found->by_row[i] =
                to->sheet.images.items[tg_map_get(&theirs.images, tg_pair(place.row, place.column))].name;
        }
    }
    TG_RELEASE(allocator, &ours.lengths);
    TG_RELEASE(allocator, &theirs.lengths);
    tg_map_release(allocator, &ours.images);
    tg_map_release(allocator, &theirs.images);
    return ok;
}

static bool fits(const tg_sheet *from, const tg_clip *clip, const char *const *names) {
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        tg_span parts = from->frames.items[clip->frames.first + i].parts;
        for (uint32_t part = 0; part < parts.count; part++) {
            if (!names[from->parts.items[parts.first + part].image]) {
                return false;
            }
        }
    }
    return true;
}

/* ---- Copying clips ---- */

typedef struct copying {
    proposal *plan;
    const document *model;
    json_t *root;
    loaded_sheet inherited; /* the trial as it would be if the file said nothing of clips */
    counterparts names;
} copying;

static clip_match match_clip(const copying *job, uint32_t index, apply_options options) {
    const tg_sheet *from = &job->model->now.sheet;
    const tg_clip *clip = &from->clips.items[index];
    size_t picked = json_array_size(json_object_get(job->plan->picks, clip->name));
    bool has_it = tg_sheet_find_clip(&job->plan->trial->now.sheet, clip->name) != TG_NONE;
    if (options.clip != TG_NONE && options.clip != index) {
        return MATCH_NOT_ASKED;
    }
    if (has_it ? !options.replace && !picked : find_clip_like(job->root, clip->name, NULL) != NULL) {
        return MATCH_KEPT;
    }
    if (picked) {
        return picked == clip->frames.count ? MATCH_PICKED : MATCH_PICKED_OTHER_COUNT;
    }
    return fits(from, clip, job->names.by_name)  ? MATCH_NAMES
           : fits(from, clip, job->names.by_row) ? MATCH_ROWS
                                                 : MATCH_NONE;
}

static bool serialize_picked(const copying *job, json_t *entry, uint32_t index) {
    const tg_sheet *from = &job->model->now.sheet;
    const tg_clip *clip = &from->clips.items[index];
    json_t *picked = json_object_get(job->plan->picks, clip->name);
    if (job->plan->matches.items[index] == MATCH_PICKED_OTHER_COUNT) {
        return serialize_tick(entry, tick_of(job->model, index)) && set_member(entry, "frames", json_deep_copy(picked));
    }
    bool ok = serialize_frames(entry, from, clip, tick_of(job->model, index), NULL);
    json_t *frames = json_object_get(entry, "frames");
    for (size_t i = 0; ok && i < json_array_size(frames); i++) {
        json_t *item = json_array_get(frames, i), *name = json_array_get(picked, i);
        json_object_del(item, "parts");
        ok = (json_is_object(item) ? json_object_set(item, "image", name) : json_array_set(frames, i, name)) == 0;
    }
    return ok;
}

static bool copy_clip(const copying *job, uint32_t index) {
    const tg_sheet *from = &job->model->now.sheet;
    const tg_clip *clip = &from->clips.items[index];
    const clip_match *matches = job->plan->matches.items;
    clip_playing playing = playing_of(clip);
    if (playing.next && tg_sheet_find_clip(&job->plan->trial->now.sheet, playing.next) == TG_NONE &&
        matches[tg_sheet_find_clip(from, playing.next)] <= MATCH_NONE) {
        playing.next = NULL;
    }
    json_t *entry = need_clip_entry(job->root, clip->name);
    for (const char *const *key = (const char *const[]){"like", "at", "mode", "reverse", "repeat", "next", NULL}; *key;
         key++) {
        json_object_del(entry, *key);
    }
    return change_playing(entry, inherited_playing(&job->inherited.sheet, clip->name), playing) &&
           (matches[index] >= MATCH_PICKED
                ? serialize_picked(job, entry, index)
                : serialize_frames(entry, from, clip, tick_of(job->model, index), job->names.by_row));
}

static bool copy_clips(proposal *plan, const document *model, apply_options options) {
    document *doc = plan->trial;
    const throng_allocator *allocator = doc->reader->allocator;
    copying job = {plan, model, .root = document_begin(doc)};
    bool ok = job.root && match_sprites(model, &doc->now, &job.names);
    for (uint32_t i = 0; ok && i < model->now.sheet.clips.count; i++) {
        clip_match match = match_clip(&job, i, options);
        plan->given += match > MATCH_NONE;
        plan->unmatched += match == MATCH_NONE;
        ok = TG_PUSH(allocator, &plan->matches, match);
    }
    ok = ok && (!plan->given || load_inherited(doc, job.root, &job.inherited));
    for (uint32_t i = 0; ok && i < plan->matches.count; i++) {
        ok = plan->matches.items[i] <= MATCH_NONE || copy_clip(&job, i);
    }
    release_loaded(allocator, &job.inherited);
    tg_free(allocator, (void *)job.names.by_name);
    tg_free(allocator, (void *)job.names.by_row);
    return document_commit(doc, job.root, ok, "Apply clips");
}

/* ---- Proposals ---- */

static void drop_trial(proposal *plan) {
    if (plan->trial) {
        document_close(plan->trial);
    }
    TG_RELEASE(plan->target->reader->allocator, &plan->matches);
    *plan = (proposal){plan->target, .picks = plan->picks};
}

void propose(proposal *plan, const document *model, apply_options options) {
    drop_trial(plan);
    if (!(plan->trial = document_fork(plan->target))) {
        (void)TG_FAIL_MEMORY(&plan->problem);
    } else if (!take_slicing(plan, model) || !copy_clips(plan, model, options)) {
        tg_error failure = plan->trial->failure;
        drop_trial(plan);
        plan->problem = failure;
    }
    plan->text_revision = plan->target->text_revision;
}

bool proposal_is_sure(const proposal *plan) {
    return plan->given && !plan->lacks_keys;
}

bool proposal_pick(proposal *plan, const char *clip, const uint32_t *images, uint32_t count) {
    plan->picks = TG_OR(plan->picks, json_object());
    json_t *names = json_array();
    bool ok = set_member(plan->picks, clip, names);
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = json_array_append_new(names, json_string(plan->trial->now.sheet.images.items[images[i]].name)) == 0;
    }
    return ok;
}

void release_proposal(proposal *plan) {
    drop_trial(plan);
    json_decref(plan->picks);
    plan->picks = NULL;
}

uint32_t apply_proposals(workspace *space, document *model, const proposal *const *plans, uint32_t count) {
    static const char label[] = "Apply clips";
    uint32_t action = ++space->actions, changed = 0;
    for (uint32_t i = 0; i < count; i++) {
        changed += plans[i]->given && plans[i]->text_revision == plans[i]->target->text_revision &&
                   document_take_text(plans[i]->target, document_text(plans[i]->trial), label, action);
    }
    (void)(changed && document_take_text(model, document_text(model), label, action));
    return changed;
}
