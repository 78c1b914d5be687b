//! What is wrong with a driver file, and where.

use std::fmt;
use std::ops::Range;

use codespan_reporting::diagnostic::{Diagnostic as Report, Label};
use codespan_reporting::files::{Error as FilesError, Files};
use codespan_reporting::term;

use super::limits::MAX_ERRORS;
use super::source::{Source, Span};

/// A longer line is not quoted, since it would bury the message.
const LONGEST_QUOTED_LINE: usize = 400;

/// A longer name is not compared with others, which takes the square of its length.
const LONGEST_SLIP: usize = 80;

/// One error in a driver file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    /// What to write instead, where that is known.
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(super) fn with_optional_help(mut self, help: Option<String>) -> Self {
        self.help = help;
        self
    }
}

/// Help that names the one of `names` which `typed` is a slip for, if any is near enough.
pub fn did_you_mean<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    if typed.len() > LONGEST_SLIP {
        return None;
    }
    let typed = typed.to_lowercase();
    let edits = |name: &str| strsim::osa_distance(&typed, &name.to_lowercase());
    let nearest = names.filter(|name| name.len() <= LONGEST_SLIP).min_by_key(|name| edits(name))?;
    (edits(nearest) <= typed.len() / 3).then(|| format!("did you mean `{nearest}`?"))
}

/// Why a driver file was refused. It displays as a compiler's messages do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    /// What the messages call the file.
    pub file_name: String,
    pub source: Source,
    /// One or more, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl CompileError {
    pub(super) fn new(file_name: &str, source: Source, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        diagnostics.dedup_by_key(|diagnostic| diagnostic.span.start);
        diagnostics.truncate(MAX_ERRORS);
        Self { file_name: file_name.into(), source, diagnostics }
    }

    /// One diagnostic on one line: `file:line:column: message; help`.
    pub fn brief(&self, diagnostic: &Diagnostic) -> String {
        let line = self.source.line_of(diagnostic.span.start);
        let column = self.source.column_of(diagnostic.span.start);
        let help = diagnostic.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        format!("{}:{line}:{column}: {}{help}", self.file_name, diagnostic.message)
    }

    /// One diagnostic with its source line, and carets under the place.
    pub fn quoted(&self, diagnostic: &Diagnostic) -> String {
        let Span { start, end } = diagnostic.span;
        let line = self.source.line_of(start);
        let text = self.source.line_text(line);
        let brief = || format!("error: {}", self.brief(diagnostic));
        if text.len() > LONGEST_QUOTED_LINE {
            return brief();
        }
        let line_end = self.source.line_span(line).start + text.len();
        let report = Report::error()
            .with_message(&diagnostic.message)
            .with_label(Label::primary((), start..end.min(line_end).max(start)))
            .with_notes(diagnostic.help.iter().map(|help| format!("help: {help}")).collect());
        let config = term::Config { chars: term::Chars::ascii(), ..term::Config::default() };
        match term::emit_into_string(&config, self, &report) {
            Ok(quoted) => quoted.trim_end().replace(|c: char| c.is_control() && c != '\n', " "),
            Err(_) => brief(),
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted: Vec<_> = self.diagnostics.iter().map(|each| self.quoted(each)).collect();
        f.write_str(&quoted.join("\n\n"))
    }
}

impl std::error::Error for CompileError {}

impl<'a> Files<'a> for CompileError {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, FilesError> {
        Ok(&self.file_name)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, FilesError> {
        Ok(self.source.text())
    }

    fn line_index(&'a self, (): (), offset: usize) -> Result<usize, FilesError> {
        Ok(self.source.line_of(offset) - 1)
    }

    fn line_range(&'a self, (): (), index: usize) -> Result<Range<usize>, FilesError> {
        Ok(self.source.line_span(index + 1).range())
    }
}
