// Carries browser.c's calls to `Module.page`, which page/main.js supplies.
mergeInto(LibraryManager.library, {
    page_option: function(name, otherwise) {
        const value = parseFloat(Module['page'].options.get(UTF8ToString(name)));
        return Number.isFinite(value) ? value : otherwise;
    },

    page_pack_size: function() {
        return Module['page'].pack.length;
    },

    page_copy_pack: function(bytes) {
        HEAPU8.set(Module['page'].pack, bytes);
        Module['page'].pack = null;
    },

    page_name_renderer: function(name, size) {
        stringToUTF8(Module['page'].screen.renderer(), name, size);
    },

    page_read_input: function(input, pressed) {
        const {screen, controls} = Module['page'];
        const {numbers, keys} = controls.take();
        HEAPF32.set(screen.fit().concat(numbers), input >> 2);
        keys.forEach(code => HEAPU8[pressed + code] = 1);
    },

    page_clear: function(red, green, blue) {
        Module['page'].screen.clear(red, green, blue);
    },

    page_show_headline: function(headline) {
        Module['page'].showHeadline(UTF8ToString(headline));
    },

    page_next_frame__deps: ['$Asyncify'],
    page_next_frame: function() {
        return Asyncify.handleAsync(() => Module['page'].screen.nextFrame());
    },
});
