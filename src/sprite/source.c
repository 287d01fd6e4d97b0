#include "sprite/source.h"

#include "base/groups.h"

void tg_sprites_finish_culling(tg_flush *flush, tg_sprite_queue *queue) {
    const tg_cull_radii *radii = &flush->registry->radii;
    tg_queue_cull_again(queue, &flush->frustum, radii);
    for (uint32_t i = queue->unculled; i < queue->front.count; i++) {
        if (!tg_cull_radii_get(radii, queue->front.records[i].art,
                               queue->front.records[i].flags & TG_RECORD_ANIMATED)) {
            tg_request_art(flush, queue, i, &(bool){false}, &(uint32_t){0});
        }
    }
    tg_queue_cull_again(queue, &flush->frustum, radii);
    flush->counts->culled += queue->culled;
    /* For the next frame. A short list is culled here, by the context's own radii. */
    if (tg_queue_submitted(queue) >= TG_BLOCK_SPRITES / 2) {
        tg_cull_radii_copy(flush->allocator, &queue->radii, radii);
    }
}

static void report_lost_sprites(tg_flush *flush, const tg_sprite_queue *queue) {
    _Static_assert(TG_MAX_STATES == 8191, "the message gives this limit");
    flush->counts->skipped += queue->invalid;
    if (queue->invalid) {
        tg_flush_fail_with(flush, TG_OR(queue->fault_code, THRONG_ERROR_ARGUMENT), queue->fault);
    }
    if (queue->failure) {
        tg_flush_fail_with(
            flush, queue->failure,
            queue->failure == THRONG_ERROR_MEMORY
                ? "sprites were lost, for lack of memory to record them"
                : "sprites were lost: a list holds 2^30 sprites, 256 MiB of their shapes and custom data, "
                  "256 MiB of meshes, and 8191 different sets of material, blend mode, scissor, mask and callback");
    }
}

/* The slow check of a block, for when a state is unusable or some extra is not finite. */
static void check_each(const tg_sprite_queue *queue, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const tg_record *record = &queue->front.records[i];
        uint32_t state = record->flags >> TG_RECORD_STATE_SHIFT;
        if ((state && queue->states.items[state].unusable) || !tg_record_is_valid(record, tg_queue_extras(queue, i))) {
            tg_mark_invalid(queue, i);
        }
    }
}

TG_ALWAYS_INLINE void mark_group(const tg_record *records, size_t items, uint8_t *marks) {
    uint32_t refs[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items, refs[i] = records[i].art)
    TG_EACH_AT_ONCE(i, items, tg_mark_art(marks, refs[i]))
}

static bool resolve_block(tg_flush *flush, const tg_sprite_queue *queue, uint32_t first, uint32_t end,
                          tg_visible_set *visible) {
    const tg_record *records = queue->front.records;
    for (uint32_t at = first; (at = tg_resolve_fast(flush->resident, queue, at, end)) < end; at++) {
        tg_resolve_general(flush, queue, at);
        visible->streamed.irregular |= records[at].art & TG_ART_OWN_TEXTURE;
    }
    if (!tg_visible_track_art(flush, visible)) {
        return false;
    }
    uint8_t *marks = visible->marks.items;
    size_t at = first;
    TG_IN_GROUPS(at, end, items, mark_group(records + at, items, marks));
    return true;
}

static void check_mesh_art(tg_flush *flush, tg_record *records, uint32_t count) {
    for (tg_record *record = records; record < records + count; record++) {
        if (record->flags & TG_RECORD_MESH && tg_art_shown(tg_art_rows(flush), record->art) & TG_ART_PARTS) {
            flush->counts->skipped++;
            record->art = tg_flush_fail_with(flush, THRONG_ERROR_ARGUMENT,
                                             "a mesh needs one image, but its clip shows a frame of transformed parts");
        }
    }
}

/* Of the extras from `checked` up to those of the sprite before `end`, which it moves past. Custom values and bits may
 * be anything, so false only asks for a closer look. */
