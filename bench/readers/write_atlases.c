/* The text formats that name regions of a page. */
#include "samples.h"

static const char *comma(uint32_t index) {
    return index ? "," : "";
}

static void write_json_frames(FILE *file, page where, uint32_t count, const char *more) {
    fputs("{\"frames\": {", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(
            file,
            "%s\n\"%s\": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": 14, \"h\": 14}, \"rotated\": false, \"trimmed\": "
            "true, \"spriteSourceSize\": {\"x\": 1, \"y\": 1, \"w\": 14, \"h\": 14}, \"sourceSize\": {\"w\": 16, "
            "\"h\": 16}, %s}",
            comma(i), path_of_frame("hero", i).text, cell_x(where, i), cell_y(where, i), more);
    }
    fprintf(file, "}, \"meta\": {\"image\": \"page.png\", \"size\": {\"w\": %d, \"h\": %d}", where.side, where.side);
}

uint32_t write_texturepacker(const char *path, uint32_t amount) {
    FILE *file = begin_file(path);
    write_json_frames(file, write_page(amount), amount, "\"pivot\": {\"x\": 0.5, \"y\": 1}");
    fputs("}}\n", file);
    end_file(file);
    return amount;
}

uint32_t write_aseprite_json(const char *path, uint32_t amount) {
    FILE *file = begin_file(path);
    write_json_frames(file, write_page(amount), amount, "\"duration\": 100");
    fputs(", \"app\": \"https://www.aseprite.org/\", \"frameTags\": [", file);
    for (uint32_t i = 0; i < amount / FRAMES_IN_A_CLIP; i++) {
        fprintf(file, "%s\n{\"name\": \"clip%u\", \"from\": %u, \"to\": %u, \"direction\": \"forward\"}", comma(i), i,
                i * FRAMES_IN_A_CLIP, (i + 1) * FRAMES_IN_A_CLIP - 1);
    }
    fputs("], \"slices\": [{\"name\": \"hand\", \"keys\": [", file);
    for (uint32_t i = 0; i < amount; i++) {
        fprintf(file, "%s\n{\"frame\": %u, \"bounds\": {\"x\": %u, \"y\": 4, \"w\": 2, \"h\": 2}}", comma(i), i, i % 9);
    }
    fputs("]}]}}\n", file);
    end_file(file);
    return amount;
}

uint32_t write_sparrow(const char *path, uint32_t amount) {
    page where = write_page(amount);
    FILE *file = begin_file(path);
    fputs("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<TextureAtlas imagePath=\"page.png\">\n", file);
    for (uint32_t i = 0; i < amount; i++) {
        fprintf(file,
                "<SubTexture name=\"clip%ua%04u\" x=\"%d\" y=\"%d\" width=\"14\" height=\"14\" frameX=\"-1\" "
                "frameY=\"-1\" frameWidth=\"16\" frameHeight=\"16\"/>\n",
                i / FRAMES_IN_A_CLIP, i % FRAMES_IN_A_CLIP, cell_x(where, i), cell_y(where, i));
    }
    fputs("</TextureAtlas>\n", file);
    end_file(file);
    return amount;
}

uint32_t write_libgdx(const char *path, uint32_t amount) {
    page where = write_page(amount);
    FILE *file = begin_file(path);
    fprintf(file, "page.png\nsize:%d,%d\nfilter:Linear,Linear\n", where.side, where.side);
    for (uint32_t i = 0; i < amount; i++) {
        fprintf(file, "clip%ua\nindex:%u\nbounds:%d,%d,14,14\noffsets:1,1,16,16\n", i / FRAMES_IN_A_CLIP,
                i % FRAMES_IN_A_CLIP, cell_x(where, i), cell_y(where, i));
    }
    end_file(file);
    return amount;
}

/* Every image is renamed and marked, and has a pose that a clip shows. */
uint32_t write_sheet_file(const char *path, uint32_t amount) {
    write_page(amount);
    FILE *file = begin_file(path);
    fputs(
        "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"page.png\", \"slice\": {\"grid\": [16, 16]}}], \"images\": {",
        file);
    for (uint32_t i = 0; i < amount; i++) {
        fprintf(file, "%s\n\"%u\": {\"name\": \"image%u\", \"markers\": {\"hand\": [3, 4]}}", comma(i), i, i);
    }
    fputs("}, \"poses\": {", file);
    for (uint32_t i = 0; i < amount; i++) {
        fprintf(file, "%s\n\"pose%u\": [{\"image\": \"image%u\"}, {\"image\": \"image%u\", \"rotation\": 30}]",
                comma(i), i, i, amount - 1 - i);
    }
    fputs("}, \"clips\": {", file);
    for (uint32_t i = 0; i < amount / FRAMES_IN_A_CLIP; i++) {
        fprintf(file, "%s\n\"clip%u\": {\"mode\": \"once\", \"next\": \"clip%u\", \"frames\": [", comma(i), i, i / 2);
        for (uint32_t frame = 0; frame < FRAMES_IN_A_CLIP; frame++) {
            fprintf(file, "%s{\"pose\": \"pose%u\", \"events\": [\"step\"]}", comma(frame),
                    i * FRAMES_IN_A_CLIP + frame);
        }
        fputs("]}", file);
    }
    fputs("}}\n", file);
    end_file(file);
    return amount;
}

/* The sprites are found as groups of pixels, and matched to their listed names. */
uint32_t write_sliced(const char *path, uint32_t amount) {
    page where = write_page(amount);
    FILE *file = begin_file(path);
    fputs("{\"throng_sheet\": 1, \"sources\": [{\"path\": \"page.png\", \"slice\": {}, \"sprites\": [", file);
    for (uint32_t i = 0; i < amount; i++) {
        fprintf(file, "%s\n{\"name\": \"sprite%u\", \"rect\": [%d, %d, 14, 14]}", comma(i), i, cell_x(where, i),
                cell_y(where, i));
    }
    fputs("]}]}\n", file);
    end_file(file);
    return amount;
}

uint32_t write_animate(const char *path, uint32_t amount) {
    (void)path;
    write_timeline(amount * 1000L);
    return TIMELINE_LIMBS;
}
