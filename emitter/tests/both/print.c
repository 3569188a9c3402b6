/* print NAME WIDTH HEIGHT FORMAT PART_BYTES: prints standard input as a frame, then as a checksum. */
#include <stdio.h>
#include <stdlib.h>

#include "framegate.h"

static void print_line(void *stream, const char *line) { fprintf((FILE *)stream, "%s\n", line); }

int main(int argc, char **argv) {
    framegate_frame whole, sum;
    uint8_t part[4096];
    size_t length;
    if (argc != 6) return 2;
    uint16_t width = (uint16_t)atoi(argv[2]), height = (uint16_t)atoi(argv[3]);
    bool is_valid = framegate_init(&whole, argv[1], width, height, argv[4], print_line, stdout);
    framegate_init(&sum, argv[1], width, height, argv[4], print_line, stdout);
    framegate_begin(&whole);
    while ((length = fread(part, 1, (size_t)atoi(argv[5]), stdin)) > 0) {
        framegate_write(&whole, part, length);
        framegate_write(&sum, part, length);
    }
    framegate_end(&whole);
    framegate_end(&sum);
    return is_valid ? 0 : 1;
}
