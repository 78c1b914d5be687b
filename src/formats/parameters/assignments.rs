//! Named values: to and from a flat TOML table, and from `Name=Value`.

use std::collections::BTreeMap;

use toml::Spanned;

use crate::driver::Tuning;
use crate::formats::{Cause, Located, ReadError};
use crate::params::{Assignment, Value, ValueError};
use crate::sim::{Owner, Param};

/// A flat TOML table, with the place of each name.
pub type Entries = BTreeMap<Spanned<String>, toml::Value>;

/// Values for any owner's parameters, in the order in which they were given.
pub type Assignments = Vec<(Param, Value)>;

/// Reads the entries of a table in `text`, in the order that they stand there.
pub fn from_entries(
    driver: &Tuning,
    text: &str,
    entries: &Entries,
) -> Result<Assignments, ReadError> {
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    let mut assignments = Assignments::new();
    for (name, value) in entries {
        let value = value.as_str().map_or_else(|| value.to_string(), String::from);
        assign(driver, &mut assignments, name.get_ref(), &value)
            .map_err(|cause| cause.at_offset(text, name.span().start))?;
    }
    Ok(assignments)
}

/// Adds one value, unless its parameter has one already.
pub fn assign(
    driver: &Tuning,
    assignments: &mut Assignments,
    name: &str,
    text: &str,
) -> Result<(), Cause> {
    let param = Param::named(driver, name)?;
    if assignments.iter().any(|(given, _)| *given == param) {
        return Err(Cause::Ambiguous(format!("{} is given twice", param.spec().name)));
    }
    assignments.push((param, param.spec().parse(text)?));
    Ok(())
}

/// Checks that every value belongs to one owner.
pub fn only(assignments: Assignments, owner: Owner) -> Result<Assignments, Cause> {
    match assignments.iter().find(|(param, _)| param.owner() != owner) {
        Some((param, _)) => {
            let why = format!("{} is not a value of the {}", param.spec().name, owner.name());
            Err(Cause::Impossible(why))
        }
        None => Ok(assignments),
    }
}

/// Reads `Name=Value`.
pub fn split_assignment(driver: &Tuning, text: &str) -> Result<(Param, Value), ValueError> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let param = Param::named(driver, name.trim())?;
    Ok((param, param.spec().parse(value)?))
}

/// The values of any one owner, for a TOML file.
pub fn table(values: impl Iterator<Item = Assignment>) -> toml::Table {
    let plain = |value| toml::Value::try_from(value).expect("a value is plain data");
    values.map(|(spec, value)| (spec.name.into(), plain(value))).collect()
}
