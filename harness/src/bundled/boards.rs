//! How the bundled firmware is built and flashed. `scripts/firmware` has the same table.

use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use framegate_core::files::name;
use walkdir::WalkDir;

use super::show::Show;
use crate::project::suite::Suite;
use crate::project::tool::{BoardOptions, Flashing, Tool};
use crate::project::{Project, resolved};
use crate::report::output;

const FIRMWARE: &str = "firmware-esp32";
const BOARDS: [(&str, &str); 9] = [
    ("oled", "esp32"),
    ("eyes", "esp32s3"),
    ("cores3", "esp32s3"),
    ("panel", "esp32s3"),
    ("oled-c3", "esp32c3"),
    ("eyes-c3", "esp32c3"),
    ("cores3-c3", "esp32c3"),
    ("panel-c3", "esp32c3"),
    ("panel-esp32", "esp32"),
];
/// The application that is built from a suite, and the suite that it takes unless it is given another.
const PANEL: &str = "panel";
/// What the renderer's build bakes the eye for.
const EYE_SIZES: &str = "FRAMEGATE_EYE_SIZES";

/// The eyes read their art from flash in every frame. espflash's default is a quarter as fast.
const QUAD_FLASH: [&str; 4] = ["--flash-mode", "qio", "--flash-freq", "80mhz"];
/// Older ones have no bootloader for quad, and leave the chip resetting for ever.
const FIRST_QUAD_ESPFLASH: (u32, u32) = (4, 7);
const QUAD_WARNING: &str = "the flash will be read on four lines at 80 MHz; if the board keeps resetting, flash again with --slow-flash";
const REVISION_WARNING: &str = "this needs an ESP32 of revision 3.0 or later, and many dev boards have an older \
    one; `espflash board-info` tells. To try an older one anyway, set ESP_HAL_CONFIG_MIN_CHIP_REVISION=0";

/// The boards whose firmware is in this project.
pub(crate) fn boards(root: &Path) -> Vec<&'static str> {
    BOARDS.iter().map(|(board, _)| *board).filter(|_| root.join(FIRMWARE).is_dir()).collect()
}

/// How to flash `board`, if it is a bundled one.
pub(crate) fn flashing(
    board: &str,
    project: &Project,
    options: BoardOptions<'_>,
) -> Option<Result<Flashing>> {
    let (_, chip) = BOARDS.iter().find(|(name, _)| *name == board)?;
    Some(plan(board.split('-').next()?, chip, project, options))
}

fn plan(binary: &str, chip: &str, project: &Project, options: BoardOptions<'_>) -> Result<Flashing> {
    let root = project.root();
    let folder = root.join(FIRMWARE);
    ensure!(folder.is_dir(), "a bundled board is built from {FIRMWARE}/; run this in a clone of framegate");
    ensure!(binary == PANEL || options.suite.is_none(), "--suite is only for the panel boards");
    let suite = (binary == PANEL).then(|| load(project, options.suite.unwrap_or(PANEL))).transpose()?;
    let show = suite.as_ref().map(Show::of).transpose()?;
    let is_xtensa = chip != "esp32c3";
    let triple =
        if is_xtensa { format!("xtensa-{chip}-none-elf") } else { "riscv32imc-unknown-none-elf".to_owned() };
    let is_quad = binary == "eyes" && !options.slow_flash;

    let mut espflash = Tool::find("espflash", &folder)?.with(["flash", "--monitor", "--chip", chip]);
    espflash.command.env("ESPFLASH_SKIP_UPDATE_CHECK", "true");
    if is_quad {
        check_espflash_has_quad(&folder)?;
        espflash = espflash.with(QUAD_FLASH);
    }
    let cargo = Tool::find("cargo", &folder)?;
    check_compiler(chip, &triple, &folder)?;

    let features = [Some(chip), show.as_ref().map(|_| PANEL), options.test_card.then_some("test-card")];
    let features = features.into_iter().flatten().collect::<Vec<_>>().join(",");
    let mut build = cargo
        .with(if is_xtensa { &["+esp", "build", "-Zbuild-std=core"][..] } else { &["build"] })
        .with(["--release", "--locked", "--target", &triple, "--features", &features, "--bin", binary]);
    // Said outright, so that no setting of Cargo's can leave an old image where this looks for the new one.
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or(folder.join("target"), |path| resolved(path.as_ref()));
    build.command.env("CARGO_TARGET_DIR", &target).env_remove(EYE_SIZES);
    if let Some((show, suite)) = show.zip(suite.as_ref()) {
        build.command.env("FRAMEGATE_LOOK", show.as_rust()?).env(EYE_SIZES, show.eye_size().to_string());
        let file = Project::suite_label(&suite.name);
        output::print_to_stderr(&format!("The character and the panel are those of {file}.\n"));
    }

    let check = ["run", "--release", "--locked", "-p", "framegate", "--", "check"];
    Ok(Flashing {
        warning: if chip == "esp32" { Some(REVISION_WARNING) } else { is_quad.then_some(QUAD_WARNING) },
        gate: if may_draw_otherwise(root) { Some(Tool::find("cargo", root)?.with(check)) } else { None },
        steps: vec![build, espflash.with([target.join(triple).join("release").join(binary)])],
    })
}

fn load(project: &Project, suite: &str) -> Result<Suite> {
    let suites = project.suite_names()?;
    let suggestion = name::did_you_mean(suite, suites.iter().map(String::as_str));
    ensure!(suites.iter().any(|it| it == suite), "--suite: there is no suite `{suite}`{suggestion}");
    Ok(Suite::load(project, suite)?)
}

/// Whether the renderer that the firmware is built from may not be the one in this program.
fn may_draw_otherwise(root: &Path) -> bool {
    let renderer = root.join("renderer");
    let is_ours = resolved(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")) == resolved(root);
    let built = env::current_exe().and_then(|program| program.metadata()?.modified()).ok();
    let is_newer =
        |entry: walkdir::DirEntry| entry.metadata().ok().and_then(|file| file.modified().ok()) >= built;
    renderer.is_dir() && (!is_ours || WalkDir::new(&renderer).into_iter().flatten().any(is_newer))
}

fn check_espflash_has_quad(folder: &Path) -> Result<()> {
    let answer = Tool::find("espflash", folder)?.with(["--version"]).answer().unwrap_or_default();
    let mut numbers = answer.trim_start_matches("espflash ").split('.').map(|number| number.parse().ok());
    let version = numbers.next().flatten().zip(numbers.next().flatten());
    ensure!(
        version.is_none_or(|version| version >= FIRST_QUAD_ESPFLASH),
        "quad flash needs espflash 4.7 or later; run: cargo install espflash --locked, or pass --slow-flash"
    );
    Ok(())
}

fn check_compiler(chip: &str, triple: &str, folder: &Path) -> Result<()> {
    let rustc = Tool::find("rustc", folder)?;
    if chip == "esp32c3" {
        let library = rustc.with(["--print", "target-libdir", "--target", triple]).answer();
        let is_installed = library.is_some_and(|library| Path::new(&library).is_dir());
        ensure!(is_installed, "the ESP32-C3 target is missing; run: rustup target add {triple}");
        return Ok(());
    }
    ensure!(
        rustc.with(["+esp", "--version"]).answer().is_some(),
        "Espressif's compiler is missing; run: cargo install espup --locked && espup install"
    );
    ensure!(
        Tool::find(&format!("xtensa-{chip}-elf-gcc"), folder).is_ok(),
        "Espressif's linker is not on the PATH; {}",
        if cfg!(windows) { "open a new terminal after `espup install`" } else { "run: . ~/export-esp.sh" }
    );
    Ok(())
}
