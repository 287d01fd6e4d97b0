/* Every 2D file and folder of the corpus is the same from a pack as from its source, as data and as drawn. */
#include "shop.h"

#include "base/limits.h"
#include "formats/pack/mount.h"

enum { SIDE = 96 };

typedef struct side {
    tg_reader reader;
    throng_context *context;
    throng_list *list;
} side;

static throng_allocator allocator;
static side sides[2];
static scene *screen;
static int compared;

#define SAME(a, b) require_that(memcmp(&(a), &(b), sizeof(a)) == 0, "%s: " #a " differs", path)
#define SAME_TEXT(a, b) assert_string_equal(TG_OR(a, ""), TG_OR(b, ""))

static void compare_images(const char *path, const tg_image *a, const tg_image *b) {
    SAME_TEXT(a->name, b->name);
    SAME(a->stored, b->stored);
    SAME(a->opaque, b->opaque);
    SAME(a->source, b->source);
    SAME(a->stretch_x, b->stretch_x);
    SAME(a->stretch_y, b->stretch_y);
    SAME(a->markers, b->markers);
    require(a->width == b->width && a->height == b->height && a->pivot.x == b->pivot.x && a->pivot.y == b->pivot.y &&
            a->density == b->density && a->nine_slice == b->nine_slice && a->has_padding == b->has_padding &&
            a->padding.left == b->padding.left && a->padding.bottom == b->padding.bottom);
    require_that(!a->pixels || memcmp(a->pixels, b->pixels, tg_image_bytes(a)) == 0, "%s: %s differs", path, a->name);
}

