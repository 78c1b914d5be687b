//! Checking a whole file: its members, its functions, and what it declares.

use super::checker::{Access, ArgumentType, Checked, Checker, Signature};
use super::properties::{Declared, Exposure, exposure};
use super::statements::falls_through;
use crate::script::diagnostic::Diagnostic;
use crate::script::interface::Interface;
use crate::script::limits::{MAX_FUNCTIONS, MAX_INLINED_SIZE};
use crate::script::lower;
use crate::script::measure::{expression_size, measure};
use crate::script::source::{Source, Span};
use crate::script::syntax::ast::{Declarator, FieldDecl, File, FunctionDecl, TypeSpec};
use crate::script::typed::{
    Expr, ExprKind, Function, FunctionId, NewVariable, Program, VariableId,
};
use crate::script::types::{Scalar, Type};

/// A member, with its declaration.
struct DeclaredMember<'a> {
    id: VariableId,
    field: &'a FieldDecl<'a>,
    declarator: &'a Declarator<'a>,
}

/// The typed tree and the interface. They are of use only if no error was added, and none was there before.
pub fn check(source: &Source, file: &File, errors: &mut Vec<Diagnostic>) -> (Program, Interface) {
    let mut checker = Checker::new(source, file.doubtful_names.clone());
    checker.errors = std::mem::take(errors);
    let interface = checker.file(file).unwrap_or_default();
    *errors = checker.errors;
    (checker.program, interface)
}

impl<'a> Checker<'a> {
    fn file(&mut self, file: &'a File<'a>) -> Checked<Interface> {
        if let Some(extra) = file.functions.get(MAX_FUNCTIONS) {
            return self.fail(
                extra.name.span,
                format!("the file has more than {MAX_FUNCTIONS} functions"),
            );
        }
        let members = self.members(&file.fields);
        let mut functions = Vec::new();
        for function in &file.functions {
            match self.signature(function) {
                Ok(()) => functions.push(function),
                Err(_) => _ = self.doubtful_names.insert(function.name.text),
            }
        }
        let mut first_values = Vec::new();
        for member in members.iter().filter(|member| !member.field.declaration.spec.is_static) {
            let ty = Some(self.program.variables[member.id].ty);
            if let Ok(value) =
                self.first_value(member.field.declaration.spec, member.declarator, ty)
            {
                first_values.push((member.id, value));
            }
        }
        for (id, function) in functions.into_iter().enumerate() {
            self.function_body(id, function);
        }
        self.entry_points();
        match measure(&mut self.program.functions, self.source) {
            Ok(()) if self.errors.is_empty() => _ = self.work_out(&first_values),
            Ok(()) => {}
            Err(error) => self.errors.push(error),
        }
        Ok(self.interface(&members))
    }

