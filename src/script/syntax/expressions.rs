//! The grammar of expressions, by precedence climbing.

use super::ast::{Expression, ExpressionKind as Kind, Path};
use super::lexer::TokenKind;
use super::parser::{Parsed, ScriptParser};
use super::{literal, unsupported};
use crate::script::diagnostic::Diagnostic;
use crate::script::operator::{BinaryOp, LogicalOp, UnaryOp};
use crate::script::source::Span;
use crate::script::types::{Scalar, Type};

/// An operator that stands between its operands.
#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Logical(LogicalOp),
}

impl Infix {
    /// The operator that a symbol is, and its precedence.
    fn of(symbol: &str) -> Option<(Self, u8)> {
        match symbol {
            "||" => Some((Self::Logical(LogicalOp::Or), 1)),
            "&&" => Some((Self::Logical(LogicalOp::And), 2)),
            _ => BinaryOp::from_symbol(symbol).map(|op| (Self::Binary(op), op.precedence())),
        }
    }
}

impl<'a> ScriptParser<'a> {
    /// An expression that began at `start` and ends with the last token taken.
    pub fn finish(&self, start: Span, kind: Kind<'a>) -> Expression<'a> {
        Expression { kind, span: start.to(self.last_span()) }
    }

    /// A whole expression, with any comma operators.
    pub fn expression(&mut self) -> Parsed<Expression<'a>> {
        let depth = self.depth;
        let mut left = self.assignment()?;
        while self.eat(",") {
            self.descend()?;
            let right = self.assignment()?;
            left = self.finish(left.span, Kind::Comma(left.into(), right.into()));
        }
        self.depth = depth;
        Ok(left)
    }

