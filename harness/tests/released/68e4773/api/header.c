/* Uses every public name of framegate.h with its released type. It is compiled as C99 and as C++. */
#include "framegate.h"

#if FRAMEGATE_MAX_NAME_BYTES < 100
#error "names of 100 bytes were allowed"
#endif

typedef void (*print_line)(void *, const char *);

framegate_frame frame;
framegate_print_line printer = (print_line)0;
bool (*init)(framegate_frame *, const char *, uint16_t, uint16_t, const char *, print_line, void *) = framegate_init;
void (*begin_frame)(framegate_frame *) = framegate_begin;
void (*write_pixels)(framegate_frame *, const void *, size_t) = framegate_write;
void (*end_frame)(framegate_frame *) = framegate_end;
