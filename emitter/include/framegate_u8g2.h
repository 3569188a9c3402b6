/* Prints what a u8g2 page loop draws, for framegate to gate. It needs framegate.h beside it.
 *
 * C99 or C++, on a host or a device, with a full buffer or a paged one.
 *
 *     framegate_u8g2_print(&u8g2, "menu/home", draw_home, print_line, NULL);
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef FRAMEGATE_U8G2_H
#define FRAMEGATE_U8G2_H

#include "framegate.h"

/* On Arduino, include U8g2lib.h first. */
#ifndef U8G2_H
#include "u8g2.h"
#endif

/* Runs the page loop around `draw`, and prints the frame as the case `name`: unrotated, in whole tiles of 8x8.
 *
 * Returns false, and draws nothing, if framegate_init refuses the name. */
static inline bool framegate_u8g2_print(u8g2_t *u8g2, const char *name, void (*draw)(void),
                                        framegate_print_line print_line, void *context) {
    const u8x8_display_info_t *panel = u8g2_GetU8x8(u8g2)->display_info;
    uint16_t width = (uint16_t)(panel->tile_width * 8);
    const char *format = u8g2->ll_hvline == u8g2_ll_hvline_vertical_top_lsb ? "mono-pages" : "mono-msb";
    framegate_frame frame;
    if (!framegate_init(&frame, name, width, (uint16_t)(panel->tile_height * 8), format, print_line, context)) {
        return false;
    }
    framegate_begin(&frame);
    u8g2_FirstPage(u8g2);
    do {
        /* The last page can reach below the panel. */
        size_t rows_left = (size_t)(panel->tile_height - u8g2_GetBufferCurrTileRow(u8g2));
        size_t rows = u8g2_GetBufferTileHeight(u8g2);
        draw();
        framegate_write(&frame, u8g2_GetBufferPtr(u8g2), width * (rows < rows_left ? rows : rows_left));
    } while (u8g2_NextPage(u8g2));
    framegate_end(&frame);
    return true;
}

#endif
