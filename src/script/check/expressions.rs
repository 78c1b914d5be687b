//! Checking expressions.

use super::advice;
use super::checker::{Checked, Checker, Reported};
use crate::script::diagnostic::Diagnostic;
use crate::script::library::{FunctionOwner, builtins};
use crate::script::source::Span;
use crate::script::syntax::ast::{Expression, ExpressionKind as Kind, Name};
use crate::script::typed::{Expr, ExprKind};
use crate::script::types::{Scalar, Type};

impl<'a> Checker<'a> {
    pub fn expression(&mut self, expression: &Expression<'a>) -> Checked<Expr> {
        let span = expression.span;
        match &expression.kind {
            Kind::Literal(value, ty) => Ok(Expr::number(*value, Type::Scalar(*ty), span)),
            Kind::Path(path) => self.path(path, span),
            Kind::Member { object, arrow, name } => self.field(object, *arrow, *name, span),
            Kind::Index { array, index } => self.index(array, index, span),
            Kind::Call { callee, arguments } => self.call(callee, arguments, span),
            Kind::Construct { ty, arguments } => self.construct(*ty, arguments, span),
            Kind::List(_) => self.fail_with_help(
                span,
                "this list has no type",
                "name one, as in `FVector(X, Y, Z)`",
            ),
            Kind::Unary(op, operand) => self.unary(*op, operand, span),
            Kind::Binary(op, left, right) => {
                let [left, right] = self.both(left, right)?;
                self.binary(*op, left, right, span)
            }
            Kind::Logical(op, left, right) => self.logical(*op, left, right, span),
            Kind::Conditional { condition, yes, no } => self.conditional(condition, yes, no, span),
            Kind::Assign { op, target, value } => self.assignment(*op, target, value, span),
            Kind::Step { op, target, postfix } => self.step(*op, target, *postfix, span),
            Kind::Comma(first, second) => self.comma(first, second, span),
        }
    }

    /// Checks two expressions, so that an error in the first does not hide one in the second.
    pub fn both(&mut self, first: &Expression<'a>, second: &Expression<'a>) -> Checked<[Expr; 2]> {
        let first = self.expression(first);
        let second = self.expression(second);
        Ok([first?, second?])
    }

