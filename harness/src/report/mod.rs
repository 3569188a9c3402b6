//! The views of an outcome.

pub(crate) mod actions;
mod advice;
mod folder;
mod group_words;
mod junit;
mod log_commands;
mod markdown;
pub(crate) mod merge;
pub(crate) mod output;
pub(crate) mod page;
pub(crate) mod preview;
pub(crate) mod terminal;
pub(crate) mod words;

pub(crate) use self::folder::Folder;
