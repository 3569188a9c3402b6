//! From a suite file's text to a [`Suite`].

use std::path::PathBuf;
use std::time::Duration;

use framegate_core::files::name;
use framegate_core::picture::{PixelFormat, ReadOptions};

use super::case_rules::{CaseRule, CaseRules};
use super::table::{Document, Result, SuiteError, Table, Value};
use super::tuning::{Masks, Tuning};
use super::{CaseTable, Firmware, REFERENCE, SceneTable, Source, SourceKind, Suite, wiring};
use crate::project::Project;

/// The version of the suite format.
const FORMAT: i64 = 1;
/// Long enough for a command that builds its renderer first.
const DEFAULT_TIMEOUT: Duration = Duration::from_mins(10);
const MAX_TIMEOUT_S: f64 = 1e7;
const KINDS: [&str; 4] = ["command", "dir", "log", "scene"];
const FILE_KEYS: [&str; 5] = ["pixels", "size", "stride", "invert", "depth"];

pub(super) fn suite(project: &Project, name: &str) -> Result<Suite> {
    let file = Project::suite_label(name);
    let bytes = std::fs::read(project.path(&file)).map_err(|error| SuiteError::new(&file, None, error))?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        SuiteError::new(&file, Some(line), "the text is not UTF-8; save the file in that encoding")
    })?;
    from_text(project, name, text)
}

pub(super) fn from_text(project: &Project, name: &str, text: &str) -> Result<Suite> {
    let file = Project::suite_label(name);
    let document = Document { file: &file, text: text.trim_start_matches('\u{feff}') };
    let parsed = document.parse()?;
    let root = document.root(&parsed);

    // Before the keys, which a later format may have more of.
    if let Some((_, format)) = root.entries()?.iter().find(|(key, _)| *key == "format") {
        let version: i64 = format.integer()?;
        if version != FORMAT {
            return Err(format.error(format_args!("this framegate reads format {FORMAT}, not {version}")));
        }
    }
    let table = root
        .table(&Tuning::keys_with(&["format", REFERENCE, "ports", "cases", "watch", "flash", "firmware"]))?;
    if table.get("format").is_none() {
        return Err(root.error(format_args!("`format` is missing; start the file with `format = {FORMAT}`")));
    }
    let masks = Masks::new(project);
    let tuning = Tuning::read(&table, &masks)?;
    let (mut cases, mut case_tables) = (Vec::new(), Vec::new());
    let case_keys = Tuning::keys_with(project.scenes.case_keys());
    for (pattern, value) in table.read("cases", Value::entries)?.unwrap_or_default() {
        name::check(pattern).map_err(|error| value.error(error))?;
        let table = value.table(&case_keys)?;
        let tuning = Tuning::read(&table, &masks)?;
        cases.push(CaseRule { pattern: pattern.to_owned(), offset: value.offset(), tuning });
        case_tables.push(CaseTable { name: pattern, value, table });
    }
    let sources =
        SourceReader { project, masks: &masks, case_tables: &case_tables }.sources(&root, &table)?;
    let scenes = sources.iter().filter_map(|source| match &source.kind {
        SourceKind::Scene { name, .. } => Some(name.as_str()),
        _ => None,
    });
    project.scenes.refuse_unread_keys(&scenes.collect::<Vec<_>>(), &case_tables)?;
    let watch = table.read("watch", |value| value.items("a list of paths")?.iter().map(path).collect())?;
    Ok(Suite {
        name: name.to_owned(),
        sources,
        watch: watch.unwrap_or_default(),
        flash: table.read("flash", |value| words(value, r#"["idf.py", "flash"]"#))?,
        firmware: table.read("firmware", Firmware::read)?,
        masks: masks.paths(),
        tuning,
        cases: CaseRules::new(cases),
        text: document.text.to_owned(),
    })
}

struct SourceReader<'a> {
    project: &'a Project,
    masks: &'a Masks<'a>,
    case_tables: &'a [CaseTable<'a>],
}

impl<'a> SourceReader<'a> {
    fn sources(&self, root: &Value<'a>, table: &Table<'a>) -> Result<Vec<Source>> {
        let missing = || root.error("`[reference]` is missing; it is the source that goldens come from");
        let mut sources = vec![self.source(REFERENCE, table.get(REFERENCE).ok_or_else(missing)?, table)?];
        for (port, value) in table.read("ports", Value::entries)?.unwrap_or_default() {
            if KINDS.contains(&port) && value.entries().is_err() {
                return Err(value.error("a port needs a name, as in `[ports.device]`"));
            }
            name::check(port).map_err(|error| value.error(error))?;
            if port.contains('/')
                || sources.iter().any(|other| other.name.to_lowercase() == port.to_lowercase())
            {
                return Err(value.error("a port needs a name of its own, without a slash"));
            }
            sources.push(self.source(port, &value, table)?);
        }
        Ok(sources)
    }

