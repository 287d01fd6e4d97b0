#include "heap.h"
#include "reading.h"
#include "samples.h"

#include "base/maths.h"

#include <sys/stat.h>
#include <unistd.h>

enum { GROWTH = 10 };

typedef struct format {
    const char *name, *meaning, *path;
    write_function *write;
    read_function *read;
    uint32_t amount, quick_amount;
} format;

static const format formats[] = {
    {"png", "a million pixels", "a.png", write_png, read_sheet, 1000, 10},
    {"jpeg", "a million pixels", "a.jpg", write_jpeg, read_sheet, 1000, 10},
    {"ninepatch", "250,000 pixels", "a.9.png", write_ninepatch, read_sheet, 250, 10},
    {"gif", "200 frames of 64x64", "a.gif", write_gif, read_sheet, 200, 8},
    {"folder", "400 PNGs of 32x32", "frames", write_folder, read_sheet, 400, 8},
    {"zip", "that folder, zipped", "a.zip", write_zip, read_archive, 400, 8},
    {"pack", "that folder, packed", "a.throng", write_pack, read_archive, 400, 8},
    {"aseprite", "400 frames of 32x32 in two layers", "a.aseprite", write_aseprite, read_sheet, 400, 8},
    {"aseprite_json", "2,000 frames, with their page", "a.json", write_aseprite_json, read_sheet, 2000, 8},
    {"texturepacker", "the same", "a.json", write_texturepacker, read_sheet, 2000, 8},
    {"sparrow", "the same", "a.xml", write_sparrow, read_sheet, 2000, 8},
    {"libgdx", "the same", "a.atlas", write_libgdx, read_sheet, 2000, 8},
    {"sheet_file", "2,000 cells and as many poses", "a.sheet.json", write_sheet_file, read_sheet, 2000, 8},
    {"sliced", "2,000 listed sprites", "a.sheet.json", write_sliced, read_sheet, 2000, 8},
    {"animate", "1 MB of timelines", TIMELINE_FOLDER, write_animate, read_sheet, 1000, 10},
    {"gltf", "60 clips and 40 meshes", "a.glb", write_gltf, read_rig, 10, 1},
    {"fbx", "12 clips and 8 meshes, as text", "a.fbx", write_fbx, read_rig, 2, 1},
    {"collada", "40 meshes", "a.dae", write_collada, read_rig, 10, 1},
    {"model_pack", "6 clips and 4 meshes, baked", "a.throng", write_model_pack, read_model, 1, 1},
    {"usage_log", "an hour of play", "a.usage", write_usage, read_usage, 3600, 40},
    {"material", "100 uniforms and functions", "a.glsl", write_material, read_material, 100, 8},
};

/* A format at one size, in a folder of its own. */
typedef struct sample {
    const format *kind;
    char folder[48];
    uint32_t things;
    uint64_t file_bytes;
    heap_use heap;
} sample;

static void go_to(const char *folder) {
    bench_require(chdir(folder) == 0, "cannot enter %s", folder);
}

static void read_sample(const sample *file, reading *held) {
    uint32_t found = file->kind->read(held, file->kind->path);
    bench_require(found == file->things, "%s: %u things were read, of %u", file->folder, found, file->things);
}

static double time_reading(void *user) {
    const sample *file = user;
    reading held;
    go_to(file->folder);
    begin_reading(&held);
    double start = bench_cpu_seconds();
    read_sample(file, &held);
    double seconds = bench_cpu_seconds() - start;
    end_reading(&held);
    go_to("..");
    return seconds;
}

static sample make_sample(const format *kind, uint32_t amount) {
    sample file = {.kind = kind};
    snprintf(file.folder, sizeof file.folder, "%s-%u", kind->name, amount);
    mkdir(file.folder, 0777);
    go_to(file.folder);
    file.things = kind->write(kind->path, amount);
    file.file_bytes = size_of_whole(".");

    reading held;
    begin_reading(&held);
    heap_start_counting();
    read_sample(&file, &held);
    file.heap = heap_stop_counting();
    end_reading(&held);
    go_to("..");
    return file;
}

static void measure(bench *run, const format *kind) {
    uint32_t amount = bench_count(run, kind->amount, kind->quick_amount);
    sample usual = make_sample(kind, amount);
    sample large = make_sample(kind, amount * (run->quick ? 2 : GROWTH));
    bench_side sides[] = {{time_reading, .user = &usual}, {time_reading, .user = &large}};
    bench_alternate(sides, TG_COUNT(sides), bench_rounds(run, 3));

    const char *name = kind->name;
    uint64_t kept = (uint64_t)usual.heap.live;
    bench_figure_of(run, name, "ms", sides[0].median * 1e3, kind->meaning);
    bench_copy_figure(run, name, sides[0].median, TG_MAX(usual.file_bytes, kept));
    bench_figure_of(run, name, "file_mib", to_mib(usual.file_bytes), "  on disk");
    bench_figure_of(run, name, "heap_mib", to_mib((uint64_t)usual.heap.peak), "  the most allocated");
    bench_figure_of(run, name, "large_ms", sides[1].median * 1e3, "  the time at ten times the size");
    bench_figure_of(run, name, "large_heap_mib", to_mib((uint64_t)large.heap.peak), "  the most allocated then");
    bench_figure_of(run, name, "time_growth", sides[1].median / sides[0].median, "  10 is linear");
    bench_figure_of(run, name, "heap_growth", (double)large.heap.peak / (double)usual.heap.peak, "  10 is linear");
    remove_whole(usual.folder);
    remove_whole(large.folder);
}

int main(int argc, char **argv) {
    bench run = bench_begin("readers", "CPU time and heap to read each format, at a usual size and at ten times it.",
                            argc, argv);
    bench_use_fresh_pages();
    enter_workshop();
    for (size_t i = 0; i < TG_COUNT(formats); i++) {
        if (bench_wants(&run, formats[i].name)) {
            measure(&run, &formats[i]);
        }
    }
    return bench_end(&run);
}
