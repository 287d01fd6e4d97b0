#include "describe.h"

#include "common/terminal.h"
#include "content/companions.h"
#include "content/effects.h"

#include <stdio.h>

enum { WIDEST_COLUMN = 40 };

/* In characters, where printf would count bytes. */
static int width_of(const char *name) {
    int width = 0;
    for (; *name; name++) {
        width += (*name & 0xC0) != 0x80;
    }
    return TG_MIN(width, WIDEST_COLUMN);
}

/* A control character in a name must not reach the terminal. */
static void print_name(const char *before, const char *name, int width) {
    fputs(before, stdout);
    for (const char *at = name; *at; at++) {
        putchar((unsigned char)*at < ' ' ? '?' : *at);
    }
    printf("%*s", TG_MAX(width - width_of(name), 0), "");
}

/* Prints "  label: a, b" over its calls, with each name once. */
static void print_once(const tg_sheet *sheet, tg_names *seen, const char *label, const char *name) {
    if (tg_names_find(seen, name) == TG_NONE) {
        print_name(seen->texts.count ? ", " : label, name, 0);
        tg_names_add(sheet->allocator, seen, name);
    }
}

static void print_markers(const tg_sheet *sheet, tg_names *seen, tg_span markers) {
    for (uint32_t i = 0; i < markers.count; i++) {
        print_once(sheet, seen, "  markers: ", sheet->markers.items[markers.first + i].name);
    }
}

static void print_image(const tg_sheet *sheet, const tg_image *image, int name_width) {
    print_name("  ", image->name, name_width);
    printf("  %4dx%-4d  pivot %g, %g%s", image->width, image->height, (double)image->pivot.x, (double)image->pivot.y,
           image->has_pivot ? "" : " (default)");
    if (image->density != 1) {
        printf("  density %g", (double)image->density);
    }
    if (image->nine_slice) {
        throng_insets borders = tg_image_borders(sheet, image);
        printf("  %sborders %g, %g, %g, %g", image->tiled ? "tiled, " : "", (double)borders.left, (double)borders.top,
               (double)borders.right, (double)borders.bottom);
    }
    tg_names markers = {0};
    print_markers(sheet, &markers, image->markers);
    tg_names_release(sheet->allocator, &markers);
    const char *label = "  companions: ";
    for (uint32_t kind = 0; kind < TG_COMPANION_KINDS; kind++) {
        if (tg_companion_of(sheet, (uint32_t)(image - sheet->images.items), kind)) {
            print_name(label, tg_companion_names[kind], 0);
            label = ", ";
        }
    }
    puts(image->opaque.width > 0 ? "" : "  empty");
}

static void print_frame_labels(const tg_sheet *sheet, tg_span frames) {
    tg_names markers = {0};
    tg_names events = {0};
    for (uint32_t i = 0; i < frames.count; i++) {
        print_markers(sheet, &markers, sheet->frames.items[frames.first + i].markers);
    }
    for (uint32_t i = 0; i < frames.count; i++) {
        tg_span span = sheet->frames.items[frames.first + i].events;
        for (uint32_t j = 0; j < span.count; j++) {
            print_once(sheet, &events, "  events: ", sheet->events.items[span.first + j]);
        }
    }
    tg_names_release(sheet->allocator, &markers);
    tg_names_release(sheet->allocator, &events);
}

static void print_clip(const tg_sheet *sheet, const tg_clip *clip, int name_width) {
    print_name("  ", clip->name, name_width);
    printf("  %4u frame%-1s  %7.3f s  %s%s", clip->frames.count, plural(clip->frames.count), clip_seconds(sheet, clip),
           mode_name(clip->mode), clip->reverse ? ", reversed" : "");
    if (clip->repeat && (clip->mode == THRONG_MODE_LOOP || clip->mode == THRONG_MODE_PINGPONG)) {
        printf(", %u time%s", clip->repeat, plural(clip->repeat));
    }
    if (clip->next_name) {
        print_name(", then ", clip->next_name, 0);
    }
    if (clip->max_parts > 1) {
        printf("  up to %u parts", clip->max_parts);
    }
    print_frame_labels(sheet, clip->frames);
    putchar('\n');
}

static void print_effects(const tg_sheet *sheet) {
#if THRONG_WITH_PARTICLES
    int width = 0;
    for (uint32_t i = 0; i < sheet->effects.count; i++) {
        width = TG_MAX(width, width_of(sheet->effects.items[i].name));
    }
    for (uint32_t i = 0; i < sheet->effects.count; i++) {
        const throng_effect_info info = tg_measure_effect(sheet, &sheet->effects.items[i]);
        print_name(i ? "  " : "\nEffects\n  ", sheet->effects.items[i].name, width);
        printf("  %4u layer%-1s  ", info.layer_count, plural(info.layer_count));
        if (info.length) {
            printf("%7.3f s", throng_to_seconds(info.length));
        } else {
            fputs("  endless", stdout);
        }
        printf("  up to %u particle%s\n", info.max_particles, plural(info.max_particles));
    }
#else
    (void)sheet;
#endif
}

void describe_as_text(const char *path, const tg_sheet *sheet) {
    print_name("", path, 0);
    printf(": %u image%s, %u clip%s\n", sheet->images.count, plural(sheet->images.count), sheet->clips.count,
           plural(sheet->clips.count));
    int width = 0;
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        width = TG_MAX(width, width_of(sheet->clips.items[i].name));
    }
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        fputs(i ? "" : "\nClips\n", stdout);
        print_clip(sheet, &sheet->clips.items[i], width);
    }
    print_effects(sheet);
    width = 0;
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        width = TG_MAX(width, width_of(sheet->images.items[i].name));
    }
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        fputs(i ? "" : "\nImages\n", stdout);
        print_image(sheet, &sheet->images.items[i], width);
    }
}
