//! A tuning as one line that a chat tool leaves alone: `splinetune(LookAheadBase=800, NoSeam=true)`.
//! It has no character that Markdown acts on, and its closing bracket shows that it is whole.
//! For any driver but the default one, the first pair names it: `splinetune(Driver=pid, TopSpeed=80)`.

use super::{Assignments, only, split_assignment};
use crate::driver::Tuning;
use crate::formats::cpp::pattern;
use crate::formats::{Cause, ReadError};
use crate::sim::Owner;

const DRIVER_KEY: &str = "Driver=";
/// A longer text is not a message.
const MAX_MESSAGE_BYTES: usize = 1 << 16;

/// Only the values that are not the defaults.
pub fn write(tuning: &Tuning) -> String {
    let mut pairs = Vec::new();
    if tuning.as_file().is_some() {
        pairs.push(format!("{DRIVER_KEY}{}", plain_name(tuning.name())));
    }
    for (spec, value) in tuning.changes_from(&tuning.defaults()) {
        pairs.push(format!("{}={value}", spec.name));
    }
    format!("splinetune({})", pairs.join(", "))
}

/// A driver's name with nothing in it that could end the line or be taken for Markdown.
pub fn plain_name(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-")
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
    text.len() < MAX_MESSAGE_BYTES && openings(text).next().is_some()
}

/// Each `Name=Value` of the one line in a message.
fn pairs(text: &str) -> Result<Vec<String>, Cause> {
    let lines = openings(text).map(|start| text[start..].split_once(')').map(|(pairs, _)| pairs));
    let mut lines = lines.collect::<Option<Vec<_>>>().ok_or(Cause::CutOff)?;
    lines.dedup();
    let [line] = lines[..] else {
        return Err(Cause::Ambiguous(format!("it holds {} tunings; copy just one", lines.len())));
    };
    // A wrapped or quoted message gains line breaks, marks and invisible characters.
    let line: String = line.chars().filter(|c| c.is_ascii_graphic() && *c != '>').collect();
    Ok(line.split(',').filter(|pair| !pair.is_empty()).map(String::from).collect())
}

/// The driver that the line in a message names, if it does.
pub fn driver_name(text: &str) -> Option<String> {
    Some(pairs(text).ok()?.first()?.strip_prefix(DRIVER_KEY)?.into())
}

/// Reads the values of the line in a message as `driver`'s, whichever driver it names.
pub fn read(driver: &Tuning, text: &str) -> Result<Assignments, ReadError> {
    let pairs = pairs(text)?;
    let names_driver = pairs.first().is_some_and(|pair| pair.starts_with(DRIVER_KEY));
    let pairs = pairs.iter().skip(usize::from(names_driver));
    let values = pairs.map(|pair| split_assignment(driver, pair)).collect::<Result<_, _>>()?;
    Ok(only(values, Owner::Driver)?)
}
