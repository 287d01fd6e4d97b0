/* A watcher over a fixture, driven as a game's frames would drive it. */
#ifndef TEST_FILES_WATCHING_H
#define TEST_FILES_WATCHING_H

#include "files/watch.h"
#include "fixture.h"

typedef struct watching {
    fixture f;
    tg_jobs *jobs;
    tg_watcher *watcher;
    int problems;
    tg_error problem; /* the latest */
} watching;

void start_watching(watching *w, int workers, bool hot_reload);
void stop_watching(watching *w);

/* Reads the file, or lists the folder, and has the watcher follow that. */
void follow(watching *w, uint64_t owner, const char *path);

/* Runs frames for long enough that any change would be told, and requires that none is. */
void expect_quiet(watching *w);

/* Runs frames until each owner in the set, which are numbered below 64, has been told once, and no other has. */
void expect_changes(watching *w, uint64_t owners);

#define OWNER(number) (UINT64_C(1) << (number))

#endif
