//! `scripts/firmware`, with stand-ins for the tools that need Espressif's compiler or a board.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use framegate_selftest::LAST_LINE;
use tempfile::TempDir;

/// A PATH that has only what the script needs, so that no real espflash is ever found.
struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Self(TempDir::new().unwrap());
        let folder = bench.0.path();
        fs::create_dir_all(folder.join("xtensa-esp32s3-none-elf/release")).unwrap();
        for tool in ["bash", "dirname", "head", "rm", "sleep", "tail"] {
            let path = std::env::var_os("PATH").unwrap();
            let real =
                std::env::split_paths(&path).map(|folder| folder.join(tool)).find(|file| file.exists());
            symlink(real.unwrap(), folder.join(tool)).unwrap();
        }
        for tool in ["cargo", "rustc", "espflash", "framegate", "xtensa-esp32s3-elf-gcc"] {
            symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand-in"), folder.join(tool)).unwrap();
        }
        bench
    }

    /// Gives a tool some shell to run.
    fn with(self, tool: &str, behaviour: &str) -> Self {
        fs::write(self.0.path().join(format!("{tool}.sh")), behaviour).unwrap();
        self
    }

    fn without(self, tool: &str) -> Self {
        fs::remove_file(self.0.path().join(tool)).unwrap();
        self
    }

    /// Checks the exit status and the message, and gives the calls to cargo, espflash and framegate.
    fn run(&self, arguments: &str, status: i32, message: &str) -> Vec<String> {
        let folder = self.0.path();
        let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/firmware"))
            .args(arguments.split(' '))
            .envs([("PATH", folder), ("CARGO_TARGET_DIR", folder)])
            .env("FRAMEGATE_BIN", "./framegate")
            .current_dir(folder)
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && stderr.contains(message), "{arguments}: {output:?}");
        let calls = fs::read_to_string(folder.join("calls")).unwrap_or_default();
        let calls = calls.lines().filter(|call| !call.starts_with("rustc") && !call.ends_with("--version"));
        calls.map(|call| call.replace(folder.to_str().unwrap(), "")).collect()
    }
}

#[test]
fn flash_runs_the_gate_first() {
    let expected = [
        "framegate check",
        "cargo +esp build -Zbuild-std=core --release --locked --target xtensa-esp32s3-none-elf \
         --features esp32s3,test-card --bin eyes",
        "espflash flash --monitor --chip esp32s3 --flash-mode qio --flash-freq 80mhz \
         /xtensa-esp32s3-none-elf/release/eyes",
    ];
    assert_eq!(Bench::new().run("flash eyes --test-card", 0, ""), expected);
}

