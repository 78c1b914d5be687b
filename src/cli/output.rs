//! What a command prints.

use std::io::Write;

use serde_json::{Value, json};

use super::Error;
use crate::sim::Course;

/// A command's result, for a person and for a script.
pub struct Report {
    pub text: String,
    /// An object.
    pub json: Value,
    pub warnings: Vec<String>,
}

impl Report {
    pub fn print(mut self, as_json: bool) {
        if as_json {
            self.json["warnings"] = json!(self.warnings);
            print_json(&self.json);
        } else {
            self.warnings.iter().for_each(|warning| eprintln!("warning: {}", inert(warning)));
            print(&inert(&self.text));
        }
    }
}

pub fn print_json(value: &Value) {
    print(&format!("{value:#}\n"));
}

pub fn print_error(error: &Error, as_json: bool) {
    eprintln!("error: {}", inert(&error.to_string()));
    if as_json {
        print_json(&json!({ "error": error.to_string() }));
    }
}

fn print(text: &str) {
    // A reader that has had enough, such as `head`, closes the pipe. That is no fault.
    if let Err(error) = std::io::stdout().write_all(text.as_bytes())
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        eprintln!("error: standard output: {error}");
        std::process::exit(super::BAD_INPUT.into());
    }
}

/// Keeps a name from a file from giving orders to the terminal.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A length or a time without the digits that mean nothing.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

pub fn path_json(course: Option<&Course>, start_index: usize) -> Value {
    course.map_or(Value::Null, |Course { path, .. }| {
        json!({
            "points": path.point_count(),
            "closed": path.closed(),
            "start_index": start_index,
            "length_m": rounded(path.length_m()),
        })
    })
}

pub fn open_or_closed(closed: bool) -> &'static str {
    if closed { "closed" } else { "open" }
}
