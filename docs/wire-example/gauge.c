/* A battery gauge on a 135x240 ST7789: the driver and the drawing, as they are built for the device. */
#include "board.h"

enum { WIDTH = 135, HEIGHT = 240, LEFT = 52, TOP = 40 };
enum { NAVY = 0x0008, WHITE = 0xffff, GREEN = 0x2e88, RED = 0xe8e4 };

static void set_range(uint8_t command, int first, int count) {
    const int last = first + count - 1;
    const uint8_t range[] = {(uint8_t)(first >> 8), (uint8_t)first, (uint8_t)(last >> 8), (uint8_t)last};
    board_send(command, range, sizeof range);
}

static void fill(int x, int y, int width, int height, uint16_t colour) {
    uint8_t row[2 * WIDTH];
    for (int i = 0; i < width; i++) {
        row[2 * i] = (uint8_t)(colour >> 8);
        row[2 * i + 1] = (uint8_t)colour;
    }
    set_range(0x2a, LEFT + x, width);
    set_range(0x2b, TOP + y, height);
    for (int i = 0; i < height; i++) board_send(i == 0 ? 0x2c : 0x3c, row, 2 * (size_t)width);
}

static void draw_outline(void) {
    fill(0, 0, WIDTH, HEIGHT, NAVY);
    fill(45, 50, 30, 10, WHITE);
    fill(25, 60, 70, 120, WHITE);
}

void gauge_start(void) {
    board_send(0x11, NULL, 0); /* SLPOUT */
    board_wait_ms(120);
    board_send(0x3a, "\x55", 1); /* COLMOD */
    board_send(0x21, NULL, 0);   /* INVON */
    draw_outline();
    board_send(0x29, NULL, 0); /* DISPON */
}

void gauge_show(int percent) {
    fill(35, 70, 50, 100 - percent, NAVY);
    fill(35, 170 - percent, 50, percent, percent < 20 ? RED : GREEN);
}
