ENTRY(_start)

SECTIONS {
    . = 0x400000;
    /* l32r reaches back by at most 256 KB, so each of the guest's pools stays just before its function. */
    .text : SUBALIGN(4) {
        *guest.o(.literal.* .text .text.*)
        *(.literal .literal.* *.literal)
        *(.text .text.*)
    }
    . = ALIGN(4096);
    constants_start = .;
    .rodata : { *(.rodata .rodata.*) }
    . = ALIGN(4096);
    variables_start = .;
    .data : { *(.data .data.*) *(.bss .bss.*) }
}
