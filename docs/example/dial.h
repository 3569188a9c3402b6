/* What both renderers share: a round dial, and the poses to gate. */
#ifndef DIAL_H
#define DIAL_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 96, RING_RADIUS = 40, RING_HALF_WIDTH = 3, KNOB_RADIUS = 9 };

static const uint8_t FACE[3] = {18, 24, 38}, RING[3] = {70, 150, 230}, KNOB[3] = {255, 190, 60};

/* The knob's centre, from the middle of the screen. */
static const struct pose {
    const char *name;
    int x, y;
} POSES[] = {{"low", -18, 14}, {"middle", 0, -23}, {"high", 18, 14}};

enum { POSE_COUNT = sizeof POSES / sizeof POSES[0] };

/* Each file in the folder that framegate names is a case. */
static FILE *open_case(int argc, char **argv, const struct pose *pose, const char *extension) {
    char path[4096];
    if (argc != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        exit(2);
    }
    snprintf(path, sizeof path, "%s/%s.%s", argv[1], pose->name, extension);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

#endif
