//! A name or a value, as each language writes it. A number is the shortest that gives the same 32 bits.

use crate::params::{Spec, Value};

/// One line that ends in a quote, so that it is a Python string and cannot escape a comment.
pub fn quoted(name: &str) -> String {
    let breaks_line =
        |c: char| (c.is_control() && !c.is_ascii()) || "\u{7f}\u{2028}\u{2029}".contains(c);
    serde_json::Value::from(name.replace(breaks_line, " ")).to_string()
}

/// A parameter's unit, to end a line in a language whose comments begin with `comment`.
pub fn unit_note(spec: &Spec, comment: &str) -> String {
    match spec.unit.symbol() {
        "" => String::new(),
        // Plain ASCII is safe in every compiler's code page.
        unit => format!("  {comment} {}", unit.replace('°', "degrees")),
    }
}

/// A C++ member with its value. A choice has the type `text_type`.
pub fn cpp_declaration(spec: &Spec, value: &Value, text_type: &str) -> String {
    let name = spec.name;
    match value {
        Value::Number(number) if number.fract() == 0.0 => format!("float {name} = {number}.f;"),
        Value::Number(number) => format!("float {name} = {number}f;"),
        Value::Choice(choice) => format!("{text_type} {name} = \"{choice}\";"),
        other => format!("bool {name} = {other};"),
    }
}

/// As an ini file or a DataTable has it.
pub fn config_text(value: &Value) -> String {
    match value {
        Value::Switch(true) => "True".into(),
        Value::Switch(false) => "False".into(),
        other => other.to_string(),
    }
}

/// As the Details panel has it, where a float always has its point.
pub fn details_text(value: &Value) -> String {
    match value {
        Value::Number(number) if number.fract() == 0.0 => format!("{number}.0"),
        other => config_text(other),
    }
}

pub fn python_text(value: &Value) -> String {
    match value {
        Value::Choice(choice) => quoted(choice),
        other => details_text(other),
    }
}