#[test]
fn the_panel_is_built_from_the_suite_that_is_named() {
    let look = "// framegate-look 1\n// framegate-firmware 1 eye_sizes=135 panel=st7789-135x240";
    let bench = Bench::new()
        .with("framegate", &format!("[[ $1 != list ]] || echo '{look}'"))
        .with("cargo", r#"echo "$FRAMEGATE_EYE_SIZES $FRAMEGATE_LOOK" >"${0%/*}/given""#);
    let expected = [
        "framegate list --look=mine",
        "framegate check",
        "cargo +esp build -Zbuild-std=core --release --locked --target xtensa-esp32s3-none-elf \
         --features esp32s3,panel,test-card --bin panel",
        "espflash flash --monitor --chip esp32s3 /xtensa-esp32s3-none-elf/release/panel",
    ];
    assert_eq!(bench.run("flash panel --suite mine --test-card", 0, "cases/mine.toml"), expected);
    assert_eq!(fs::read_to_string(bench.0.path().join("given")).unwrap(), format!("135 {look}\n"));

    let refusing = Bench::new().with("framegate", "exit 2");
    assert_eq!(refusing.run("flash panel-c3 --skip-gate", 2, ""), ["framegate list --look=panel"]);
    assert_eq!(Bench::new().run("build panel-esp32", 2, "no [firmware] table").len(), 1);
}

#[test]
fn quad_flash_has_a_way_out_and_needs_an_espflash_that_can_boot_it() {
    let old = || Bench::new().with("espflash", "echo espflash 4.5.0");
    assert!(old().run("image eyes", 2, "espflash 4.7 or later").is_empty());
    assert!(!old().run("flash eyes --slow-flash", 0, "")[2].contains("qio"));
    assert!(
        Bench::new().with("espflash", "echo espflash 4.10.0").run("image eyes", 0, "")[1].contains("qio")
    );
}

#[test]
fn the_toys_image_leaves_the_stored_servo_zeros_alone() {
    let bench = Bench::new();
    let release = bench.0.path().join("xtensa-esp32s3-none-elf/release");
    let merged: Vec<u8> = (0..0x1_2345_u32).map(|offset| (offset % 251) as u8).collect();
    fs::write(release.join("cores3.bin"), &merged).unwrap();
    bench.run("image cores3", 0, "");
    assert_eq!(fs::read(release.join("cores3-0x0.bin")).unwrap(), merged[..0x9000]);
    assert_eq!(fs::read(release.join("cores3-0x10000.bin")).unwrap(), merged[0x1_0000..]);
    assert!(!release.join("cores3.bin").exists());
}

#[test]
fn a_red_gate_stops_flash_unless_it_is_skipped() {
    for status in [1, 2] {
        let red = || Bench::new().with("framegate", &format!("exit {status}"));
        assert_eq!(red().run("flash eyes", status, "nothing was flashed"), ["framegate check"]);
        assert!(red().run("flash eyes --skip-gate", 0, "")[1].starts_with("espflash flash"));
    }
}

#[test]
fn a_failed_build_flashes_nothing() {
    assert_eq!(Bench::new().with("cargo", "exit 101").run("flash cores3 --skip-gate", 2, "").len(), 1);
}

#[test]
fn a_missing_tool_gives_its_command() {
    Bench::new().without("espflash").run("image eyes", 2, "cargo install espflash");
    Bench::new().with("rustc", "exit 1").run("build oled", 2, "espup install");
    Bench::new().without("xtensa-esp32s3-elf-gcc").run("build eyes", 2, "export-esp.sh");
    Bench::new().run("build eyes-c3", 2, "rustup target add riscv32imc-unknown-none-elf");
}

#[test]
fn bad_arguments_run_nothing() {
    for (arguments, message) in [
        ("burn", "usage:"),
        ("flash", "needs one board"),
        ("flash eyes oled", "needs one board"),
        ("build eye", "there is no board eye"),
        ("run eyes --seconds 0", "from 1 to 99"),
        ("flash eyes --suite panel", "only for building the panel boards"),
        ("run panel --suite", "needs the name of a suite"),
        ("build self-test", "there is no board self-test"),
        ("check --skip-gate", "has no option --skip-gate"),
        ("verify --log none.txt", "there is no none.txt"),
    ] {
        assert!(Bench::new().run(arguments, 2, message).is_empty());
    }
}

#[test]
fn verify_captures_to_the_last_line_and_gives_the_verdict() {
    let board = format!("printf '<fg1 sum a>\\r\\n{LAST_LINE}\\r\\nlater\\n'; exec sleep 600");
    let bench = Bench::new().with("espflash", &board).with("framegate", "exit 1");
    let log = "xtensa-esp32s3-none-elf/release/self-test.log";
    assert_eq!(bench.run("verify eyes", 1, "")[2], format!("framegate verify /{log}"));
    assert_eq!(
        fs::read_to_string(bench.0.path().join(log)).unwrap(),
        format!("<fg1 sum a>\r\n{LAST_LINE}\r\n")
    );
    assert_eq!(bench.run(&format!("verify --log {log}"), 1, "")[3..], [format!("framegate verify /{log}")]);
}

#[test]
fn a_self_test_that_stops_or_restarts_is_trouble() {
    Bench::new().with("espflash", "echo '<fg1 sum a>'").run("verify eyes", 2, "did not finish");
    let restarting = "while :; do echo 'framegate self-test on esp32s3'; echo '<fg1 sum a>'; done";
    Bench::new().with("espflash", restarting).run("verify eyes", 2, "restarted");
}
