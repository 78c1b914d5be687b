//! Declaring names, and finding what a name means.

use super::advice::{self, COMPONENT_FUNCTIONS, COMPONENT_VARIABLES, is_listed};
use super::checker::{Access, Checked, Checker, Reported};
use crate::script::diagnostic::Diagnostic;
use crate::script::library::{CONSTANTS, FunctionOwner, builtins};
use crate::script::limits::{MAX_ARRAY_ELEMENTS, MAX_VARIABLE_NUMBERS};
use crate::script::source::Span;
use crate::script::syntax::ast::{Declarator, Name, Path, TypeSpec};
use crate::script::typed::{Expr, ExprKind, Variable, VariableId};
use crate::script::types::{Object, Type};

/// Unreal's macros that a driver may use, beside its constants.
const MACROS: &str = "UE_LOG check checkf ensure TEXT";

impl<'a> Checker<'a> {
    /// Makes a variable and brings it into scope. A name that is taken is reported, and keeps its meaning.
    pub fn declare(
        &mut self,
        spec: TypeSpec,
        declarator: &Declarator<'a>,
        ty: Type,
    ) -> Checked<VariableId> {
        let name = declarator.name;
        if !declarator.is_reference {
            self.count_storage(ty, name.span)?;
        }
        let id = self.program.variables.len();
        self.program.variables.push(Variable {
            name: name.text.into(),
            span: name.span,
            ty,
            is_const: spec.is_const || spec.is_constexpr,
            is_static: spec.is_static,
            is_reference: declarator.is_reference,
            is_written: false,
            is_parameter: false,
            is_constant: false,
            initial: None,
        });
        if let Some(error) = self.clash(name) {
            self.report(error);
            self.doubtful_names.insert(name.text);
        }
        if !name.text.is_empty() && !self.names.contains_key(name.text) {
            self.names.insert(name.text, id);
            self.names_in_order.push(name.text);
        }
        Ok(id)
    }

    fn count_storage(&mut self, ty: Type, span: Span) -> Checked<()> {
        let (used, limit, what) = match ty {
            Type::Array(..) => (&mut self.array_elements, MAX_ARRAY_ELEMENTS, "arrays"),
            _ => (&mut self.variable_numbers, MAX_VARIABLE_NUMBERS, "variables"),
        };
        if *used + ty.width() > limit {
            return self.fail(
                span,
                format!("with this, the file's {what} hold more than {limit} numbers"),
            );
        }
        *used += ty.width();
        Ok(())
    }

    /// The error for a new name that Unreal would refuse.
    pub fn clash(&self, Name { text, span }: Name) -> Option<Diagnostic> {
        let is_macro =
            CONSTANTS.iter().any(|constant| constant.scope.is_empty() && constant.name == text);
        let message = if let Some(&earlier) = self.names.get(text) {
            let line = self.source.line_of(self.program.variables[earlier].span.start);
            format!(
                "`{text}` is already declared on line {line}, and Unreal lets no name shadow another"
            )
        } else if Object::MEMBERS.iter().any(|object| object.name() == text) {
            format!("`{text}` is given to every driver")
        } else if is_listed(COMPONENT_VARIABLES, text) {
            format!("`{text}` is one of `UActorComponent`'s own names")
        } else if is_macro || is_listed(MACROS, text) {
            format!("`{text}` is one of Unreal's macros")
        } else {
            return None;
        };
        Some(Diagnostic::new(span, message).with_help("give it another name"))
    }

    /// Reports a member or a helper that has the name of one of the component's functions.
    pub fn check_member_name(&mut self, Name { text, span }: Name) {
        if is_listed(COMPONENT_FUNCTIONS, text) {
            let help = if text == "TickComponent" {
                "write `void Tick(float DeltaTime)`"
            } else {
                "give it another name"
            };
            let error =
                Diagnostic::new(span, format!("`{text}` is one of `UActorComponent`'s own names"));
            self.report(error.with_help(help));
        }
    }

    /// Whether a name is that of a variable or one of the game's objects.
    pub fn is_known(&self, name: &str) -> bool {
        self.names.contains_key(name) || Object::MEMBERS.iter().any(|object| object.name() == name)
    }

