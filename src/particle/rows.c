/* Writing the emitters' block of the art table, which visible/particle_rows.h describes. */
#include "particle/source.h"
#include "resident/clip_rows.h"

/* The last word of an emitter's frame row. A frame's clip is read only for a preset pivot, which an emitter never has.
 * So the word holds the emitter's index among those seen. */
enum { EMITTER_SEEN = 3 };

static uint32_t bits_of(throng_color color) {
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
}

static uint32_t segments_of(uint32_t keys) {
    return TG_MAX(keys, 2) - 1;
}

static uint32_t layer_size(const throng_effect_layer *desc) {
    return TG_PARTICLE_ROWS + segments_of(desc->size_key_count) + segments_of(desc->color_key_count);
}

static void write_curves(const throng_effect_layer *desc, tg_texel *rows) {
    for (uint32_t i = 0, keys = desc->size_key_count; i < segments_of(keys); i++) {
        const throng_size_key from = keys ? desc->size_keys[i] : (throng_size_key){0, 1};
        const throng_size_key to = keys > 1 ? desc->size_keys[i + 1] : from;
        *rows++ = (tg_texel){.floats = {from.at, from.size, to.at, to.size}};
    }
    for (uint32_t i = 0, keys = desc->color_key_count; i < segments_of(keys); i++) {
        const throng_color_key from = keys ? desc->color_keys[i] : (throng_color_key){0, {255, 255, 255, 255}};
        const throng_color_key to = keys > 1 ? desc->color_keys[i + 1] : from;
        *rows++ =
            (tg_texel){.words = {tg_float_bits(from.at), bits_of(from.color), tg_float_bits(to.at), bits_of(to.color)}};
    }
}

static void write_layer(const tg_flush *flush, const tg_layer_plan *layer, tg_texel *rows) {
    const throng_effect_layer *desc = layer->bound.desc;
    const throng_particle_play play = layer->bound.play;
    const uint32_t kind = (desc->spawn != THRONG_SPAWN_BOX ? TG_PARTICLE_ROUND : 0U) |
                          (desc->spawn == THRONG_SPAWN_DISC ? TG_PARTICLE_FILLED : 0U) |
                          (desc->outward ? TG_PARTICLE_OUTWARD : 0U) | (desc->face_motion ? TG_PARTICLE_FACES : 0U) |
                          (play == THRONG_PLAY_OVER_LIFE ? TG_PARTICLE_OVER_LIFE : 0U) |
                          (play == THRONG_PLAY_RANDOM_FRAME ? TG_PARTICLE_RANDOM_FRAME : 0U);
    rows[TG_PARTICLE_LIFE] = tg_texel_of_longs((uint64_t)desc->min_life, (uint64_t)(desc->max_life - desc->min_life));
    rows[TG_PARTICLE_AREA] = (tg_texel){.floats = {desc->offset.x, desc->offset.y, desc->area.x / 2, desc->area.y / 2}};
    rows[TG_PARTICLE_LAUNCH] = (tg_texel){.floats = {desc->speed.min, desc->speed.max, desc->direction, desc->spread}};
    rows[TG_PARTICLE_FORCES] = (tg_texel){.floats = {desc->gravity.x, desc->gravity.y, desc->drag}};
    rows[TG_PARTICLE_FORCES].words[3] =
        (desc->additive ? TG_RECORD_ADDITIVE : 0U) | (desc->smooth ? THRONG_LINEAR : 0U);
    rows[TG_PARTICLE_TURN] =
        (tg_texel){.floats = {desc->rotation.min, desc->rotation.max, desc->spin.min, desc->spin.max}};
    rows[TG_PARTICLE_LOOK] = (tg_texel){.words = {tg_float_bits(desc->size.min), tg_float_bits(desc->size.max),
                                                  bits_of(desc->colors[0]), bits_of(desc->colors[1])}};
    rows[TG_PARTICLE_KIND] =
        (tg_texel){.words = {kind, layer->bound.kind == TG_CLIP ? TG_ART_RUN : layer->art_rows,
                             segments_of(desc->size_key_count), segments_of(desc->color_key_count)}};
    if (layer->bound.kind == TG_CLIP) {
        const tg_named_slot *named = &flush->registry->clips.items[layer->bound.slot];
        const tg_moment modes = {.mode = play == THRONG_PLAY_FROM_BIRTH ? THRONG_MODE_DEFAULT : THRONG_MODE_LOOP};
        const tg_run run = tg_first_run(named->sheet->content->sheet.timings, named->index, &modes);
        rows[TG_PARTICLE_RUN] = tg_run_row(&run, layer->art_rows);
    }
    write_curves(desc, rows + TG_PARTICLE_ROWS);
}

