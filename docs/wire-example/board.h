/* What the firmware needs of a board. The device has one implementation, and host.c is another. */
#include <stddef.h>
#include <stdint.h>

void board_send(uint8_t command, const void *bytes, size_t length);
void board_wait_ms(uint32_t ms);

/* The firmware's own functions, in gauge.c. */
void gauge_start(void);
void gauge_show(int percent);