    /// A variable, one of the game's objects or a constant.
    pub fn path(&mut self, path: &Path<'a>, span: Span) -> Checked<Expr> {
        let name = path.name.text;
        if path.scope.is_none() {
            if let Some(&id) = self.names.get(name) {
                return self.variable(id, span);
            }
            if let Some(object) = Object::MEMBERS.into_iter().find(|object| object.name() == name) {
                self.needs_game(name, span)?;
                return Ok(Expr::new(ExprKind::Object, Type::Object(object), span));
            }
        }
        let scope = path.scope.map_or("", |scope| scope.text);
        if let Some(constant) = CONSTANTS.iter().find(|it| it.scope == scope && it.name == name) {
            let in_type = |&number: &f64| {
                if constant.ty == Type::FLOAT { (number as f32).into() } else { number }
            };
            let numbers = constant.numbers.iter().map(in_type).collect();
            return Ok(Expr::new(ExprKind::Constant(numbers), constant.ty, span));
        }
        let is_helper = path.scope.is_none() && self.signatures.iter().any(|it| it.name == name);
        if is_helper || builtins().any(|it| it.owner == owner_of(path) && it.name == name) {
            return self.fail_with_help(
                span,
                format!("`{name}` is a function"),
                "call it, with `(...)`",
            );
        }
        Err(self.unknown(path, span))
    }

    fn variable(&mut self, id: VariableId, span: Span) -> Checked<Expr> {
        let variable = &self.program.variables[id];
        if self.doubtful_names.contains(variable.name.as_str()) {
            return Err(Reported);
        }
        if self.access == Access::Static && id < self.program.member_count && !variable.is_static {
            let message = format!("a `static` function cannot use the member `{}`", variable.name);
            return self.fail_with_help(
                span,
                message,
                "remove `static`, or pass it as an argument",
            );
        }
        Ok(Expr::new(ExprKind::Variable(id), variable.ty, span))
    }

    /// Checks that the game can be reached from here.
    pub fn needs_game(&mut self, name: &str, span: Span) -> Checked<()> {
        match self.access {
            Access::Full | Access::Const => Ok(()),
            Access::Static => self.fail_with_help(
                span,
                format!("a `static` function cannot use `{name}`"),
                "remove `static`",
            ),
            Access::Initializer => {
                let message =
                    format!("`{name}` is not there yet when members get their first values");
                self.fail_with_help(span, message, "set the member in `BeginPlay()`")
            }
        }
    }

    /// Reports a name that means nothing, unless another error explains that.
    pub fn unknown(&mut self, path: &Path, span: Span) -> Reported {
        let name = path.name.text;
        if self.has_enough_errors() || (path.scope.is_none() && self.doubtful_names.contains(name))
        {
            return Reported;
        }
        let scope = path.scope.map_or("", |scope| scope.text);
        let functions = builtins().filter(|it| it.owner == owner_of(path)).map(|it| it.name);
        let constants = CONSTANTS.iter().filter(|it| it.scope == scope).map(|it| it.name);
        let mut candidates: Vec<&str> = functions.chain(constants).collect();
        if path.scope.is_none() {
            candidates.extend(self.names_in_order.iter().rev());
            candidates.extend(self.signatures.iter().map(|signature| signature.name));
            candidates.extend(Object::MEMBERS.map(Object::name));
        }
        let help = advice::for_name(name, candidates.into_iter());
        let error = match path.scope {
            None => Diagnostic::new(span, format!("`{name}` is not declared")),
            Some(_) => Diagnostic::new(span, format!("a driver file has no `{scope}::{name}`")),
        };
        self.report(
            error.with_optional_help(help.or_else(|| advice::for_name(scope, std::iter::empty()))),
        )
    }
}

/// Whose functions a path looks among. An unknown scope has none.
pub fn owner_of(path: &Path) -> FunctionOwner {
    let Some(scope) = path.scope else { return FunctionOwner::Global };
    let named =
        |owner: &FunctionOwner| matches!(owner, FunctionOwner::Scope(name) if *name == scope.text);
    builtins().map(|builtin| builtin.owner).find(named).unwrap_or(FunctionOwner::Scope(""))
}
