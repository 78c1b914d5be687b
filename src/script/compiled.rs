//! A driver file that has been checked, and its code for each purpose.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::check::check;
use super::diagnostic::{CompileError, Diagnostic};
use super::interface::{Interface, Role};
use super::ir::{Purpose, Target};
use super::limits::MAX_SOURCE_BYTES;
use super::lower::{Lowered, lower};
use super::source::{Source, Span};
use super::syntax::{TokenKind, parse, tokenize};
use super::typed::{Program, Stmt, StmtKind, Watch};

/// A driver file that is ready to run. Two are equal if their texts are.
#[derive(Debug)]
pub struct Script {
    source: Source,
    program: Program,
    interface: Interface,
    /// Code is written when a machine first asks for it.
    lowered: Mutex<FxHashMap<Target, Arc<Lowered>>>,
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Script {
    /// Checks a driver file. `file_name` is what the messages call it.
    pub fn compile(file_name: &str, text: &str) -> Result<Self, CompileError> {
        if text.len() > MAX_SOURCE_BYTES {
            let message = format!("the file is larger than {} KiB", MAX_SOURCE_BYTES / 1024);
            let start = Source::new(&text[..text.floor_char_boundary(MAX_SOURCE_BYTES)]);
            return Err(CompileError::new(
                file_name,
                start,
                vec![Diagnostic::new(Span::default(), message)],
            ));
        }
        let source = Source::new(text);
        let (file, mut errors) = parse(&source);
        let (program, interface) = check(&source, &file, &mut errors);
        if !errors.is_empty() {
            return Err(CompileError::new(file_name, source, errors));
        }
        Ok(Self { source, program, interface, lowered: Mutex::default() })
    }

    /// Whether a text is meant as a driver file, even one with errors: it defines `void Tick(`,
    /// and is not a whole class.
    pub fn recognizes(text: &str) -> bool {
        let text = &text[..text.floor_char_boundary(MAX_SOURCE_BYTES)];
        let tokens = tokenize(text).into_iter().filter(|token| token.kind != TokenKind::Comment);
        let words: Vec<_> = tokens.map(|token| &text[token.span.range()]).collect();
        words.windows(3).any(|run| run == ["void", "Tick", "("]) && !words.contains(&"class")
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn interface(&self) -> &Interface {
        &self.interface
    }

    /// Every place whose value the debugger can show. A trace names them by their index.
    pub fn watches(&self) -> &[Watch] {
        &self.program.watches
    }

    /// Where the name of `BeginPlay` is defined, if the file has one.
    pub fn begin_play(&self) -> Option<Span> {
        self.program.begin_play.map(|id| self.program.functions[id].span)
    }

    /// Where each function's name and each statement is. For an `if` or a loop, that is its head.
    pub fn statement_spans(&self) -> Vec<Span> {
        let functions = &self.program.functions;
        let mut spans: Vec<_> = functions.iter().map(|function| function.span).collect();
        let mut pending: Vec<&Stmt> =
            functions.iter().flat_map(|function| &function.body).collect();
        while let Some(statement) = pending.pop() {
            pending.extend(statement.inner());
            if !matches!(statement.kind, StmtKind::Block(_)) {
                spans.push(statement.span);
            }
        }
        spans
    }

    pub(super) fn lowered(&self, target: Target) -> Arc<Lowered> {
        let is_wanted = |role: Role| target.purpose != Purpose::Batch || role.matters_in_batches();
        let roles = self.interface.roles.iter().filter(|binding| is_wanted(binding.role));
        let mut outputs: Vec<_> = roles.map(|binding| binding.member).collect();
        if target.purpose != Purpose::Batch {
            outputs.extend(self.interface.signals.iter().map(|signal| signal.member));
        }
        let mut lowered = self.lowered.lock().unwrap_or_else(PoisonError::into_inner);
        lowered
            .entry(target)
            .or_insert_with(|| lower(&self.program, target, &outputs).into())
            .clone()
    }
}
