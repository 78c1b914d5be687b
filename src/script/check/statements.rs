//! Checking statements.

use super::checker::{Checked, Checker, Reported};
use crate::script::operator::BinaryOp;
use crate::script::source::Span;
use crate::script::syntax::ast::{
    Declaration, Declarator, Expression, Extent, Name, Statement, StatementKind as Kind, TypeSpec,
};
use crate::script::typed::{Exits, Expr, ExprKind, Loop, NewVariable, Stmt, StmtKind};
use crate::script::types::Type;

impl<'a> Checker<'a> {
    /// Statements in a scope of their own. One with an error is reported and left out.
    pub fn block(&mut self, statements: &[Statement<'a>]) -> Vec<Stmt> {
        self.scoped(|checker| {
            let mut checked = Vec::new();
            for statement in statements {
                let kinds = match &statement.kind {
                    Kind::Declaration(Declaration { spec, declarators }) => {
                        declarators.iter().map(|each| checker.local(*spec, each)).collect()
                    }
                    _ => vec![checker.statement(statement)],
                };
                for kind in kinds {
                    match kind {
                        Ok(kind) => checked.push(Stmt { kind, span: statement.span }),
                        Err(Reported) => checker.is_incomplete = true,
                    }
                }
            }
            checked
        })
    }

    /// The body of an `if` or a loop, with or without braces.
    fn body(&mut self, statement: &Statement<'a>) -> Vec<Stmt> {
        match &statement.kind {
            Kind::Block(statements) => self.block(statements),
            _ => self.block(std::slice::from_ref(statement)),
        }
    }

    fn loop_body(&mut self, statement: &Statement<'a>) -> Vec<Stmt> {
        self.loop_depth += 1;
        let body = self.body(statement);
        self.loop_depth -= 1;
        body
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Checked<StmtKind> {
        let span = statement.span;
        match &statement.kind {
            Kind::Empty => Ok(StmtKind::Empty),
            Kind::Broken => Err(Reported),
            Kind::Expression(expression) => self.expression(expression).map(StmtKind::Expr),
            Kind::Declaration(_) => unreachable!("a block checks its own declarations"),
            Kind::Block(statements) => Ok(StmtKind::Block(self.block(statements))),
            Kind::If { condition, then, otherwise } => {
                self.branch(condition, then, otherwise.as_deref())
            }
            Kind::Loop { condition, step, body } => {
                self.repeat(condition.as_ref(), step.as_deref(), body, span)
            }
            Kind::ForEach { element, array, body } => {
                self.scoped(|checker| checker.for_each(element, array, body, span))
            }
            Kind::Break | Kind::Continue if self.loop_depth == 0 => {
                self.fail(span, "this is not inside a loop")
            }
            Kind::Break => Ok(StmtKind::Break),
            Kind::Continue => Ok(StmtKind::Continue),
            Kind::Return(value) => self.leave(value.as_ref(), span),
        }
    }

    fn branch(
        &mut self,
        condition: &Expression<'a>,
        then: &Statement<'a>,
        otherwise: Option<&Statement<'a>>,
    ) -> Checked<StmtKind> {
        let condition = self.expression_as(condition, Type::BOOL);
        let then = self.body(then);
        let otherwise = otherwise.map(|otherwise| self.body(otherwise)).unwrap_or_default();
        Ok(StmtKind::If { condition: self.watched("if", condition?), then, otherwise })
    }

    fn repeat(
        &mut self,
        condition: Option<&Expression<'a>>,
        step: Option<&Expression<'a>>,
        body: &Statement<'a>,
        span: Span,
    ) -> Checked<StmtKind> {
        let always = Expr::number(1.0, Type::BOOL, span);
        let condition = condition.map_or(Ok(always), |it| self.expression_as(it, Type::BOOL));
        let step = step.map_or(Ok(Expr::zeroed(Type::Void, span)), |it| self.expression(it));
        let body = self.loop_body(body);
        Ok(StmtKind::Loop(Loop { condition: condition?, body, step: step? }.into()))
    }

    /// It becomes a loop over an index that has no name.
    fn for_each(
        &mut self,
        element: &Declaration<'a>,
        array: &Expression<'a>,
        body: &Statement<'a>,
        span: Span,
    ) -> Checked<StmtKind> {
        let [declarator @ Declarator { extent: Extent::Single, initializer: None, .. }] =
            &element.declarators[..]
        else {
            return self.fail(span, "write one plain name before the `:`");
        };
        let array = self.expression(array)?;
        let (Type::Array(scalar, length), ExprKind::Variable(array_id)) = (array.ty, &array.kind)
        else {
            return self.fail(array.span, format!("a `{}` is not an array", array.ty));
        };
        let unnamed = Declarator {
            name: Name { text: "", span },
            is_reference: false,
            extent: Extent::Single,
            initializer: None,
        };
        let counter = self.declare(TypeSpec::default(), &unnamed, Type::INT32)?;
        self.program.variables[counter].is_written = true;
        let nowhere = Span::new(span.start, span.start);
        let index = Expr::new(ExprKind::Variable(counter), Type::INT32, nowhere);
        let number = |value: usize| Expr::number(value as f64, Type::INT32, span);

        let item = ExprKind::Index { array: *array_id, index: index.clone().into() };
        let item = Expr::new(item, Type::Scalar(scalar), array.span);
        let mut turn = vec![Stmt { kind: self.local_with(element.spec, declarator, item)?, span }];
        turn.extend(self.loop_body(body));
        let repeated = Loop {
            condition: self.binary(BinaryOp::Less, index.clone(), number(length), span)?,
            body: turn,
            step: self.store(Some(BinaryOp::Add), index, number(1), false, span)?,
        };
        let start = StmtKind::Declare(NewVariable { variable: counter, watch: None }, number(0));
        Ok(StmtKind::Block(
            [start, StmtKind::Loop(repeated.into())].map(|kind| Stmt { kind, span }).into(),
        ))
    }

    /// `return`.
    fn leave(&mut self, value: Option<&Expression<'a>>, span: Span) -> Checked<StmtKind> {
        let signature = &self.signatures[self.function];
        let name = signature.name;
        let value = match (value, signature.returns) {
            (None, None | Some(Type::Void)) => Expr::zeroed(Type::Void, span),
            (None, Some(ty)) => return self.fail(span, format!("`{name}` has to return a `{ty}`")),
            (Some(value), Some(ty)) if !signature.is_auto => self.expression_as(value, ty)?,
            (Some(value), _) => self.expression(value)?,
        };
        let returns = *self.signatures[self.function].returns.get_or_insert(value.ty);
        if returns != value.ty || matches!(returns, Type::Array(..) | Type::Object(_)) {
            self.signatures[self.function].returns = value.ty.scalar().map(|_| returns);
            return self.fail_with_help(
                value.span,
                format!("`auto` cannot be `{}` here", value.ty),
                "write the type out",
            );
        }
        Ok(StmtKind::Return(self.watched("return", value)))
    }
}

/// Whether the end of these statements may be reached.
pub fn falls_through(statements: &[Stmt]) -> bool {
    statements.iter().all(|statement| match &statement.kind {
        StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue => false,
        StmtKind::Block(inner) => falls_through(inner),
        StmtKind::If { then, otherwise, .. } => falls_through(then) || falls_through(otherwise),
        StmtKind::Loop(repeated) => {
            !is_always_true(&repeated.condition) || Exits::of(&repeated.body).breaks
        }
        StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Declare(..) => true,
    })
}

fn is_always_true(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Convert(inner) => is_always_true(inner),
        ExprKind::Constant(numbers) => numbers == &[1.0],
        _ => false,
    }
}
