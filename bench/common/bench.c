#include "common/bench.h"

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

bench bench_begin(const char *name, const char *about, int argc, char **argv) {
    bench run = {.writer = {.out = stdout}};
    const char *only = NULL;
    const cli_option options[] = {
        {"json", NULL, "print one flat object of figure names and numbers", .flag = &run.json},
        {"quick", NULL, "only show that it runs; the figures mean nothing", .flag = &run.quick},
        {"only", "CASE,...", "run only these cases", .text = &only},
    };
    char program[64];
    snprintf(program, sizeof program, "bench-%s", name);
    cli line = {.program = program,
                .usage = "[--json] [--quick] [--only CASE,...]",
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
        printf("  %-30s %11.10g  %s\n", name, rounded(value), meaning);
        fflush(stdout);
    }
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
