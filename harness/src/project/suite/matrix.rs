//! `[matrix]`: each source is run once for every combination of its values.

use std::collections::BTreeSet;

use framegate_core::files::name;
use toml::de::DeValue;

use super::table::{Result, Value};

const MAX_COMBINATIONS: usize = 1024;
/// Keys of a source that are text whatever value fills them.
const TEXT_KEYS: [&str; 3] = ["dir", "log", "scene"];

#[derive(Default)]
pub(super) struct Matrix<'a> {
    axes: Vec<Axis<'a>>,
}

struct Axis<'a> {
    key: &'a str,
    value: Value<'a>,
    choices: Vec<Choice<'a>>,
}

/// One value of a key: an item of its list, or an entry of its table.
struct Choice<'a> {
    name: String,
    value: Value<'a>,
    /// Those of an entry.
    fields: Option<Vec<(&'a str, Value<'a>)>>,
}

/// One choice for each key.
pub(super) struct Combination<'m, 'a> {
    choices: Vec<(&'a str, &'m Choice<'a>)>,
}

/// A case's name without the folders that a matrix of so many keys puts before it.
pub(super) fn inner_name(case: &str, matrix_keys: usize) -> &str {
    case.splitn(matrix_keys + 1, '/').nth(matrix_keys).unwrap_or(case)
}

impl<'a> Matrix<'a> {
    pub(super) fn read(table: &Value<'a>) -> Result<Self> {
        let axes = table.entries()?.into_iter().map(|(key, value)| Axis::read(key, value));
        let axes: Vec<_> = axes.collect::<Result<_>>()?;
        let count = axes.iter().fold(1, |count: usize, axis| count.saturating_mul(axis.choices.len()));
        if count > MAX_COMBINATIONS {
            return Err(table.error(format_args!("it has more than {MAX_COMBINATIONS} combinations")));
        }
        Ok(Self { axes })
    }

    pub(super) fn key_count(&self) -> usize {
        self.axes.len()
    }

    /// At least one. The last key changes fastest.
    pub(super) fn combinations(&self) -> Vec<Combination<'_, 'a>> {
        let mut all = vec![Vec::new()];
        for axis in &self.axes {
            let extended = all.iter().flat_map(|earlier: &Vec<_>| {
                axis.choices.iter().map(move |choice| [&earlier[..], &[(axis.key, choice)]].concat())
            });
            all = extended.collect();
        }
        all.into_iter().map(|choices| Combination { choices }).collect()
    }

    /// Refuses a key that is not among those that the reference `used`: its goldens would be copies of each other.
    pub(super) fn refuse_unused(&self, used: &BTreeSet<&str>) -> Result<()> {
        match self.axes.iter().find(|axis| axis.choices.len() > 1 && !used.contains(axis.key)) {
            Some(Axis { key, value, .. }) => Err(value.error(format_args!(
                "the reference has no {{{key}}}, so it would draw the same for each value"
            ))),
            None => Ok(()),
        }
    }
}

impl<'a> Axis<'a> {
    fn read(key: &'a str, value: Value<'a>) -> Result<Self> {
        let is_word = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        if !is_word || key == "out" {
            return Err(value.error("a key is a word of letters, digits, `_` and `-`, other than `out`"));
        }
        let choices: Vec<_> = if let Ok(entries) = value.entries() {
            let choice = |(name, value): (&str, Value<'a>)| {
                Ok(Choice { name: name.to_owned(), fields: Some(value.entries()?), value })
            };
            entries.into_iter().map(choice).collect::<Result<_>>()?
        } else {
            let choice = |value| Ok(Choice { name: as_text(&value)?, value, fields: None });
            value
                .items(r#"a list such as ["light", "dark"]"#)?
                .into_iter()
                .map(choice)
                .collect::<Result<_>>()?
        };
        let mut names = BTreeSet::new();
        for Choice { name, value, .. } in &choices {
            name::check(name).map_err(|error| value.error(error))?;
            if name.contains('/') || !names.insert(name.to_lowercase()) {
                let why = "it becomes a folder, so it needs a name of its own, without a slash";
                return Err(value.error(format_args!("`{name}`: {why}")));
            }
        }
        if choices.is_empty() {
            return Err(value.error("it has no values, so nothing would be gated"));
        }
        Ok(Self { key, value, choices })
    }
}

impl<'a> Combination<'_, 'a> {
    /// The folders that its cases are in: empty, or ending in `/`.
    pub(super) fn prefix(&self) -> String {
        self.choices.iter().flat_map(|(_, choice)| [&choice.name, "/"]).collect()
    }