#define SAME_ARRAY(array) \
    require_that(a->array.count == b->array.count && \
                     (!a->array.count || memcmp((const void *)a->array.items, (const void *)b->array.items, \
                                                a->array.count * sizeof *a->array.items) == 0), \
                 "%s: " #array " differ", path)

static void compare_data(const char *path, const tg_sheet *a, const tg_sheet *b) {
    require(a->images.count == b->images.count && a->clips.count == b->clips.count &&
            a->markers.count == b->markers.count && a->events.count == b->events.count);
    for (uint32_t i = 0; i < a->images.count; i++) {
        compare_images(path, &a->images.items[i], &b->images.items[i]);
    }
    for (uint32_t i = 0; i < a->clips.count; i++) {
        const tg_clip *one = &a->clips.items[i];
        const tg_clip *other = &b->clips.items[i];
        SAME_TEXT(one->name, other->name);
        SAME_TEXT(one->next_name, other->next_name);
        SAME(one->frames, other->frames);
        require(one->mode == other->mode && one->reverse == other->reverse && one->repeat == other->repeat);
    }
    for (uint32_t i = 0; i < a->markers.count; i++) {
        SAME_TEXT(a->markers.items[i].name, b->markers.items[i].name);
        require(a->markers.items[i].box.x == b->markers.items[i].box.x &&
                a->markers.items[i].box.height == b->markers.items[i].box.height);
    }
    SAME_ARRAY(frames);
    SAME_ARRAY(parts);
    SAME_ARRAY(stretches);
}

/* The last image, and the last clip over it. */
static picture draw(const side *from, const char *path, const tg_sheet *facts) {
    throng_sheet sheet = throng_load_sheet(from->context, path);
    throng_sprite sprite = throng_sprite_at(SIDE / 2.0F, SIDE / 2.0F);
    sprite.image = throng_find_image_by_index(from->context, sheet, facts->images.count - 1);
    throng_begin(from->list, &screen->view);
    throng_draw(from->list, &sprite);
    if (facts->clips.count) {
        sprite.playback =
            throng_play(throng_find_clip_by_index(from->context, sheet, facts->clips.count - 1), -THRONG_SECOND / 3);
        throng_draw(from->list, &sprite);
    }
    assert_int_equal(throng_flush(from->list), THRONG_OK);
    throng_destroy_sheet(from->context, sheet);
    return scene_read(screen);
}

static void compare(const char *path) {
    tg_sheet sheets[2];
    tg_error error;
    if (!tg_read_sheet(&sides[0].reader, path, &sheets[0], &error)) {
        return;
    }
    require_that(tg_read_sheet(&sides[1].reader, path, &sheets[1], &error), "%s", error.message);
    compare_data(path, &sheets[0], &sheets[1]);
    picture source = draw(&sides[0], path, &sheets[0]);
    assert_picture_near(draw(&sides[1], path, &sheets[0]), source, 0, "%s", path);
    tg_sheet_release(&sheets[0]);
    tg_sheet_release(&sheets[1]);
    compared++;
}

/* Of the folders, those that hold files alone; the rest would only read them all again. */
static void compare_folder(const char *folder) {
    tg_listing listing;
    tg_error error;
    bool is_leaf = true;
    require(tg_files_list(sides[0].reader.files, folder, NULL, &listing, &error));
    for (uint32_t i = 0; i < listing.count; i++) {
        bool is_folder = listing.items[i].kind == THRONG_FILE_FOLDER;
        (is_folder ? compare_folder : compare)(path_of("%s/%s", folder, listing.items[i].name).text);
        is_leaf = is_leaf && !is_folder;
    }
    tg_listing_release(&allocator, &listing);
    if (is_leaf) {
        compare(folder);
    }
}

TEST(every_2d_file_is_the_same_from_a_pack) {
    test_path paths[] = {corpus_path("2d"), path_of("%s/corpus.throng", scratch_folder().text)};
    /* The corpus lacks that atlas's picture. */
    throng_succeeds("pack", paths[0].text, "-o", paths[1].text, "--exclude", "uiskin.atlas");
    allocator = tg_system_allocator();
    screen = scene_open(NULL, SIDE, SIDE);
    test_log warnings = {0};
    for (int i = 0; i < 2; i++) {
        throng_mount_desc desc = {.path = paths[i].text};
        throng_mount mount;
        tg_error error;
        sides[i].reader = (tg_reader){&allocator, tg_resolve_limits(NULL), .files = tg_files_create(&allocator, NULL)};
        require(tg_mount_any(sides[i].reader.files, &desc, &mount, &error));
        sides[i].context = throng_create(&(throng_desc){
            .gl_loader = headless_loader, .no_hot_reload = true, .logger = collecting_logger(&warnings)});
        throng_add_mount(sides[i].context, &desc);
        sides[i].list = throng_create_list(sides[i].context);
    }
    compare_folder(".");
    assert_in_range(compared, 240, 1000);
    assert_int_equal(warnings.errors, 0);
    for (int i = 0; i < 2; i++) {
        throng_destroy(sides[i].context);
        tg_files_destroy(sides[i].reader.files);
    }
    scene_close(screen);
}

TEST(a_model_in_a_pack_is_as_it_bakes) {
    test_path folder = scratch_folder();
    test_path model = corpus_path("models/generator/Animation_Node_00.gltf");
    test_path files[] = {path_of("%s/baked.throng", folder.text), path_of("%s/packed.throng", folder.text)};
    test_path poses[] = {path_of("%s/baked.obj", folder.text), path_of("%s/packed.obj", folder.text)};
    throng_succeeds("bake", model.text, "-o", files[0].text);
    throng_succeeds("pack", model.text, corpus_path("models/generator/Animation_NodeMisc_00.gltf").text, "-o",
                    files[1].text);
    throng_succeeds("check", files[1].text);
    assert_contains(throng_succeeds("info", files[1].text).out, "packed.throng/Animation_Node_00.gltf");
    assert_contains(throng_succeeds("info", files[1].text, "--sheet", "Animation_Node_00").out, "baked model");
    throng_succeeds("render", files[1].text, "--sheet", "Animation_Node_00", "-o",
                    path_of("%s/model.png", folder.text).text);
    files[1] = path_of("%s/Animation_Node_00.gltf", files[1].text);
    for (int i = 0; i < 2; i++) {
        throng_succeeds("pose", files[i].text, "--clip-index", "0", "--time", "0.4", "-o", poses[i].text);
    }
    assert_true(same_bytes(poses[0].text, poses[1].text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_2d_file_is_the_same_from_a_pack),
        cmocka_unit_test(a_model_in_a_pack_is_as_it_bakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
