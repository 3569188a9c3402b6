//! Logs of more than one boot.

use framegate_emitter::{Checksum, Label};

use crate::common::{Run, Sandbox};

/// Checks a log against the cases `a` and `b`, with whole frames and with checksums.
///
/// In `story`, a letter is that case's frame, and `a@5` is one printed 5 ms after boot.
fn check(story: &str) -> [Run; 2] {
    let sandbox = Sandbox::new();
    let suite = "format = 1\n[reference]\ndir = \"host\"\npixels = \"gray8\"\nsize = \"2x1\"\n\
                 [ports.board]\nlog = \"serial.log\"\n";
    sandbox.write("cases/ui.toml", suite);
    sandbox.write("host/a.bin", [0, 255]);
    sandbox.write("host/b.bin", [0, 255]);
    sandbox.run(&["update"]).exits(0);
    [true, false].map(|is_whole| {
        let lines: Vec<_> = story.split(' ').flat_map(|word| lines_of(word, is_whole)).collect();
        sandbox.write("serial.log", lines.join("\r\n"));
        sandbox.run(&["check"])
    })
}

fn lines_of(word: &str, is_whole: bool) -> Vec<String> {
    let text = match word {
        "boot" => "ESP-ROM:esp32s3-20210327\nrst:0x1 (POWERON),boot:0x8 (SPI_FAST_FLASH_BOOT)",
        "wake" => {
            "ESP-ROM:esp32s3-20210327\nrst:0x5 (DSLEEP),boot:0x8\nI (27) boot: ESP-IDF v5.3 2nd stage bootloader"
        }
        "zephyr" => "[12:00:01.100] *** Booting Zephyr OS build v3.7.0 ***",
        "own" => "framegate: boot",
        "crash" => "Guru Meditation Error: Core  1 panic'ed (LoadProhibited)\nRebooting...",
        "panic" => "====================== PANIC ======================\npanicked at src/main.rs:9:5:",
        _ => "",
    };
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    if text.is_empty() {
        let (name, prefix) =
            word.split_once('@').map_or((word, String::new()), |(name, ms)| (name, format!("I ({ms}) fb: ")));
        let (label, mut checksum) = (Label::new(name, 2, 1, "gray8").unwrap(), Checksum::new());
        checksum.update(&[0, 255]);
        let print = |line: &str| lines.push(format!("{prefix}{line}"));
        if is_whole { label.print_frame(&[0, 255], print) } else { label.print_checksum(&checksum, print) }
    }
    lines
}

#[test]
fn an_earlier_boot_cannot_supply_what_the_last_did_not_reach() {
    for story in [
        "boot a b boot a crash",
        "boot a b boot a",
        "boot a b boot a a",
        "boot a b boot a crash boot",
        "boot a b boot a crash boot a crash",
        "boot a b boot crash",
        "a b boot a",
        "zephyr a b zephyr a",
        "own a b own a",
        "a b a crash",
        "boot a b a panic",
        "a b crash a",
        "a@300 b@400 a@300",
    ] {
        for run in check(story) {
            assert!(run.code == 2 && run.stderr.contains("ui/b (board)"), "{story}:\n{}", run.stderr);
            run.complains("only an earlier boot sent it");
        }
    }
}

#[test]
fn a_run_that_went_well_stays_green() {
    for story in [
        "boot a b a",
        "boot a a b b",
        "own a b a",
        "a a b",
        "a b a b",
        "boot a b boot a b",
        "boot a b boot b a",
        "boot a b boot a b a",
        "boot a crash boot a b",
        "boot a b crash",
        "boot a@300 wake b@40 wake a@30",
    ] {
        for run in check(story) {
            assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{story}");
        }
    }
}

#[test]
fn a_log_that_may_be_either_passes_with_a_warning() {
    for (story, warning) in [
        ("a b a", "have it print `framegate: boot`"),
        ("boot a boot b", "before the device restarted"),
        ("boot a b boot", "before the device restarted"),
    ] {
        for run in check(story) {
            run.exits(0).complains(warning);
        }
    }
}
