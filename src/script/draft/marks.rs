//! The comments that say what is left to mend.

use std::collections::BTreeMap;

use crate::script::compiled::Script;

/// What each such comment starts with, so that a search finds them all.
pub const MARK: &str = "// MEND:";

/// A text with the checker's messages at the ends of their lines.
pub struct Marked {
    pub text: String,
    /// How many lines have one.
    pub count: usize,
}

/// No line is added, so a message that names a line stays true.
pub fn marked(name: &str, text: &str) -> Marked {
    let mut messages: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    if let Err(error) = Script::compile(name, text) {
        for diagnostic in &error.diagnostics {
            let help = diagnostic.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            let message = format!("{}{help}", diagnostic.message).replace('\n', " ");
            let of_line = messages.entry(error.source.line_of(diagnostic.span.start)).or_default();
            if !of_line.contains(&message) {
                of_line.push(message);
            }
        }
    }
    let mut marked = String::new();
    for (index, line) in text.lines().enumerate() {
        marked += line.trim_end();
        if let Some(messages) = messages.get(&(index + 1)) {
            marked += &format!(" {MARK} {}", messages.join(". Also, "));
        }
        marked.push('\n');
    }
    Marked { text: marked, count: messages.len() }
}
