#include "command.h"

#include "common/catalog.h"
#include "common/maps_and_fonts.h"
#include "common/models.h"
#include "common/terminal.h"
#include "describe.h"
#include "files/path.h"

/* What a folder holds. */
typedef struct inventory {
    tg_catalog sheets;
    tg_names models;
    maps_and_fonts others;
} inventory;

static void put_found(json_writer *json, const char *key, const char *folder, const inventory *all, tg_file_role role) {
    json_begin_array(json, key, JSON_LINES);
    for (uint32_t i = 0; i < all->others.found.count; i++) {
        const found_file *file = &all->others.found.items[i];
        if (file->role == role) {
            json_begin_object(json, NULL, JSON_ONE_LINE);
            json_put_text(json, "name", tg_path_within(folder, file->path));
            json_put_text(json, "error", file->problem);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void put_maps_and_fonts(json_writer *json, const char *folder, const inventory *all) {
    put_found(json, "maps", folder, all, TG_ROLE_MAP);
    put_found(json, "fonts", folder, all, TG_ROLE_FONT);
}

static void list_as_json(const char *path, const inventory *all) {
    json_writer json = {.out = stdout};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_text(&json, "path", path);
    json_begin_array(&json, "sheets", JSON_LINES);
    for (uint32_t i = 0; i < all->sheets.entries.count; i++) {
        const tg_catalog_entry *entry = &all->sheets.entries.items[i];
        json_begin_object(&json, NULL, JSON_ONE_LINE);
        json_put_text(&json, "name", entry->name);
        json_put_number(&json, "image_count", entry->image_count);
        json_put_number(&json, "clip_count", entry->clip_count);
        json_put_text(&json, "error", entry->problem);
        if (is_used_by_any(&all->others, &all->sheets, entry)) {
            json_put_bool(&json, "in_map_or_font", true);
        }
        json_end_object(&json);
    }
    json_end_array(&json);
    json_begin_array(&json, "models", JSON_LINES);
    for (uint32_t i = 0; i < all->models.texts.count; i++) {
        json_put_text(&json, NULL, tg_path_within(path, all->models.texts.items[i]));
    }
    json_end_array(&json);
    put_maps_and_fonts(&json, path, all);
    json_end_object(&json);
}

static void print_found(const inventory *all, tg_file_role role, const char *heading) {
    for (uint32_t i = 0; i < all->others.found.count; i++) {
        const found_file *file = &all->others.found.items[i];
        if (file->role == role) {
            print_sanitized(stdout, "%s  %s%s\n", heading, file->path, file->problem ? " (does not load)" : "");
            heading = "";
        }
    }
}

static void list_as_text(const char *path, const inventory *all) {
    const tg_catalog *sheets = &all->sheets;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sheets->entries.count; i++) {
        count += !is_used_by_any(&all->others, sheets, &sheets->entries.items[i]);
    }
    print_sanitized(stdout, "%s: %u sheet%s%s\n", path, count, plural(count),
                    count ? "; pick one with --sheet\n\n  images  clips  name" : "");
    for (uint32_t i = 0; i < sheets->entries.count; i++) {
        const tg_catalog_entry *entry = &sheets->entries.items[i];
        if (is_used_by_any(&all->others, sheets, entry)) {
            continue;
        }
        if (entry->problem) {
            print_sanitized(stdout, "  %13s  %s\n", "does not load", entry->name);
        } else if (entry->node == 0) {
            print_sanitized(stdout, "  %13s  %s\n", "its pictures", entry->name);
        } else {
            print_sanitized(stdout, "  %6u %6u  %s\n", entry->image_count, entry->clip_count, entry->name);
        }
    }
    for (uint32_t i = 0; i < all->models.texts.count; i++) {
        print_sanitized(stdout, "%s  %s\n", i ? "" : "\nModels, each a PATH of its own:\n", all->models.texts.items[i]);
    }
    print_found(all, TG_ROLE_MAP, "\nMaps, each a PATH of its own:\n");
    print_found(all, TG_ROLE_FONT, "\nFonts, each a PATH of its own:\n");
}

static int list(const char *path, const inventory *all, bool json) {
    (json ? list_as_json : list_as_text)(path, all);
    fflush(stdout);
    int status = CLI_SUCCESS;
    for (uint32_t i = 0; i < all->sheets.entries.count; i++) {
        if (all->sheets.entries.items[i].problem) {
            print_sanitized(stderr, "error: %s\n", all->sheets.entries.items[i].problem);
            status = CLI_BAD_INPUT;
        }
    }
    for (uint32_t i = 0; i < all->others.problems.texts.count; i++) {
        print_sanitized(stderr, "warning: %s\n", all->others.problems.texts.items[i]);
    }
    return status;
}

/* `all` is the folder whose only sheet this is, or NULL. */
static int describe(const source *from, const inventory *all, bool as_json) {
    tg_sheet sheet;
    tg_error error;
    tg_reader reader = from->reader;
    reader.companions = TG_ALL_COMPANIONS;
    if (!tg_read_sheet(&reader, from->path, &sheet, &error)) {
        return cli_bad_input(&error);
    }
    if (as_json) {
        json_writer json = {.out = stdout};
        json_begin_object(&json, NULL, JSON_LINES);
        describe_as_json(&json, from->path, &sheet);
        if (all && all->others.found.count) {
            put_maps_and_fonts(&json, all->sheets.tree.items[0].path, all);
        }
        json_end_object(&json);
    } else {
        describe_as_text(from->path, &sheet);
    }
    tg_sheet_release(&sheet);
    return CLI_SUCCESS;
}

static int list_or_describe(source *from, const info_request *request) {
    tg_error error;
    inventory all = {0};
    const bool listed = tg_catalog_list(&from->reader, from->path, NULL, &all.sheets, &error);
    const bool surveyed = (listed || error.code == THRONG_ERROR_NOT_FOUND) &&
                          list_models(from, &all.sheets, &all.models, &error) &&
                          list_maps_and_fonts(from, &all.sheets, &all.others, &error);
    /* Scripts count on the JSON of a folder with one sheet being that sheet's, whatever maps and fonts lie by it. */
    const bool has_others = all.others.found.count && !(listed && request->json);
    int status;
    if (surveyed && (all.sheets.entries.count > 1 || all.models.texts.count || has_others)) {
        status = list(from->path, &all, request->json);
    } else if (surveyed && listed && catalog_choose_among(from, &all.sheets, NULL, &error)) {
        status = describe(from, &all, request->json);
    } else {
        status = cli_bad_input(&error);
    }
    if (!tg_catalog_check_names(&all.sheets, &error)) {
        status = cli_bad_input(&error);
    }
    release_maps_and_fonts(from, &all.others);
    tg_catalog_release(&from->reader, &all.sheets);
    tg_names_release(&from->allocator, &all.models);
    return status;
}

static int inspect(const cli *line, source *from, const info_request *request) {
    tg_error error;
    const bool picked =
        !request->sheet || source_pick_from_pack(from, request->sheet) || find_handler(from, &request->text);
    if (!picked && !catalog_choose(from, request->sheet, &error)) {
        return cli_bad_input(&error);
    }
    const path_handler *handler = find_handler(from, &request->text);
    const int status = check_options_apply(line, from, handler, request->level != NULL, &request->text);
    return status != CLI_SUCCESS ? status
           : handler             ? handler->info(from, request)
           : request->sheet      ? describe(from, NULL, request->json)
                                 : list_or_describe(from, request);
}

COMMAND(info) {
    info_request request = {0};
    const cli_option options[] = {
        {"json", NULL, "print everything, down to each frame's parts, as JSON", .flag = &request.json},
        {"sheet", "NAME", "pick one from a folder, zip or pack that holds several", .text = &request.sheet},
        {"level", "NAME", "which level of an LDtk project (the first)", .text = &request.level},
        TEXT_OPTIONS(&request.text, "level"),
    };
    cli line = {.program = "throng info",
                .usage = "PATH [--json] [--sheet NAME] [--level NAME | --text TEXT]",
                .about = "Describes a file, folder, zip or pack as Throng reads it. One with several sheets is listed.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "PATH"};
    if (!cli_parse(&line, argc, argv)) {
        return line.status;
    }
    request.path = line.arguments[0];
    source from;
    tg_error error;
    if (!source_open(&from, request.path, &error)) {
        return cli_bad_input(&error);
    }
    const int status = inspect(&line, &from, &request);
    source_close(&from);
    return status;
}
