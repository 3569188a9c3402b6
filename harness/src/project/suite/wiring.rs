//! The keys that say how a source's captures are read.

use std::str::FromStr;

use framegate_core::wire::{WireError, Wiring};

use super::table::{Result, Table, Value};

pub(super) const KEYS: [&str; 4] = ["panel", "rotate", "channels", "animate"];

pub(super) fn read(table: &Table<'_>) -> Result<Wiring> {
    let panel = table.read("panel", |value| parsed(value, &panel_text(value)?))?;
    if let Some(idle) = KEYS.iter().find_map(|key| table.get(key)).filter(|_| panel.is_none()) {
        return Err(idle.error("it has no meaning without `panel`"));
    }
    let channels = |value: &Value<'_>| match value.entries() {
        Ok(entries) => parsed(value, &settings(&entries)?.join(",")),
        Err(_) => parsed(value, value.text()?),
    };
    Ok(Wiring {
        panel,
        rotate: table
            .read("rotate", |value| parsed(value, &value.integer::<i64>()?.to_string()))?
            .unwrap_or_default(),
        channels: table.read("channels", channels)?.unwrap_or_default(),
        animate: table.read("animate", Value::flag)?.unwrap_or_default(),
        mark: None,
    })
}

fn parsed<T: FromStr<Err = WireError>>(value: &Value<'_>, text: &str) -> Result<T> {
    text.parse().map_err(|error| value.error(error))
}

/// A panel as `--panel` takes it.
pub(super) fn panel_text(value: &Value<'_>) -> Result<String> {
    let Ok(mut entries) = value.entries() else { return Ok(value.text()?.to_owned()) };
    let Some(index) = entries.iter().position(|(key, _)| *key == "controller") else {
        return Err(value.error("the table needs a `controller`, such as \"st7789\""));
    };
    let controller = entries.remove(index).1.text()?.to_owned();
    Ok([vec![controller], settings(&entries)?].concat().join(","))
}

/// Each entry as `key=value`, where a pair of numbers is written as a size is.
fn settings(entries: &[(&str, Value<'_>)]) -> Result<Vec<String>> {
    let text = |key: &str, value: &Value<'_>| -> Result<String> {
        if let Ok(items) = value.items("") {
            let numbers = items.iter().map(|item| Ok(item.integer::<u32>()?.to_string()));
            return Ok(numbers.collect::<Result<Vec<_>>>()?.join("x"));
        }
        match (value.flag(), value.integer::<u32>()) {
            (Ok(flag), _) => Ok(flag.to_string()),
            (_, Ok(address)) if key == "address" => Ok(format!("{address:#x}")),
            (_, Ok(number)) => Ok(number.to_string()),
            _ => Ok(value.text()?.to_owned()),
        }
    };
    entries.iter().map(|(key, value)| Ok(format!("{key}={}", text(key, value)?))).collect()
}
