//! The state of the type checker: the names in scope, the errors so far, and conversions.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::diagnostic::Diagnostic;
use crate::script::limits::MAX_ERRORS;
use crate::script::lower;
use crate::script::source::{Source, Span};
use crate::script::typed::{Expr, ExprKind, Program, VariableId, Watch, WatchId};
use crate::script::types::Type;

/// An error that has been reported. Whatever depends on the same code raises no other.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

/// What the code that is being checked may touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A plain function may do anything.
    Full,
    /// A `const` function changes no member.
    Const,
    /// A `static` function sees only static members.
    Static,
    /// A member's first value may read other members, but the game is not there yet.
    Initializer,
}

/// How a helper is called.
pub struct Signature<'a> {
    pub name: &'a str,
    pub arguments: Vec<ArgumentType>,
    /// `None` for `auto`, until a `return` has been seen.
    pub returns: Option<Type>,
    pub is_auto: bool,
    pub access: Access,
}

/// What one argument of a helper takes.
pub struct ArgumentType {
    pub ty: Type,
    /// It is a reference that is not `const`.
    pub is_written: bool,
    pub default: Option<Expr>,
}

/// Checks one file. Its rules are in the files beside this one.
pub struct Checker<'a> {
    pub source: &'a Source,
    pub program: Program,
    /// One for each of the program's functions.
    pub signatures: Vec<Signature<'a>>,
    pub errors: Vec<Diagnostic>,
    /// The variables in scope. No name may hide another, so one table holds them all.
    pub names: FxHashMap<&'a str, VariableId>,
    /// The keys of `names`, oldest first.
    pub names_in_order: Vec<&'a str>,
    /// Names whose declarations had errors.
    pub doubtful_names: FxHashSet<&'a str>,
    pub access: Access,
    /// The function that is being checked.
    pub function: usize,
    /// The local whose first value is being checked.
    pub declaring: Option<&'a str>,
    /// How many loops are around this place.
    pub loop_depth: usize,
    /// A statement of this function was left out for an error.
    pub is_incomplete: bool,
    /// The numbers in all variables so far, and the elements of all arrays.
    pub variable_numbers: usize,
    pub array_elements: usize,
}

impl<'a> Checker<'a> {
    pub fn new(source: &'a Source, doubtful_names: FxHashSet<&'a str>) -> Self {
        Self {
            source,
            program: Program::default(),
            signatures: Vec::new(),
            errors: Vec::new(),
            names: FxHashMap::default(),
            names_in_order: Vec::new(),
            doubtful_names,
            access: Access::Initializer,
            function: 0,
            declaring: None,
            loop_depth: 0,
            is_incomplete: false,
            variable_numbers: 0,
            array_elements: 0,
        }
    }

    pub fn report(&mut self, error: Diagnostic) -> Reported {
        self.errors.push(error);
        Reported
    }

    pub fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Checked<T> {
        Err(self.report(Diagnostic::new(span, message)))
    }

    pub fn fail_with_help<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Checked<T> {
        Err(self.report(Diagnostic::new(span, message).with_help(help)))
    }

    /// There are more errors than will be shown, so looking for help is wasted work.
    pub fn has_enough_errors(&self) -> bool {
        self.errors.len() > MAX_ERRORS
    }

    /// The variables that `check` declares end with it.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.names_in_order.len();
        let result = check(self);
        for name in self.names_in_order.drain(count..) {
            self.names.remove(name);
        }
        result
    }

    /// A new watch, unless the type has nothing to show on a line.
    pub fn watch(&mut self, name: &str, ty: Type, span: Span) -> Option<WatchId> {
        if ty.width() == 0 || matches!(ty, Type::Array(..) | Type::Transform) || name.is_empty() {
            return None;
        }
        self.program.watches.push(Watch { name: name.into(), ty, span });
        Some(self.program.watches.len() - 1)
    }

    /// The same expression, which the debugger shows under `name`.
    pub fn watched(&mut self, name: &str, expr: Expr) -> Expr {
        let Expr { ty, span, .. } = expr;
        match self.watch(name, ty, span) {
            Some(watch) => Expr::new(ExprKind::Watched(watch, expr.into()), ty, span),
            None => expr,
        }
    }

    /// C++'s implicit conversion.
    pub fn convert(&mut self, expr: Expr, to: Type) -> Checked<Expr> {
        let Expr { ty: from, span, .. } = expr;
        if !converts(from, to) {
            let help = conversion_help(from, to).map(String::from);
            let error = Diagnostic::new(span, format!("expected `{to}`, but this is `{from}`"));
            return Err(self.report(error.with_optional_help(help)));
        }
        Ok(match from {
            _ if from == to => expr,
            Type::Object(_) => Expr::number(1.0, to, span),
            _ => Expr::new(ExprKind::Convert(expr.into()), to, span),
        })
    }

    /// The value of a constant expression, or `None` for any other.
    pub fn constant(&self, expr: &Expr) -> Option<Vec<f64>> {
        if self.is_constant(expr) { lower::constant(&self.program, expr) } else { None }
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        let own = match expr.kind {
            ExprKind::Variable(id) | ExprKind::Index { array: id, .. } => {
                self.program.variables[id].is_constant
            }
            ExprKind::Object | ExprKind::Call(..) | ExprKind::Assign(_) => false,
            _ => true,
        };
        own && expr.children().into_iter().all(|child| self.is_constant(child))
    }

    /// Whether an expression names a variable that may not be changed from here.
    pub fn is_read_only(&self, expr: &Expr) -> bool {
        expr.roots(&self.program.variables).into_iter().any(|root| {
            let is_member = root < self.program.member_count;
            self.program.variables[root].is_const || (is_member && self.access != Access::Full)
        })
    }

    /// Checks that an expression may be written to, and notes that it is.
    pub fn writable(&mut self, expr: &Expr) -> Checked<()> {
        let roots = expr.roots(&self.program.variables);
        if roots.is_empty() {
            return self.fail_with_help(
                expr.span,
                "this is a value, and cannot be changed",
                "put it in a variable first",
            );
        }
        for root in roots {
            let variable = &mut self.program.variables[root];
            let name = variable.name.clone();
            if variable.is_const {
                return self.fail_with_help(
                    expr.span,
                    format!("`{name}` is `const`"),
                    "remove `const` where it is declared",
                );
            }
            variable.is_written = true;
            if root < self.program.member_count && self.access != Access::Full {
                let message = format!("the member `{name}` cannot be changed here");
                return self.fail_with_help(
                    expr.span,
                    message,
                    "only a function that is not `const` may change members",
                );
            }
        }
        Ok(())
    }
}

/// Whether C++ converts one type to the other without a cast.
pub fn converts(from: Type, to: Type) -> bool {
    from == to
        || matches!((from, to), (Type::Scalar(_), Type::Scalar(_)) | (Type::Object(_), Type::BOOL))
}

fn conversion_help(from: Type, to: Type) -> Option<&'static str> {
    Some(match (from, to) {
        (Type::Vector, Type::Scalar(_)) => "take `.Size()`, or one of `.X`, `.Y` and `.Z`",
        (Type::Rotator, Type::Scalar(_)) => "take `.Yaw`",
        (Type::Vector, Type::Rotator) => "take `.Rotation()`",
        (Type::Rotator, Type::Vector) => "take `.Vector()`",
        (Type::Scalar(_), Type::Vector) => "write `FVector(X, Y, Z)`",
        (Type::Array(..), Type::Scalar(_)) => "take one element, as in `[0]`",
        _ => return None,
    })
}
