//! Reading TOML values so that every mistake has a file, a line and a key.

use std::fmt::{self, Display};

use framegate_core::choice::Choice;
use framegate_core::files::name;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Debug, thiserror::Error)]
pub(crate) struct SuiteError {
    file: String,
    pub line: Option<usize>,
    message: String,
}

impl SuiteError {
    pub(crate) fn new(file: &str, line: Option<usize>, message: impl Display) -> Self {
        Self { file: file.to_owned(), line, message: message.to_string() }
    }
}

impl Display for SuiteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, SuiteError>;

/// A file's name and text.
#[derive(Clone, Copy)]
pub(crate) struct Document<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(self) -> Result<Spanned<DeValue<'a>>> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let line = error.span().map(|span| self.line_at(span.start));
            let text = line.and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default();
            let excerpt: String = text.trim().chars().take(80).collect();
            SuiteError::new(self.file, line, format_args!("{}, in `{excerpt}`", error.message()))
        })?;
        Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }

    pub(crate) fn root(self, value: &'a Spanned<DeValue<'a>>) -> Value<'a> {
        Value { document: self, key: String::new(), offset: 0, toml: value.get_ref() }
    }

    pub(super) fn line_at(self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// A value, and where it stands.
#[derive(Clone)]
pub(crate) struct Value<'a> {
    document: Document<'a>,
    /// With the tables around it, such as `ports.c.size`.
    key: String,
    offset: usize,
    toml: &'a DeValue<'a>,
}

impl<'a> Value<'a> {
    /// In bytes from the start of the text. Counting lines is left until there is a mistake to report.
    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    pub(super) fn toml(&self) -> &'a DeValue<'a> {
        self.toml
    }

    /// Another value in the same place.
    pub(super) fn with<'b>(&self, toml: &'b DeValue<'b>) -> Value<'b>
    where
        'a: 'b,
    {
        Value { document: self.document, key: self.key.clone(), offset: self.offset, toml }
    }

    pub(crate) fn error(&self, message: impl Display) -> SuiteError {
        let key = if self.key.is_empty() { String::new() } else { format!("`{}`: ", self.key) };
        SuiteError::new(
            self.document.file,
            Some(self.document.line_at(self.offset)),
            format_args!("{key}{message}"),
        )
    }

    pub(crate) fn expected(&self, what: &str) -> SuiteError {
        self.error(format_args!("expected {what}, not this {}", self.toml.type_str()))
    }

    pub(crate) fn text(&self) -> Result<&'a str> {
        self.toml.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub(crate) fn flag(&self) -> Result<bool> {
        self.toml.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub(crate) fn integer<T: TryFrom<i64>>(&self) -> Result<T> {
        let integer = self.toml.as_integer().ok_or_else(|| self.expected("a whole number"))?;
        let parsed = i64::from_str_radix(integer.as_str(), integer.radix()).ok();
        parsed
            .and_then(|parsed| parsed.try_into().ok())
            .ok_or_else(|| self.error("the number is out of range"))
    }

    /// Whole or not, and perhaps not finite.
    pub(crate) fn number(&self) -> Result<f64> {
        match self.toml {
            DeValue::Integer(_) => Ok(self.integer::<i64>()? as f64),
            DeValue::Float(float) => Ok(float.as_str().parse().unwrap_or(f64::NAN)),
            _ => Err(self.expected("a number")),
        }
    }

    /// A finite number that is not negative.
    pub(crate) fn amount(&self) -> Result<f64> {
        let number = self.number()?;
        let is_amount = number.is_finite() && number >= 0.0;
        is_amount.then_some(number).ok_or_else(|| self.error("expected a finite number that is 0 or more"))
    }

    pub(crate) fn choice<T: Choice>(&self) -> Result<T> {
        let word = self.text()?;
        T::named(word)
            .ok_or_else(|| self.unknown_word(word, &T::ALL.iter().map(|(name, _)| *name).collect::<Vec<_>>()))
    }

    pub(crate) fn unknown_word(&self, word: &str, known: &[&str]) -> SuiteError {
        let suggestion = name::did_you_mean(word, known.iter().copied());
        self.error(format_args!("`{word}` is not one of {}{suggestion}", known.join(", ")))
    }

    /// The items of an array; `what` describes one for the message.
    pub(crate) fn items(&self, what: &str) -> Result<Vec<Self>> {
        let array = self.toml.as_array().ok_or_else(|| self.expected(what))?;
        let item = |item: &'a Spanned<DeValue<'a>>| Self {
            offset: item.span().start,
            toml: item.get_ref(),
            ..self.clone()
        };
        Ok(array.iter().map(item).collect())
    }

    /// The entries of a table, in the file's order.
    pub(crate) fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let table = self.toml.as_table().ok_or_else(|| self.expected("a table"))?;
        let mut entries: Vec<(&str, Self)> = Vec::new();
        for (name, value) in table {
            let (offset, name) = (name.span().start, name.get_ref().as_ref());
            let key = if self.key.is_empty() { name.to_owned() } else { format!("{}.{name}", self.key) };
            entries.push((name, Self { document: self.document, key, offset, toml: value.get_ref() }));
        }
        entries.sort_by_key(|(_, value)| value.offset);
        Ok(entries)
    }

    /// A table that may have any keys.
    pub(crate) fn open_table(&self) -> Result<Table<'a>> {
        Ok(Table { entries: self.entries()? })
    }

    /// A table that may have the keys in `known` and no others.
    pub(crate) fn table(&self, known: &[&str]) -> Result<Table<'a>> {
        let table = self.open_table()?;
        let Some((unknown, value)) = table.entries.iter().find(|(key, _)| !known.contains(key)) else {
            return Ok(table);
        };
        Err(value.error(match name::nearest(unknown, known.iter().copied()) {
            Some(near) => format!("unknown key; did you mean `{near}`?"),
            None => format!("unknown key; the keys here are {}", known.join(", ")),
        }))
    }
}

pub(crate) struct Table<'a> {
    entries: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Table<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.entries.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The value of `key` as `read` sees it, if the key is there.
    pub(crate) fn read<T>(&self, key: &str, read: impl FnOnce(&Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }
}
