//! A name or a value, as each language writes it. A number is the shortest that gives the same 32 bits.

use crate::params::{Spec, Value};
use crate::script::Scalar;

/// One line that ends in a quote, so that it is a Python string and cannot escape a comment.
pub fn quoted(name: &str) -> String {
    let breaks_line =
        |c: char| (c.is_control() && !c.is_ascii()) || "\u{7f}\u{2028}\u{2029}".contains(c);
    serde_json::Value::from(name.replace(breaks_line, " ")).to_string()
}

/// Text from a driver file, made safe for a comment. In C++ a last backslash would join the next line to it.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() || c == '\\', " ")
}

/// A whole line, in a language whose comments begin with `comment`.
pub fn comment_line(comment: &str, text: &str) -> String {
    format!("{comment} {}\n", inert(text))
}

/// A name such as `Offset.X` has to be quoted.
pub fn toml_key(name: &str) -> String {
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { name.into() } else { quoted(name) }
}

/// A parameter's unit, to end a line in a language whose comments begin with `comment`.
pub fn unit_note(spec: &Spec, comment: &str) -> String {
    match spec.unit.symbol() {
        "" => String::new(),
        // Plain ASCII is safe in every compiler's code page.
        unit => format!("  {comment} {}", inert(&unit.replace('°', "degrees"))),
    }
}

/// As C++ writes a value of this type.
pub fn cpp_literal(value: &Value, ty: Scalar) -> String {
    match (value, ty) {
        (Value::Number(number), Scalar::Float) if number.fract() == 0.0 => format!("{number}.f"),
        (Value::Number(number), Scalar::Float) => format!("{number}f"),
        (Value::Number(_), _) => details_text(value, ty),
        (Value::Choice(choice), _) => format!("\"{choice}\""),
        (other, _) => other.to_string(),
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

/// As the Details panel has it, where a float always has its point and a whole number never.
pub fn details_text(value: &Value, ty: Scalar) -> String {
    match value {
        Value::Number(number) if number.fract() == 0.0 && ty.is_floating() => format!("{number}.0"),
        other => config_text(other),
    }
}

pub fn python_text(value: &Value, ty: Scalar) -> String {
    match value {
        Value::Choice(choice) => quoted(choice),
        other => details_text(other, ty),
    }
}
