//! What stands for the bundled characters in a build without them.

use std::path::Path;

use crate::project::origin::Cases;
use crate::project::suite::table::{Result, Value};
use crate::project::suite::{CaseTable, Scenes};
use crate::project::tool::{BoardOptions, Flashing};
use crate::report::preview::{Clip, Timing};

pub(super) struct Bundled;

impl Scenes for Bundled {
    fn case_keys(&self) -> &'static [&'static str] {
        &[]
    }

    fn cases(&self, name: &Value<'_>, _: &[CaseTable<'_>]) -> Result<Cases> {
        Err(name.error("this framegate was built without the feature `bundled`, so it has no scenes"))
    }

    fn refuse_unread_keys(&self, _: &[&str], _: &[CaseTable<'_>]) -> Result<()> {
        Ok(())
    }
}

pub(super) fn clip(_: &str, _: Option<&str>, _: Timing) -> Option<anyhow::Result<Clip>> {
    None
}

pub(super) fn list() -> Vec<(&'static str, &'static str)> {
    Vec::new()
}

pub(super) fn boards(_: &Path) -> Vec<&'static str> {
    Vec::new()
}

pub(super) fn flashing(_: &str, _: &Path, _: BoardOptions) -> Option<anyhow::Result<Flashing>> {
    None
}
