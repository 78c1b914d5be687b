//! How large and how deep code is once its calls are inlined.

use super::diagnostic::Diagnostic;
use super::limits::MAX_INLINED_NESTING;
use super::source::{Source, Span};
use super::typed::{Expr, ExprKind, Function, FunctionId, Stmt, StmtKind};

/// A loop copies every variable as it starts, so it counts for this much more.
const LOOP_SIZE: usize = 20;
/// Zeroing so many elements of an array counts as one step.
const ELEMENTS_PER_STEP: usize = 16;

/// The operators, names and statements in a statement, with those of all that it calls.
pub fn statement_size(statement: &Stmt, functions: &[Function]) -> usize {
    let expressions =
        statement.expressions().into_iter().map(|expr| expression_size(expr, functions));
    let inner = statement.inner().map(|inner| statement_size(inner, functions));
    let own = match &statement.kind {
        // Its condition is written out twice.
        StmtKind::Loop(repeated) => {
            expression_size(&repeated.condition, functions).saturating_add(LOOP_SIZE)
        }
        _ => 1,
    };
    expressions.chain(inner).fold(own, usize::saturating_add)
}

pub fn expression_size(expr: &Expr, functions: &[Function]) -> usize {
    let own = match expr.kind {
        ExprKind::Call(function, _) => functions[function].size,
        _ => 1 + expr.ty.width() / ELEMENTS_PER_STEP,
    };
    let children = expr.children().into_iter().map(|child| expression_size(child, functions));
    children.fold(own, usize::saturating_add)
}

/// Fills in each function's size. It fails if a function calls itself, or calls nest too deep.
pub fn measure(functions: &mut [Function], source: &Source) -> Result<(), Diagnostic> {
    let mut walk = Walk {
        functions,
        source,
        marks: vec![CallState::Unseen; functions.len()],
        order: Vec::new(),
    };
    for (index, function) in functions.iter().enumerate() {
        walk.function(index, function.span, 0)?;
    }
    for function in walk.order {
        let sizes = functions[function].body.iter().map(|each| statement_size(each, functions));
        functions[function].size = sizes.fold(1, usize::saturating_add);
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum CallState {
    Unseen,
    /// The walk is inside it.
    Open,
    Done {
        depth: usize,
    },
}

/// A depth-first walk of the calls. Each method takes the depth above, and gives the depth below.
struct Walk<'a> {
    functions: &'a [Function],
    source: &'a Source,
    marks: Vec<CallState>,
    /// Each function comes after all that it calls.
    order: Vec<FunctionId>,
}

impl Walk<'_> {
    fn function(
        &mut self,
        index: FunctionId,
        call: Span,
        above: usize,
    ) -> Result<usize, Diagnostic> {
        let function = &self.functions[index];
        let depth = match self.marks[index] {
            CallState::Done { depth } => depth,
            CallState::Open => {
                let name = self.source.slice(function.span);
                return Err(Diagnostic::new(call, format!("this call makes `{name}` call itself"))
                    .with_help("a driver file has no recursion; use a loop"));
            }
            CallState::Unseen => {
                within_limit(above, call)?;
                self.marks[index] = CallState::Open;
                let depth = self.statements(function.body.iter(), above)?;
                self.marks[index] = CallState::Done { depth };
                self.order.push(index);
                depth
            }
        };
        within_limit(above + depth, call)?;
        Ok(depth)
    }

    fn statements<'s>(
        &mut self,
        statements: impl Iterator<Item = &'s Stmt>,
        above: usize,
    ) -> Result<usize, Diagnostic> {
        let mut depth = 0;
        for statement in statements {
            depth = depth.max(1 + self.statements(statement.inner(), above + 1)?);
            for expr in statement.expressions() {
                depth = depth.max(1 + self.expression(expr, above + 1)?);
            }
        }
        Ok(depth)
    }

    fn expression(&mut self, expr: &Expr, above: usize) -> Result<usize, Diagnostic> {
        let mut depth = match expr.kind {
            ExprKind::Call(function, _) => self.function(function, expr.span, above + 1)?,
            _ => 0,
        };
        for child in expr.children() {
            depth = depth.max(self.expression(child, above + 1)?);
        }
        Ok(depth + 1)
    }
}

fn within_limit(depth: usize, span: Span) -> Result<(), Diagnostic> {
    if depth <= MAX_INLINED_NESTING {
        return Ok(());
    }
    let message =
        format!("with its helpers, this nests more than {MAX_INLINED_NESTING} levels deep");
    Err(Diagnostic::new(span, message))
}
