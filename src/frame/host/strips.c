#include "frame/host/strips.h"

/* A strip that passes the readable pixels by no more than this has its end clamped, and is not split. */
#define NEGLIGIBLE (1.0 / 256)

/* Two clamped ends and a middle, and two more where a soft outline fades in and out. */
enum { MAX_STRIPS_PER_REPEAT = 5 };

/* Exact at both ends, so that what meets there leaves no crack. */
static double map(double value, tg_range from, tg_range to) {
    double share = (value - from.low) / (from.high - from.low);
    return share <= 0 ? to.low : share >= 1 ? to.high : to.low + (to.high - to.low) * share;
}

static double coverage_at(const tg_band *band, double place) {
    if (band->softness == 0) {
        return 1;
    }
    double after_start = TG_CLAMP((place - band->outline.low) / band->softness + 0.5, 0, 1);
    double before_end = TG_CLAMP((band->outline.high - place) / band->softness + 0.5, 0, 1);
    return TG_MAX(after_start + before_end - 1, 0);
}

/* Cuts it where the outline's fading stops and starts. */
static void add_faded(const tg_band *band, tg_strips *strips, tg_range places, tg_range pixels) {
    double faded_in = band->outline.low + band->softness / 2;
    double fading_out = band->outline.high - band->softness / 2;
    const double ends[] = {TG_MIN(faded_in, fading_out), TG_MAX(faded_in, fading_out), places.high};
    double start = places.low;
    for (size_t i = band->softness > 0 ? 0 : 2; i < TG_COUNT(ends); i++) {
        double end = TG_MIN(ends[i], places.high);
        if (end > start) {
            strips->items[strips->count++] =
                (tg_host_strip){{(float)start, (float)end},
                                {(float)map(start, places, pixels), (float)map(end, places, pixels)},
                                {(float)coverage_at(band, start), (float)coverage_at(band, end)}};
            start = end;
        }
    }
}

/* Adds one repeat, whose ends are clamped to the readable pixels. `pixels` are the band's own, less `shift`. */
static void add_repeat(const tg_band *band, tg_strips *strips, tg_range pixels, double shift) {
    tg_range readable = band->readable;
    pixels = (tg_range){TG_MAX(pixels.low, band->window.low), TG_MIN(pixels.high, band->window.high)};
    bool splits = readable.high > readable.low;
    const double ends[] = {splits && pixels.low < readable.low - NEGLIGIBLE ? readable.low : pixels.low,
                           splits && pixels.high > readable.high + NEGLIGIBLE ? readable.high : pixels.high,
                           pixels.high};
    double start = pixels.low;
    for (size_t i = 0; i < TG_COUNT(ends); i++) {
        double end = TG_MIN(ends[i], pixels.high);
        if (end > start) {
            add_faded(
                band, strips,
                (tg_range){map(start + shift, band->pixels, band->places),
                           map(end + shift, band->pixels, band->places)},
                (tg_range){TG_CLAMP(start, readable.low, readable.high), TG_CLAMP(end, readable.low, readable.high)});
            start = end;
        }
    }
}

static double period_of(const tg_band *band) {
    return band->repeated.high - band->repeated.low;
}

/* The number of the first repeat in view, and of the one after the last. */
static tg_range repeats_in_view(const tg_band *band) {
    if (band->in_view.low >= band->places.high || band->in_view.high <= band->places.low) {
        return (tg_range){0, 0};
    }
    if (period_of(band) <= 0) {
        return (tg_range){0, 1};
    }
    double first = map(band->in_view.low, band->places, band->pixels) - band->repeated.low;
    double last = map(band->in_view.high, band->places, band->pixels) - band->repeated.low;
    return (tg_range){floor(first / period_of(band)), ceil(last / period_of(band))};
}

double tg_band_repeats(const tg_band *band) {
    tg_range repeats = repeats_in_view(band);
    return repeats.high - repeats.low;
}

bool tg_cut_band(const throng_allocator *allocator, const tg_band *band, tg_strips *strips) {
    tg_range repeats = repeats_in_view(band);
    uint32_t count = (uint32_t)(repeats.high - repeats.low);
    strips->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!TG_RESERVE(allocator, strips, strips->count + MAX_STRIPS_PER_REPEAT)) {
            return false;
        }
        double shift = (repeats.low + i) * period_of(band);
        tg_range pixels = {band->pixels.low - shift, band->pixels.high - shift};
        if (period_of(band) > 0) {
            pixels = (tg_range){TG_MAX(pixels.low, band->repeated.low), TG_MIN(pixels.high, band->repeated.high)};
        }
        add_repeat(band, strips, pixels, shift);
    }
    return true;
}
