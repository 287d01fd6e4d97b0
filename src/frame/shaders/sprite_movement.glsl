// Applies an actor's tweens, and finds an item's step in the depth buffer. stage/view.h describes the rows.

bool tg_travels = false;
float tg_travel_z, tg_sorting_z;

void tg_apply_tweens(inout TgItem item) {
    uint channels = item.extras >> TG_ACTOR_CHANNELS_SHIFT;
    item.extras &= (1u << TG_ACTOR_CHANNELS_SHIFT) - 1u;
    float heading = 0.0;
    // One loop, so that the evaluation is compiled once. `channel` is a throng_channel's bit: 1 for the position, 2 the
    // rotation, 4 the scale and 8 the tint. A tweened field holds its tween's cell in place of its value.
    for (; channels != 0u; channels &= channels - 1u) {
        uint channel = channels & ~(channels - 1u);
        uint cell = channel == 8u ? item.tint : uint(channel == 1u ? item.position.x : channel == 2u ? item.rotation : item.scale.x);
        TgTweenSample tweened = tg_tween_at(tg_actor_rows, tg_moving.x + cell * TG_TWEEN_ROWS, tg_art_table, tg_clock.xy);
        if (channel == 1u) {
            item.position = tweened.value.xy;
            tg_travels = true;
            tg_travel_z = tweened.value.z;
            heading = tg_has(tweened.bits, TG_TWEEN_FACES) ? tg_heading(tweened.direction.x, tweened.direction.y) : 0.0;
        } else if (channel == 2u) {
            item.rotation = tweened.value.x;
        } else if (channel == 4u) {
            item.scale = tweened.value.xy;
        } else {
            uvec4 bytes = uvec4(clamp(tweened.value, 0.0, 255.0) + 0.5);
            item.tint = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
        }
    }
    item.rotation += heading;
}

// Only the near half of clip space is used, which suits either convention for it. Every sum here is exact.
void tg_set_depth(float depth) {
    float level = clamp(floor(depth * tg_depth_steps.x) - tg_depth_steps.y, 0.0, tg_depth_steps.z - 2.0);
    tg_sorting_z = 1.0 - (level + 1.0) / tg_depth_steps.z;
}

TgItem tg_moving_item_at(uint place) {
    uint id = tg_quad_id(place);
    bool sorts = tg_has(tg_draw.y, TG_DRAW_DEPTH_SORTS);
    if (!tg_has(id, TG_QUAD_RETAINED)) {
        if (sorts) {
            // As tg_rank_depth.
            uint rank = tg_word(tg_streamed, tg_moving.z, id & ((1u << tg_clock.z) - 1u));
            tg_set_depth(uintBitsToFloat(rank >= 0x80000000u ? rank - 0x80000000u : 0u - rank));
        }
        return tg_streamed_item(id);
    }
    uint quad = id & ~TG_QUAD_RETAINED;
#ifdef TG_TILES
    if (tg_more.y != 0u) {
        uvec4 header = tg_tile_row(tg_more.y);
        uvec4 run = tg_find_run(header, quad);
        if (quad - run.x < (run.z & ((1u << TG_CELLS_LAYER_SHIFT) - 1u)) >> TG_CELLS_COUNT_SHIFT) {
            if (sorts) {
                tg_set_depth(uintBitsToFloat(tg_word(tg_tiles, header.y - 1u - ((tg_tile_run - 1u) >> 2), (tg_tile_run - 1u) & 3u)));
            }
            return tg_tile_item(header.x, run, quad - run.x);
        }
        quad -= run.w;
    }
#endif
    TgItem item = tg_actor_item(quad);
    tg_apply_tweens(item);
    if (sorts) {
        uint member = tg_word(tg_actor_order, 0u, quad) & ((1u << tg_clock.w) - 1u);
        float depth = uintBitsToFloat(tg_word(tg_actor_rows, tg_moving.y, member));
        tg_set_depth(tg_has(item.flags, THRONG_SORT_BY_Y) ? depth + item.position.y : depth);
    }
    return item;
}

#undef tg_item_at
#define tg_item_at tg_moving_item_at
