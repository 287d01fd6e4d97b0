/* Finding the files and folders to pack, and which of them are parts of others. */
#include "bake/packing/packing.h"

#include "files/path.h"
#include "files/tree.h"
#include "formats/catalog_rules.h"
#include "formats/format.h"
#include "formats/sequences.h"

#include <stdlib.h>

const char *tg_name_in_pack(const tg_packing *packing, const char *path) {
    const char *name = tg_path_within(packing->job->root, path);
    return name && !tg_path_escapes(name) ? name : NULL;
}

tg_pack_action tg_pack_action_for(const tg_packing *packing, const char *path) {
    const char *name = tg_name_in_pack(packing, path);
    const tg_pack_job *job = packing->job;
    return name && job->action_for && strcmp(name, ".") != 0 ? job->action_for(job->user, path, name) : TG_CONVERT;
}

tg_unit *tg_unit_named(const tg_packing *packing, const char *name) {
    uint32_t number = name ? tg_names_find(&packing->names, name) : TG_NONE;
    return number == TG_NONE ? NULL : &packing->units.items[number];
}

void tg_unit_clear(const tg_packing *packing, tg_unit *unit) {
    const throng_allocator *allocator = packing->allocator;
    for (uint32_t i = 0; !unit->borrows_blocks && i < unit->blocks.count; i++) {
        tg_free(allocator, unit->blocks.items[i].stored.data);
    }
    for (uint32_t i = 0; !unit->borrows_blocks && i < unit->map_blocks.count; i++) {
        tg_free(allocator, unit->map_blocks.items[i].stored.data);
    }
    for (uint32_t i = 0; !unit->borrows_blocks && i < unit->pixels.count; i++) {
        tg_free(allocator, unit->pixels.items[i].block.stored.data);
    }
    if (!unit->borrows_blocks) {
        tg_free(allocator, unit->source.stored.data);
    }
    unit->source = (tg_packed_bytes){0};
    for (uint32_t i = 0; i < unit->inputs.count; i++) {
        tg_free(allocator, unit->inputs.items[i].name);
    }
    TG_RELEASE(allocator, &unit->blocks);
    TG_RELEASE(allocator, &unit->map_blocks);
    TG_RELEASE(allocator, &unit->pixels);
    TG_RELEASE(allocator, &unit->inputs);
    tg_flat_sheet_release(&unit->flat);
    unit->kind = 0;
    unit->role = TG_ROLE_OTHER;
    unit->borrows_blocks = false;
}

/* Whether a file system can take it only for names that differ in the case of their letters. Beyond ASCII, macOS and
 * Windows have further rules, and Windows gives files a second name with a tilde. */
static bool is_plain_name(const char *name) {
    while (*name && *name != '~' && (unsigned char)*name < 0x80) {
        name++;
    }
    return *name == 0;
}

/* The key in `seen_entries` of a name in the folder that holds `path`. "" stands for every name that is not plain. */
static uint64_t entry_key(const char *path, const char *name) {
    char lower[TG_PATH_SIZE];
    size_t length = 0;
    for (; name[length] && length < sizeof lower; length++) {
        lower[length] = (char)(name[length] | 0x20);
    }
    return tg_hash(lower, length, tg_hash(path, tg_path_folder_length(path), 0));
}

bool tg_is_known_missing(const tg_packing *packing, const char *path) {
    char folder[TG_PATH_SIZE];
    const char *name = tg_path_name(path);
    if (!is_plain_name(name) || tg_is_ignored_file(name) || !tg_path_copy(folder, sizeof folder, path)) {
        return false;
    }
    folder[tg_path_folder_length(folder)] = 0;
    const tg_unit *listed = tg_unit_named(packing, tg_name_in_pack(packing, *folder ? folder : "."));
    return listed && listed->is_folder && tg_map_get(&packing->seen_entries, entry_key(path, "")) == TG_NONE &&
           tg_map_get(&packing->seen_entries, entry_key(path, name)) == TG_NONE;
}

/* Leaves out what is excluded, and what an earlier path has brought in. */
static bool is_skipped(void *user, const char *path) {
    tg_packing *packing = user;
    const uint64_t entry = entry_key(path, is_plain_name(tg_path_name(path)) ? tg_path_name(path) : "");
    packing->out_of_memory |= !tg_map_put(packing->allocator, &packing->seen_entries, entry, 0);
    const char *name = tg_name_in_pack(packing, path);
    if (name && packing->job->on_path) {
        packing->job->on_path(packing->job->user, name);
    }
    return name && (tg_pack_action_for(packing, path) == TG_EXCLUDE || tg_names_find(&packing->names, name) != TG_NONE);
}

static bool check_is_inside(const tg_packing *packing, const char *path) {
    return tg_name_in_pack(packing, path) || TG_FAIL_FILE(packing->error, THRONG_ERROR_ARGUMENT, path,
                                                          "it lies outside the pack's root, %s", packing->job->root);
}

bool tg_add_unit(tg_packing *packing, const char *path, bool is_folder) {
    if (!check_is_inside(packing, path)) {
        return false;
    }
    tg_unit unit = {.is_folder = is_folder, .action = tg_pack_action_for(packing, path)};
    unit.path = tg_copy_text(packing->allocator, path);
    unit.name = unit.path ? tg_name_in_pack(packing, unit.path) : NULL;
    unit.end = packing->units.count + 1;
    if (!unit.path || !TG_PUSH(packing->allocator, &packing->units, unit)) {
        tg_free(packing->allocator, unit.path);
        return TG_FAIL_MEMORY(packing->error);
    }
    return tg_names_add(packing->allocator, &packing->names, unit.name) != TG_NONE || TG_FAIL_MEMORY(packing->error);
}

