//! The tables under `expressions`.

use framegate_core::files::name::{self, Spellings};
use framegate_renderer::characters::{Dials, OwnExpression};
use framegate_renderer::math::Real;
use framegate_renderer::motion::Dial;

use crate::project::suite::table::{Result, Value};

const LIKE: &str = "like";

/// An [`OwnExpression`] that owns its parts.
#[derive(Clone)]
pub(super) struct Expression {
    pub name: String,
    like: Option<String>,
    numbers: Vec<(&'static str, Real)>,
}

impl Expression {
    pub(super) fn borrowed(&self) -> OwnExpression<'_> {
        OwnExpression { name: &self.name, like: self.like.as_deref(), numbers: &self.numbers }
    }
}

/// In the file's order, which is the order in which they are played.
pub(super) fn read(tables: &Value<'_>, dials: Dials) -> Result<Vec<Expression>> {
    let keys: Vec<_> = [LIKE].into_iter().chain(dials.numbers.iter().map(|dial| dial.name)).collect();
    let (mut expressions, mut spellings) = (Vec::new(), Spellings::default());
    for (name, value) in tables.entries()? {
        name::check(name).map_err(|error| value.error(error))?;
        spellings.add(name).map_err(|error| value.error(error))?;
        let table = value.table(&keys)?;
        let like = table.read(LIKE, |like| match like.text()? {
            word if dials.bundled.contains(&word) => Ok(word.to_owned()),
            word => Err(like.unknown_word(word, dials.bundled)),
        })?;
        let given = dials.numbers.iter().filter_map(|dial| Some((dial, table.get(dial.name)?)));
        let numbers =
            given.map(|(dial, value)| Ok((dial.name, number(value, dial)?))).collect::<Result<_>>()?;
        expressions.push(Expression { name: name.to_owned(), like, numbers });
    }
    Ok(expressions)
}

fn number(value: &Value<'_>, &Dial { least, most, .. }: &Dial) -> Result<Real> {
    Real::checked_from_num(value.number()?)
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| value.error(format_args!("expected a number from {least} to {most}")))
}
