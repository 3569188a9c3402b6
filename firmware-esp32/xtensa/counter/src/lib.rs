//! A QEMU plugin that measures a guest between the signals that it sends.
//!
//! At each report it prints `cost` and a JSON object on a line of standard output.

mod qemu;
mod tally;
