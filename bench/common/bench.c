#include "common/bench.h"

#include "base/maths.h"
#include "common/options.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void choose_cases(bench *run, const char *names) {
    do {
        int length = (int)strcspn(names, ",");
        bench_require(run->chosen_count < BENCH_MOST_CHOSEN, "--only takes at most %d cases", BENCH_MOST_CHOSEN);
        snprintf(run->chosen[run->chosen_count++].name, sizeof run->chosen->name, "%.*s", length, names);
        names += length;
    } while (*names++);
}

bool bench_wants(bench *run, const char *name) {
    bool wanted = run->chosen_count == 0;
    for (size_t i = 0; i < run->chosen_count; i++) {
        if (strcmp(run->chosen[i].name, name) == 0) {
            wanted = run->chosen[i].exists = true;
        }
    }
    return wanted;
}

uint32_t bench_count(const bench *run, uint32_t usual, uint32_t quick) {
    return (run->quick ? quick : usual) * (uint32_t)run->scale;
}

int bench_rounds(const bench *run, int usual) {
    return run->quick ? 1 : TG_MAX(usual / run->scale, TG_MIN(usual, 3));
}

bench bench_begin(const char *name, const char *about, int argc, char **argv) {
    bench run = {.scale = 1, .writer = {.out = stdout}};
    const char *only = NULL;
    const cli_option options[] = {
        {"json", NULL, "print one flat object of figure names and numbers", .flag = &run.json},
        {"quick", NULL, "only show that it runs; the figures mean nothing", .flag = &run.quick},
        {"scale", "N", "work on N times as much, without the peers", .integer = &run.scale, .least = 1, .most = 10},
        {"only", "CASE,...", "run only these cases", .text = &only},
    };
    char program[64];
    snprintf(program, sizeof program, "bench-%s", name);
    cli line = {.program = program,
                .usage = "[--json] [--quick] [--scale N] [--only CASE,...]",
                .about = about,
                .options = options,
                .option_count = TG_COUNT(options)};
    if (!cli_parse(&line, argc, argv)) {
        exit(line.status);
    }
    if (only) {
        choose_cases(&run, only);
    }
    if (run.json) {
        json_begin_object(&run.writer, NULL, JSON_LINES);
    } else {
        printf("%s%s\n%s\n\n", name, run.quick ? " (a smoke test: the figures mean nothing)" : "", about);
    }
    if (run.scale > 1) {
        bench_note(&run, "at %d times that size", run.scale);
    }
    return run;
}

/* Counts stay exact. The rest keep four digits, which is more than the noise allows. */
static double rounded(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.4g", value);
    return fabs(value) >= 1000 ? round(value) : strtod(text, NULL);
}

void bench_figure(bench *run, const char *name, double value, const char *meaning) {
    bench_require(isfinite(value), "%s could not be measured", name);
    if (run->json) {
        json_put_number(&run->writer, name, rounded(value));
    } else {
        printf("  %-34s %11.10g  %s\n", name, rounded(value), meaning);
        fflush(stdout);
    }
}

void bench_figure_of(bench *run, const char *stem, const char *ending, double value, const char *meaning) {
    char name[96];
    snprintf(name, sizeof name, "%s_%s", stem, ending);
    bench_figure(run, name, value, meaning);
}

void bench_copy_figure(bench *run, const char *stem, double seconds, uint64_t bytes) {
    char meaning[64];
    snprintf(meaning, sizeof meaning, "  our time over that of copying its %.3g MiB", to_mib(bytes));
    bench_figure_of(run, stem, "over_copy", seconds / bench_copy_seconds(bytes), meaning);
}

void bench_heap_figure(bench *run, const bench_memory *memory) {
    bench_figure(run, "heap_mib", to_mib(memory->peak_bytes), "most that Throng had allocated");
}

int bench_end(bench *run) {
    for (size_t i = 0; i < run->chosen_count; i++) {
        bench_require(run->chosen[i].exists, "there is no case called \"%s\"", run->chosen[i].name);
    }
    bench_figure(run, "peak_memory_mib", bench_peak_memory_mib(), "most RAM held by the whole process");
    if (run->json) {
        json_end_object(&run->writer);
    }
    return fflush(stdout) == 0 ? CLI_SUCCESS : CLI_BAD_INPUT;
}

void bench_note(const bench *run, const char *format, ...) {
    FILE *out = run->json ? stderr : stdout;
    va_list arguments;
    va_start(arguments, format);
    fputs("  ", out);
    vfprintf(out, format, arguments);
    fputc('\n', out);
    va_end(arguments);
}

void bench_fail(const char *format, ...) {
    char message[TG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "error: %s\n", message);
    exit(CLI_BAD_INPUT);
}

void *bench_alloc(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    bench_require(block, "out of memory");
    return block;
}

uint32_t bench_random_below(uint64_t *seed, uint32_t limit) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

float bench_random_float(uint64_t *seed, float low, float high) {
    enum { STEPS = 1 << 24 };
    return low + (high - low) * (float)bench_random_below(seed, STEPS) / (float)STEPS;
}
