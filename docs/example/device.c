/* The port: integers, one sample a pixel with a ramp for each edge, RGB565 as the panel takes it. */
#include "dial.h"

/* Lengths are in sixteenths of a pixel. */
enum { ONE = 16 };

static int length(int x, int y) {
    int root = 0;
    for (int bit = 1 << 11; bit; bit >>= 1) {
        if ((root + bit) * (root + bit) <= x * x + y * y) root += bit;
    }
    return root;
}

/* Lays `colour` over `pixel`, whose centre is `inside` the shape's edge by this much. */
static void cover(int pixel[3], const uint8_t colour[3], int inside) {
    int share = inside < -ONE / 2 ? 0 : inside > ONE / 2 ? ONE : inside + ONE / 2;
    for (int c = 0; c < 3; c++) pixel[c] += (colour[c] - pixel[c]) * share / ONE;
}

static uint16_t draw_pixel(const struct pose *pose, int column, int row) {
    int x = (column - SIZE / 2) * ONE + ONE / 2, y = (row - SIZE / 2) * ONE + ONE / 2;
    int pixel[3] = {FACE[0], FACE[1], FACE[2]};
    cover(pixel, RING, RING_HALF_WIDTH * ONE - abs(length(x, y) - RING_RADIUS * ONE));
    cover(pixel, KNOB, KNOB_RADIUS * ONE - length(x - pose->x * ONE, y - pose->y * ONE));
    return (uint16_t)(pixel[0] >> 3 << 11 | pixel[1] >> 2 << 5 | pixel[2] >> 3);
}

int main(int argc, char **argv) {
    for (const struct pose *pose = POSES; pose < POSES + POSE_COUNT; pose++) {
        FILE *file = open_case(argc, argv, pose, "raw");
        for (int at = 0; at < SIZE * SIZE; at++) {
            uint16_t pixel = draw_pixel(pose, at % SIZE, at / SIZE);
            fputc(pixel >> 8, file);
            fputc(pixel & 0xff, file);
        }
        if (fclose(file)) return 1;
    }
    return 0;
}
