//! Lowering statements, and inlining functions.
//!
//! There are no jumps for single cars. `break`, `continue` and `return` clear flags, and the
//! statements after them run only for the cars whose flags are still set.

use super::lowering::{Lowering, Lvalue};
use crate::script::ir::{Reg, Slot};
use crate::script::measure::statement_size;
use crate::script::typed::{
    Exits, Expr, ExprKind, Function, Loop, NewVariable, Stmt, StmtKind, VariableId,
};
use crate::script::types::Type;

/// A loop whose turns are known is written out, up to so many of them.
const MAX_UNROLLED_TURNS: usize = 32;
/// No more turns are written out once so many statements and expressions have been lowered.
const MAX_UNROLLED_WORK: usize = 4000;

/// The flags of the function that is being inlined.
#[derive(Clone)]
struct Flow {
    /// The car has not left the statements that are being lowered.
    running: Slot,
    /// It has not returned.
    inside: Slot,
    /// For each loop around this place, outermost first, that the car has not left it.
    looping: Vec<Slot>,
    result: Lvalue,
}

impl Lowering<'_> {
    /// The body of a function whose arguments name `places`. It gives what the function returns.
    pub fn inline(&self, function: &Function, places: Vec<Lvalue>) -> Vec<Reg> {
        self.reach(function.span);
        for (binding, place) in function.arguments.iter().zip(places) {
            self.bind(*binding, place);
        }
        let flow = Flow {
            running: self.builder.slot(Reg::ONE, true),
            inside: self.builder.slot(Reg::ONE, true),
            looping: Vec::new(),
            result: self.temporary(&vec![Reg::ZERO; function.returns.width()], true),
        };
        self.block(&function.body, &flow);
        self.read(&flow.result)
    }

    /// The place of a variable that starts as `value`: the value's own for a reference, or else a copy.
    pub fn place_for(&self, variable: VariableId, value: &Expr) -> Lvalue {
        let declared = &self.program.variables[variable];
        if declared.is_reference {
            return self.place(value);
        }
        if !matches!(declared.ty, Type::Array(..)) {
            return self.temporary(&self.value(value), declared.is_written);
        }
        if declared.fixed_value().is_none() {
            let array = self.array(variable);
            self.builder.clear(array);
            if let ExprKind::List(items) = &value.kind {
                for (index, item) in items.iter().enumerate() {
                    self.builder.store(
                        array,
                        self.builder.constant(index as f64),
                        self.number(item).reg,
                    );
                }
            }
        }
        Lvalue::Array(variable)
    }

    fn bind(&self, binding: NewVariable, place: Lvalue) {
        if let Some(watch) = binding.watch {
            self.watch(watch, &self.read(&place));
        }
        self.places.borrow_mut().insert(binding.variable, place);
    }

    fn block(&self, statements: &[Stmt], flow: &Flow) {
        let builder = &self.builder;
        builder.scope(|| {
            for stretch in statements.split_inclusive(|statement| statement.exits().any()) {
                let run = || {
                    builder.write(flow.running, Reg::ONE);
                    for statement in stretch {
                        self.statement(statement, flow);
                    }
                };
                builder.branch(builder.read(flow.running), run, || {});
            }
        });
    }

    fn statement(&self, statement: &Stmt, flow: &Flow) {
        let builder = &self.builder;
        self.work.set(self.work.get() + 1);
        if !matches!(statement.kind, StmtKind::Block(_)) {
            self.reach(statement.span);
        }
        match &statement.kind {
            StmtKind::Empty => {}
            StmtKind::Expr(expr) => _ = builder.scope(|| self.value(expr)),
            StmtKind::Declare(binding, value) => {
                self.bind(*binding, self.place_for(binding.variable, value))
            }
            StmtKind::Block(inner) => self.block(inner, flow),
            StmtKind::If { condition, then, otherwise } => {
                let condition = self.number(condition).reg;
                builder.branch(
                    condition,
                    || self.block(then, flow),
                    || self.block(otherwise, flow),
                );
            }
            StmtKind::Loop(repeated) => builder.scope(|| self.repeat(statement, repeated, flow)),
            StmtKind::Continue => builder.write(flow.running, Reg::ZERO),
            StmtKind::Break => {
                builder.write(flow.running, Reg::ZERO);
                builder.write(*flow.looping.last().expect("`break` is in a loop"), Reg::ZERO);
            }
            StmtKind::Return(value) => {
                self.write(&flow.result, &self.value(value));
                for &flag in flow.looping.iter().chain([&flow.running, &flow.inside]) {
                    builder.write(flag, Reg::ZERO);
                }
            }
        }
    }

    fn repeat(&self, statement: &Stmt, repeated: &Loop, outer: &Flow) {
        let builder = &self.builder;
        let looping = builder.slot(Reg::ONE, true);
        let mut flow = outer.clone();
        flow.looping.push(looping);
        let turn = || {
            builder.write(flow.running, Reg::ONE);
            builder.write(looping, Reg::ONE);
            self.block(&repeated.body, &flow);
            let go_on = || {
                self.value(&repeated.step);
                builder.write(looping, self.number(&repeated.condition).reg);
            };
            builder.branch(builder.read(looping), go_on, || {});
            builder.read(looping)
        };

        let exits = Exits::of(&repeated.body);
        let mut condition = self.number(&repeated.condition).reg;
        let mut turns_left = if exits.breaks || exits.returns { 0 } else { MAX_UNROLLED_TURNS };
        while condition == Reg::ONE && turns_left > 0 && self.work.get() < MAX_UNROLLED_WORK {
            condition = turn();
            turns_left -= 1;
        }
        if condition != Reg::ZERO {
            builder.span.set(statement.span);
            builder.repeat(condition, statement_size(statement, &self.program.functions), turn);
        }
        builder
            .write(flow.running, if exits.returns { builder.read(flow.inside) } else { Reg::ONE });
    }
}
