//! The approved frames, at `golden/<suite>/<case>.png`.

mod candidate;
mod note;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use framegate_core::files::{atomic, name};
use framegate_core::picture::{Picture, ReadOptions};
use walkdir::WalkDir;

pub(crate) use self::candidate::{Candidate, digest};
pub(crate) use self::note::{Baseline, Note};
use crate::project::origin::{Cases, Origin, StoredFile};
use crate::project::source::folder;
use crate::project::{GOLDEN, Project};

const EXTENSION: &str = ".png";

pub(crate) struct Store {
    root: PathBuf,
}

/// A golden that has been read.
pub(crate) struct Golden {
    pub picture: Picture,
    pub note: Note,
}

impl Golden {
    pub(crate) fn load(origin: &Origin) -> Result<Self> {
        let Origin::File(file) = origin else {
            return Ok(Self { picture: origin.load()?, note: Note::default() });
        };
        let bytes = file.bytes()?;
        let note = Note::of_png(&bytes);
        Ok(Self { picture: file.decode(bytes)?, note })
    }
}

impl Note {
    /// The note of a stored golden, whose pixels are not decoded. Empty if it cannot be read.
    pub(crate) fn of(golden: &Origin) -> Self {
        golden.file().and_then(|file| file.bytes().ok()).map(|bytes| Self::of_png(&bytes)).unwrap_or_default()
    }
}

impl Store {
    pub(crate) fn of(project: &Project) -> Self {
        Self { root: project.path(GOLDEN) }
    }

    pub(crate) fn label(suite: &str, case: &str) -> String {
        format!("{GOLDEN}/{suite}/{case}{EXTENSION}")
    }

    /// The folders that hold goldens, whether or not a suite has their name.
    pub(crate) fn suites(&self) -> Result<Vec<String>> {
        let entries = match fs::read_dir(&self.root) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>).context(GOLDEN)?,
        };
        let folders = entries.iter().filter(|entry| entry.path().is_dir());
        let mut names: Vec<String> =
            folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(names)
    }

    /// A suite's goldens. Other files among them, such as a README, are not listed and so never removed.
    pub(crate) fn cases(&self, suite: &str) -> Result<Cases> {
        let folder = self.root.join(suite);
        if folder.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Ok(Cases::new());
        }
        let files = folder::files(&folder, &format!("{GOLDEN}/{suite}"), &ReadOptions::default(), None)?;
        let golden =
            |(path, origin): (String, Origin)| Some((path.strip_suffix(EXTENSION)?.to_owned(), origin));
        Ok(files.into_iter().filter_map(golden).collect())
    }

    /// Where a golden is, or will be.
    pub(crate) fn origin(&self, suite: &str, case: &str) -> Origin {
        match self.path(suite, case) {
            Ok(path) => Origin::File(StoredFile::new(path, Self::label(suite, case), ReadOptions::default())),
            Err(error) => Origin::Broken(error.to_string()),
        }
    }

    /// The digest of a golden's file, if there is one.
    pub(crate) fn digest(&self, suite: &str, case: &str) -> Result<Option<String>> {
        match fs::read(self.path(suite, case)?) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => Ok(Some(digest(&bytes.with_context(|| Self::label(suite, case))?))),
        }
    }

    /// Creates or replaces a golden. If this fails or is killed, the old one is whole.
    pub(crate) fn write(&self, suite: &str, case: &str, candidate: &Candidate) -> Result<()> {
        let path = self.own_path(suite, case)?;
        atomic::write(&path, candidate.bytes())
            .with_context(|| format!("{} could not be written, and is as it was", Self::label(suite, case)))
    }

    /// Removes a golden, and the folders that this empties.
    pub(crate) fn remove(&self, suite: &str, case: &str) -> Result<()> {
        let path = self.own_path(suite, case)?;
        fs::remove_file(&path)
            .with_context(|| format!("{} could not be removed", Self::label(suite, case)))?;
        self.folders_of(&path).find(|folder| fs::remove_dir(folder).is_err());
        Ok(())
    }

    /// Removes what a killed [`Self::write`] left in a suite's folder.
    pub(crate) fn sweep(&self, suite: &str) {
        for entry in WalkDir::new(self.root.join(suite)).follow_root_links(false).into_iter().flatten() {
            if entry.file_name().to_str().is_some_and(atomic::is_leftover) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    fn path(&self, suite: &str, case: &str) -> Result<PathBuf> {
        name::check(suite)?;
        name::check(case)?;
        Ok(self.root.join(suite).join(format!("{case}{EXTENSION}")))
    }

    /// A golden's path, unless a link on the way would have a change land somewhere else.
    fn own_path(&self, suite: &str, case: &str) -> Result<PathBuf> {
        let path = self.path(suite, case)?;
        if let Some(link) = self.folders_of(&path).find(|folder| folder.is_symlink()) {
            let link = link.strip_prefix(&self.root).unwrap_or(link).display();
            bail!("{} is left alone, because {GOLDEN}/{link} is a link", Self::label(suite, case));
        }
        Ok(path)
    }

    /// From a golden's own folder up to its suite's.
    fn folders_of<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        path.ancestors().skip(1).take_while(|folder| *folder != self.root)
    }
}
