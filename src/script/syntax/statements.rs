//! The grammar of statements.

use super::ast::{Expression, ExpressionKind, Path, Statement, StatementKind as Kind};
use super::parser::{Parsed, ScriptParser};
use crate::script::diagnostic::Diagnostic;
use crate::script::source::Span;

/// Macros that do nothing here, whatever they are given.
const SILENT_MACROS: [&str; 3] = ["UE_LOG", "check", "checkf"];

impl<'a> ScriptParser<'a> {
    /// `{ ... }`. A statement with an error is reported and passed over.
    pub fn block(&mut self) -> Parsed<Vec<Statement<'a>>> {
        let opening = self.span();
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.at_end() {
                return Err(
                    Diagnostic::new(opening, "this `{` is never closed").with_help("add `}`")
                );
            }
            let start = self.position;
            let span = self.span();
            match self.statement() {
                Ok(statement) => statements.push(statement),
                Err(error) if self.at_end() => return Err(error),
                Err(error) => {
                    self.recover(error, start);
                    statements.push(Statement { kind: Kind::Broken, span });
                }
            }
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        self.nested(|parser| match parser.peek(0) {
            "{" => Ok(Statement { span: parser.span(), kind: Kind::Block(parser.block()?) }),
            "if" => parser.if_statement(),
            "while" => parser.while_statement(),
            "for" => parser.for_statement(),
            word if SILENT_MACROS.contains(&word) => parser.silent_macro(),
            _ => {
                let statement = parser.simple_statement()?;
                parser.semicolon()?;
                Ok(statement)
            }
        })
    }

    /// In Unreal it stands for a block, so its `;` may be left out.
    fn silent_macro(&mut self) -> Parsed<Statement<'a>> {
        let start = self.advance().span;
        self.skip_parentheses()?;
        self.eat(";");
        Ok(Statement { kind: Kind::Empty, span: start.to(self.last_span()) })
    }

    /// A statement that holds no other, without its `;`.
    fn simple_statement(&mut self) -> Parsed<Statement<'a>> {
        let start = self.span();
        let kind = if self.eat("break") {
            Kind::Break
        } else if self.eat("continue") {
            Kind::Continue
        } else if self.eat("return") {
            Kind::Return(self.expression_before(";")?)
        } else {
            return self.clause();
        };
        Ok(Statement { kind, span: start.to(self.last_span()) })
    }

    /// A declaration, an expression or nothing, as may open a `for`.
    fn clause(&mut self) -> Parsed<Statement<'a>> {
        let start = self.span();
        let kind = if self.at_declaration() {
            let spec = self.type_spec()?;
            Kind::Declaration(self.declaration(spec)?)
        } else {
            self.expression_before(";")?.map_or(Kind::Empty, Kind::Expression)
        };
        Ok(Statement { kind, span: start.to(self.last_span()) })
    }

    fn expression_before(&mut self, end: &str) -> Parsed<Option<Expression<'a>>> {
        if self.peek(0) == end { Ok(None) } else { self.expression().map(Some) }
    }

    /// The keyword of an `if` or a loop, and its `(`.
    fn head(&mut self) -> Parsed<Span> {
        let keyword = self.advance().span;
        self.expect("(")?;
        Ok(keyword)
    }

    /// The `)` that closes a head which began at `start`, and the statement after it.
    fn body(&mut self, start: Span) -> Parsed<(Span, Box<Statement<'a>>)> {
        self.expect(")")?;
        Ok((start.to(self.last_span()), self.statement()?.into()))
    }

    fn if_statement(&mut self) -> Parsed<Statement<'a>> {
        let start = self.head()?;
        let declared = if self.at_declaration() { Some(self.clause()?) } else { None };
        let condition = match declared.as_ref().map(|statement| &statement.kind) {
            Some(Kind::Declaration(declaration)) if !self.eat(";") => {
                let name = declaration.declarators[0].name;
                let path = Path { scope: None, name, type_argument: None };
                Expression { kind: ExpressionKind::Path(path), span: name.span }
            }
            _ => self.expression()?,
        };
        let (span, then) = self.body(start)?;
        let otherwise = if self.eat("else") { Some(self.statement()?.into()) } else { None };
        let statement = Statement { kind: Kind::If { condition, then, otherwise }, span };
        Ok(match declared {
            Some(first) => Statement { kind: Kind::Block(vec![first, statement]), span },
            None => statement,
        })
    }

    fn while_statement(&mut self) -> Parsed<Statement<'a>> {
        let start = self.head()?;
        let condition = Some(self.expression()?);
        let (span, body) = self.body(start)?;
        Ok(Statement { kind: Kind::Loop { condition, step: None, body }, span })
    }

    fn for_statement(&mut self) -> Parsed<Statement<'a>> {
        let start = self.head()?;
        let first = self.clause()?;
        if self.peek(0) == ":"
            && let Kind::Declaration(element) = first.kind
        {
            self.advance();
            let array = self.expression()?;
            let (span, body) = self.body(start)?;
            return Ok(Statement { kind: Kind::ForEach { element, array, body }, span });
        }
        self.expect(";")?;
        let condition = self.expression_before(";")?;
        self.expect(";")?;
        let step = self.expression_before(")")?.map(Box::new);
        let (span, body) = self.body(start)?;
        let repeated = Statement { kind: Kind::Loop { condition, step, body }, span };
        Ok(Statement { kind: Kind::Block(vec![first, repeated]), span })
    }
}
