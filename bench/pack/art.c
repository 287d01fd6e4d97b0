#include "art.h"

#include "base/maths.h"
#include "common/art.h"
#include "common/png.h"
#include "files/os.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LIMBS = 20, LIMB_SIDE = 32, CLIP_FRAMES = 30 };

static char workshop[TG_PATH_SIZE];

static void remove_entry(void *user, const char *name, throng_file_kind kind) {
    char path[TG_PATH_SIZE];
    tg_error ignored;
    snprintf(path, sizeof path, "%s/%s", (const char *)user, name);
    if (kind == THRONG_FILE_FOLDER) {
        tg_os_list(path, remove_entry, path, &ignored);
    }
    remove(path);
}

static void leave_workshop(void) {
    tg_error ignored;
    tg_os_list(workshop, remove_entry, workshop, &ignored);
    remove(workshop);
}

void enter_workshop(void) {
    const char *temporary = getenv("TMPDIR");
    snprintf(workshop, sizeof workshop, "%s/throng-bench-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp");
    bench_require(mkdtemp(workshop) && chdir(workshop) == 0 && atexit(leave_workshop) == 0, "cannot make %s", workshop);
    mkdir("sprites", 0777);
    mkdir("timeline", 0777);
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "wb");
    bench_require(file, "cannot write %s", path);
    return file;
}

static void save_picture(const char *path, uint8_t *pixels, int width, int height) {
    tg_bytes png;
    tg_error error;
    bench_require(png_encode(pixels, width, height, &png, &error), "%s", error.message);
    FILE *file = create(path);
    bench_require(fwrite(png.data, 1, png.size, file) == png.size && fclose(file) == 0, "cannot write %s", path);
    free(png.data);
    free(pixels);
}

sprite_path path_of_sprite(uint32_t number) {
    sprite_path path;
    snprintf(path.text, sizeof path.text, "sprites/%u/%u.png", number / 500, number);
    return path;
}

void write_sprite(uint32_t number, uint32_t look) {
    uint64_t seed = number + 1;
    uint32_t kind = bench_random_below(&seed, 100);
    int width = 8 + (int)bench_random_below(&seed, kind < 70 ? 41 : kind < 95 ? 89 : 200);
    int height = 8 + (int)bench_random_below(&seed, kind < 70 || kind >= 98 ? 41 : kind < 95 ? 89 : 200);
    uint8_t *pixels = bench_alloc((size_t)width * (size_t)height, 4);
    paint_blob(pixels, (size_t)width * 4, width, height, look);
    sprite_path folder = path_of_sprite(number);
    folder.text[strlen("sprites/") + strcspn(folder.text + strlen("sprites/"), "/")] = 0;
    mkdir(folder.text, 0777);
    save_picture(path_of_sprite(number).text, pixels, width, height);
}

static void write_spritemap(void) {
    size_t stride = (size_t)LIMBS * LIMB_SIDE * 4;
    uint8_t *pixels = bench_alloc(stride, LIMB_SIDE);
    FILE *file = create("timeline/spritemap1.json");
    fputs("{\"ATLAS\":{\"SPRITES\":[", file);
    for (uint32_t i = 0; i < LIMBS; i++) {
        paint_blob(pixels + (size_t)i * LIMB_SIDE * 4, stride, LIMB_SIDE, LIMB_SIDE, i);
        fprintf(file, "%s{\"SPRITE\":{\"name\":\"%u\",\"x\":%u,\"y\":0,\"w\":%d,\"h\":%d}}", i ? "," : "", i,
                i * LIMB_SIDE, LIMB_SIDE, LIMB_SIDE);
    }
    fputs("]},\"meta\":{\"image\":\"spritemap1.png\",\"resolution\":\"1\"}}", file);
    fclose(file);
    save_picture("timeline/spritemap1.png", pixels, LIMBS * LIMB_SIDE, LIMB_SIDE);
}

/* A limb on a layer of its own, with a new matrix in every frame, as a baked tween has. */
static void write_layer(FILE *file, int limb, uint64_t *seed) {
    fprintf(file, "%s{\"LN\":\"Layer_%d\",\"FR\":[", limb ? "," : "", limb);
    for (int frame = 0; frame < CLIP_FRAMES; frame++) {
        double angle = (double)bench_random_float(seed, -3, 3);
        double x = (double)bench_random_float(seed, -99, 99);
        double y = (double)bench_random_float(seed, -99, 99);
        fprintf(
            file,
            "%s{\"I\":%d,\"DU\":1,\"E\":[{\"SI\":{\"SN\":\"limb%d\",\"IN\":\"\",\"ST\":\"G\",\"FF\":0,\"LP\":\"LP\","
            "\"TRP\":{\"x\":16.0,\"y\":16.0},\"M3D\":[%.3f,%.3f,0.0,0.0,%.3f,%.3f,0.0,0.0,0.0,0.0,1.0,0.0,%.2f,%.2f,"
            "0.0,1.0]}}]}",
            frame ? "," : "", frame, limb, cos(angle), sin(angle), -sin(angle), cos(angle), x, y);
    }
    fputs("]}", file);
}

void write_timeline(long bytes) {
    uint64_t seed = 1;
    write_spritemap();
    FILE *file = create("timeline/Animation.json");
    fputs("{\"AN\":{\"SN\":\"main\",\"TL\":{\"L\":[]}},\"MD\":{\"FRT\":30},\"SD\":{\"S\":[", file);
    for (int limb = 0; limb < LIMBS; limb++) {
        fprintf(file,
                "%s{\"SN\":\"limb%d\",\"TL\":{\"L\":[{\"FR\":[{\"I\":0,\"DU\":1,\"E\":[{\"ASI\":{\"N\":\"%d\"}}]}]}]}}",
                limb ? "," : "", limb, limb);
    }
    for (int clip = 0; ftell(file) < bytes; clip++) {
        fprintf(file, ",{\"SN\":\"clip%d\",\"TL\":{\"L\":[", clip);
        for (int limb = 0; limb < LIMBS; limb++) {
            write_layer(file, limb, &seed);
        }
        fputs("]}}", file);
    }
    fputs("]}}", file);
    bench_require(fclose(file) == 0, "cannot write the timeline");
}
