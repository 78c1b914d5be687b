//! The syntax tree: a driver file as it is written.

use rustc_hash::FxHashSet;

use crate::script::operator::{BinaryOp, LogicalOp, UnaryOp};
use crate::script::source::Span;
use crate::script::types::{Scalar, Type};

/// A whole driver file.
#[derive(Debug, Default)]
pub struct File<'a> {
    pub fields: Vec<FieldDecl<'a>>,
    pub functions: Vec<FunctionDecl<'a>>,
    /// The names that code which could not be parsed may have declared. They raise no more errors.
    pub doubtful_names: FxHashSet<&'a str>,
}

/// A word of the text.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// A type, and the words around it.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypeSpec {
    /// `None` is `auto`.
    pub ty: Option<Type>,
    pub is_const: bool,
    pub is_constexpr: bool,
    pub is_static: bool,
    pub span: Span,
}

/// Member variables, and the `UPROPERTY` before them if they have one.
#[derive(Debug)]
pub struct FieldDecl<'a> {
    pub property: Option<Property<'a>>,
    pub declaration: Declaration<'a>,
}

/// The inside of a `UPROPERTY(...)`, and the comment that goes with it.
#[derive(Debug, Default)]
pub struct Property<'a> {
    pub specifiers: Vec<Specifier<'a>>,
    pub meta: Vec<Specifier<'a>>,
    pub comment: String,
}

/// `Key` or `Key = Value`.
#[derive(Debug)]
pub struct Specifier<'a> {
    pub key: Name<'a>,
    /// Without its quotes. With no value it is empty, and has the key's span.
    pub value: Name<'a>,
}

/// One or more variables of one type.
#[derive(Debug)]
pub struct Declaration<'a> {
    pub spec: TypeSpec,
    pub declarators: Vec<Declarator<'a>>,
}

/// One variable of a declaration, or one argument of a function.
#[derive(Debug)]
pub struct Declarator<'a> {
    /// It is empty for an argument with no name.
    pub name: Name<'a>,
    pub is_reference: bool,
    pub extent: Extent<'a>,
    /// `T X(A, B)` is held as `T X = T(A, B)`.
    pub initializer: Option<Expression<'a>>,
}

/// Whether a variable is an array.
#[derive(Debug)]
pub enum Extent<'a> {
    Single,
    /// `[]`, whose length is that of its list.
    FromList,
    Length(Expression<'a>),
}

/// `Tick`, `BeginPlay` or a helper.
#[derive(Debug)]
pub struct FunctionDecl<'a> {
    pub returns: TypeSpec,
    pub name: Name<'a>,
    pub arguments: Vec<(TypeSpec, Declarator<'a>)>,
    pub is_const: bool,
    pub body: Vec<Statement<'a>>,
    /// Its closing brace.
    pub end: Span,
}

/// A statement. The span of one that holds others covers only its head.
#[derive(Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind<'a> {
    /// `;`, `UE_LOG(...)` or `check(...)`.
    Empty,
    /// It could not be parsed, and that has been reported.
    Broken,
    Expression(Expression<'a>),
    Declaration(Declaration<'a>),
    Block(Vec<Statement<'a>>),
    If {
        condition: Expression<'a>,
        then: Box<Statement<'a>>,
        otherwise: Option<Box<Statement<'a>>>,
    },
    /// `while`, or `for`, whose first clause stands before it in a block.
    Loop {
        condition: Option<Expression<'a>>,
        step: Option<Box<Expression<'a>>>,
        body: Box<Statement<'a>>,
    },
    /// `for (float Each : Array)`.
    ForEach {
        element: Declaration<'a>,
        array: Expression<'a>,
        body: Box<Statement<'a>>,
    },
    Break,
    Continue,
    Return(Option<Expression<'a>>),
}

#[derive(Debug)]
pub struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    pub span: Span,
}

type Operand<'a> = Box<Expression<'a>>;

#[derive(Debug)]
pub enum ExpressionKind<'a> {
    Literal(f64, Scalar),
    Path(Path<'a>),
    /// `Object.Name` or `Object->Name`.
    Member {
        object: Operand<'a>,
        arrow: bool,
        name: Name<'a>,
    },
    Index {
        array: Operand<'a>,
        index: Operand<'a>,
    },
    Call {
        callee: Operand<'a>,
        arguments: Vec<Expression<'a>>,
    },
    /// A constructor, or a cast in any of its forms.
    Construct {
        ty: Type,
        arguments: Vec<Expression<'a>>,
    },
    /// `{A, B}`, which takes its type from where it stands.
    List(Vec<Expression<'a>>),
    Unary(UnaryOp, Operand<'a>),
    Binary(BinaryOp, Operand<'a>, Operand<'a>),
    Logical(LogicalOp, Operand<'a>, Operand<'a>),
    Conditional {
        condition: Operand<'a>,
        yes: Operand<'a>,
        no: Operand<'a>,
    },
    /// `=`, or with an operator `+=` and its kin.
    Assign {
        op: Option<BinaryOp>,
        target: Operand<'a>,
        value: Operand<'a>,
    },
    /// `++` or `--`.
    Step {
        op: BinaryOp,
        target: Operand<'a>,
        postfix: bool,
    },
    Comma(Operand<'a>, Operand<'a>),
}

/// `Name`, `Scope::Name` or `FMath::Name<float>`.
#[derive(Debug)]
pub struct Path<'a> {
    pub scope: Option<Name<'a>>,
    pub name: Name<'a>,
    pub type_argument: Option<Scalar>,
}
