/* libFuzzer's way in. It passes over options that start with two dashes, so --target=NAME is ours. */
#include "fuzz/mutate.h"
#include "fuzz/targets.h"
#include "support/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* Of processor time for one input. libFuzzer's own limit goes by the clock, so a busy machine would trip it. */
enum { MOST_SECONDS = 3 };

static const fuzz_target *chosen;
static const char *words[1024];
static size_t word_count;

static const char *find_option(int count, char *const *arguments, const char *prefix) {
    for (int i = 1; i < count; i++) {
        if (strncmp(arguments[i], prefix, strlen(prefix)) == 0) {
            return arguments[i] + strlen(prefix);
        }
    }
    return NULL;
}

/* The dictionary has a word a line, in quotes. */
static void read_words(const char *path) {
    static char *dictionary;
    size_t size;
    dictionary = (char *)read_file(path, &size);
    for (char *word = strtok(dictionary, "\"\n"); word && word_count < COUNT(words); word = strtok(NULL, "\"\n")) {
        words[word_count++] = word;
    }
}

static void give_up(int signal_number) {
    static const char message[] = "ERROR: the input takes too long\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    abort();
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    const char *name = find_option(*count, *arguments, "--target=");
    const char *dictionary = find_option(*count, *arguments, "-dict=");
    for (chosen = fuzz_targets; chosen->name && !(name && strcmp(chosen->name, name) == 0); chosen++) {
    }
    if (!chosen->name) {
        fputs("give --target=NAME, where NAME is a folder of tests/fuzz/inputs\n", stderr);
        exit(2);
    }
    if (dictionary) {
        read_words(dictionary);
    }
    signal(SIGPROF, give_up);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MOST_SECONDS}, NULL);
    run_fuzz_target(chosen, bytes, size, (throng_allocator){0});
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    unsigned eighth = seed % 8;
    if (eighth < (chosen->is_text ? 1 : 5)) {
        mutate_field(bytes, size, seed);
        return size;
    }
    size_t changed = chosen->is_text && eighth < 6 ? mutate_text(bytes, size, capacity, seed, words, word_count) : 0;
    return changed ? changed : LLVMFuzzerMutate(bytes, size, capacity);
}