static uint32_t stream_size(const tg_stream *stream) {
    return TG_STREAM_ROWS + stream->knots.count;
}

static void write_stream(const tg_particle_source *source, const tg_stream *stream, tg_texel *rows) {
    const tg_layer_plan *layer = &source->layers.items[stream->layer];
    _Static_assert(sizeof(tg_knot) == sizeof(tg_texel), "knots are uploaded as they are");
    rows[TG_STREAM_TIMES] = tg_texel_of_longs((uint64_t)stream->age, (uint64_t)stream->interval);
    rows[TG_STREAM_COUNTS] = (tg_texel){.words = {stream->group_size, stream->groups - 1, layer->quads, layer->rows}};
    rows[TG_STREAM_PICKS] = (tg_texel){.words = {stream->first_index, stream->seed, stream->shift, stream->phase}};
    rows[TG_STREAM_SCALE] =
        (tg_texel){.words = {tg_float_bits(stream->scale.x), tg_float_bits(stream->scale.y), stream->knots.count > 1}};
    memcpy(rows + TG_STREAM_ROWS, source->streams.knots.items + stream->knots.first,
           stream->knots.count * sizeof *rows);
}

/* ---- Widening ---- */

static tg_particle_source *source_of(const tg_flush *flush) {
    return (tg_particle_source *)(void *)((char *)flush->emitters - offsetof(tg_particle_source, emitters));
}

/* There are no more than two for each run, and two more. */
static uint32_t index_size(uint32_t runs) {
    return (2 * runs + 2 + 3) / 4;
}

typedef struct run_writer {
    const tg_particle_source *source;
    const tg_draw_order *order;
    tg_texel *runs;
    uint32_t count, added; /* the second is how many quads the order has gained */
    uint32_t batch;        /* the first that has not been moved by that */
} run_writer;

static void move_batches(run_writer *writer, uint32_t last_place) {
    for (; writer->batch < writer->order->batches.count &&
           writer->order->batches.items[writer->batch].first <= last_place;
         writer->batch++) {
        writer->order->batches.items[writer->batch].first += writer->added;
    }
}

static void add_runs(run_writer *writer, const tg_seen_emitter *seen, uint32_t rows, uint32_t place) {
    const tg_particle_source *source = writer->source;
    uint32_t total = 0;
    move_batches(writer, place);
    for (uint32_t i = seen->streams.first; i < seen->streams.first + seen->streams.count; i++) {
        const tg_stream *stream = &source->streams.all.items[i];
        const uint32_t quads = stream->groups * stream->group_size * source->layers.items[stream->layer].quads;
        writer->runs[writer->count++] = (tg_texel){.words = {place + writer->added + total, place, quads, rows}};
        rows += stream_size(stream);
        total += quads;
    }
    writer->order->batches.items[writer->batch - 1].quads += total - 1;
    writer->added += total - 1;
}

