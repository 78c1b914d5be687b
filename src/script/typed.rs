//! The typed tree: a driver once its names are resolved and its conversions written out.

use super::library::Builtin;
use super::operator::{BinaryOp, UnaryOp};
use super::source::Span;
use super::types::Type;

/// The index of a variable in [`Program::variables`].
pub type VariableId = usize;
/// The index of a function in [`Program::functions`].
pub type FunctionId = usize;
/// The index of a watch among a script's watches.
pub type WatchId = usize;

/// A driver that has been checked.
#[derive(Debug, Default)]
pub struct Program {
    /// The members, and then the arguments and locals of every function.
    pub variables: Vec<Variable>,
    pub member_count: usize,
    pub functions: Vec<Function>,
    pub tick: FunctionId,
    pub begin_play: Option<FunctionId>,
    pub watches: Vec<Watch>,
}

/// A member, an argument or a local.
#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub span: Span,
    pub ty: Type,
    pub is_const: bool,
    pub is_static: bool,
    pub is_reference: bool,
    /// Some code may change it.
    pub is_written: bool,
    /// The user may give it another first value.
    pub is_parameter: bool,
    /// It may stand in a constant expression.
    pub is_constant: bool,
    /// The first value of a member, or the value of a constant.
    pub initial: Option<Vec<f64>>,
}

impl Variable {
    /// Its numbers, if they are the same throughout every run.
    pub fn fixed_value(&self) -> Option<&[f64]> {
        self.initial.as_deref().filter(|_| !self.is_written && !self.is_parameter)
    }
}

/// A place in the text whose value the debugger shows: a variable where it is declared or
/// assigned, a condition, what a helper returns, or what an input is set to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watch {
    /// What the value is called, such as `Angle`, `Aim.Z`, `if` or `return`.
    pub name: String,
    pub ty: Type,
    pub span: Span,
}

#[derive(Debug)]
pub struct Function {
    /// Where its name is.
    pub span: Span,
    pub arguments: Vec<NewVariable>,
    pub returns: Type,
    pub body: Vec<Stmt>,
    /// Its operators, names and statements, with those of all that it calls.
    pub size: usize,
}

/// A variable that comes into being, and the watch that shows it then.
#[derive(Clone, Copy, Debug)]
pub struct NewVariable {
    pub variable: VariableId,
    pub watch: Option<WatchId>,
}

/// A statement. The span of one that holds others covers only its head.
#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Empty,
    Expr(Expr),
    Declare(NewVariable, Expr),
    Block(Vec<Stmt>),
    If { condition: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt> },
    Loop(Box<Loop>),
    Break,
    Continue,
    Return(Expr),
}

#[derive(Debug)]
pub struct Loop {
    pub condition: Expr,
    pub body: Vec<Stmt>,
    pub step: Expr,
}

/// The ways in which statements may be left before their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exits {
    pub breaks: bool,
    pub continues: bool,
    pub returns: bool,
}

impl Exits {
    pub fn of(statements: &[Stmt]) -> Self {
        statements.iter().map(Stmt::exits).fold(Self::default(), Self::or)
    }

    fn or(self, other: Self) -> Self {
        Self {
            breaks: self.breaks || other.breaks,
            continues: self.continues || other.continues,
            returns: self.returns || other.returns,
        }
    }

    pub fn any(self) -> bool {
        self != Self::default()
    }
}

impl Stmt {
    pub fn exits(&self) -> Exits {
        let none = Exits::default();
        match &self.kind {
            StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Declare(..) => none,
            StmtKind::Block(inner) => Exits::of(inner),
            StmtKind::If { then, otherwise, .. } => Exits::of(then).or(Exits::of(otherwise)),
            StmtKind::Loop(repeated) => {
                Exits { returns: Exits::of(&repeated.body).returns, ..none }
            }
            StmtKind::Break => Exits { breaks: true, ..none },
            StmtKind::Continue => Exits { continues: true, ..none },
            StmtKind::Return(_) => Exits { returns: true, ..none },
        }
    }