    /// An expression that ends at a comma.
    pub fn assignment(&mut self) -> Parsed<Expression<'a>> {
        self.nested(|parser| {
            let left = parser.binary(0)?;
            let start = left.span;
            if parser.eat("?") {
                let yes = parser.expression()?.into();
                parser.expect(":")?;
                let no = parser.assignment()?.into();
                return Ok(
                    parser.finish(start, Kind::Conditional { condition: left.into(), yes, no })
                );
            }
            let Some(symbol) = parser.peek(0).strip_suffix('=') else { return Ok(left) };
            if parser.kind(0) != Some(TokenKind::Punctuation) {
                return Ok(left);
            }
            parser.advance();
            let op = BinaryOp::from_symbol(symbol);
            let value = parser.assignment()?.into();
            Ok(parser.finish(start, Kind::Assign { op, target: left.into(), value }))
        })
    }

    /// Operands joined by operators that bind tighter than `above`.
    fn binary(&mut self, above: u8) -> Parsed<Expression<'a>> {
        let depth = self.depth;
        let mut left = self.unary()?;
        while let Some((infix, precedence)) = Infix::of(self.peek(0))
            && precedence > above
        {
            self.advance();
            self.descend()?;
            let start = left.span;
            let right = self.binary(precedence)?.into();
            let kind = match infix {
                Infix::Binary(op) => Kind::Binary(op, left.into(), right),
                Infix::Logical(op) => Kind::Logical(op, left.into(), right),
            };
            left = self.finish(start, kind);
        }
        self.depth = depth;
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expression<'a>> {
        let start = self.span();
        let kind = match self.peek(0) {
            "+" => Kind::Unary(UnaryOp::Plus, self.operand_after(1)?.into()),
            "-" => Kind::Unary(UnaryOp::Negate, self.operand_after(1)?.into()),
            "!" => Kind::Unary(UnaryOp::Not, self.operand_after(1)?.into()),
            "~" => Kind::Unary(UnaryOp::Complement, self.operand_after(1)?.into()),
            symbol @ ("++" | "--") => {
                let target = self.operand_after(1)?.into();
                Kind::Step { op: step_op(symbol), target, postfix: false }
            }
            "*" | "&" => return Err(unsupported::pointer(start)),
            "(" if self.peek(2) == ")"
                && let Some(ty) = Type::named(self.peek(1)) =>
            {
                Kind::Construct { ty, arguments: vec![self.operand_after(3)?] }
            }
            _ => return self.postfix(),
        };
        Ok(self.finish(start, kind))
    }

    /// The operand of a prefix that is so many tokens long.
    fn operand_after(&mut self, tokens: usize) -> Parsed<Expression<'a>> {
        self.position += tokens;
        self.nested(Self::unary)
    }

    fn postfix(&mut self) -> Parsed<Expression<'a>> {
        let depth = self.depth;
        let mut left = self.primary()?;
        let start = left.span;
        while ["(", "[", ".", "->", "++", "--"].contains(&self.peek(0)) {
            self.descend()?;
            let kind = match self.advance().text {
                "(" => Kind::Call { callee: left.into(), arguments: self.list_until(")")? },
                "[" => {
                    let index = self.expression()?.into();
                    self.expect("]")?;
                    Kind::Index { array: left.into(), index }
                }
                "." => Kind::Member { object: left.into(), arrow: false, name: self.name()? },
                "->" => Kind::Member { object: left.into(), arrow: true, name: self.name()? },
                symbol => Kind::Step { op: step_op(symbol), target: left.into(), postfix: true },
            };
            left = self.finish(start, kind);
        }
        self.depth = depth;
        Ok(left)
    }

    /// Expressions with commas between them, and the bracket that closes them.
    pub fn list_until(&mut self, closing: &str) -> Parsed<Vec<Expression<'a>>> {
        let mut items = Vec::new();
        if self.eat(closing) {
            return Ok(items);
        }
        loop {
            items.push(self.nested(Self::assignment)?);
            let comma = self.eat(",");
            if (!comma || closing == "}") && self.eat(closing) {
                return Ok(items);
            }
            if !comma {
                return Err(self.unexpected(&format!("`,` or `{closing}`")));
            }
        }
    }

    fn primary(&mut self) -> Parsed<Expression<'a>> {
        let start = self.span();
        let kind = match (self.kind(0), self.peek(0)) {
            (Some(TokenKind::Number), text) => {
                let (value, ty) = literal::number(text, self.advance().span)?;
                Kind::Literal(value, ty)
            }
            (_, "true" | "false") => {
                Kind::Literal((self.advance().text == "true").into(), Scalar::Bool)
            }
            (_, "(") => {
                self.advance();
                let inner = self.nested(Self::expression)?;
                self.expect(")")?;
                inner.kind
            }
            (_, "{") => {
                self.advance();
                Kind::List(self.list_until("}")?)
            }
            (_, "static_cast") => {
                self.advance();
                let ty = self.type_argument()?;
                self.expect("(")?;
                let arguments = vec![self.nested(Self::expression)?];
                self.expect(")")?;
                Kind::Construct { ty, arguments }
            }
            (_, "Cast") if self.peek(1) == "<" => return Err(unsupported::pointer(start)),
            (Some(TokenKind::Type), word)
                if self.peek(1) != "::"
                    && let Some(ty) = Type::named(word) =>
            {
                self.advance();
                self.constructor(ty)?
            }
            (Some(TokenKind::Name | TokenKind::Type), _) => Kind::Path(self.path()?),
            (Some(TokenKind::Text), _) => {
                return Err(Diagnostic::new(
                    start,
                    "text can stand only in `UE_LOG` and `UPROPERTY`",
                )
                .with_help("to see a value, make it a `UPROPERTY(VisibleAnywhere)`"));
            }
            (_, "[") => {
                return Err(Diagnostic::new(start, "a driver file has no lambdas")
                    .with_help("write a helper function"));
            }
            _ => return Err(self.unexpected("a value")),
        };
        Ok(self.finish(start, kind))
    }

    /// The `(...)` or `{...}` after a type.
    pub fn constructor(&mut self, ty: Type) -> Parsed<Kind<'a>> {
        let closing = if self.eat("{") {
            "}"
        } else {
            self.expect("(")?;
            ")"
        };
        Ok(Kind::Construct { ty, arguments: self.list_until(closing)? })
    }

    fn path(&mut self) -> Parsed<Path<'a>> {
        let first = self.advance();
        if !self.eat("::") {
            return Ok(Path { scope: None, name: first, type_argument: None });
        }
        let mut path = Path { scope: Some(first), name: self.name()?, type_argument: None };
        if path.name.text == "Type" && self.eat("::") {
            path.name = self.name()?;
        }
        if self.peek(0) == "<" && self.kind(1) == Some(TokenKind::Type) && self.peek(2) == ">" {
            path.type_argument = self.type_argument()?.scalar();
        }
        Ok(path)
    }

    /// `<float>`.
    fn type_argument(&mut self) -> Parsed<Type> {
        self.expect("<")?;
        let word = self.advance();
        let ty =
            Type::named(word.text).ok_or_else(|| unsupported::type_name(word.text, word.span))?;
        self.expect(">")?;
        Ok(ty)
    }
}

fn step_op(symbol: &str) -> BinaryOp {
    if symbol == "++" { BinaryOp::Add } else { BinaryOp::Subtract }
}
