// Finds an image's companions, for tg_companions. One is used only while its stored size and offset match the image's.
#ifdef TG_COMPANIONS
uvec4 tg_find_companions(uint slot, uint size, uint corner) {
    uvec4 links = slot < tg_more.w ? tg_art_row(tg_more.z + slot) : uvec4(0u);
    uvec4 found = uvec4(0u);
    for (uint kind = 0u; kind < 3u; kind++) {
        uvec4 tile = tg_art_row(links[kind] + TG_IMAGE_TILE);
        bool matches = links[kind] != 0u && tile.y == size && tg_art_row(links[kind] + TG_IMAGE_IDENTITY).x == corner;
        found[kind] = matches ? tile.x | (tile.z & 1024u) << 5 | (tile.z & 2048u) << 20 : ~0u;
        found.w |= (tile.z & 1023u) << 10u * kind;
    }
    return found;
}
#endif
