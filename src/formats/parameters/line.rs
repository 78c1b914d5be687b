//! A tuning as one line that a chat tool leaves alone: `splinetune(LookAheadBase=800, NoSeam=true)`.
//! It has no character that Markdown acts on, and its closing bracket shows that it is whole.

use super::{Assignments, only, split_assignment};
use crate::driver::Tuning;
use crate::formats::cpp::pattern;
use crate::formats::{Cause, ReadError};
use crate::sim::Owner;

/// Only the values that are not the defaults.
pub fn write(tuning: &Tuning) -> String {
    let defaults = tuning.defaults();
    let changes = tuning.changes_from(&defaults);
    let pairs: Vec<_> = changes.map(|(spec, value)| format!("{}={value}", spec.name)).collect();
    format!("splinetune({})", pairs.join(", "))
}

/// Where each line's pairs begin. One may stand in the middle of a message, but not in a comment of a parameter file.
fn openings(text: &str) -> impl Iterator<Item = usize> {
    let found = pattern!(r"(?i)\bsplinetune ?\(\s*(?:\)|\w+\s*=)");
    let in_comment =
        |at: usize| text[..at].rsplit('\n').next().is_some_and(|line| line.starts_with("# "));
    found
        .find_iter(text)
        .filter(move |found| !in_comment(found.start()))
        .filter_map(|found| Some(found.start() + found.as_str().rfind('(')? + 1))
}

/// Whether some text, which is no longer than a message, holds such a line.
pub fn is_in(text: &str) -> bool {
    text.len() < 1 << 16 && openings(text).next().is_some()
}

pub fn read(driver: &Tuning, text: &str) -> Result<Assignments, ReadError> {
    let lines = openings(text).map(|start| text[start..].split_once(')').map(|(pairs, _)| pairs));
    let mut lines = lines.collect::<Option<Vec<_>>>().ok_or(Cause::CutOff)?;
    lines.dedup();
    let [pairs] = lines[..] else {
        return Err(
            Cause::Ambiguous(format!("it holds {} tunings; copy just one", lines.len())).into()
        );
    };
    // A wrapped or quoted message gains line breaks, marks and invisible characters.
    let pairs: String = pairs.chars().filter(|c| c.is_ascii_graphic() && *c != '>').collect();
    let pairs = pairs.split(',').filter(|pair| !pair.is_empty());
    let values = pairs.map(|pair| split_assignment(driver, pair)).collect::<Result<_, _>>()?;
    Ok(only(values, Owner::Driver)?)
}
