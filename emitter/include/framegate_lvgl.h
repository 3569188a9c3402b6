/* A display for LVGL 9 that has no window and a fake clock, and saves its frames for framegate to gate.
 *
 * C99 or C++, for a test that runs on a host. It needs only LVGL, with its software renderer.
 *
 *     lv_display_t *display = framegate_lvgl_create(argv[1], 240, 240, LV_COLOR_FORMAT_RGB565);
 *     ui_init();
 *     framegate_lvgl_wait(500);
 *     framegate_lvgl_save(display, "menu/home");
 *     framegate_lvgl_record(display, "spinner", 25, 40);
 *
 * Whatever goes wrong is printed on stderr and ends the program with status 1, so no frame is lost unseen.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef FRAMEGATE_LVGL_H
#define FRAMEGATE_LVGL_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#define FRAMEGATE_MAKE_FOLDER_(path) _mkdir(path)
#else
#include <sys/stat.h>
#define FRAMEGATE_MAKE_FOLDER_(path) mkdir(path, 0777)
#endif

/* Include lvgl.h first if it is somewhere else. */
#ifndef LVGL_VERSION_MAJOR
#include "lvgl.h"
#endif
#if LVGL_VERSION_MAJOR != 9
#error "framegate_lvgl.h is for LVGL 9"
#endif

/* Names that end in an underscore are private. */
#define FRAMEGATE_LVGL_MAX_SIDE_ 8192
#define FRAMEGATE_LVGL_PALETTE_BYTES_ 8
/* LV_COLOR_FORMAT_RGB565_SWAPPED, which older versions have no name for. */
#define FRAMEGATE_LVGL_SWAPPED_ 0x1b
#if defined(LV_COLOR_16_SWAP) && LVGL_VERSION_MINOR >= 2
#define FRAMEGATE_LVGL_SWAPS_ LV_COLOR_16_SWAP
#else
#define FRAMEGATE_LVGL_SWAPS_ 0
#endif

/* Like a panel's memory, the glass changes only where LVGL flushes. A missed invalidation shows as it would there. */
typedef struct {
    char *folder;
    void *draw_memory;
    uint8_t *glass;
    size_t row_bytes;
    int32_t width;
    int32_t height;
    lv_color_format_t format;
} framegate_lvgl_panel_;

typedef struct framegate_lvgl_saved_ {
    struct framegate_lvgl_saved_ *earlier;
    char *path;
} framegate_lvgl_saved_;

static inline void framegate_lvgl_require_(bool holds, const char *subject, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "framegate_lvgl: %s: %s\n", subject, otherwise);
    exit(1);
}

/* Not from LVGL's heap, which is the size that the product has. */
static inline void *framegate_lvgl_allocate_(size_t bytes) {
    void *memory = calloc(bytes, 1);
    framegate_lvgl_require_(memory != NULL, "the display", "there is no memory for it");
    return memory;
}

/* Into any other format LVGL draws nothing, and a blank frame would pass for ever. */
static inline bool framegate_lvgl_can_draw_(lv_color_format_t format) {
    switch (format) {
#if !defined(LV_DRAW_SW_SUPPORT_RGB565) || LV_DRAW_SW_SUPPORT_RGB565
    case LV_COLOR_FORMAT_RGB565:
#endif
#if !defined(LV_DRAW_SW_SUPPORT_RGB888) || LV_DRAW_SW_SUPPORT_RGB888
    case LV_COLOR_FORMAT_RGB888:
#endif
#if !defined(LV_DRAW_SW_SUPPORT_XRGB8888) || LV_DRAW_SW_SUPPORT_XRGB8888
    case LV_COLOR_FORMAT_XRGB8888:
#endif
#if !defined(LV_DRAW_SW_SUPPORT_ARGB8888) || LV_DRAW_SW_SUPPORT_ARGB8888
    case LV_COLOR_FORMAT_ARGB8888:
#endif
#if defined(LV_DRAW_SW_SUPPORT_ARGB8888_PREMULTIPLIED) && LV_DRAW_SW_SUPPORT_ARGB8888_PREMULTIPLIED
    case LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED:
#endif
#if defined(LV_DRAW_SW_SUPPORT_RGB565_SWAPPED) && LV_DRAW_SW_SUPPORT_RGB565_SWAPPED
    case LV_COLOR_FORMAT_RGB565_SWAPPED:
#endif
#if defined(LV_DRAW_SW_SUPPORT_L8) && LV_DRAW_SW_SUPPORT_L8
    case LV_COLOR_FORMAT_L8:
#endif
#if defined(LV_DRAW_SW_SUPPORT_AL88) && LV_DRAW_SW_SUPPORT_AL88
    case LV_COLOR_FORMAT_AL88:
#endif
#if defined(LV_DRAW_SW_SUPPORT_I1) && LV_DRAW_SW_SUPPORT_I1
    case LV_COLOR_FORMAT_I1:
#endif
        return true;
    default:
        return false;
    }
}

