//! The `framegate` command.

fn main() {}