static void widen(tg_flush *flush, const tg_record *records, bool is_slice, const tg_draw_order *order,
                  uint32_t uniform[4]) {
    const tg_particle_source *source = source_of(flush);
    const uint32_t first = is_slice ? 0 : source->emitters.first;
    const uint32_t last = is_slice ? TG_NONE : source->emitters.last;
    const tg_block block = {source->runs, source->run_count + index_size(source->run_count)};
    run_writer writer = {source, order, tg_heap_edit(&flush->resident->art_table, block), .count = 1};
    writer.runs[0] = (tg_texel){.words = {0, TG_NONE}};
    /* An emitter is one quad, so there are none where an id stands for more. */
    for (uint32_t listed = 0; order->quads_per_id == 1 && listed < order->count; listed++) {
        const uint32_t id = order->ids ? order->ids[listed] : listed;
        const uint32_t index = tg_quad_item(id, order->part_shift);
        const uint32_t *row =
            id & TG_QUAD_RETAINED || index < first || index > last ? NULL : tg_emitter_row(flush, records[index].art);
        if (row) {
            add_runs(&writer, &source->seen.items[row[EMITTER_SEEN]], (records[index].art & TG_ART_OFFSET) + 1,
                     order->places.count ? order->places.items[listed] : listed);
        }
    }
    move_batches(&writer, TG_NONE);

    const uint32_t total = order->total + writer.added;
    const uint32_t shift = TG_MIN(tg_bit_width(total / writer.count), 31);
    for (uint32_t entry = 0, run = 0; entry < (total >> shift) + 2; entry++) {
        while (run + 1 < writer.count && writer.runs[run + 1].words[0] <= (uint64_t)entry << shift) {
            run++;
        }
        writer.runs[source->run_count + entry / 4].words[entry % 4] = run;
    }
    uniform[0] = source->runs;
    uniform[1] = source->runs + source->run_count;
    uniform[2] = shift;
}

/* ---- The block ---- */

/* A layer's `rows` is 1 where some stream needs it. */
static uint64_t measure_block(tg_particle_source *source) {
    uint64_t size = 0;
    source->run_count = 1;
    for (uint32_t at = 0; at < source->seen.count; at++) {
        const tg_seen_emitter *seen = &source->seen.items[at];
        for (uint32_t i = 0; !seen->on_cpu && i < seen->streams.count; i++) {
            const tg_stream *stream = &source->streams.all.items[seen->streams.first + i];
            tg_layer_plan *layer = &source->layers.items[stream->layer];
            size += (i == 0) + stream_size(stream) + (layer->rows ? 0 : layer_size(layer->bound.desc));
            layer->rows = 1;
            source->run_count++;
        }
    }
    return size;
}

static bool reserve_block(tg_flush *flush, tg_block *block, uint64_t size) {
    if (size <= block->size && size + 64 > block->size / 8) {
        return true;
    }
    tg_heap_give_back(&flush->resident->art_table, block);
    return tg_heap_take(flush->allocator, &flush->resident->art_table, (uint32_t)TG_MIN(size + size / 2, TG_HEAP_LIMIT),
                        block, &flush->error) ||
           tg_flush_fail_unnamed(flush);
}

bool tg_write_emitter_rows(tg_flush *flush, tg_particle_source *source, tg_sprite_queue *queue) {
    tg_emitters *emitters = &source->emitters;
    const uint64_t size = measure_block(source);
    if (size == 0) {
        return true;
    }
    if (!reserve_block(flush, &emitters->block, size + source->run_count + index_size(source->run_count))) {
        return false;
    }
    uint32_t at = emitters->block.offset;
    tg_heap_edit(&flush->resident->art_table, (tg_block){at, (uint32_t)size});
    tg_texel *table = flush->resident->art_table.texels.items;
    for (uint32_t i = 0; i < source->layers.count; i++) {
        tg_layer_plan *layer = &source->layers.items[i];
        if (layer->rows) {
            write_layer(flush, layer, table + at);
            layer->rows = at;
            at += layer_size(layer->bound.desc);
        }
    }
    for (uint32_t i = 0; i < source->seen.count; i++) {
        const tg_seen_emitter *seen = &source->seen.items[i];
        const tg_span images = source->effects.items[seen->effect].images;
        if (seen->on_cpu) {
            continue;
        }
        /* It needs some image, to count as a quad. */
        const uint32_t shows =
            images.count ? flush->resident->images.items[emitters->images.items[images.first]].row.offset : 0;
        queue->front.play_modes[source->draws.items[seen->draw].index] = TG_EMITTER_TICKET | TG_ART_FRAME | at;
        table[at++] = (tg_texel){.words = {images.first, images.count, shows, i}};
        for (uint32_t stream = seen->streams.first; stream < seen->streams.first + seen->streams.count; stream++) {
            write_stream(source, &source->streams.all.items[stream], table + at);
            at += stream_size(&source->streams.all.items[stream]);
        }
    }
    source->runs = at;
    emitters->first = TG_NONE;
    emitters->last = 0;
    emitters->widen = widen;
    flush->emitters = emitters;
    return true;
}
