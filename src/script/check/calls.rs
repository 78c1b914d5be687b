//! Checking calls, and choosing among overloads.

use super::advice::{qualified, signature};
use super::checker::{Access, ArgumentType, Checked, Checker, Signature, converts};
use super::names::owner_of;
use crate::script::library::{Builtin, FunctionOwner, Returns, Takes, builtins};
use crate::script::source::Span;
use crate::script::syntax::ast::{Expression, ExpressionKind as Kind, Name, Path};
use crate::script::typed::{Expr, ExprKind, FunctionId};
use crate::script::types::{Object, Scalar, Type};

/// How far an argument is from the type that is wanted, as C++ ranks it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u8);

impl Rank {
    const EXACT: Self = Self(0);
    const PROMOTION: Self = Self(1);
    const CONVERSION: Self = Self(2);
}

impl<'a> Checker<'a> {
    pub fn call(
        &mut self,
        callee: &Expression<'a>,
        arguments: &[Expression<'a>],
        span: Span,
    ) -> Checked<Expr> {
        match &callee.kind {
            Kind::Member { object, arrow, name } => {
                let receiver = self.receiver(object, *arrow, *name);
                let arguments = self.each(arguments);
                self.method(receiver?, *name, arguments, span)
            }
            Kind::Path(path) if path.scope.is_some() || !self.is_known(path.name.text) => {
                let arguments = self.each(arguments);
                self.function(path, callee.span, arguments, span)
            }
            _ => self.fail(callee.span, "this is not a function"),
        }
    }

    fn method(
        &mut self,
        receiver: Expr,
        name: Name,
        arguments: Checked<Vec<Expr>>,
        span: Span,
    ) -> Checked<Expr> {
        let overloads = overloads(FunctionOwner::Method(receiver.ty), name.text);
        if overloads.is_empty() {
            return Err(self.no_such_member(receiver.ty, name));
        }
        if overloads[0].mutates && !receiver.roots(&self.program.variables).is_empty() {
            self.writable(&receiver)?;
        }
        let (builtin, mut arguments, ty) = self.choose(&overloads, arguments?, None, span)?;
        if receiver.ty == Type::Object(Object::Movement)
            && let Some(input) = arguments.pop()
        {
            arguments.push(self.watched(name.text, input));
        }
        arguments.insert(0, receiver);
        Ok(Expr::new(ExprKind::Builtin(builtin, arguments), ty, span))
    }

    fn function(
        &mut self,
        path: &Path<'a>,
        callee: Span,
        arguments: Checked<Vec<Expr>>,
        span: Span,
    ) -> Checked<Expr> {
        let name = path.name.text;
        if path.scope.is_none() && self.declaring == Some(name) {
            let message =
                format!("the new variable `{name}` hides the function that it is set from");
            return self.fail_with_help(callee, message, "give the variable another name");
        }
        let is_named = |&id: &FunctionId| path.scope.is_none() && self.signatures[id].name == name;
        let helpers: Vec<_> = (0..self.signatures.len()).filter(is_named).collect();
        if !helpers.is_empty() {
            return self.helper(&helpers, arguments?, span);
        }
        let overloads = overloads(owner_of(path), name);
        if overloads.is_empty() {
            return Err(self.unknown(path, callee));
        }
        let (builtin, arguments, ty) =
            self.choose(&overloads, arguments?, path.type_argument, span)?;
        if let Type::Object(object) = ty {
            self.needs_game(object.name(), span)?;
        }
        Ok(Expr::new(ExprKind::Builtin(builtin, arguments), ty, span))
    }

    pub fn constructor(&mut self, ty: Type, arguments: Vec<Expr>, span: Span) -> Checked<Expr> {
        let mut overloads = overloads(FunctionOwner::Constructor, "");
        overloads.retain(|builtin| builtin.returns == Returns::Only(ty));
        let (builtin, arguments, ty) = self.choose(&overloads, arguments, None, span)?;
        Ok(Expr::new(ExprKind::Builtin(builtin, arguments), ty, span))
    }

    /// An operator on something other than numbers.
    pub fn overloaded(&mut self, symbol: &str, operands: Vec<Expr>, span: Span) -> Checked<Expr> {
        let overloads = overloads(FunctionOwner::Operator, symbol);
        if !overloads.iter().any(|builtin| accepts(builtin, &operands)) {
            let types: Vec<_> =
                operands.iter().map(|operand| format!("`{}`", operand.ty)).collect();
            return self.fail(span, format!("there is no `{symbol}` for {}", types.join(" and ")));
        }
        let (builtin, operands, ty) = self.choose(&overloads, operands, None, span)?;
        Ok(Expr::new(ExprKind::Builtin(builtin, operands), ty, span))
    }

    /// The first overload that accepts the arguments, the arguments converted for it, and the type of its result.
    fn choose(
        &mut self,
        overloads: &[&'static Builtin],
        arguments: Vec<Expr>,
        type_argument: Option<Scalar>,
        span: Span,
    ) -> Checked<(&'static Builtin, Vec<Expr>, Type)> {
        let Some(&builtin) = overloads.iter().find(|builtin| accepts(builtin, &arguments)) else {
            let name =
                overloads.first().map(|first| qualified(first)).filter(|name| !name.is_empty());
            let name = name.map_or("this constructor".into(), |name| format!("`{name}`"));
            let signatures: Vec<_> = overloads.iter().map(|builtin| signature(builtin)).collect();
            let message = format!("{name} cannot take {}", types_of(&arguments));
            return self.fail_with_help(
                span,
                message,
                format!("it takes {}", signatures.join(" or ")),
            );
        };
        let is_generic = |takes: Takes| matches!(takes, Takes::Number | Takes::Floating);
        let generic = builtin.takes.iter().zip(&arguments).filter(|(takes, _)| is_generic(**takes));
        let deduced = generic
            .fold(Scalar::Int32, |so_far, (_, argument)| so_far.common(argument.ty.component()));
        let mut common = type_argument.unwrap_or(deduced).promoted();
        if builtin.takes.contains(&Takes::Floating) {
            common = common.common(Scalar::Float);
        }
        let mut converted = Vec::new();
        for (takes, argument) in builtin.takes.iter().zip(arguments) {
            converted.push(match *takes {
                Takes::Only(ty) => self.convert(argument, ty)?,
                Takes::Number | Takes::Floating => self.convert(argument, Type::Scalar(common))?,
                Takes::Unconverted => argument,
            });
        }
        let ty = match builtin.returns {
            Returns::Only(ty) => ty,
            Returns::Common => Type::Scalar(common),
            Returns::Whole if common == Scalar::Double => Type::INT64,
            Returns::Whole => Type::INT32,
        };
        Ok((builtin, converted, ty))
    }

    fn helper(
        &mut self,
        overloads: &[FunctionId],
        arguments: Vec<Expr>,
        span: Span,
    ) -> Checked<Expr> {
        let id = self.best_helper(overloads, &arguments, span)?;
        let Signature { name, returns, access, .. } = self.signatures[id];
        match (self.access, access) {
            (Access::Full, _) | (_, Access::Static) | (Access::Const, Access::Const) => {}
            (Access::Const, _) => {
                let message =
                    format!("a `const` function cannot call `{name}`, which is not `const`");
                return self.fail_with_help(
                    span,
                    message,
                    format!("make `{name}` `const`, or this one not"),
                );
            }
            _ => {
                return self.fail(
                    span,
                    format!("only a `static` helper can be called here, and `{name}` is not one"),
                );
            }
        }
        let Some(returns) = returns else {
            let message = format!("the `auto` that `{name}` returns is not known yet");
            return self.fail_with_help(span, message, "write its type out");
        };
        let mut given = arguments.into_iter();
        let mut passed = Vec::new();
        for position in 0..self.signatures[id].arguments.len() {
            let ArgumentType { ty, is_written, ref default } =
                self.signatures[id].arguments[position];
            let argument =
                given.next().or_else(|| default.clone()).expect("the overload accepts them");
            passed.push(self.bound(argument, ty, is_written)?);
        }
        Ok(Expr::new(ExprKind::Call(id, passed), returns, span))
    }

    /// A value for a variable of type `ty`, which may be a reference that can write to it.
    pub fn bound(&mut self, value: Expr, ty: Type, is_written: bool) -> Checked<Expr> {
        if !is_written {
            return self.convert(value, ty);
        }
        if value.ty != ty {
            return self.fail(value.span, format!("a `{ty}&` cannot refer to a `{}`", value.ty));
        }
        self.writable(&value)?;
        Ok(value)
    }

    fn best_helper(
        &mut self,
        overloads: &[FunctionId],
        arguments: &[Expr],
        span: Span,
    ) -> Checked<FunctionId> {
        let ranked = |&id: &FunctionId| Some((id, ranks(&self.signatures[id], arguments)?));
        let viable: Vec<_> = overloads.iter().filter_map(ranked).collect();
        let beats = |a: &[Rank], b: &[Rank]| a != b && a.iter().zip(b).all(|(a, b)| a <= b);
        let best = viable.iter().min_by_key(|(_, ranks)| ranks).filter(|(best, best_ranks)| {
            viable.iter().all(|(other, ranks)| other == best || beats(best_ranks, ranks))
        });
        let name = self.signatures[overloads[0]].name;
        match best {
            Some(&(id, _)) => Ok(id),
            None if viable.is_empty() => {
                let wanted: Vec<_> =
                    overloads.iter().map(|&id| takes(&self.signatures[id])).collect();
                let message = format!("`{name}` cannot take {}", types_of(arguments));
                self.fail_with_help(span, message, format!("it takes {}", wanted.join(" or ")))
            }
            None => self.fail_with_help(
                span,
                format!("more than one `{name}` fits this call"),
                "cast its arguments",
            ),
        }
    }
}

fn overloads(owner: FunctionOwner, name: &str) -> Vec<&'static Builtin> {
    builtins().filter(|builtin| builtin.owner == owner && builtin.name == name).collect()
}

fn accepts(builtin: &Builtin, arguments: &[Expr]) -> bool {
    let fits = |(takes, argument): (&Takes, &Expr)| match *takes {
        Takes::Only(ty) => converts(argument.ty, ty),
        _ => argument.ty.scalar().is_some(),
    };
    let most = builtin.takes.len();
    (most - builtin.optional..=most).contains(&arguments.len())
        && builtin.takes.iter().zip(arguments).all(fits)
}

/// How well each argument fits. `None` if the helper cannot take them.
fn ranks(signature: &Signature, arguments: &[Expr]) -> Option<Vec<Rank>> {
    let left_out = signature.arguments.get(arguments.len()..)?;
    if left_out.iter().any(|wanted| wanted.default.is_none()) {
        return None;
    }
    let rank = |(wanted, given): (&ArgumentType, &Expr)| match (given.ty, wanted.ty) {
        (from, to) if from == to => Some(Rank::EXACT),
        _ if wanted.is_written => None,
        (Type::FLOAT, Type::DOUBLE) | (Type::BOOL, Type::INT32) => Some(Rank::PROMOTION),
        (from, to) => converts(from, to).then_some(Rank::CONVERSION),
    };
    signature.arguments.iter().zip(arguments).map(rank).collect()
}

fn types_of(arguments: &[Expr]) -> String {
    let types: Vec<_> = arguments.iter().map(|argument| argument.ty.to_string()).collect();
    format!("({})", types.join(", "))
}

fn takes(signature: &Signature) -> String {
    let word = |it: &ArgumentType| format!("{}{}", it.ty, if it.is_written { "&" } else { "" });
    format!("({})", signature.arguments.iter().map(word).collect::<Vec<_>>().join(", "))
}
