//! What a suite asks of whoever draws the scenes that it names.

use super::table::{Result, Table, Value};
use crate::project::origin::Cases;

/// A `[cases.NAME]` table.
#[cfg_attr(not(feature = "bundled"), expect(dead_code, reason = "only a scene reads it"))]
pub(crate) struct CaseTable<'a> {
    pub name: &'a str,
    pub value: Value<'a>,
    pub table: Table<'a>,
}

/// A suite passes on a scene's name and options, and reads neither.
pub(crate) trait Scenes: Sync {
    /// The keys of a [`CaseTable`] that are a scene's to read.
    fn case_keys(&self) -> &'static [&'static str];

    /// The cases of the scene `name`, with any that `tables` add. None is drawn yet.
    fn cases(&self, name: &Value<'_>, tables: &[CaseTable<'_>]) -> Result<Cases>;

    /// Refuses a key in `tables` that none of the scenes in `names` reads.
    fn refuse_unread_keys(&self, names: &[&str], tables: &[CaseTable<'_>]) -> Result<()>;
}
