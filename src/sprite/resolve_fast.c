#include "sprite/source.h"

/* Later blocks come in from memory while this one keeps the processor busy. */
enum { AHEAD = sizeof(tg_record) * 4 * TG_BLOCK_SPRITES };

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

/* Most sprites play an endless loop of equal holds, forwards. */
static inline bool is_in_loop(const tg_clip_draw_info *clip, const throng_private_queue *front, size_t at,
                              uint32_t flags) {
    return TG_USUALLY(clip->loop_frames) &&
           (TG_USUALLY(!(flags & TG_RECORD_PLAY_MODES)) ||
            (front->positions[at] >= 0 && !tg_play_modes_override(front->play_modes[at])));
}

uint32_t tg_resolve_fast(const tg_resident *resident, const tg_sprite_queue *queue, uint32_t first, uint32_t end) {
    const tg_image_draw_info *images = resident->image_infos.items;
    const tg_clip_draw_info *clips = resident->clip_infos.items;
    const size_t image_count = resident->image_infos.count;
    const size_t clip_count = resident->clip_infos.count;
    const throng_time *positions = queue->front.positions;
    tg_record *records = queue->front.records;
    size_t at = first;
    /* A loop for each run of stills and of clips, which are usually long. */
    for (size_t before = SIZE_MAX; at != before;) {
        for (before = at; at < end && !(records[at].flags & TG_RECORD_ANIMATED); at++) {
            TG_PREFETCH_AT(records + at, AHEAD);
            const uint32_t id = records[at].art;
            const size_t slot = tg_handle_index(id);
            if (!TG_USUALLY(id && slot < image_count && images[slot].id == id)) {
                return (uint32_t)at;
            }
            records[at].art = images[slot].art_ref;
        }
        for (; at < end && records[at].flags & TG_RECORD_ANIMATED; at++) {
            TG_PREFETCH_AT(records + at, AHEAD);
            const uint32_t id = records[at].art;
            const size_t slot = tg_handle_index(id);
            if (!TG_USUALLY(slot < clip_count && clips[slot].id == id)) {
                return (uint32_t)at;
            }
            const tg_clip_draw_info *clip = &clips[slot];
            records[at].art =
                is_in_loop(clip, &queue->front, at, records[at].flags)
                    ? clip->first_frame + tg_step_of_period(positions[at], &clip->per_length, clip->loop_frames)
                    : pick_frame(clips, resident->art_table.texels.items, clip, positions[at],
                                 tg_queue_play_modes(queue, (uint32_t)at));
        }
    }
    return (uint32_t)at;
}
