/* Drives the real studio on an X server of its own, with xdotool. Every wait is for something that --layout reports. */
#ifndef TEST_STUDIO_DRIVER_H
#define TEST_STUDIO_DRIVER_H

#include "support/support.h"

/* Skips the test where Xvfb or xdotool is missing. */
void start_studio(const char *path);

/* Returns the exit status of a studio that is quitting. */
int wait_for_exit(void);

/* For a test's teardown, and a group's. */
int stop_studio(void **state);
int stop_display(void **state);

/* What the report says of `name`, once it has that line. */
test_path reported(const char *name);
void wait_until(const char *name, const char *value);

typedef struct spot {
    int x, y;
} spot;

spot spot_of(const char *name);
void click_at(spot at);
void click(const char *name);
void click_holding(const char *key, const char *name);
void drag(spot from, spot to);
void press(const char *keys);

/* Into the field that is taking text, followed by Enter. */
void enter(const char *text);

#endif