static bool are_extras_finite(const throng_private_queue *front, uint32_t first, uint32_t end, size_t *checked) {
    while (end > first && !(front->records[end - 1].flags & TG_RECORD_EXTRAS)) {
        end--;
    }
    const size_t last =
        end > first ? front->extras_offsets[end - 1] + tg_extras_length(front->records[end - 1].flags) : 0;
    uint32_t carries[4] = {0};
    size_t at = *checked;
    for (; at < last; at++) {
        TG_PREFETCH_AT(tg_extras_from(front, at), sizeof(tg_texel) * 4 * TG_BLOCK_SPRITES);
        for (size_t word = 0; word < 4; word++) {
            carries[word] |= (tg_extras_from(front, at)->words[word] & 0x7F800000) + 0x00800000;
        }
    }
    *checked = at;
    return (carries[0] | carries[1] | carries[2] | carries[3]) >> 31 == 0;
}

static void subtract_distances(const tg_sprite_queue *queue, const float plane[4], uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const tg_record *record = &queue->front.records[i];
        if (record->flags & THRONG_SORT_BY_DISTANCE) {
            const float z = tg_record_z(record, tg_queue_extras(queue, i));
            queue->front.depths[i] -= (record->x * plane[0] + record->y * plane[1]) + (z * plane[2] + plane[3]);
        }
    }
}

bool tg_sprites_resolve(tg_flush *flush, tg_sprite_queue *queue, tg_visible_set *visible) {
    static const tg_draw_state plain = {0};
    const throng_private_queue *front = &queue->front;
    const uint32_t total = (uint32_t)front->count;
    if (flush->maker && !flush->maker->make_for_actors(flush, visible)) {
        return false;
    }
    /* The kernel reads whole vectors. */
    for (uint32_t i = total; i % TG_MAX_LANES; i++) {
        front->records[i] = front->records[i - 1];
        front->depths[i] = 0;
    }
    bool any_unusable = false;
    for (uint32_t i = 1; i < queue->states.count; i++) {
        any_unusable |= !tg_flush_check_state(flush, &queue->states.items[i]);
    }
    const float *distance = flush->frustum.distance;
    tg_flags_seen seen = {0};
    size_t extras_checked = 0;
    for (uint32_t first = 0; first < total; first += TG_BLOCK_SPRITES) {
        const uint32_t count = TG_MIN(total - first, TG_BLOCK_SPRITES);
        if (throng_private_any_nonzero(distance[0], distance[1], distance[2])) {
            subtract_distances(queue, distance, first, first + count);
        }
        const uint64_t invalid = queue->kernels->make_keys(front->records + first, front->depths + first, count, &seen);
        TG_EACH_PICKED(i, invalid & tg_mask_of_first(count), tg_mark_invalid(queue, first + (uint32_t)i))
        if (any_unusable || (extras_checked < front->extras_count &&
                             !are_extras_finite(front, first, first + count, &extras_checked))) {
            check_each(queue, first, first + count);
        }
        if (!resolve_block(flush, queue, first, first + count, visible)) {
            return false;
        }
        if (seen.any_set & TG_RECORD_MESH) {
            check_mesh_art(flush, front->records + first, count);
        }
    }
    report_lost_sprites(flush, queue);
    tg_streamed_items *items = &visible->streamed;
    items->records = front->records;
    items->extras_offsets = front->extras_offsets;
    items->extras = (const tg_texel *)(const void *)front->extras;
    items->mesh_words = queue->mesh_words.items;
    items->mesh_word_count = queue->mesh_words.count;
    items->count = total;
    items->extras_count = (uint32_t)front->extras_count;
    items->keys = (tg_sort_keys){(const uint32_t *)(const void *)front->depths, front->layers, total};
    items->states = queue->states.count ? queue->states.items : &plain;
    items->callbacks = queue->callbacks.items;
    items->mask_count = queue->mask_count;
    items->one_state = (seen.any_set & seen.any_clear) >> TG_RECORD_STATE_SHIFT == 0;
    items->irregular |= (seen.any_set & (TG_RECORD_SHAPE | TG_RECORD_MESH)) != 0;
    visible->any_flags |= seen.any_set;
    return true;
}
