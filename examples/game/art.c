/* Every file, layer, clip, marker and event that the game names. The art's folder and the pack use the same paths. */
#include "game.h"

static throng_clip clip(throng_context *throng, const char *path, const char *name) {
    return throng_find_clip(throng, throng_load_sheet(throng, path), name);
}

art find_art(throng_context *throng) {
    art found = {
        .idle = clip(throng, "people/knight.aseprite", "idle"),
        .walk = clip(throng, "people/knight.aseprite", "walk"),
        .held = clip(throng, "game/sword.aseprite", "held"),
        .swing = clip(throng, "game/sword.aseprite", "swing"),
        .flare = clip(throng, "game/flare.aseprite", "flare"),
        .puff = clip(throng, "game/dust.aseprite", "puff"),
        .full_heart = clip(throng, "game/heart.aseprite", "full"),
        .empty_heart = clip(throng, "game/heart.aseprite", "empty"),
        .level = throng_load_map(throng, "game/clearing.tmx"),
        .font = throng_load_font(throng, "props/lantern.sheet.json", NULL),
        .panel = throng_load_image(throng, "props/panel.aseprite"),
        .night = throng_load_material(throng, "game/night.glsl"),
        .hand = throng_intern(throng, "hand"),
        .blade = throng_intern(throng, "blade"),
        .blast = throng_intern(throng, "blast"),
        .body = throng_intern(throng, "body"),
        .jaws = throng_intern(throng, "jaws"),
        .step = throng_intern(throng, "step"),
        .cut = throng_intern(throng, "cut"),
        .bite = throng_intern(throng, "bite"),
    };
    found.trees = throng_find_layer(throng, found.level, "trees");
    static const char *const paths[SPECIES_COUNT] = {
        [SLIME] = "game/slime.aseprite",
        [BAT] = "game/bat.aseprite",
        [SKELETON] = "game/skeleton.aseprite",
    };
    for (int i = 0; i < SPECIES_COUNT; i++) {
        found.monsters[i].walk = clip(throng, paths[i], "walk");
        found.monsters[i].bite = clip(throng, paths[i], "bite");
        found.monsters[i].die = clip(throng, paths[i], "die");
    }
    return found;
}
