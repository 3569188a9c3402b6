/* The art: floating point, 8x8 samples a pixel, 24-bit PPM. */
#include <math.h>

#include "dial.h"

enum { SAMPLES = 8 };

static const uint8_t *sample(const struct pose *pose, double x, double y) {
    if (hypot(x - pose->x, y - pose->y) < KNOB_RADIUS) return KNOB;
    return fabs(hypot(x, y) - RING_RADIUS) < RING_HALF_WIDTH ? RING : FACE;
}

static void write_pixel(const struct pose *pose, int x, int y, FILE *file) {
    int sum[3] = {0};
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            const uint8_t *colour =
                sample(pose, x + (column + 0.5) / SAMPLES - SIZE / 2, y + (row + 0.5) / SAMPLES - SIZE / 2);
            for (int c = 0; c < 3; c++) sum[c] += colour[c];
        }
    }
    for (int c = 0; c < 3; c++) fputc((int)lround((double)sum[c] / (SAMPLES * SAMPLES)), file);
}

int main(int argc, char **argv) {
    for (const struct pose *pose = POSES; pose < POSES + POSE_COUNT; pose++) {
        FILE *file = open_case(argc, argv, pose, "ppm");
        fprintf(file, "P6 %d %d 255\n", SIZE, SIZE);
        for (int at = 0; at < SIZE * SIZE; at++) write_pixel(pose, at % SIZE, at / SIZE, file);
        if (fclose(file)) return 1;
    }
    return 0;
}
