//! The plugin interface of QEMU's `qemu-plugin.h`. The guest has one thread.

#![allow(unsafe_code, reason = "QEMU calls and is called through C")]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::tally::Tally;

// The numbers of the guest's `Signal`.
const START: i64 = 0x1000;
const PAUSE: i64 = START + 1;
const RESUME: i64 = START + 2;
const REPORT: i64 = START + 3;

const NO_REGISTERS: c_int = 0;
const READS_AND_WRITES: c_int = 3;

type Opaque = *mut c_void;
type OnCall = extern "C" fn(u64, c_uint, i64, u64, u64, u64, u64, u64, u64, u64, u64);

unsafe extern "C" {
    safe fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, call: unsafe extern "C" fn(u64, Opaque));
    safe fn qemu_plugin_register_vcpu_syscall_cb(id: u64, call: OnCall);
    safe fn qemu_plugin_mem_size_shift(access: u32) -> c_uint;
    fn qemu_plugin_tb_n_insns(block: Opaque) -> usize;
    fn qemu_plugin_tb_get_insn(block: Opaque, index: usize) -> Opaque;
    fn qemu_plugin_insn_symbol(instruction: Opaque) -> *const c_char;
    fn qemu_plugin_register_vcpu_insn_exec_cb(
        instruction: Opaque,
        call: extern "C" fn(c_uint, &'static AtomicU64),
        flags: c_int,
        count: &'static AtomicU64,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Opaque,
        call: extern "C" fn(c_uint, u32, u64, Opaque),
        flags: c_int,
        kinds: c_int,
        data: Opaque,
    );
}

/// QEMU 9 refuses version 1, and older ones refuse 2. The calls above are the same in both.
#[unsafe(export_name = "qemu_plugin_version")]
static VERSION: c_int = if option_env!("FRAMEGATE_QEMU_9").is_some() { 2 } else { 1 };

static IS_COUNTING: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The instructions of each function since the last report.
    static COUNTS: RefCell<BTreeMap<String, &'static AtomicU64>> = const { RefCell::new(BTreeMap::new()) };
    static TALLY: RefCell<Option<Tally>> = const { RefCell::new(None) };
}

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: u64, _info: Opaque, _argc: c_int, _argv: Opaque) -> c_int {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_call);
    0
}

unsafe extern "C" fn on_translation(_id: u64, block: Opaque) {
    // SAFETY: QEMU keeps the block and its instructions alive during this call, and a symbol is null or a C
    // string.
    unsafe {
        for index in 0..qemu_plugin_tb_n_insns(block) {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            let symbol = qemu_plugin_insn_symbol(instruction);
            let function = if symbol.is_null() { c"start.s" } else { CStr::from_ptr(symbol) };
            let count = count_of(function.to_string_lossy().into_owned());
            qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_instruction, NO_REGISTERS, count);
            let no_data = ptr::null_mut();
            qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, READS_AND_WRITES, no_data);
        }
    }
}

fn count_of(function: String) -> &'static AtomicU64 {
    COUNTS.with_borrow_mut(|counts| *counts.entry(function).or_insert_with(|| Box::leak(Box::default())))
}

extern "C" fn on_instruction(_cpu: c_uint, count: &'static AtomicU64) {
    // A locked addition would take most of the run's time.
    count.store(count.load(Relaxed) + u64::from(IS_COUNTING.load(Relaxed)), Relaxed);
}

extern "C" fn on_access(_cpu: c_uint, access: u32, address: u64, _data: Opaque) {
    if IS_COUNTING.load(Relaxed) {
        let bytes = 1 << qemu_plugin_mem_size_shift(access);
        TALLY.with_borrow_mut(|tally| tally.as_mut().map(|tally| tally.access(address, bytes)));
    }
}

#[rustfmt::skip]
extern "C" fn on_call(
    _id: u64, _cpu: c_uint, number: i64, stack: u64, constants_start: u64, constants_end: u64,
    _: u64, _: u64, _: u64, _: u64, _: u64,
) {
    match number {
        START => TALLY.set(Some(Tally::new(stack, constants_start..constants_end))),
        REPORT => report(),
        PAUSE | RESUME => {}
        _ => return,
    }
    IS_COUNTING.store(matches!(number, START | RESUME), Relaxed);
}

fn report() {
    let mut tally = TALLY.take().expect("the guest starts a count before it asks for it");
    COUNTS.with_borrow(|counts| {
        let taken = counts.iter().map(|(function, count)| (function.clone(), count.swap(0, Relaxed)));
        tally.instructions.extend(taken.filter(|&(_, count)| count > 0));
    });
    println!("cost {tally}");
}
