/* Prints a display's frames to a serial log, for framegate to gate.
 *
 * C99 or C++. It uses no heap, no printf and no framebuffer of its own.
 *
 *     static void print_line(void *context, const char *line) { (void)context; puts(line); }
 *
 *     framegate_frame frame;
 *     if (framegate_init(&frame, "menu/home", 240, 240, "rgb565be", print_line, NULL)) {
 *         framegate_begin(&frame);
 *         framegate_write(&frame, pixels, 240 * 240 * 2);     (as often as needed)
 *         framegate_end(&frame);
 *     }
 *
 * Leave out framegate_begin, and only a checksum is printed.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef FRAMEGATE_H
#define FRAMEGATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Names that end in an underscore are private. */
#define FRAMEGATE_MAX_NAME_BYTES 100
#define FRAMEGATE_MAX_FORMAT_BYTES_ 16
#define FRAMEGATE_MARKER_ "<fg1 "
#define FRAMEGATE_BYTES_PER_LINE_ 72
#define FRAMEGATE_LINE_BYTES_ \
    (FRAMEGATE_MAX_NAME_BYTES + FRAMEGATE_MAX_FORMAT_BYTES_ + sizeof "<fg1 end  65535x65535  01234567 01234567>")

/* Gets each line in one piece, without its ending. */
typedef void (*framegate_print_line)(void *context, const char *line);

/* One frame. Its fields are private. */
typedef struct {
    const char *name;
    const char *format;
    framegate_print_line print_line;
    void *context;
    uint32_t crc;
    uint32_t offset;
    uint16_t width;
    uint16_t height;
    bool has_begun;
    uint8_t pending_bytes;
    uint8_t pending[FRAMEGATE_BYTES_PER_LINE_];
} framegate_frame;

/* CRC-32 as zlib computes it, four bits at a time. */
static inline uint32_t framegate_crc_(uint32_t crc, const uint8_t *bytes, size_t length) {
    static const uint32_t table[16] = {
        0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
        0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c,
    };
    crc = ~crc;
    for (size_t i = 0; i < length; i++) {
        crc ^= bytes[i];
        crc = (crc >> 4) ^ table[crc & 15];
        crc = (crc >> 4) ^ table[crc & 15];
    }
    return ~crc;
}

/* Each of these writes at `at` and returns where it ended. */
static inline char *framegate_text_(char *at, const char *text) {
    while (*text) *at++ = *text++;
    return at;
}

static inline char *framegate_decimal_(char *at, uint32_t value) {
    uint32_t power = 1;
    while (value / power >= 10) power *= 10;
    for (; power; power /= 10) *at++ = (char)('0' + value / power % 10);
    return at;
}

static inline char *framegate_hex_(char *at, uint32_t value) {
    *at++ = ' ';
    for (int shift = 28; shift >= 0; shift -= 4) *at++ = "0123456789abcdef"[(value >> shift) & 15];
    return at;
}

static inline void framegate_print_(const framegate_frame *frame, char *line, char *at) {
    at[0] = '>';
    at[1] = '\0';
    frame->print_line(frame->context, line);
}

static inline void framegate_print_label_(const framegate_frame *frame, const char *kind, bool has_crc) {
    char line[FRAMEGATE_LINE_BYTES_];
    char *checked = framegate_text_(line, FRAMEGATE_MARKER_);
    char *at = framegate_text_(framegate_text_(checked, kind), frame->name);
    at = framegate_decimal_(framegate_text_(at, " "), frame->width);
    at = framegate_decimal_(framegate_text_(at, "x"), frame->height);
    at = framegate_text_(framegate_text_(at, " "), frame->format);
    if (has_crc) at = framegate_hex_(at, frame->crc);
    at = framegate_hex_(at, framegate_crc_(0, (const uint8_t *)checked, (size_t)(at - checked)));
    framegate_print_(frame, line, at);
}

static inline void framegate_print_pending_(framegate_frame *frame) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char line[FRAMEGATE_LINE_BYTES_];
    char *at = framegate_decimal_(framegate_text_(line, FRAMEGATE_MARKER_ "data "), frame->offset);
    *at++ = ' ';
    for (int start = 0; start < frame->pending_bytes; start += 3) {
        int count = frame->pending_bytes - start;
        uint32_t group = 0;
        for (int i = 0; i < 3; i++) group = (group << 8) | (i < count ? frame->pending[start + i] : 0u);
        for (int i = 0; i < 4; i++) *at++ = i <= count ? base64[(group >> (18 - 6 * i)) & 63] : '=';
    }
    framegate_print_(frame, line, at);
    frame->offset += frame->pending_bytes;
    frame->pending_bytes = 0;
}

/* Prepares a frame of the case `name`, and prints nothing. `format` is a name that
 * `framegate compare --pixels` takes. Both strings must last until framegate_end.
 *
 * Returns false if the name is empty or too long, or has <, > or a control character, or if the format is
 * not 1 to 16 letters, digits and hyphens. The calls below then do nothing. */
static inline bool framegate_init(framegate_frame *frame, const char *name, uint16_t width, uint16_t height,
                                  const char *format, framegate_print_line print_line, void *context) {
    size_t name_bytes = strlen(name);
    size_t format_bytes = strlen(format);
    memset(frame, 0, sizeof *frame);
    if (name_bytes == 0 || name_bytes > FRAMEGATE_MAX_NAME_BYTES) return false;
    if (format_bytes == 0 || format_bytes > FRAMEGATE_MAX_FORMAT_BYTES_) return false;
    for (const char *c = name; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f || *c == '<' || *c == '>') return false;
    }
    for (const char *c = format; *c; c++) {
        bool is_letter = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z');
        if (!is_letter && !(*c >= '0' && *c <= '9') && *c != '-') return false;
    }
    frame->name = name;
    frame->format = format;
    frame->print_line = print_line;
    frame->context = context;
    frame->width = width;
    frame->height = height;
    return true;
}

/* Makes framegate_write print the pixels. Only one frame can be under way in a log. */
static inline void framegate_begin(framegate_frame *frame) {
    if (!frame->print_line) return;
    frame->has_begun = true;
    framegate_print_label_(frame, "begin ", false);
}

/* Adds the next bytes of the frame. The parts can have any length; rows must not be padded. */
static inline void framegate_write(framegate_frame *frame, const void *pixels, size_t length) {
    const uint8_t *bytes = (const uint8_t *)pixels;
    frame->crc = framegate_crc_(frame->crc, bytes, length);
    for (size_t i = 0; frame->has_begun && i < length; i++) {
        frame->pending[frame->pending_bytes++] = bytes[i];
        if (frame->pending_bytes == FRAMEGATE_BYTES_PER_LINE_) framegate_print_pending_(frame);
    }
}

/* Prints what is left of the frame, and its checksum. */
static inline void framegate_end(framegate_frame *frame) {
    if (!frame->print_line) return;
    if (frame->pending_bytes) framegate_print_pending_(frame);
    framegate_print_label_(frame, frame->has_begun ? "end " : "sum ", true);
}

#endif
