//! The comment by which a parameter file names its driver.

use super::syntax::quoted;
use crate::driver::Tuning;
use crate::formats::cpp::pattern;

/// The line, in a language whose comments begin with `comment`. The default driver needs none.
pub fn write(tuning: &Tuning, comment: &str) -> String {
    match tuning.as_file() {
        Some(_) => format!("{comment} Driver: {}\n", quoted(tuning.name())),
        None => String::new(),
    }
}

/// The name in such a line, if the text has one.
pub fn read(text: &str) -> Option<String> {
    let (_, [name]) = pattern!(r#"(?m)^(?:#|//|;) Driver: (".*")\s*$"#).captures(text)?.extract();
    serde_json::from_str(name).ok()
}
