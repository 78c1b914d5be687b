//! The parser's place among the tokens, and how it gets going again after an error.

use rustc_hash::FxHashSet;

use super::ast::Name;
use super::lexer::{Token, TokenKind};
use super::unsupported;
use crate::script::diagnostic::Diagnostic;
use crate::script::limits::MAX_NESTING;
use crate::script::source::{Source, Span};

pub type Parsed<T> = Result<T, Diagnostic>;

/// A recursive-descent parser. Its grammar is in the files beside this one.
pub struct ScriptParser<'a> {
    pub source: &'a Source,
    /// Without comments.
    tokens: Vec<Token>,
    /// The index of the next token.
    pub position: usize,
    /// How deep the tree is at this place.
    pub depth: usize,
    pub errors: Vec<Diagnostic>,
    pub doubtful_names: FxHashSet<&'a str>,
}

impl<'a> ScriptParser<'a> {
    pub fn new(source: &'a Source, all_tokens: &[Token]) -> Self {
        let mut tokens = Vec::new();
        let mut errors = Vec::new();
        for &token in all_tokens {
            match token.kind {
                TokenKind::Comment => {}
                TokenKind::Directive => errors.push(
                    Diagnostic::new(token.span, "a driver file has no preprocessor").with_help(
                        "remove the line; for a constant, write `static constexpr float Name = 1.f;`",
                    ),
                ),
                _ => tokens.push(token),
            }
        }
        Self { source, tokens, position: 0, depth: 0, errors, doubtful_names: FxHashSet::default() }
    }

    pub fn at_end(&self) -> bool {
        self.position >= self.tokens.len()
    }

    /// The kind of the token that is `ahead` of the next one.
    pub fn kind(&self, ahead: usize) -> Option<TokenKind> {
        self.tokens.get(self.position + ahead).map(|token| token.kind)
    }

    /// The text of the token that is `ahead` of the next one. It is empty past the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.position + ahead).map_or("", |token| self.source.slice(token.span))
    }

    /// Where the next token is, or the last one at the end of the file.
    pub fn span(&self) -> Span {
        self.tokens.get(self.position).map_or(self.last_span(), |token| token.span)
    }

    /// Where the token before the next is.
    pub fn last_span(&self) -> Span {
        self.tokens[..self.position].last().map_or(Span::default(), |token| token.span)
    }

    pub fn advance(&mut self) -> Name<'a> {
        let taken = Name { text: self.peek(0), span: self.span() };
        self.position = (self.position + 1).min(self.tokens.len());
        taken
    }

    /// Takes the next token if it is `text`.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        self.position += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        match self.kind(0) {
            Some(TokenKind::Name) => Ok(self.advance()),
            _ => Err(self.unexpected("a name")),
        }
    }

    /// A `;` that is missing at the end of a line is reported, and the parser goes on as if it were there.
    pub fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(";") {
            return Ok(());
        }
        let last = self.last_span();
        let ends_line = self.source.line_of(last.start) < self.source.line_of(self.span().start);
        if !(ends_line || self.at_end() || self.peek(0) == "}") {
            return Err(self.unexpected("`;`"));
        }
        let error = Diagnostic::new(Span::new(last.end, last.end), "a `;` is missing");
        self.errors.push(error.with_help("add `;` here"));
        Ok(())
    }

    /// The error for a next token that is not what was `wanted`.
    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found = self.peek(0);
        let span = self.span();
        match self.kind(0) {
            None => Diagnostic::new(span, format!("expected {wanted}, but the file ends here")),
            Some(TokenKind::Invalid) => unsupported::invalid(found, span),
            Some(_) => unsupported::keyword(found, span).unwrap_or_else(|| {
                Diagnostic::new(span, format!("expected {wanted}, but found `{found}`"))
            }),
        }
    }

    /// Goes one level down the tree. The caller puts [`Self::depth`] back.
    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= MAX_NESTING {
            return Ok(());
        }
        Err(Diagnostic::new(self.span(), format!("this nests more than {MAX_NESTING} levels deep"))
            .with_help("break it up with variables or helpers"))
    }

    /// Parses something that is one level down the tree.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = self.descend().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    /// Passes over `(...)`, whatever is in it.
    pub fn skip_parentheses(&mut self) -> Parsed<()> {
        self.expect("(")?;
        let mut open = 1;
        while open > 0 {
            if self.at_end() || self.peek(0) == ";" || self.kind(0) == Some(TokenKind::Invalid) {
                return Err(self.unexpected("`)`"));
            }
            match self.advance().text {
                "(" => open += 1,
                ")" => open -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Reports an error, and passes over the statement or member that began at token `start`.
    pub fn recover(&mut self, error: Diagnostic, start: usize) {
        self.errors.push(error);
        let failed_at = std::mem::replace(&mut self.position, start);
        let is_for = self.peek(0) == "for";
        let mut braces = 0_usize;
        let mut parentheses = 0_usize;
        let mut may_be_declared = false;
        while !self.at_end() {
            // This brace closes the block around it.
            if self.peek(0) == "}" && braces == 0 && self.position > start {
                break;
            }
            let is_name = self.kind(0) == Some(TokenKind::Name);
            let is_type = self.kind(0) == Some(TokenKind::Type);
            let text = self.advance().text;
            if is_name && may_be_declared && braces == 0 {
                self.doubtful_names.insert(text);
            }
            may_be_declared = is_name || is_type || ["*", "&", ">", ",", "auto"].contains(&text);
            match text {
                "{" => braces += 1,
                "}" => braces = braces.saturating_sub(1),
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                _ => {}
            }
            let ends = text == "}" || (text == ";" && !(is_for && parentheses > 0));
            let goes_on = ["else", ";", ")", ","].contains(&self.peek(0));
            if ends && !goes_on && braces == 0 && self.position > failed_at {
                break;
            }
        }
    }
}
