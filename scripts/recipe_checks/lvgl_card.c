/* lvgl_card OUT JOB ARGUMENT...: what lvgl_checks.py has framegate_lvgl.h do. It is compiled as C and as C++. */
#include "framegate_lvgl.h"

#include "demos/lv_demos.h"

static lv_obj_t *block(int32_t x, int32_t y, uint32_t colour) {
    lv_obj_t *object = lv_obj_create(lv_screen_active());
    lv_obj_remove_style_all(object);
    lv_obj_set_style_bg_opa(object, LV_OPA_COVER, 0);
    lv_obj_set_style_bg_color(object, lv_color_hex(colour), 0);
    lv_obj_set_pos(object, x, y);
    lv_obj_set_size(object, 10, 5);
    return object;
}

static void move(void *object, int32_t x) {
    lv_obj_set_x((lv_obj_t *)object, x);
}

/* No side, place or width here is a whole number of bytes at one bit, or of LVGL's stride. */
static void card(const char *out, lv_color_format_t format, uint32_t colour) {
    lv_display_t *display = framegate_lvgl_create(out, 61, 35, format);
    lv_obj_set_style_bg_color(lv_screen_active(), lv_color_black(), 0);
    block(51, 30, 0xffffff);
    lv_obj_t *moving = block(3, 2, colour);
    framegate_lvgl_save(display, "first");

    lv_anim_t slide;
    lv_anim_init(&slide);
    lv_anim_set_var(&slide, moving);
    lv_anim_set_exec_cb(&slide, move);
    lv_anim_set_values(&slide, 3, 19);
    lv_anim_set_duration(&slide, 128);
    lv_anim_start(&slide);
    framegate_lvgl_record(display, "in/folders/slide", 4, 64);

    lv_obj_remove_flag(lv_screen_active(), LV_OBJ_FLAG_SCROLLABLE);
    lv_obj_set_scrollbar_mode(lv_screen_active(), LV_SCROLLBAR_MODE_OFF);
    lv_display_set_rotation(display, LV_DISPLAY_ROTATION_90);
    lv_delay_ms(60000);
    framegate_lvgl_save(display, "rotated");
    lv_display_delete(display);
}

static void widgets(const char *out, bool is_spaced) {
    lv_display_t *display = framegate_lvgl_create(out, 480, 320, LV_COLOR_FORMAT_RGB565);
    lv_demo_widgets();
    lv_obj_t *tabs = lv_obj_get_child(lv_screen_active(), 0);
    if (is_spaced) lv_obj_set_style_text_letter_space(lv_tabview_get_tab_bar(tabs), 1, 0);
    framegate_lvgl_wait(300);
    framegate_lvgl_save(display, "profile");
    lv_tabview_set_active(tabs, 1, LV_ANIM_ON);
    framegate_lvgl_record(display, "to-analytics", 8, 40);
    lv_tabview_set_active(tabs, 2, LV_ANIM_OFF);
    framegate_lvgl_save(display, "shop");
}

static uint32_t other_clock(void) {
    return 7;
}

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    const char *out = argv[1], *job = argv[2];
    if (!strcmp(job, "card")) {
        card(out, (lv_color_format_t)strtol(argv[3], NULL, 16), (uint32_t)strtol(argv[argc - 1], NULL, 16));
    } else if (!strcmp(job, "widgets")) {
        widgets(out, !strcmp(argv[3], "spaced"));
    } else {
        lv_display_t *display = framegate_lvgl_create(out, 8, 8, LV_COLOR_FORMAT_RGB565);
        if (!strcmp(job, "clock")) lv_tick_set_cb(other_clock);
        framegate_lvgl_wait(1);
        for (int name = 3; name < argc; name++) framegate_lvgl_save(display, argv[name]);
    }
    return 0;
}