    fn source(&self, name: &str, value: &Value<'a>, suite: &Table<'a>) -> Result<Source> {
        let look_keys = self.project.scenes.look_keys();
        let table = value.table(&Tuning::keys_with(
            &[&KINDS[..], &FILE_KEYS, &wiring::KEYS, &look_keys, &["skip", "timeout_s"]].concat(),
        ))?;
        let mut given = KINDS.iter().filter_map(|&key| Some((key, table.get(key)?)));
        let (key, setting) =
            given.next().ok_or_else(|| value.error("it needs `command`, `dir`, `log` or `scene`"))?;
        if let Some((_, second)) = given.next() {
            return Err(second.error(format_args!("this source already has `{key}`")));
        }
        let (kind, idle_keys): (_, &[&str]) = match key {
            "command" => (command(setting, &table)?, &[]),
            "dir" => (SourceKind::Dir(self.outside_goldens(setting)?), &[]),
            "log" if setting.text()? == "-" => (SourceKind::StandardInput, &FILE_KEYS[..3]),
            "log" => (SourceKind::Log(self.outside_goldens(setting)?), &FILE_KEYS[..3]),
            _ => {
                let scene = SceneTable::new(setting, &table, suite)?;
                let (look, cases) = self.project.scenes.read(&scene, self.case_tables)?;
                let kind = SourceKind::Scene { name: setting.text()?.to_owned(), look, cases };
                (kind, &["pixels", "stride", "invert", "depth"])
            }
        };
        let timeout = table.get("timeout_s").filter(|_| key != "command");
        let skip = table.get("skip").filter(|_| !["command", "dir"].contains(&key));
        let panel = table.get("panel").filter(|_| key == "scene");
        let look = look_keys.iter().find_map(|key| table.get(key)).filter(|_| key != "scene");
        if let Some(idle) =
            idle_keys.iter().find_map(|idle| table.get(idle)).or(timeout).or(skip).or(panel).or(look)
        {
            return Err(idle.error(format_args!("it has no meaning for a `{key}` source")));
        }
        Ok(Source {
            name: name.to_owned(),
            kind,
            read: read_options(&table)?,
            skip: table.read("skip", patterns)?.unwrap_or_default(),
            tuning: Tuning::read(&table, self.masks)?,
        })
    }

    fn outside_goldens(&self, value: &Value<'_>) -> Result<PathBuf> {
        let path = path(value)?;
        if self.project.is_among_goldens(&self.project.path(&path)) {
            return Err(value.error("a source inside golden/ would be compared with itself, and always pass"));
        }
        Ok(path)
    }
}

fn patterns(value: &Value<'_>) -> Result<Vec<String>> {
    value.items(r#"a list such as ["*.json"]"#)?.iter().map(|item| Ok(item.text()?.to_owned())).collect()
}

/// A program and its arguments.
fn words(value: &Value<'_>, example: &str) -> Result<Vec<String>> {
    let items = value.items(&format!("a list such as {example}, as no shell splits it"))?;
    let words: Vec<String> = items.iter().map(|word| Ok(word.text()?.to_owned())).collect::<Result<_>>()?;
    if words.first().is_none_or(String::is_empty) {
        return Err(value.error("the list must start with a program"));
    }
    Ok(words)
}

fn command(value: &Value<'_>, table: &Table<'_>) -> Result<SourceKind> {
    let words = words(value, r#"["python3", "draw.py", "{out}"]"#)?;
    let timeout = table.read("timeout_s", |value| match value.amount()? {
        seconds if seconds > 0.0 && seconds <= MAX_TIMEOUT_S => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(value.error(format_args!("expected more than 0 and at most {MAX_TIMEOUT_S} seconds"))),
    })?;
    Ok(SourceKind::Command { words, timeout: timeout.unwrap_or(DEFAULT_TIMEOUT) })
}

fn read_options(table: &Table<'_>) -> Result<ReadOptions> {
    let (pixels, depth) = (table.read("pixels", Value::choice)?, table.read("depth", Value::choice)?);
    Ok(ReadOptions {
        pixels,
        size: table.read("size", |value| value.text()?.parse().map_err(|error| value.error(error)))?,
        stride_bytes: table.read("stride", Value::integer)?,
        invert: table.read("invert", Value::flag)?.unwrap_or_default(),
        depth,
        least_depth: depth.or(pixels.map(PixelFormat::depth)),
        wiring: wiring::read(table)?,
    })
}

fn path(value: &Value<'_>) -> Result<PathBuf> {
    match value.text()? {
        "" => Err(value.error("the path is empty")),
        path => Ok(path.into()),
    }
}
