/* Why is this frame four draws? Different images and tints share a draw; each thing that cannot says why. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Batch reasons");
    throng_list *report = throng_create_list(app->throng);
    throng_sprite row[] = {
        host_person(app, "sailor", "idle", 30, 56),   host_person(app, "smith", "idle", 66, 56),
        host_person(app, "scholar", "idle", 102, 56), host_person(app, "cook", "idle", 138, 56),
        host_person(app, "dancer", "idle", 174, 56),  host_person(app, "courier", "idle", 210, 56),
    };
    row[1].tint = throng_rgba(150, 255, 150, 255);
    row[2].blend = THRONG_BLEND_ADD;
    row[3].blend = THRONG_BLEND_SCREEN;
    row[5].material = throng_load_material(app->throng, "materials/outline.glsl");
    row[5].custom = &(throng_custom){.values = {1, 1, 1, 1}};

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        for (int i = 0; i < HOST_COUNT(row); i++) {
            throng_draw(app->list, &row[i]);
        }
        throng_flush(app->list);

        uint32_t count;
        const throng_batch *batches = throng_get_batches(app->list, &count);
        throng_begin(report, &app->view);
        for (uint32_t i = 0; i < count; i++) {
            float y = 72 + 14 * (float)i;
            throng_rect length = {8, y + 2, 10 * (float)batches[i].quads, 6};
            throng_sprite bar = throng_rect_sprite(length, throng_rgba(39, 161, 151, 255));
            throng_draw(report, &bar);
            host_label(report, 140, y, "%s", throng_batch_end_text(batches[i].end));
        }
        throng_flush(report);
    }
    return host_close(app);
}
