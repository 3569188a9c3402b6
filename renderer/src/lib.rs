//! A character renderer for small displays.

#![no_std]
#![forbid(unsafe_code)]
