ENTRY(_start)

SECTIONS {
    . = 0x400000;
    /* l32r reaches backwards only, by up to 256 KB. */
    .text : { *(.literal .literal.* *.literal) *(.text .text.*) }
    . = ALIGN(4096);
    constants_start = .;
    .rodata : { *(.rodata .rodata.*) }
    . = ALIGN(4096);
    variables_start = .;
    .data : { *(.data .data.*) *(.bss .bss.*) }
}
