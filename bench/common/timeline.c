#include "common/art.h"
#include "common/workshop.h"

#include <math.h>
#include <stdlib.h>

enum { LIMB_SIDE = 32, CLIP_FRAMES = 30 };

static void write_spritemap(void) {
    size_t stride = (size_t)TIMELINE_LIMBS * LIMB_SIDE * 4;
    uint8_t *pixels = bench_alloc(stride, LIMB_SIDE);
    FILE *file = begin_file(TIMELINE_FOLDER "/spritemap1.json");
    fputs("{\"ATLAS\":{\"SPRITES\":[", file);
    for (uint32_t i = 0; i < TIMELINE_LIMBS; i++) {
        paint_blob(pixels + (size_t)i * LIMB_SIDE * 4, stride, LIMB_SIDE, LIMB_SIDE, i);
        fprintf(file, "%s{\"SPRITE\":{\"name\":\"%u\",\"x\":%u,\"y\":0,\"w\":%d,\"h\":%d}}", i ? "," : "", i,
                i * LIMB_SIDE, LIMB_SIDE, LIMB_SIDE);
    }
    fputs("]},\"meta\":{\"image\":\"spritemap1.png\",\"resolution\":\"1\"}}", file);
    end_file(file);
    save_png(TIMELINE_FOLDER "/spritemap1.png", pixels, TIMELINE_LIMBS * LIMB_SIDE, LIMB_SIDE);
    free(pixels);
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
    FILE *file = begin_file(TIMELINE_FOLDER "/Animation.json");
    fputs("{\"AN\":{\"SN\":\"main\",\"TL\":{\"L\":[]}},\"MD\":{\"FRT\":30},\"SD\":{\"S\":[", file);
    for (int limb = 0; limb < TIMELINE_LIMBS; limb++) {
        fprintf(file,
                "%s{\"SN\":\"limb%d\",\"TL\":{\"L\":[{\"FR\":[{\"I\":0,\"DU\":1,\"E\":[{\"ASI\":{\"N\":\"%d\"}}]}]}]}}",
                limb ? "," : "", limb, limb);
    }
    for (int clip = 0; ftell(file) < bytes; clip++) {
        fprintf(file, ",{\"SN\":\"clip%d\",\"TL\":{\"L\":[", clip);
        for (int limb = 0; limb < TIMELINE_LIMBS; limb++) {
            write_layer(file, limb, &seed);
        }
        fputs("]}}", file);
    }
    fputs("]}}", file);
    end_file(file);
}
