/* Paints all the art of the examples and demos into a folder. */
#include "art.h"
#include "output.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: paint-art FOLDER\n", stderr);
        return 2;
    }
    if (chdir(argv[1]) != 0) {
        give_up(argv[1], strerror(errno));
    }
    make_people();
    make_animals();
    make_fair();
    make_landscape();
    make_train();
    make_props();
    make_town();
    make_monsters();
    make_clearing();
    return 0;
}