    /// As [`Self::both`], for any number.
    pub fn each(&mut self, expressions: &[Expression<'a>]) -> Checked<Vec<Expr>> {
        let checked: Vec<_> = expressions.iter().map(|each| self.expression(each)).collect();
        checked.into_iter().collect()
    }

    /// An expression where a value of `ty` is wanted. It may be a list in braces.
    pub fn expression_as(&mut self, expression: &Expression<'a>, ty: Type) -> Checked<Expr> {
        let Kind::List(items) = &expression.kind else {
            let expr = self.expression(expression)?;
            return self.convert(expr, ty);
        };
        match (ty, &items[..]) {
            (Type::Array(element, length), _) => {
                self.array_list(items, element, length, expression.span)
            }
            (Type::Scalar(scalar), [only]) => self.list_item(only, scalar),
            _ => self.construct(ty, items, expression.span),
        }
    }

    fn array_list(
        &mut self,
        items: &[Expression<'a>],
        element: Scalar,
        length: usize,
        span: Span,
    ) -> Checked<Expr> {
        if let Some(extra) = items.get(length) {
            return self.fail(extra.span, format!("the array has room for only {length}"));
        }
        let items: Vec<_> = items.iter().map(|item| self.list_item(item, element)).collect();
        let items = items.into_iter().collect::<Checked<_>>()?;
        Ok(Expr::new(ExprKind::List(items), Type::Array(element, length), span))
    }

    fn list_item(&mut self, item: &Expression<'a>, to: Scalar) -> Checked<Expr> {
        let expr = self.expression(item)?;
        if expr.ty.scalar().is_some_and(Scalar::is_floating) && !to.is_floating() {
            let message = format!("braces do not narrow a `{}` to `{}`", expr.ty, to.name());
            return self.fail_with_help(
                expr.span,
                message,
                format!("write `static_cast<{}>(...)`", to.name()),
            );
        }
        self.convert(expr, Type::Scalar(to))
    }

    /// A constructor or a cast.
    fn construct(&mut self, ty: Type, arguments: &[Expression<'a>], span: Span) -> Checked<Expr> {
        let mut arguments = self.each(arguments)?;
        let is_cast = |from: Type| ty == from || ty == Type::Void || ty.scalar().is_some();
        let Some(only) = arguments.pop_if(|last| is_cast(last.ty)) else {
            if arguments.is_empty() {
                return Ok(Expr::zeroed(ty, span));
            }
            return self.constructor(ty, arguments, span);
        };
        if !arguments.is_empty() {
            return self.fail(
                span,
                format!("`{ty}` cannot be made from these {} values", arguments.len() + 1),
            );
        }
        if ty == Type::Void {
            return Ok(Expr::new(ExprKind::Comma([only, Expr::zeroed(ty, span)].into()), ty, span));
        }
        let converted = self.convert(only, ty)?;
        Ok(Expr::new(ExprKind::Convert(converted.into()), ty, span))
    }

    fn comma(
        &mut self,
        first: &Expression<'a>,
        second: &Expression<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let pair = self.both(first, second)?;
        let ty = pair[1].ty;
        if matches!(ty, Type::Array(..)) {
            return self.fail(pair[1].span, "a whole array cannot stand here");
        }
        Ok(Expr::new(ExprKind::Comma(pair.into()), ty, span))
    }

    fn index(
        &mut self,
        array: &Expression<'a>,
        index: &Expression<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let [array, index] = self.both(array, index)?;
        let (Type::Array(element, _), ExprKind::Variable(variable)) = (array.ty, &array.kind)
        else {
            let help = (array.ty == Type::Vector).then(|| "write `.X`, `.Y` or `.Z`".into());
            let error = Diagnostic::new(array.span, format!("a `{}` is not an array", array.ty));
            return Err(self.report(error.with_optional_help(help)));
        };
        if index.ty.scalar().is_none_or(Scalar::is_floating) {
            let message = format!("an index is a whole number, and this is `{}`", index.ty);
            return self.fail_with_help(
                index.span,
                message,
                "round it, as with `FMath::FloorToInt`",
            );
        }
        Ok(Expr::new(
            ExprKind::Index { array: *variable, index: index.into() },
            Type::Scalar(element),
            span,
        ))
    }

    /// What stands before the `.` or the `->` of a `member`.
    pub fn receiver(
        &mut self,
        object: &Expression<'a>,
        arrow: bool,
        member: Name,
    ) -> Checked<Expr> {
        // What is asked of an unknown pointer tells which of ours was meant.
        if let Kind::Path(path) = &object.kind
            && arrow
            && !self.is_known(path.name.text)
            && let Some(meant) = advice::object_with(member.text)
        {
            let message = format!("`{}` is not declared", path.name.text);
            return self.fail_with_help(object.span, message, format!("write `{}`", meant.name()));
        }
        let receiver = self.expression(object)?;
        let between = Span::new(receiver.span.end, member.span.start);
        match (receiver.ty, arrow) {
            (Type::Object(object), false) => self.fail_with_help(
                between,
                format!("`{}` is a pointer", object.name()),
                "write `->`",
            ),
            (Type::Object(_), true) | (_, false) => Ok(receiver),
            (ty, true) => {
                self.fail_with_help(between, format!("a `{ty}` is not a pointer"), "write `.`")
            }
        }
    }

    fn field(
        &mut self,
        object: &Expression<'a>,
        arrow: bool,
        name: Name,
        span: Span,
    ) -> Checked<Expr> {
        let whole = self.receiver(object, arrow, name)?;
        match whole.ty.fields().iter().position(|field| *field == name.text) {
            Some(field) => Ok(Expr::new(ExprKind::Field(whole.into(), field), Type::DOUBLE, span)),
            None => Err(self.no_such_member(whole.ty, name)),
        }
    }

    pub fn no_such_member(&mut self, ty: Type, Name { text, span }: Name) -> Reported {
        let methods =
            builtins().filter(|it| it.owner == FunctionOwner::Method(ty)).map(|it| it.name);
        let error = if methods.clone().any(|method| method == text) {
            Diagnostic::new(span, format!("`{text}` is a function"))
                .with_help(format!("write `{text}()`"))
        } else if ty.fields().contains(&text) {
            Diagnostic::new(span, format!("`{text}` is not a function"))
                .with_help("remove the `()`")
        } else {
            let help = advice::for_name(text, methods.chain(ty.fields().iter().copied()));
            Diagnostic::new(span, format!("`{ty}` has no `{text}` in a driver file"))
                .with_optional_help(help)
        };
        self.report(error)
    }
}
