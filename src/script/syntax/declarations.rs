//! The grammar of types and variables.

use super::ast::{Declaration, Declarator, Extent, Name, TypeSpec};
use super::lexer::TokenKind;
use super::parser::{Parsed, ScriptParser};
use super::unsupported;
use crate::script::diagnostic::Diagnostic;
use crate::script::types::Type;

impl<'a> ScriptParser<'a> {
    /// Whether a declaration starts here, even one of a type that a driver file does not have.
    pub fn at_declaration(&self) -> bool {
        let is_name = |ahead| self.kind(ahead) == Some(TokenKind::Name);
        match (self.kind(0), self.peek(1)) {
            (Some(TokenKind::Keyword), _) => {
                ["const", "static", "constexpr", "auto"].contains(&self.peek(0))
            }
            (Some(TokenKind::Type), next) => {
                !["(", "{", "::"].contains(&next) || (next == "(" && self.peek(2) == "&")
            }
            (Some(TokenKind::Name), "*" | "&") => is_name(2) && self.peek(3) == "=",
            (Some(TokenKind::Name), "<") => {
                self.peek(3) == ">" || [self.peek(3), self.peek(4)] == ["*", ">"]
            }
            (Some(TokenKind::Name), "::") => {
                is_name(3) || self.peek(0) == "std" && self.peek(3) == "<"
            }
            (Some(TokenKind::Name), _) => is_name(1),
            _ => false,
        }
    }

    pub fn type_spec(&mut self) -> Parsed<TypeSpec> {
        let mut spec = TypeSpec::default();
        self.qualifiers(&mut spec);
        spec.span = self.span();
        spec.ty = match self.peek(0) {
            "auto" => None,
            "ESplineCoordinateSpace" if self.peek(1) == "::" && self.peek(2) == "Type" => {
                self.position += 2;
                Some(Type::Space)
            }
            word if self.kind(0) == Some(TokenKind::Name) => {
                return Err(unsupported::type_name(word, spec.span));
            }
            word => Some(Type::named(word).ok_or_else(|| self.unexpected("a type"))?),
        };
        self.advance();
        self.qualifiers(&mut spec);
        Ok(spec)
    }

    fn qualifiers(&mut self, spec: &mut TypeSpec) {
        loop {
            match self.peek(0) {
                "const" => spec.is_const = true,
                "constexpr" => spec.is_constexpr = true,
                "static" => spec.is_static = true,
                "inline" | "FORCEINLINE" => {}
                _ => return,
            }
            self.advance();
        }
    }

    /// The variables after their type, up to the `;`.
    pub fn declaration(&mut self, spec: TypeSpec) -> Parsed<Declaration<'a>> {
        let mut declarators = vec![self.declarator(spec, true)?];
        while self.eat(",") {
            declarators.push(self.declarator(spec, true)?);
        }
        Ok(Declaration { spec, declarators })
    }

    pub fn declarator(&mut self, spec: TypeSpec, needs_name: bool) -> Parsed<Declarator<'a>> {
        if self.peek(0) == "*" {
            return Err(unsupported::pointer(self.span()));
        }
        // A reference to an array is written `(&Name)[Length]`.
        let wrapped = self.peek(1) == "&" && self.eat("(");
        let is_reference = self.eat("&");
        let name = if needs_name || self.kind(0) == Some(TokenKind::Name) {
            self.name()?
        } else {
            Name { text: "", span: spec.span }
        };
        if wrapped {
            self.expect(")")?;
        }
        let extent = self.extent()?;
        if is_reference && !wrapped && !matches!(extent, Extent::Single) {
            return Err(Diagnostic::new(name.span, "C++ has no arrays of references")
                .with_help(format!("for a reference to an array, write `(&{})[...]`", name.text)));
        }
        let initializer = if self.eat("=") || self.peek(0) == "{" {
            Some(self.assignment()?)
        } else if self.peek(0) == "(" {
            let takes_arguments =
                self.kind(1) == Some(TokenKind::Type) && self.kind(2) == Some(TokenKind::Name);
            if takes_arguments || [")", "const"].contains(&self.peek(1)) {
                return Err(Diagnostic::new(name.span, "a function cannot stand inside another")
                    .with_help(
                        "add the `}` that is missing above; for a variable, remove the `()`",
                    ));
            }
            match spec.ty {
                Some(ty) if !is_reference => {
                    let kind = self.constructor(ty)?;
                    Some(self.finish(name.span, kind))
                }
                _ => Some(self.assignment()?),
            }
        } else {
            None
        };
        Ok(Declarator { name, is_reference, extent, initializer })
    }

    fn extent(&mut self) -> Parsed<Extent<'a>> {
        if !self.eat("[") {
            return Ok(Extent::Single);
        }
        let extent =
            if self.peek(0) == "]" { Extent::FromList } else { Extent::Length(self.assignment()?) };
        self.expect("]")?;
        if self.peek(0) == "[" {
            return Err(Diagnostic::new(self.span(), "an array here has one dimension")
                .with_help("use one array, indexed by `Row * Columns + Column`"));
        }
        Ok(extent)
    }
}
