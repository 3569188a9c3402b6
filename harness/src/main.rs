//! The `framegate` command.

fn main() -> std::process::ExitCode {
    framegate::cli::main()
}
