/* A pack, a usage log and a material. */
#include "reading.h"
#include "samples.h"

#include "bake/packing/packer.h"

enum { CHANGES_IN_A_SPAN = 20 };

uint32_t write_pack(const char *path, uint32_t amount) {
    const char *root = "art";
    write_folder("art/" ARCHIVED_FOLDER, amount);
    reading source;
    begin_reading(&source);
    tg_pack_job job = {.reader = &source.reader,
                       .root = root,
                       .paths = &root,
                       .path_count = 1,
                       .jobs = tg_jobs_create(&source.allocator, &(throng_jobs){.workers = THRONG_NO_THREADS}),
                       .page_size = 1024};
    tg_bytes pack;
    tg_error error;
    bench_require(tg_make_pack(&job, &pack, &error), "%s", error.message);
    save_bytes(path, pack.data, pack.size);
    tg_free(&source.allocator, pack.data);
    tg_names_release(&source.allocator, &job.report.inputs);
    tg_jobs_destroy(job.jobs);
    end_reading(&source);
    remove_whole(root);
    return amount;
}

/* Each span brings a new sheet, and changes a few of the images so far. */
uint32_t write_usage(const char *path, uint32_t amount) {
    throng_allocator allocator = tg_system_allocator();
    tg_output log = {.allocator = &allocator};
    tg_output payload = {.allocator = &allocator};
    tg_put_usage_header(&log, 1024, 0);
    for (uint32_t span = 0; span < amount; span++) {
        tg_put_text(&payload, path_of_frame("art", span).text);
        tg_put_usage_record(&log, TG_USAGE_SHEET, &payload);
        tg_put_varint(&payload, span);
        tg_put_text(&payload, "0");
        tg_put_usage_record(&log, TG_USAGE_IMAGE, &payload);

        uint32_t changes = span < CHANGES_IN_A_SPAN ? 1 : CHANGES_IN_A_SPAN;
        tg_put_varint(&payload, 60);
        tg_put_varint(&payload, changes);
        for (uint32_t i = 0; i < changes; i++) {
            tg_put_varint(&payload, (span + 1) / changes - 1);
        }
        tg_put_usage_record(&log, TG_USAGE_SPAN, &payload);
    }
    bench_require(!log.failed, "out of memory");
    save_bytes(path, log.bytes.items, log.bytes.count);
    TG_RELEASE(&allocator, &log.bytes);
    TG_RELEASE(&allocator, &payload.bytes);
    return amount;
}

uint32_t write_material(const char *path, uint32_t amount) {
    FILE *file = begin_file(path);
    for (uint32_t i = 0; i < amount; i++) {
        fprintf(file,
                "uniform float strength%u;\n\n// One step of the effect.\nvec4 step%u(vec4 color, vec2 place) {\n"
                "    return mix(color, vec4(sin(place), 0.5, 1.0), strength%u);\n}\n\n",
                i, i, i);
    }
    fputs("vec4 pixel(ThrongPixel p) {\n    return step0(p.color, p.custom.xy);\n}\n", file);
    end_file(file);
    return amount;
}