    /// The statements that stand directly in it.
    pub fn inner(&self) -> impl Iterator<Item = &Self> {
        let (first, second): (&[Self], &[Self]) = match &self.kind {
            StmtKind::Block(inner) => (inner, &[]),
            StmtKind::If { then, otherwise, .. } => (then, otherwise),
            StmtKind::Loop(repeated) => (&repeated.body, &[]),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    /// The expressions that stand directly in it.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            StmtKind::Expr(expr) | StmtKind::Declare(_, expr) | StmtKind::Return(expr) => {
                vec![expr]
            }
            StmtKind::If { condition, .. } => vec![condition],
            StmtKind::Loop(repeated) => vec![&repeated.condition, &repeated.step],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(Vec<f64>),
    /// `Pawn`, `Movement` or `Spline`, which its type tells apart.
    Object,
    Variable(VariableId),
    /// One of the numbers of a vector or a rotator.
    Field(Box<Expr>, usize),
    Index {
        array: VariableId,
        index: Box<Expr>,
    },
    /// The first elements of an array. The rest are zero.
    List(Vec<Expr>),
    /// A copy, in the type of this expression.
    Convert(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    /// Of two numbers, which may differ in type.
    Binary(BinaryOp, Box<[Expr; 2]>),
    /// The condition and the two arms. `&&` and `||` are written so too.
    Conditional(Box<[Expr; 3]>),
    /// For a method, the first argument is what it is called on.
    Builtin(&'static Builtin, Vec<Expr>),
    Call(FunctionId, Vec<Expr>),
    Assign(Box<Assign>),
    /// In [`Assign::stored`], what the target held.
    OldValue,
    /// In [`Assign::stored`], the value of the right side.
    Operand,
    Comma(Box<[Expr; 2]>),
    Watched(WatchId, Box<Expr>),
}

/// Any assignment, `++` and `--` included.
#[derive(Clone, Debug)]
pub struct Assign {
    pub target: Expr,
    pub operand: Expr,
    /// What is stored, in terms of [`ExprKind::OldValue`] and [`ExprKind::Operand`].
    pub stored: Expr,
    /// Its own value is what the target held, as that of `X++` is.
    pub yields_old: bool,
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        Self { kind, ty, span }
    }

    pub fn number(value: f64, ty: Type, span: Span) -> Self {
        Self::new(ExprKind::Constant(vec![value]), ty, span)
    }

    /// The value of a variable that was given none. For `void` it is nothing.
    pub fn zeroed(ty: Type, span: Span) -> Self {
        Self::new(ExprKind::Constant(ty.zeroed()), ty, span)
    }

    pub fn children(&self) -> Vec<&Self> {
        use ExprKind::*;
        match &self.kind {
            Constant(_) | Object | Variable(_) | OldValue | Operand => Vec::new(),
            Field(inner, _) | Index { index: inner, .. } | Convert(inner) => vec![inner],
            Unary(_, inner) | Watched(_, inner) => vec![inner],
            Binary(_, pair) | Comma(pair) => pair.iter().collect(),
            Conditional(parts) => parts.iter().collect(),
            List(items) | Builtin(_, items) | Call(_, items) => items.iter().collect(),
            Assign(assign) => vec![&assign.target, &assign.operand, &assign.stored],
        }
    }

    /// The variable that it is, or is a part of.
    pub fn root(&self) -> Option<VariableId> {
        match &self.kind {
            ExprKind::Variable(variable) | ExprKind::Index { array: variable, .. } => {
                Some(*variable)
            }
            ExprKind::Field(whole, _) => whole.root(),
            _ => None,
        }
    }

    /// The variables that a write to it may change. It is empty for what is only a value.
    ///
    /// `?:` is a place only between two variables that are not references, so that no place has more than two choices.
    pub fn roots(&self, variables: &[Variable]) -> Vec<VariableId> {
        match &self.kind {
            ExprKind::Field(whole, _) => whole.roots(variables),
            ExprKind::Conditional(parts) => {
                let plain = |arm: &Self| arm.root().filter(|&root| !variables[root].is_reference);
                plain(&parts[1]).zip(plain(&parts[2])).map_or(Vec::new(), |(yes, no)| vec![yes, no])
            }
            _ => self.root().into_iter().collect(),
        }
    }
}
