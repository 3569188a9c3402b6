# What the guest cannot say in Rust: stock Rust has no asm! for Xtensa.

    .text
    .literal .Lmain, guest_main
    .literal .Lconstants, constants_start
    .literal .Lvariables, variables_start

    .macro function name
    .align 4
    .global \name
    .type \name, @function
\name:
    .endm

function _start
    l32r a8, .Lmain
    callx4 a8

# Linux takes a call's number in a2 and its arguments in a6, a3 and a4, and answers in a2.
function system_call
    entry a1, 32
    mov a6, a3
    mov a3, a4
    mov a4, a5
    syscall
    retw

# A call that Linux does not have, for the counter to see. It says where the stack and the constants are.
function signal_counter
    entry a1, 32
    mov a6, a1
    l32r a3, .Lconstants
    l32r a4, .Lvariables
    syscall
    retw

# Each turn is three instructions, and reads the next four bytes.
function read_words
    entry a1, 32
.Lturn:
    l32i a4, a2, 0
    addi a2, a2, 4
    bne a2, a3, .Lturn
    retw

function abort
    entry a1, 32
    movi a2, 118
    movi a6, 1
    syscall
