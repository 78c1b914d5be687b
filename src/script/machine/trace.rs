//! What each line of a driver did in one frame.

use super::log::ProbeVisit;
use crate::script::compiled::Script;
use crate::script::ir::ProbeKind;
use crate::script::source::Span;
use crate::script::typed::{Watch, WatchId};
use crate::script::types::{Scalar, Type};

/// One frame of a driver, line by line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// One for each line of the file, from its first.
    pub lines: Vec<LineTrace>,
}

/// What one line did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineTrace {
    /// Whether any of its statements ran. `None` for a line with none, such as a comment or a brace.
    pub ran: Option<bool>,
    /// In the order in which they were first worked out.
    pub values: Vec<WatchValue>,
}

/// What a watch saw.
#[derive(Clone, Debug, PartialEq)]
pub struct WatchValue {
    /// Its index among [`Script::watches`].
    pub watch: WatchId,
    /// The numbers of the last value: one, or those of a vector.
    pub numbers: Vec<f64>,
    /// How often it was reached, which in a loop or a helper may be more than once.
    pub times: usize,
}

impl Trace {
    pub(super) fn new<'a>(script: &Script, entries: impl Iterator<Item = ProbeVisit<'a>>) -> Self {
        let source = script.source();
        let mut lines = vec![LineTrace::default(); source.line_count()];
        let lines_of = |span: Span| source.line_of(span.start) - 1..source.line_of(span.end);
        for line in script.statement_spans().into_iter().flat_map(lines_of) {
            lines[line].ran = Some(false);
        }
        for ProbeVisit { probe, values, .. } in entries {
            match probe.kind {
                ProbeKind::Statement => {
                    for line in &mut lines[lines_of(probe.span)] {
                        line.ran = Some(true);
                    }
                }
                ProbeKind::Watch(watch) => {
                    let line = source.line_of(script.watches()[watch].span.start);
                    lines[line - 1].note(watch, values);
                }
                _ => {}
            }
        }
        Self { lines }
    }

    /// A line by its number, from 1.
    pub fn line(&self, number: usize) -> Option<&LineTrace> {
        self.lines.get(number.checked_sub(1)?)
    }
}

impl LineTrace {
    fn note(&mut self, watch: WatchId, numbers: &[f64]) {
        match self.values.iter_mut().find(|value| value.watch == watch) {
            Some(value) => {
                value.numbers.copy_from_slice(numbers);
                value.times += 1;
            }
            None => self.values.push(WatchValue { watch, numbers: numbers.into(), times: 1 }),
        }
    }
}

impl WatchValue {
    /// The value as a person reads it: `true`, `3`, `0.1235` or `(1204, -88.2, 0)`.
    pub fn text(&self, watch: &Watch) -> String {
        let word = |&number: &f64| match watch.ty.component() {
            Scalar::Bool => (number != 0.0).to_string(),
            Scalar::Int32 | Scalar::Int64 => number.to_string(),
            Scalar::Float | Scalar::Double => four_figures(number),
        };
        let words: Vec<_> = self.numbers.iter().map(word).collect();
        if matches!(watch.ty, Type::Scalar(_)) {
            words.concat()
        } else {
            format!("({})", words.join(", "))
        }
    }
}

/// Whole digits are never rounded away.
fn four_figures(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        1e-4..1e3 => format!("{number:.3e}").parse().unwrap_or(number).to_string(),
        1e3..1e9 => format!("{number:.0}"),
        _ => format!("{number:.3e}"),
    }
}
