//! The `framegate` command.

/// The system's allocator hands each frame's pages back to the kernel, and faults them in again for the next.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    framegate::cli::main()
}