static bool is_unfollowed_link(const tg_tree_node *node) {
    return node->kind == TG_TREE_LOOP || node->kind == TG_TREE_BROKEN_LINK;
}

static bool add_folder(tg_packing *packing, const char *path) {
    const tg_reader *reader = packing->job->reader;
    tg_tree_desc desc = {reader->files, &reader->limits, .skip = is_skipped, .user = packing};
    tg_tree tree;
    bool ok = tg_tree_list(&desc, path, &tree, packing->error);
    for (uint32_t i = 0; ok && i < tree.count; i++) {
        const tg_tree_node *node = &tree.items[i];
        if (node->kind == TG_TREE_BROKEN_LINK) {
            tg_warn(reader, TG_BROKEN_LINK_WARNING, node->path);
        }
        if (is_unfollowed_link(node)) {
            continue;
        }
        ok = tg_tree_check_name(node, packing->error) && tg_add_unit(packing, node->path, node->kind == TG_TREE_FOLDER);
        for (uint32_t inner = i + 1; ok && inner < node->end; inner++) {
            packing->units.items[packing->units.count - 1].end += !is_unfollowed_link(&tree.items[inner]);
        }
    }
    tg_tree_release(reader->allocator, &tree);
    return ok;
}

static bool gather(tg_packing *packing, const char *path, bool is_folder) {
    return check_is_inside(packing, path) &&
           (is_skipped(packing, path) || (is_folder ? add_folder(packing, path) : tg_add_unit(packing, path, false)));
}

bool tg_gather_needed(tg_packing *packing, const char *path) {
    char folder[TG_PATH_SIZE];
    tg_path_copy(folder, sizeof folder, path);
    for (char *slash; (slash = strrchr(folder, '/')) != NULL && slash > folder;) {
        *slash = 0;
        if (tg_pack_action_for(packing, folder) == TG_EXCLUDE) {
            return true;
        }
    }
    const uint32_t index = packing->units.count;
    const bool ok = gather(packing, path, false);
    if (index < packing->units.count) {
        packing->units.items[index].is_unasked = true;
    }
    return ok;
}

/* So that the order of the arguments does not matter, and a folder comes before what it holds. */
static int by_path(const void *left, const void *right) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strcmp(strcmp(a, ".") == 0 ? "" : a, strcmp(b, ".") == 0 ? "" : b);
}

bool tg_gather_units(tg_packing *packing) {
    const tg_pack_job *job = packing->job;
    const char **paths = (const char **)tg_alloc(packing->allocator, job->path_count, sizeof *paths);
    if (!paths) {
        return TG_FAIL_MEMORY(packing->error);
    }
    memcpy((void *)paths, (const void *)job->paths, job->path_count * sizeof *paths);
    qsort((void *)paths, job->path_count, sizeof *paths, by_path);
    bool ok = true;
    for (uint32_t i = 0; ok && i < job->path_count; i++) {
        tg_dep_list deps = {0};
        throng_file_kind kind = tg_files_kind(job->reader->files, paths[i], &deps);
        if (kind == THRONG_FILE_MISSING) {
            tg_files_explain_missing(job->reader->files, paths[i], packing->error);
            tg_append_stat_error(&deps, packing->error);
        }
        tg_dep_list_release(job->reader->allocator, &deps);
        ok = kind != THRONG_FILE_MISSING && gather(packing, paths[i], kind == THRONG_FILE_FOLDER);
    }
    tg_free(packing->allocator, (void *)paths);
    return ok;
}

static bool describe_unit(const tg_packing *packing, const tg_unit *unit, tg_catalog_item *item,
                          tg_indices *references) {
    *item =
        (tg_catalog_item){.end = unit->end,
                          .is_folder = unit->is_folder,
                          .is_picture = !unit->is_folder && tg_has_picture_extension(unit->name),
                          .is_sheet = unit->kind == TG_PACK_SHEET && unit->role == TG_ROLE_OTHER && !unit->is_unasked,
                          .uses.first = references->count};
    /* As in the catalog, the pictures of a map or a font stay sheets in their own right. */
    for (uint32_t i = 0; !unit->is_folder && unit->role == TG_ROLE_OTHER && i < unit->inputs.count; i++) {
        uint32_t used = tg_names_find(&packing->names, unit->inputs.items[i].name);
        if (used != TG_NONE && !unit->inputs.items[i].guessed && !TG_PUSH(packing->allocator, references, used)) {
            return false;
        }
    }
    item->uses.count = references->count - item->uses.first;
    return true;
}

bool tg_classify_units(tg_packing *packing) {
    tg_unit *units = packing->units.items;
    uint32_t count = packing->units.count;
    tg_catalog_item *items = tg_alloc(packing->allocator, count, sizeof *items);
    tg_indices references = {0};
    bool ok = items != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = describe_unit(packing, &units[i], &items[i], &references);
    }
    ok = ok && tg_select_sheets(packing->allocator, items, count, references.items);
    for (uint32_t i = 0; ok && i < count; i++) {
        units[i].is_part = items[i].is_part;
        units[i].is_listed = items[i].is_listed;
    }
    tg_free(packing->allocator, items);
    TG_RELEASE(packing->allocator, &references);
    return ok || TG_FAIL_MEMORY(packing->error);
}
