//! Hands the `panel` binary its suite's look and panel, which `framegate` has checked and written as Rust.

use std::path::Path;
use std::{env, fs};

const LOOK: &str = "FRAMEGATE_LOOK";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_PANEL").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-env-changed={LOOK}");
    match env::var(LOOK) {
        Ok(look) if look.contains("// framegate-firmware 1 ") => {
            fs::write(Path::new(&env::var("OUT_DIR")?).join("look.rs"), look)?;
        }
        _ => println!(
            "cargo::error={LOOK} must hold what `framegate list --look SUITE` prints for a suite with a \
             [firmware] table; `framegate flash panel` and `scripts/firmware` set it"
        ),
    }
    Ok(())
}