    fn members(&mut self, fields: &'a [FieldDecl<'a>]) -> Vec<DeclaredMember<'a>> {
        let mut members = Vec::new();
        for field in fields {
            for declarator in &field.declaration.declarators {
                match self.member(field, declarator) {
                    Ok(id) => members.push(DeclaredMember { id, field, declarator }),
                    Err(_) => _ = self.doubtful_names.insert(declarator.name.text),
                }
                self.program.member_count = self.program.variables.len();
            }
        }
        members
    }

    fn member(
        &mut self,
        field: &FieldDecl<'a>,
        declarator: &Declarator<'a>,
    ) -> Checked<VariableId> {
        let spec = field.declaration.spec;
        let span = declarator.name.span;
        let is_const = spec.is_const || spec.is_constexpr;
        self.check_member_name(declarator.name);
        if declarator.is_reference {
            return self.fail(span, "a member cannot be a reference");
        }
        if field.property.is_some() && (is_const || spec.is_static) {
            return self.fail(span, "a `UPROPERTY` cannot be `const` or `static`");
        }
        if spec.is_static != spec.is_constexpr && !(spec.is_static && is_const) {
            return self.fail_with_help(
                span,
                "a member is both `static` and `constexpr`, or neither",
                "remove the word, or write `static constexpr`",
            );
        }
        let ty = self.declared_type(spec, declarator)?;
        if spec.is_static {
            let value = self.first_value(spec, declarator, ty)?;
            if !spec.is_constexpr && value.ty.scalar().is_none_or(Scalar::is_floating) {
                let message = "in a class, only a whole number can be `static const`";
                return self.fail_with_help(span, message, "write `static constexpr`");
            }
            let id = self.declare(spec, declarator, value.ty)?;
            self.note_constant(id, spec, &value)?;
            return Ok(id);
        }
        let Some(ty) = ty else {
            return self.fail_with_help(
                spec.span,
                "a member cannot be `auto`",
                "write its type out",
            );
        };
        let id = self.declare(spec, declarator, ty)?;
        self.program.variables[id].is_parameter =
            field.property.as_ref().is_some_and(|it| exposure(it) == Ok(Exposure::Parameter));
        Ok(id)
    }

    fn signature(&mut self, function: &FunctionDecl<'a>) -> Checked<()> {
        let name = function.name;
        self.check_member_name(name);
        if let Some(error) = self.clash(name) {
            return Err(self.report(error));
        }
        let mut arguments: Vec<ArgumentType> = Vec::new();
        for (spec, declarator) in &function.arguments {
            let argument = self.argument(*spec, declarator)?;
            if argument.default.is_none()
                && arguments.last().is_some_and(|last| last.default.is_some())
            {
                return self.fail(
                    declarator.name.span,
                    "this needs a default, since the one before has one",
                );
            }
            arguments.push(argument);
        }
        let is_twin = |other: &Signature| {
            other.name == name.text
                && other.arguments.iter().map(|it| it.ty).eq(arguments.iter().map(|it| it.ty))
        };
        if self.signatures.iter().any(is_twin) {
            return self.fail(
                name.span,
                format!("`{}` is already defined with these arguments", name.text),
            );
        }
        let access = match (function.returns.is_static, function.is_const) {
            (true, true) => {
                return self.fail(name.span, "a function is `static` or `const`, and not both");
            }
            (true, false) => Access::Static,
            (false, true) => Access::Const,
            (false, false) => Access::Full,
        };
        let returns = function.returns.ty;
        self.signatures.push(Signature {
            name: name.text,
            arguments,
            returns,
            is_auto: returns.is_none(),
            access,
        });
        Ok(())
    }

    fn argument(&mut self, spec: TypeSpec, declarator: &Declarator<'a>) -> Checked<ArgumentType> {
        let span = declarator.name.span;
        if spec.is_static || spec.is_constexpr {
            return self.fail(span, "an argument cannot be `static` or `constexpr`");
        }
        let Some(ty) = self.declared_type(spec, declarator)? else {
            return self.fail_with_help(
                spec.span,
                "an argument cannot be `auto`",
                "write its type out",
            );
        };
        if let Type::Array(_, length) = ty
            && !declarator.is_reference
        {
            let help = format!("take a reference: `(&{})[{length}]`", declarator.name.text);
            return self.fail_with_help(span, "an array argument is a pointer in C++", help);
        }
        let is_written = declarator.is_reference && !spec.is_const;
        let mut default = None;
        if declarator.initializer.is_some() {
            let value = self.first_value(spec, declarator, Some(ty))?;
            let Some(numbers) = self.constant(&value).filter(|_| !matches!(ty, Type::Array(..)))
            else {
                return self.fail(value.span, "a default argument must be a constant");
            };
            default = Some(Expr::new(ExprKind::Constant(numbers), ty, value.span));
        }
        Ok(ArgumentType { ty, is_written, default })
    }

    fn function_body(&mut self, id: FunctionId, function: &FunctionDecl<'a>) {
        self.function = id;
        self.access = self.signatures[id].access;
        self.is_incomplete = false;
        let (arguments, body) = self.scoped(|checker| {
            let mut arguments = Vec::new();
            for (position, (spec, declarator)) in function.arguments.iter().enumerate() {
                let ty = checker.signatures[id].arguments[position].ty;
                if let Ok(variable) = checker.declare(*spec, declarator, ty) {
                    let watch = checker.watch(declarator.name.text, ty, declarator.name.span);
                    arguments.push(NewVariable { variable, watch });
                }
            }
            (arguments, checker.block(&function.body))
        });
        if self.is_incomplete && self.signatures[id].returns.is_none() {
            self.doubtful_names.insert(function.name.text);
        }
        let returns = *self.signatures[id].returns.get_or_insert(Type::Void);
        if returns != Type::Void && !self.is_incomplete && falls_through(&body) {
            let message = format!(
                "`{}` can reach its end without returning a `{returns}`",
                function.name.text
            );
            self.report(Diagnostic::new(function.end, message).with_help("add a `return`"));
        }
        self.program.functions.push(Function {
            span: function.name.span,
            arguments,
            returns,
            body,
            size: 0,
        });
    }

    fn entry_points(&mut self) {
        self.program.begin_play = self.entry_point("BeginPlay", &[], "void BeginPlay()");
        match self.entry_point("Tick", &[Type::FLOAT], "void Tick(float DeltaTime)") {
            Some(tick) => self.program.tick = tick,
            // An error may have hidden it.
            None if !self.errors.is_empty() => {}
            None => {
                let end = self.source.text().trim_end().len();
                let error = Diagnostic::new(Span::new(end, end), "the file has no `Tick`");
                self.report(error.with_help("add `void Tick(float DeltaTime) { ... }`"));
            }
        }
    }

    fn entry_point(&mut self, name: &str, takes: &[Type], form: &str) -> Option<FunctionId> {
        let mut found = None;
        for (id, signature) in self.signatures.iter().enumerate().filter(|(_, it)| it.name == name)
        {
            let arguments = signature.arguments.iter().map(|it| (it.ty, it.is_written));
            if signature.returns != Some(Type::Void)
                || !arguments.eq(takes.iter().map(|&ty| (ty, false)))
            {
                let error = Diagnostic::new(
                    self.program.functions[id].span,
                    format!("`{name}` has another form"),
                );
                self.errors.push(error.with_help(format!("write `{form}`")));
            }
            found = Some(id);
        }
        found
    }

    /// Gives each member its first value, in order, once the code is known to be of a size that can be lowered.
    fn work_out(&mut self, first_values: &[(VariableId, Expr)]) -> Checked<()> {
        let Program { functions, tick, begin_play, .. } = &self.program;
        let entries = std::iter::once(tick).chain(begin_play).map(|&id| functions[id].size);
        let values = first_values.iter().map(|(_, value)| expression_size(value, functions));
        if entries.chain(values).fold(0, usize::saturating_add) > MAX_INLINED_SIZE {
            let message = format!(
                "with every call written out, the driver has more than {MAX_INLINED_SIZE} parts"
            );
            return self.fail_with_help(
                functions[*tick].span,
                message,
                "call helpers from a loop, and not many times over",
            );
        }
        for (id, value) in first_values {
            let Some(numbers) = lower::constant(&self.program, value) else {
                return self.fail_with_help(
                    value.span,
                    "this cannot be worked out before the run",
                    "set the member in `BeginPlay()`",
                );
            };
            self.program.variables[*id].initial = Some(numbers);
        }
        Ok(())
    }

    fn interface(&mut self, members: &[DeclaredMember]) -> Interface {
        let mut interface = Interface::default();
        for &DeclaredMember { id, field, declarator } in members {
            let Some(property) = &field.property else { continue };
            let initializer = declarator.initializer.as_ref().map(|value| value.span);
            let declared =
                Declared { property, id, variable: &self.program.variables[id], initializer };
            if let Err(error) = declared.add_to(&mut interface) {
                self.errors.push(error);
            }
        }
        interface
    }
}
