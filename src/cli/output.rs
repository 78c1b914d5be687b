//! What a command prints.

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Error;
use crate::course::Course;
use crate::script::Fault;
use crate::session::GameNote;
use crate::sim::Progress;
use crate::telemetry::Recording;

/// A command's result, for a person and for a script.
pub struct Report {
    /// What a person reads on standard output.
    pub text: String,
    /// The object that `--json` prints in its place.
    pub json: Value,
    /// These go to standard error, or into the object.
    pub warnings: Vec<String>,
    pub exit: Exit,
}

/// How the program ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done,
    /// A check failed, or a goal was missed.
    Failed,
    BadInput,
}

impl Exit {
    /// The exit code, which is higher for a worse ending.
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
        }
    }
}

impl Report {
    /// The result of a command that did its job.
    pub fn new(text: String, json: Value, warnings: Vec<String>) -> Self {
        Self { text, json, warnings, exit: Exit::Done }
    }

    pub fn print(mut self, as_json: bool) {
        if as_json {
            self.json["warnings"] = json!(self.warnings);
            print_json(&self.json);
        } else {
            for warning in &self.warnings {
                print_aside("warning", warning);
            }
            print(&inert(&self.text));
        }
    }
}

pub fn print_json(value: &Value) {
    print(&format!("{value:#}\n"));
}

/// Prints an error on standard error and, for a script, as an object on standard output.
pub fn print_error(error: &Error, as_json: bool) {
    print_aside("error", &error.to_string());
    if as_json {
        print_json(&json!({ "error": error.to_string() }));
    }
}

fn print(text: &str) {
    let mut stdout = std::io::stdout().lock();
    // A reader that has had enough, such as `head`, closes the pipe. That is no fault.
    if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        print_aside("error", &format!("standard output: {error}"));
        std::process::exit(Exit::BadInput.code().into());
    }
}

/// Prints a message on standard error, after a word that says what it is.
fn print_aside(kind: &str, message: &str) {
    // If that is closed there is nowhere to say so, and the exit code still tells the result.
    _ = writeln!(std::io::stderr(), "{kind}: {}", inert(message));
}

/// Keeps a name from a file from giving orders to the terminal.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// Joins the lines of a text, so that no name can forge a line of its own.
pub fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

/// A length or a time without the digits that mean nothing.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// Describes the path that the driver built. It is null if there is none.
pub fn path_json(course: Option<&Course>, start_index: usize) -> Value {
    let Some(Course { path, .. }) = course else { return Value::Null };
    json!({
        "points": path.point_count(),
        "closed": path.closed(),
        "start_index": start_index,
        "length_m": rounded(path.length_m()),
    })
}

/// Describes what ended a driver's run in the last of `frames`. It is null if nothing did.
pub fn fault_json(fault: Option<Fault>, frames: &Recording) -> Value {
    let Some(Fault { kind, line }) = fault else { return Value::Null };
    json!({ "line": line, "frame": frames.len().saturating_sub(1), "message": kind.to_string() })
}

pub fn open_or_closed(closed: bool) -> &'static str {
    if closed { "closed" } else { "open" }
}

/// Shows a bar on standard error while `work` lasts, if that is a terminal.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: f32 = 10_000.0;
    const REDRAW_EVERY: Duration = Duration::from_millis(100);
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")
        .expect("the template is valid");
    let bar = ProgressBar::new(STEPS as u64).with_style(style);
    let progress = &Progress::default();
    // Nothing is sent. The sender is dropped when the work ends, even by a panic.
    let (working, over) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while over.recv_timeout(REDRAW_EVERY) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.share().unwrap_or(0.0) * STEPS) as u64);
            }
            bar.finish_and_clear();
        });
        let _until_done = working;
        work(progress)
    })
}

/// A line for each thing that was found in an Unreal level or assumed, but for those that are warnings.
pub fn game_notes_text(notes: Vec<GameNote>) -> String {
    let mut text = String::new();
    for note in notes.iter().filter(|note| !note.is_warning) {
        text += &format!("{note}\n");
        let Some(offer) = &note.offer else { continue };
        if let Some(command) = &offer.draft_command {
            text += &format!("  Draft a driver file from it: {command}\n");
        }
        text += &format!("  Try the nearest built-in driver: --driver {}\n", offer.nearest);
    }
    text
}