    /// A source's table, with each `{key}` and `{key.field}` filled in. `used` gains those keys.
    pub(super) fn fill(&self, source: &Value<'a>, used: &mut BTreeSet<&'a str>) -> Result<DeValue<'a>> {
        let mut filled = source.toml().clone();
        let DeValue::Table(table) = &mut filled else { return Ok(filled) };
        for (key, toml) in table.iter_mut().filter(|(key, _)| key.get_ref() != "cases") {
            let (key, toml) = (key.get_ref().as_ref(), toml.get_mut());
            // A placeholder that stands alone keeps its value's type, so that it can give a number.
            let alone = toml.as_str().and_then(|text| text.strip_prefix('{')?.strip_suffix('}'));
            let alone = alone.filter(|_| !TEXT_KEYS.contains(&key)).map(|it| self.look_up(it, used));
            match alone.transpose()?.flatten() {
                Some(value) => *toml = value,
                None => self.fill_texts(toml, source, used)?,
            }
        }
        Ok(filled)
    }

    fn fill_texts(
        &self,
        toml: &mut DeValue<'a>,
        source: &Value<'a>,
        used: &mut BTreeSet<&'a str>,
    ) -> Result<()> {
        match toml {
            DeValue::String(text) => {
                let mut pieces = text.split('{');
                let mut filled = pieces.next().unwrap_or_default().to_owned();
                for piece in pieces {
                    let closed = piece.split_once('}');
                    let value = closed.map(|(word, _)| self.look_up(word, used)).transpose()?.flatten();
                    match closed.zip(value) {
                        Some(((_, rest), value)) => filled.extend([&as_text(&source.with(&value))?, rest]),
                        None => filled.extend(["{", piece]),
                    }
                }
                *text = filled.into();
                Ok(())
            }
            DeValue::Array(items) => {
                items.iter_mut().try_for_each(|item| self.fill_texts(item.get_mut(), source, used))
            }
            DeValue::Table(table) => {
                table.iter_mut().try_for_each(|(_, inner)| self.fill_texts(inner.get_mut(), source, used))
            }
            _ => Ok(()),
        }
    }

    /// `None` for a word that is no key of the matrix: its braces are the program's own.
    fn look_up(&self, word: &str, used: &mut BTreeSet<&'a str>) -> Result<Option<DeValue<'a>>> {
        let (key, field) = word.split_once('.').map_or((word, None), |(key, field)| (key, Some(field)));
        let found = self.choices.iter().find(|(known, _)| *known == key);
        let Some(&(key, choice)) = found.filter(|_| !word.contains('}')) else { return Ok(None) };
        used.insert(key);
        Ok(Some(match (field, &choice.fields) {
            (None, None) => choice.value.toml().clone(),
            (None, Some(_)) => DeValue::String(choice.name.clone().into()),
            (Some(field), fields) => {
                let value = fields.iter().flatten().find(|(name, _)| *name == field);
                let absent =
                    || choice.value.error(format_args!("it has no `{field}`, which {{{word}}} asks for"));
                value.ok_or_else(absent)?.1.toml().clone()
            }
        }))
    }
}

fn as_text(value: &Value<'_>) -> Result<String> {
    Ok(match value.toml() {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(_) => value.integer::<i64>()?.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        _ => return Err(value.expected("text, a number, true or false from the matrix")),
    })
}
