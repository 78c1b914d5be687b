//! Lowering expressions.

use std::cell::OnceCell;

use super::lowering::{Lowering, Lvalue, Operands};
use crate::script::fault::FaultKind;
use crate::script::ir::{Num, Reg};
use crate::script::library::{Builtin, Call};
use crate::script::operator::{BinaryOp, UnaryOp};
use crate::script::typed::{Assign, Expr, ExprKind, FunctionId};

impl Lowering<'_> {
    /// The numbers of an expression's value.
    pub fn value(&self, expr: &Expr) -> Vec<Reg> {
        self.work.set(self.work.get() + 1);
        match &expr.kind {
            ExprKind::Constant(values) => self.constants(values),
            ExprKind::Object => Vec::new(),
            ExprKind::Variable(_) | ExprKind::Index { .. } => self.read(&self.place(expr)),
            ExprKind::Field(whole, field) => vec![self.value(whole)[*field]],
            ExprKind::List(items) => items.iter().flat_map(|item| self.value(item)).collect(),
            ExprKind::Convert(inner) => {
                let numbers = self.typed(&self.value(inner), inner.ty);
                self.builder.span.set(expr.span);
                numbers.iter().map(|number| number.to(expr.ty.component()).reg).collect()
            }
            ExprKind::Unary(op, operand) => vec![self.unary(*op, operand).reg],
            ExprKind::Binary(op, operands) => {
                let left = self.number(&operands[0]);
                let right = self.number(&operands[1]);
                self.builder.span.set(expr.span);
                vec![left.binary(*op, right).reg]
            }
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Builtin(builtin, arguments) => self.builtin(builtin, arguments, expr),
            ExprKind::Call(function, arguments) => self.call(*function, arguments),
            ExprKind::Assign(assign) => self.assign(assign),
            ExprKind::OldValue => self.operands.borrow().old.clone(),
            ExprKind::Operand => self.operands.borrow().right.clone(),
            ExprKind::Comma(pair) => {
                self.value(&pair[0]);
                self.value(&pair[1])
            }
            ExprKind::Watched(watch, inner) => {
                let value = self.value(inner);
                self.watch(*watch, &value);
                value
            }
        }
    }

    pub fn number(&self, expr: &Expr) -> Num<'_> {
        self.typed(&self.value(expr), expr.ty)[0]
    }

    /// What an expression names. One that is only a value gets a place of its own.
    pub fn place(&self, expr: &Expr) -> Lvalue {
        match &expr.kind {
            ExprKind::Variable(variable) => self.variable(*variable),
            ExprKind::Field(whole, field) => self.place(whole).field(*field),
            ExprKind::Index { array, index } => {
                let Lvalue::Array(array) = self.variable(*array) else {
                    unreachable!("only arrays are indexed")
                };
                let index = self.number(index).reg;
                let length = self.program.variables[array].ty.width() as u32;
                let fault = FaultKind::IndexOutOfRange { index: 0, length };
                self.builder.span.set(expr.span);
                self.builder.require(index, [0.0, f64::from(length - 1)], fault);
                Lvalue::Element { array, index }
            }
            ExprKind::Conditional(parts) if !expr.roots(&self.program.variables).is_empty() => {
                self.either(parts)
            }
            _ => self.temporary(&self.value(expr), false),
        }
    }

    fn either(&self, [condition, yes, no]: &[Expr; 3]) -> Lvalue {
        let condition = self.number(condition).reg;
        let arms = [OnceCell::new(), OnceCell::new()];
        let find = |arm: usize, expr| _ = arms[arm].set(self.place(expr));
        self.builder.branch(condition, || find(0, yes), || find(1, no));
        match arms.map(OnceCell::into_inner) {
            [Some(yes), Some(no)] => Lvalue::Either(condition, [yes, no].into()),
            [yes, no] => yes.or(no).expect("one arm is taken"),
        }
    }

    fn unary(&self, op: UnaryOp, operand: &Expr) -> Num<'_> {
        let number = self.number(operand);
        let promoted = number.to(number.ty.promoted());
        match op {
            UnaryOp::Plus => promoted,
            UnaryOp::Negate => -promoted,
            UnaryOp::Not => !number,
            UnaryOp::Complement => promoted.binary(BinaryOp::BitXor, promoted.like(-1.0)),
        }
    }

    fn conditional(&self, [condition, yes, no]: &[Expr; 3]) -> Vec<Reg> {
        let condition = self.number(condition).reg;
        self.builder.scope(|| {
            let result = self.temporary(&vec![Reg::ZERO; yes.ty.width()], false);
            let take = |arm| self.write(&result, &self.value(arm));
            self.builder.branch(condition, || take(yes), || take(no));
            self.read(&result)
        })
    }

    /// Arguments are worked out from the right, as g++ and MSVC do it.
    fn builtin(&self, builtin: &Builtin, arguments: &[Expr], expr: &Expr) -> Vec<Reg> {
        let changed = if builtin.mutates { Some(self.place(&arguments[0])) } else { None };
        let mut values = vec![Vec::new(); arguments.len()];
        for (position, argument) in arguments.iter().enumerate().rev() {
            let value = match &changed {
                Some(place) if position == 0 => self.read(place),
                _ => self.value(argument),
            };
            values[position] = self.typed(&value, argument.ty);
        }
        self.builder.span.set(expr.span);
        let numbers = (builtin.emit)(&Call { builder: &self.builder, arguments: values });
        let mut result: Vec<_> = numbers.iter().map(|number| number.reg).collect();
        if let Some(place) = changed {
            self.write(&place, &result.split_off(expr.ty.width()));
        }
        result
    }

    fn call(&self, function: FunctionId, arguments: &[Expr]) -> Vec<Reg> {
        let function = &self.program.functions[function];
        self.builder.scope(|| {
            let pairs = function.arguments.iter().zip(arguments).rev();
            let mut places: Vec<_> =
                pairs.map(|(to, from)| self.place_for(to.variable, from)).collect();
            places.reverse();
            self.inline(function, places)
        })
    }

    /// The right side comes first, as C++17 has it.
    fn assign(&self, assign: &Assign) -> Vec<Reg> {
        let right = self.value(&assign.operand);
        let place = self.place(&assign.target);
        let old = self.read(&place);
        self.operands.replace(Operands { old: old.clone(), right });
        let new = self.value(&assign.stored);
        self.write(&place, &new);
        if assign.yields_old { old } else { new }
    }
}
