//! A driver file's text with the tuned values as its defaults.

use std::ops::Range;

use super::property::DriverProperty;
use crate::driver::Tuning;
use crate::driver::file::DriverFile;
use crate::script::{TokenKind, tokenize};

/// The text of `file`, changed only where a default is not the value in `tuning`.
pub fn with_defaults(file: &DriverFile, tuning: &Tuning) -> String {
    let defaults = tuning.defaults();
    let text = rewritten(file, tuning, |property| !defaults.has_values(&property.values));
    // One default may be worked out from another, and so have moved with it.
    let Ok(draft) = DriverFile::compile(file.name(), &text) else { return text };
    let drafted = Tuning::from(draft);
    if tuning.changes_from(&drafted).next().is_none() {
        return text;
    }
    rewritten(file, tuning, |_| true)
}

fn rewritten(
    file: &DriverFile,
    tuning: &Tuning,
    is_written: impl Fn(&DriverProperty) -> bool,
) -> String {
    let text = file.text();
    let declared = file.parameters().map(|(_, parameter)| &parameter.property);
    let names = declared.filter(|property| property.component == 0).map(|property| property.span);
    let mut result = String::new();
    let mut copied_to = 0;
    for (name, property) in names.zip(DriverProperty::all_of(tuning)) {
        if is_written(&property) {
            let old = initializer_after(text, name.end);
            result += &text[copied_to..old.start];
            result += &format!(" = {}", property.cpp_value());
            copied_to = old.end;
        }
    }
    result + &text[copied_to..]
}

/// Where the first value stands of the member whose name ends at `name_end`, with its `=` and the
/// space before. If the member has none, it is the empty range where one would go.
fn initializer_after(text: &str, name_end: usize) -> Range<usize> {
    let rest = &text[name_end..];
    let mut start = None;
    let mut end = 0;
    let mut depth = 0;
    for token in tokenize(rest).into_iter().filter(|token| token.kind != TokenKind::Comment) {
        let word = &rest[token.span.range()];
        if depth == 0 && matches!(word, ";" | ",") {
            break;
        }
        if depth == 0 && matches!(word, "=" | "{") {
            start.get_or_insert(end);
        }
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        end = token.span.end;
    }
    name_end + start.unwrap_or(end)..name_end + end
}
