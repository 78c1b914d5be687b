//! Checking the declarations of variables.

use super::checker::{Checked, Checker};
use crate::script::limits::MAX_ARRAY_ELEMENTS;
use crate::script::syntax::ast::{Declarator, Expression, ExpressionKind, Extent, TypeSpec};
use crate::script::typed::{Expr, ExprKind, NewVariable, StmtKind, VariableId};
use crate::script::types::{Scalar, Type};

impl<'a> Checker<'a> {
    /// The type that a declarator gives its variable. `None` for `auto`.
    pub fn declared_type(
        &mut self,
        spec: TypeSpec,
        declarator: &Declarator<'a>,
    ) -> Checked<Option<Type>> {
        let span = declarator.name.span;
        if spec.ty == Some(Type::Void) {
            return self.fail(span, "a variable cannot be `void`");
        }
        let length = match (&declarator.extent, &declarator.initializer) {
            (Extent::Single, _) => return Ok(spec.ty),
            (Extent::Length(length), _) => self.array_length(length)?,
            (Extent::FromList, Some(Expression { kind: ExpressionKind::List(items), .. }))
                if !items.is_empty() =>
            {
                items.len()
            }
            (Extent::FromList, _) => {
                return self.fail(span, "this array needs a length, or a list of values");
            }
        };
        match spec.ty {
            Some(Type::Scalar(element)) => Ok(Some(Type::Array(element, length))),
            _ => self.fail_with_help(
                span,
                "an array here holds only numbers",
                "use an array for each of X, Y and Z",
            ),
        }
    }

    fn array_length(&mut self, length: &Expression<'a>) -> Checked<usize> {
        let length = self.expression(length)?;
        let is_whole = length.ty.scalar().is_some_and(|ty| !ty.is_floating());
        match self.constant(&length).as_deref() {
            Some(&[count]) if is_whole && (1.0..=MAX_ARRAY_ELEMENTS as f64).contains(&count) => {
                Ok(count as usize)
            }
            Some(_) => self.fail(
                length.span,
                format!("an array's length is a whole number from 1 to {MAX_ARRAY_ELEMENTS}"),
            ),
            None => self.fail_with_help(
                length.span,
                "an array's length must be a constant",
                "use a `static constexpr int32`",
            ),
        }
    }

    /// The first value of a variable of type `ty`, or of `auto`.
    pub fn first_value(
        &mut self,
        spec: TypeSpec,
        declarator: &Declarator<'a>,
        ty: Option<Type>,
    ) -> Checked<Expr> {
        let span = declarator.name.span;
        let is_const = spec.is_const || spec.is_constexpr;
        let value = match (&declarator.initializer, ty) {
            (None, Some(ty)) if !is_const && !declarator.is_reference => {
                return Ok(Expr::zeroed(ty, span));
            }
            (None, _) => {
                let name = declarator.name.text;
                return self.fail_with_help(
                    span,
                    format!("`{name}` needs a value"),
                    format!("write `{name} = ...`"),
                );
            }
            (Some(value), Some(ty)) if !declarator.is_reference || is_const => {
                self.expression_as(value, ty)?
            }
            (Some(value), Some(ty)) => {
                let value = self.expression(value)?;
                self.bound(value, ty, true)?
            }
            (Some(value), None) => self.expression(value)?,
        };
        match value.ty {
            Type::Void => self.fail(value.span, "this gives no value"),
            Type::Object(object) => self.fail_with_help(
                value.span,
                "a driver file has no pointers",
                format!("use `{}` itself", object.name()),
            ),
            Type::Array(..)
                if !declarator.is_reference && !matches!(value.kind, ExprKind::List(_)) =>
            {
                self.fail_with_help(
                    value.span,
                    "a whole array cannot be copied",
                    "give a list, or `= {}`",
                )
            }
            _ => Ok(value),
        }
    }

    pub fn local(&mut self, spec: TypeSpec, declarator: &Declarator<'a>) -> Checked<StmtKind> {
        self.declaring = Some(declarator.name.text);
        let value = self
            .declared_type(spec, declarator)
            .and_then(|ty| self.first_value(spec, declarator, ty));
        self.declaring = None;
        let declared = value.and_then(|value| self.local_with(spec, declarator, value));
        // A variable of a known type is still of use to the rest of the check.
        if declared.is_err() && !self.names.contains_key(declarator.name.text) {
            match (spec.ty, &declarator.extent) {
                (Some(ty), Extent::Single) if ty != Type::Void => {
                    _ = self.declare(spec, declarator, ty)
                }
                _ => _ = self.doubtful_names.insert(declarator.name.text),
            }
        }
        declared
    }

    /// Declares a local whose first value has been checked.
    pub fn local_with(
        &mut self,
        mut spec: TypeSpec,
        declarator: &Declarator<'a>,
        mut value: Expr,
    ) -> Checked<StmtKind> {
        let name = declarator.name;
        if spec.is_static && !spec.is_const && !spec.is_constexpr {
            let message = "a `static` local would be shared by every car in the game";
            return self.fail_with_help(
                name.span,
                message,
                "make it a member, outside the function",
            );
        }
        if declarator.is_reference && spec.ty.is_none() {
            spec.is_const |= self.is_read_only(&value);
        }
        let ty = match (spec.ty, &declarator.extent) {
            (Some(ty), Extent::Single) => ty,
            _ => value.ty,
        };
        value =
            self.bound(value, ty, declarator.is_reference && !spec.is_const && !spec.is_constexpr)?;
        let variable = self.declare(spec, declarator, ty)?;
        self.note_constant(variable, spec, &value)?;
        Ok(StmtKind::Declare(
            NewVariable { variable, watch: self.watch(name.text, ty, name.span) },
            value,
        ))
    }

    /// Keeps the value of a variable that can never have another.
    pub fn note_constant(&mut self, id: VariableId, spec: TypeSpec, value: &Expr) -> Checked<()> {
        let variable = &self.program.variables[id];
        let must_be_constant = spec.is_constexpr || spec.is_static;
        let is_whole =
            matches!(variable.ty.scalar(), Some(Scalar::Int32 | Scalar::Int64 | Scalar::Bool));
        let is_table = matches!(variable.ty, Type::Array(..));
        if !must_be_constant
            && (variable.is_reference || !variable.is_const || !(is_whole || is_table))
        {
            return Ok(());
        }
        let Some(numbers) = self.constant(value) else {
            if must_be_constant {
                return self.fail_with_help(
                    value.span,
                    "this is not a constant",
                    "write plain `const`",
                );
            }
            return Ok(());
        };
        let variable = &mut self.program.variables[id];
        variable.initial = Some(numbers);
        variable.is_constant = must_be_constant || is_whole;
        Ok(())
    }
}
