#include "base/groups.h"
#include "sprite/resolve.h"

/* Any clip in any mode, through any chain. The same answer as tg_frame_shown, from the tables that the shader uses. */
static TG_NO_INLINE uint32_t pick_frame(const tg_clip_draw_info *clips, const tg_texel *table,
                                        const tg_clip_draw_info *clip, throng_time position, uint64_t modes) {
    tg_moment moment = tg_unpack_moment(position, modes);
    throng_time total = tg_play_modes_override(modes) ? tg_first_run(clip->timing, 0, &moment).total : clip->total;
    for (; position >= total && clip->next != TG_NONE; total = clip->total) {
        position -= total;
        modes = 0;
        clip = &clips[clip->next];
        if (clip->in_ring) {
            tg_period lap;
            memcpy(&lap, &table[tg_clip_of_frame(table, clip->first_frame) + TG_CLIP_LAP], sizeof lap);
            position = tg_divide(position, &lap).within;
        }
    }
    const tg_timing *timing = clip->timing;
    if (!clip->plays_forward || tg_play_modes_override(modes)) {
        moment = tg_unpack_moment(position, modes);
        tg_run run = tg_first_run(timing, 0, &moment);
        return clip->first_frame + tg_run_frame(&run, &moment);
    }
    throng_time within = tg_divide(total != TG_ENDLESS && position < 0 ? 0 : position, &timing->length).within;
    uint32_t frame = tg_frame_holding(timing, within);
    return clip->first_frame + (position >= total ? timing->frame_count - 1 : frame);
}

/* Most sprites play an endless loop of equal holds, forwards from its start. */
static inline uint32_t pick_loop_frame(const tg_clip_draw_info *clip, uint64_t within) {
    return clip->first_frame + (uint32_t)tg_multiply_high(within, clip->per_hold);
}

TG_ALWAYS_INLINE void mark_group(uint8_t *marks, const uint32_t *shown, size_t items) {
    uint32_t taken[TG_AT_ONCE];
    TG_EACH_AT_ONCE(i, items) {
        taken[i] = shown[i];
    }
    TG_EACH_AT_ONCE(i, items) {
        tg_mark_art(marks, taken[i]);
    }
}

uint32_t tg_resolve_fast(const tg_sheet_registry *art, const tg_texel *table, const tg_sprite_queue *queue,
                         uint32_t first, uint32_t end, uint8_t *marks) {
    const tg_image_draw_info *images = art->image_infos.items;
    const tg_clip_draw_info *clips = art->clip_infos.items;
    const size_t image_count = art->image_infos.count;
    const size_t clip_count = art->clip_infos.count;
    const throng_time *positions = queue->arrays.positions + first;
    const uint64_t *play_modes = queue->arrays.play_modes + first;
    tg_record *record = queue->arrays.records + first;
    uint32_t shown[TG_BLOCK_SPRITES];
    size_t count = 0;
    for (; count < end - first; count++, record++) {
        const uint32_t id = record->art;
        const uint32_t flags = record->flags;
        const size_t slot = tg_handle_index(id);
        if (!(flags & TG_RECORD_ANIMATED)) {
            if (slot >= image_count || images[slot].id != id || !id) {
                break;
            }
            record->art = shown[count] = images[slot].art_ref;
            continue;
        }
        if (slot >= clip_count || clips[slot].id != id) {
            break;
        }
        const tg_clip_draw_info *clip = &clips[slot];
        uint32_t frame;
        if (clip->per_hold && !(flags & TG_RECORD_PLAY_MODES)) {
            frame = pick_loop_frame(clip, tg_remainder((uint64_t)positions[count], &clip->length));
        } else if (clip->per_hold && !tg_play_modes_override(play_modes[count])) {
            frame = pick_loop_frame(clip, (uint64_t)tg_divide(positions[count], &clip->length).within);
        } else {
            frame =
                pick_frame(clips, table, clip, positions[count], flags & TG_RECORD_PLAY_MODES ? play_modes[count] : 0);
        }
        record->art = frame;
        shown[count] = tg_frame_shows(table, frame);
    }
    size_t at = 0;
    TG_IN_GROUPS(at, count, items, mark_group(marks, shown + at, items));
    return first + (uint32_t)count;
}
