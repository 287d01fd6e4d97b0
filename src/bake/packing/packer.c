#include "bake/packing/packing.h"

static void prepare(void *argument, uint32_t step) {
    tg_packing *packing = argument;
    if (step == 0) {
        packing->gathered = tg_gather_units(packing);
    } else {
        tg_read_earlier_pack(packing);
    }
}

static void build_file(void *argument, uint32_t index) {
    tg_packing *packing = argument;
    tg_unit *unit = &packing->units.items[packing->first_unbuilt + index];
    if (!unit->is_folder) {
        tg_build_unit(packing, unit);
    }
}

static void build_folder(void *argument, uint32_t index) {
    tg_packing *packing = argument;
    if (packing->units.items[index].is_folder) {
        tg_build_unit(packing, &packing->units.items[index]);
    }
}

/* Building a map or a font may bring in more files. */
static bool build_units(tg_packing *packing) {
    bool ok = true;
    for (uint32_t end; ok && packing->first_unbuilt < (end = packing->units.count); packing->first_unbuilt = end) {
        tg_index_build_keys(packing);
        tg_jobs_share(packing->job->jobs, end - packing->first_unbuilt, build_file, packing);
        if (packing->first_unbuilt == 0) {
            tg_jobs_share(packing->job->jobs, end, build_folder, packing);
        }
        ok = tg_gather_needs(packing, packing->first_unbuilt, end);
    }
    return ok;
}

static bool report_units(tg_packing *packing) {
    tg_pack_job *job = packing->job;
    uint32_t failures = 0;
    for (uint32_t i = 0; i < packing->units.count; i++) {
        const tg_unit *unit = &packing->units.items[i];
        packing->out_of_memory |= tg_names_add(packing->allocator, &job->report.inputs, unit->path) == TG_NONE;
        job->report.files += !unit->is_folder;
        job->report.reused += !unit->is_folder && unit->reused;
        /* A part of another file need not load by itself. If it is damaged, the file that uses it reports that. */
        if (unit->error_message && (!unit->is_part || unit->transient_error)) {
            failures++;
            if (job->on_file_error) {
                job->on_file_error(job->user, unit->error_message);
            }
        }
    }
    if (packing->out_of_memory) {
        return TG_FAIL_MEMORY(packing->error);
    }
    if (failures) {
        return TG_FAIL(packing->error, THRONG_ERROR_FORMAT,
                       "%u %s not load, so nothing is written; --exclude leaves a file out, and --copy keeps it unread",
                       failures, failures == 1 ? "file does" : "files do");
    }
    return job->report.files > 0 || TG_FAIL(packing->error, THRONG_ERROR_NOT_FOUND, "%s: it holds no files", job->root);
}

static void release(tg_packing *packing) {
    const throng_allocator *allocator = packing->allocator;
    for (uint32_t i = 0; i < packing->units.count; i++) {
        tg_unit_clear(packing, &packing->units.items[i]);
        tg_free(allocator, packing->units.items[i].path);
        tg_free(allocator, packing->units.items[i].error_message);
    }
    TG_RELEASE(allocator, &packing->units);
    TG_RELEASE(allocator, &packing->logged);
    TG_RELEASE(allocator, &packing->section_images);
    tg_names_release(allocator, &packing->names);
    tg_names_release(allocator, &packing->sections);
    tg_map_release(allocator, &packing->seen_entries);
    tg_map_release(allocator, &packing->build_keys_by_unit);
    tg_map_release(allocator, &packing->logged_by_key);
    tg_map_release(allocator, &packing->drawn);
    tg_free(allocator, packing->build_keys.data);
    tg_free(allocator, packing->earlier_bytes);
    tg_monitor_destroy(allocator, packing->monitor);
}

bool tg_make_pack(tg_pack_job *job, tg_bytes *file, tg_error *error) {
    tg_packing packing = {.job = job, .allocator = job->reader->allocator, .error = error};
    job->report = (tg_pack_report){0};
    packing.monitor = tg_monitor_create(packing.allocator);
    if (packing.monitor) {
        tg_jobs_share(job->jobs, 2, prepare, &packing);
    }
    bool ok = packing.monitor ? packing.gathered : TG_FAIL_MEMORY(error);
    ok = ok && build_units(&packing) && tg_classify_units(&packing) && report_units(&packing) &&
         tg_add_choices(&packing) && (!job->log_count || tg_plan_pages(&packing)) && tg_assemble_pack(&packing, file);
    release(&packing);
    return ok;
}