static inline void framegate_lvgl_require_format_(lv_color_format_t format) {
    framegate_lvgl_require_(framegate_lvgl_can_draw_(format), "the display's colour format",
                            "this build of LVGL cannot draw in it; see LV_DRAW_SW_SUPPORT_ in lv_conf.h");
    bool can_swap = format == LV_COLOR_FORMAT_RGB565 && LV_DRAW_BUF_STRIDE_ALIGN <= 2;
    framegate_lvgl_require_(can_swap || !FRAMEGATE_LVGL_SWAPS_, "LV_COLOR_16_SWAP",
                            "LVGL scrambles all but unpadded RGB565 with it; turn it off");
}

/* The product may have rotated the display, or changed its size or format. LVGL then draws all of it again. */
static inline void framegate_lvgl_fit_glass_(framegate_lvgl_panel_ *panel, lv_display_t *display) {
    int32_t width = lv_display_get_horizontal_resolution(display);
    int32_t height = lv_display_get_vertical_resolution(display);
    lv_color_format_t format = lv_display_get_color_format(display);
    if (width == panel->width && height == panel->height && format == panel->format) return;
    framegate_lvgl_require_format_(format);
    panel->width = width;
    panel->height = height;
    panel->format = format;
    panel->row_bytes = ((size_t)width * lv_color_format_get_bpp(format) + 7) / 8;
    free(panel->glass);
    panel->glass = (uint8_t *)framegate_lvgl_allocate_(panel->row_bytes * (size_t)height);
}

static inline void framegate_lvgl_flush_(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    framegate_lvgl_panel_ *panel = (framegate_lvgl_panel_ *)lv_display_get_driver_data(display);
    framegate_lvgl_fit_glass_(panel, display);
    size_t bits = lv_color_format_get_bpp(panel->format);
    size_t stride = lv_draw_buf_width_to_stride((uint32_t)lv_area_get_width(area), panel->format);
    size_t start = (size_t)area->x1 * bits / 8;
    size_t end = ((size_t)(area->x2 + 1) * bits + 7) / 8;
    framegate_lvgl_require_(area->x1 >= 0 && area->y1 >= 0 && end <= panel->row_bytes && area->y2 < panel->height,
                            "the display", "LVGL flushed outside it; leave lv_display_set_offset out of the test");
    if (panel->format == LV_COLOR_FORMAT_I1) pixels += FRAMEGATE_LVGL_PALETTE_BYTES_;
    for (int32_t y = area->y1; y <= area->y2; y++, pixels += stride) {
        memcpy(panel->glass + (size_t)y * panel->row_bytes + start, pixels, end - start);
    }
    lv_display_flush_ready(display);
}

/* One-bit areas must begin and end on a byte, and not every version of LVGL sees to that. */
static inline void framegate_lvgl_round_(lv_event_t *event) {
    lv_area_t *area = (lv_area_t *)lv_event_get_param(event);
    if (lv_display_get_color_format((lv_display_t *)lv_event_get_target(event)) != LV_COLOR_FORMAT_I1) return;
    area->x1 &= ~7;
    area->x2 |= 7;
}

static inline void framegate_lvgl_free_(lv_event_t *event) {
    framegate_lvgl_panel_ *panel = (framegate_lvgl_panel_ *)lv_event_get_user_data(event);
    free(panel->folder);
    free(panel->draw_memory);
    free(panel->glass);
    free(panel);
}

static inline void framegate_lvgl_claim_(char *path) {
    static framegate_lvgl_saved_ *last;
    framegate_lvgl_saved_ *saved;
    for (saved = last; saved; saved = saved->earlier) {
        framegate_lvgl_require_(strcmp(saved->path, path) != 0, path, "a frame of this name was saved already");
    }
    saved = (framegate_lvgl_saved_ *)framegate_lvgl_allocate_(sizeof *saved);
    saved->earlier = last;
    saved->path = path;
    last = saved;
}

/* Makes the file's folders too. The path is kept until the program ends. */
static inline const char *framegate_lvgl_path_(const char *folder, const char *name, const char *number) {
    bool is_plain = *name && !strchr("./", *name) && name[strlen(name) - 1] != '/';
    framegate_lvgl_require_(is_plain && !strstr(name, "/.") && !strstr(name, "//") && !strchr(name, '\\'), name,
                            "a name is parts joined by /, of which none is empty or starts with a dot");
    size_t bytes = strlen(folder) + strlen(name) + strlen(number) + sizeof "/.bin";
    char *path = (char *)framegate_lvgl_allocate_(bytes);
    snprintf(path, bytes, "%s/%s%s.bin", folder, name, number);
    framegate_lvgl_claim_(path);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        /* A folder that could not be made is reported when the file cannot be opened. */
        FRAMEGATE_MAKE_FOLDER_(path);
        *slash = '/';
    }
    return path;
}

