//! Checking operators and assignments.

use super::checker::{Checked, Checker};
use crate::script::diagnostic::Diagnostic;
use crate::script::operator::{BinaryOp, LogicalOp, UnaryOp};
use crate::script::source::Span;
use crate::script::syntax::ast::Expression;
use crate::script::typed::{Assign, Expr, ExprKind};
use crate::script::types::Type;

impl<'a> Checker<'a> {
    pub fn unary(&mut self, op: UnaryOp, operand: &Expression<'a>, span: Span) -> Checked<Expr> {
        let mut operand = self.expression(operand)?;
        let ty = match (op, operand.ty) {
            (UnaryOp::Not, _) => {
                operand = self.convert(operand, Type::BOOL)?;
                Type::BOOL
            }
            (UnaryOp::Complement, Type::Scalar(scalar)) if scalar.is_floating() => {
                return self.fail(span, "`~` needs a whole number");
            }
            (_, Type::Scalar(scalar)) => Type::Scalar(scalar.promoted()),
            (UnaryOp::Negate, _) => return self.overloaded("-", vec![operand], span),
            (_, ty) => {
                return self.fail(span, format!("this operator needs a number, and not `{ty}`"));
            }
        };
        Ok(Expr::new(ExprKind::Unary(op, operand.into()), ty, span))
    }

    pub fn binary(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        let (Some(left_ty), Some(right_ty)) = (left.ty.scalar(), right.ty.scalar()) else {
            return self.overloaded(op.symbol(), vec![left, right], span);
        };
        let common = left_ty.common(right_ty);
        if op.needs_whole_numbers() && common.is_floating() {
            let help = match op {
                BinaryOp::Remainder => Some("write `FMath::Fmod(A, B)`".into()),
                BinaryOp::BitXor => Some("for a power, write `FMath::Pow(A, B)`".into()),
                _ => None,
            };
            let message =
                format!("`{}` needs whole numbers, and not `{}`", op.symbol(), common.name());
            return Err(self.report(Diagnostic::new(span, message).with_optional_help(help)));
        }
        let ty = if op.is_comparison() {
            Type::BOOL
        } else {
            Type::Scalar(if op.is_shift() { left_ty.promoted() } else { common })
        };
        Ok(Expr::new(ExprKind::Binary(op, [left, right].into()), ty, span))
    }

    pub fn logical(
        &mut self,
        op: LogicalOp,
        left: &Expression<'a>,
        right: &Expression<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let [left, right] = self.both(left, right)?;
        let left = self.convert(left, Type::BOOL)?;
        let right = self.convert(right, Type::BOOL)?;
        let parts = match op {
            LogicalOp::And => [left, right, Expr::number(0.0, Type::BOOL, span)],
            LogicalOp::Or => [left, Expr::number(1.0, Type::BOOL, span), right],
        };
        Ok(Expr::new(ExprKind::Conditional(parts.into()), Type::BOOL, span))
    }

    pub fn conditional(
        &mut self,
        condition: &Expression<'a>,
        yes: &Expression<'a>,
        no: &Expression<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let condition = self.expression_as(condition, Type::BOOL);
        let [yes, no] = self.both(yes, no)?;
        let ty = match (yes.ty, no.ty) {
            (Type::Array(..), _) => return self.fail(span, "`?:` cannot choose a whole array"),
            (first, second) if first == second => first,
            (Type::Scalar(first), Type::Scalar(second)) => Type::Scalar(first.common(second)),
            (first, second) => {
                return self.fail(
                    span,
                    format!("one side of this `?:` is `{first}`, and the other `{second}`"),
                );
            }
        };
        let parts = [condition?, self.convert(yes, ty)?, self.convert(no, ty)?];
        Ok(Expr::new(ExprKind::Conditional(parts.into()), ty, span))
    }

    pub fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        target: &Expression<'a>,
        value: &Expression<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let target = self.target(target);
        let operand = match &target {
            Ok(target) if op.is_none() => self.expression_as(value, target.ty),
            _ => self.expression(value),
        };
        self.store(op, target?, operand?, false, span)
    }

    pub fn step(
        &mut self,
        op: BinaryOp,
        target: &Expression<'a>,
        postfix: bool,
        span: Span,
    ) -> Checked<Expr> {
        let target = self.target(target)?;
        if target.ty.scalar().is_none() || target.ty == Type::BOOL {
            return self.fail(span, format!("a `{}` cannot be stepped up or down", target.ty));
        }
        self.store(Some(op), target, Expr::number(1.0, Type::INT32, span), postfix, span)
    }

    fn target(&mut self, target: &Expression<'a>) -> Checked<Expr> {
        let target = self.expression(target)?;
        if matches!(target.ty, Type::Array(..)) {
            return self.fail_with_help(
                target.span,
                "a whole array cannot be assigned",
                "set its elements in a loop",
            );
        }
        self.writable(&target)?;
        Ok(target)
    }

    /// `target = operand`, or with an operator `target = target op operand`.
    pub fn store(
        &mut self,
        op: Option<BinaryOp>,
        target: Expr,
        operand: Expr,
        yields_old: bool,
        span: Span,
    ) -> Checked<Expr> {
        let ty = target.ty;
        let mut stored = Expr::new(ExprKind::Operand, operand.ty, operand.span);
        if let Some(op) = op {
            let combined =
                self.binary(op, Expr::new(ExprKind::OldValue, ty, target.span), stored, span)?;
            stored = self.convert(combined, ty)?;
        }
        let stored =
            self.watched(self.source.slice(target.span), Expr { span: target.span, ..stored });
        let assign = Assign { target, operand, stored, yields_old };
        Ok(Expr::new(ExprKind::Assign(assign.into()), ty, span))
    }
}
