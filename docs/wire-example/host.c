/* host OUT: runs the firmware on a mock bus, and writes OUT/gauge.trace. */
#include <stdio.h>

#include "board.h"
#include "framegate_trace.h"

static framegate_trace trace;

void board_send(uint8_t command, const void *bytes, size_t length) {
    framegate_trace_command(&trace, command, bytes, length);
}

void board_wait_ms(uint32_t ms) { framegate_trace_wait_ms(&trace, ms); }

static void print_line(void *file, const char *line) { fprintf(file, "%s\n", line); }

int main(int argc, char **argv) {
    char path[4096];
    if (argc != 2) return 2;
    snprintf(path, sizeof path, "%s/gauge.trace", argv[1]);
    FILE *file = fopen(path, "w");
    if (!file) return 2;

    framegate_trace_begin(&trace, print_line, file);
    framegate_trace_clock(&trace, 40000000);
    gauge_start();
    gauge_show(80);
    framegate_trace_mark(&trace, "start");
    gauge_show(15);
    framegate_trace_mark(&trace, "low");
    return fclose(file) != 0;
}