/* Writes the glass as an LVGL image, whose header gives its size and format. */
static inline void framegate_lvgl_write_(lv_display_t *display, const char *name, const char *number) {
    static const uint8_t black_and_white[FRAMEGATE_LVGL_PALETTE_BYTES_] = {0, 0, 0, 255, 255, 255, 255, 255};
    const framegate_lvgl_panel_ *panel = (const framegate_lvgl_panel_ *)lv_display_get_driver_data(display);
    framegate_lvgl_require_(panel != NULL, name, "its display is not from framegate_lvgl_create");
    lv_refr_now(display);
    framegate_lvgl_require_(panel->glass != NULL, name, "LVGL has flushed nothing to framegate_lvgl's display");

    uint8_t header[12] = {0x19, (uint8_t)panel->format};
    if (FRAMEGATE_LVGL_SWAPS_) header[1] = FRAMEGATE_LVGL_SWAPPED_;
    size_t fields[3] = {(size_t)panel->width, (size_t)panel->height, panel->row_bytes};
    for (int i = 0; i < 6; i++) header[4 + i] = (uint8_t)(fields[i / 2] >> (i % 2 * 8));

    const char *path = framegate_lvgl_path_(panel->folder, name, number);
    bool has_palette = panel->format == LV_COLOR_FORMAT_I1;
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(header, sizeof header, 1, file) &&
                      (!has_palette || fwrite(black_and_white, sizeof black_and_white, 1, file)) &&
                      fwrite(panel->glass, panel->row_bytes * (size_t)panel->height, 1, file) && fclose(file) == 0;
    framegate_lvgl_require_(is_written, path, strerror(errno));
}

/* Starts LVGL if need be, and makes a display that is then the default one. Frames go into `folder`.
 *
 * From here on time passes only in framegate_lvgl_wait, framegate_lvgl_record and lv_delay_ms. */
static inline lv_display_t *framegate_lvgl_create(const char *folder, int32_t width, int32_t height,
                                                  lv_color_format_t format) {
    framegate_lvgl_require_(folder && *folder, "no folder for the frames", "pass the suite's {out}");
    framegate_lvgl_require_(LV_MIN(width, height) > 0 && LV_MAX(width, height) <= FRAMEGATE_LVGL_MAX_SIDE_,
                            "the display's size", "a side is 1 to 8192 pixels");
    framegate_lvgl_require_format_(format);
    if (!lv_is_initialized()) lv_init();
    lv_tick_set_cb(NULL);
    lv_delay_set_cb(lv_tick_inc);

    /* A whole frame fits, so that nothing depends on where strips would meet. */
    uint32_t side = (uint32_t)LV_MAX(width, height) | 7;
    uint32_t draw_bytes = lv_draw_buf_width_to_stride(side, format) * side + FRAMEGATE_LVGL_PALETTE_BYTES_;
    framegate_lvgl_panel_ *panel = (framegate_lvgl_panel_ *)framegate_lvgl_allocate_(sizeof *panel);
    panel->folder = strcpy((char *)framegate_lvgl_allocate_(strlen(folder) + 1), folder);
    panel->draw_memory = framegate_lvgl_allocate_(draw_bytes + LV_DRAW_BUF_ALIGN);

    lv_display_t *display = lv_display_create(width, height);
    framegate_lvgl_require_(display != NULL, "the display", "LVGL has no memory for it");
    lv_display_set_default(display);
    lv_display_set_driver_data(display, panel);
    lv_display_set_color_format(display, format);
    lv_display_set_buffers(display, lv_draw_buf_align(panel->draw_memory, format), NULL, draw_bytes,
                           LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, framegate_lvgl_flush_);
    lv_display_add_event_cb(display, framegate_lvgl_round_, LV_EVENT_INVALIDATE_AREA, NULL);
    lv_display_add_event_cb(display, framegate_lvgl_free_, LV_EVENT_DELETE, panel);
    return display;
}

/* Runs LVGL's timers and animations for so many milliseconds, one at a time, without waiting for them. */
static inline void framegate_lvgl_wait(uint32_t ms) {
    for (; ms > 0; ms--) {
        uint32_t before = lv_tick_get();
        lv_tick_inc(1);
        framegate_lvgl_require_(lv_tick_elaps(before) == 1, "the clock",
                                "something else drives it; leave lv_tick_set_cb and lv_tick_inc out of the test");
        lv_timer_handler();
    }
}

/* Draws what is due, and saves the display as the case `name`, such as "menu/home". No time passes. */
static inline void framegate_lvgl_save(lv_display_t *display, const char *name) {
    framegate_lvgl_write_(display, name, "");
}

/* Saves `frames` frames, `frame_ms` apart and the first of them now, as NAME_0000.bin and so on.
 * The suite joins them into one animation with `frame_ms` in its table [cases.NAME]. */
static inline void framegate_lvgl_record(lv_display_t *display, const char *name, uint32_t frames,
                                         uint32_t frame_ms) {
    framegate_lvgl_require_(frames > 0 && frame_ms > 0, name, "an animation needs frames, and time between them");
    for (uint32_t frame = 0; frame < frames; frame++) {
        char number[sizeof "_4294967295"];
        snprintf(number, sizeof number, "_%04lu", (unsigned long)frame);
        framegate_lvgl_write_(display, name, number);
        framegate_lvgl_wait(frame_ms);
    }
}

#endif
