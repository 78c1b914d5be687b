//! The grammar of a whole file: properties, state and functions.

use super::ast::{FieldDecl, File, FunctionDecl, Name, Property, Specifier, TypeSpec};
use super::comments;
use super::lexer::{Token, TokenKind, tokenize};
use super::parser::{Parsed, ScriptParser};
use crate::script::diagnostic::Diagnostic;
use crate::script::source::Source;

/// All of the file that could be parsed, and an error for each part that could not.
pub fn parse(source: &Source) -> (File<'_>, Vec<Diagnostic>) {
    let tokens = tokenize(source.text());
    let mut parser = ScriptParser::new(source, &tokens);
    let mut file = File::default();
    while !parser.at_end() {
        let start = parser.position;
        parser.depth = 0;
        if let Err(error) = parser.member(&mut file, &tokens) {
            parser.recover(error, start);
        }
    }
    file.doubtful_names = parser.doubtful_names;
    (file, parser.errors)
}

impl<'a> ScriptParser<'a> {
    fn member(&mut self, file: &mut File<'a>, all_tokens: &[Token]) -> Parsed<()> {
        let start = self.span();
        if self.eat(";") {
            return Ok(());
        }
        if self.eat("public") || self.eat("protected") || self.eat("private") {
            return self.expect(":");
        }
        if self.eat("UFUNCTION") {
            return self.skip_parentheses();
        }
        if self.peek(0) == "virtual" {
            self.errors.push(self.unexpected("a type"));
            self.advance();
        }
        let mut property = if self.eat("UPROPERTY") { Some(self.property()?) } else { None };
        let spec = self.type_spec()?;
        if self.peek(1) == "::" {
            let class = self.advance();
            self.advance();
            let error = Diagnostic::new(class.span, "a driver file is already inside its class");
            self.errors.push(error.with_help(format!("remove `{}::`", class.text)));
        }
        if self.peek(0) == "&" && self.peek(2) == "(" {
            return Err(Diagnostic::new(self.span(), "a helper cannot return a reference")
                .with_help("return a value, or take a reference as an argument"));
        }
        if self.peek(1) == "(" && property.is_none() {
            file.functions.push(self.function(spec)?);
            return Ok(());
        }
        let declaration = self.declaration(spec)?;
        self.semicolon()?;
        if let Some(property) = &mut property {
            property.comment =
                comments::help_for(start.to(self.last_span()), all_tokens, self.source);
        }
        file.fields.push(FieldDecl { property, declaration });
        Ok(())
    }

    fn function(&mut self, returns: TypeSpec) -> Parsed<FunctionDecl<'a>> {
        let name = self.name()?;
        self.expect("(")?;
        if self.peek(1) == ")" {
            self.eat("void");
        }
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.unexpected("`,` or `)`"));
            }
            let spec = self.type_spec()?;
            arguments.push((spec, self.declarator(spec, false)?));
        }
        let is_const = self.eat("const");
        if self.eat("override") {
            let error = Diagnostic::new(self.last_span(), "a driver file overrides nothing");
            self.errors.push(error.with_help("remove `override`"));
        }
        if self.peek(0) == ";" {
            return Err(Diagnostic::new(name.span, format!("`{}` has no body", name.text))
                .with_help("helpers may stand in any order, so none is declared ahead"));
        }
        let body = self.block()?;
        Ok(FunctionDecl { returns, name, arguments, is_const, body, end: self.last_span() })
    }

    fn property(&mut self) -> Parsed<Property<'a>> {
        let mut property = Property::default();
        self.specifiers(|parser| {
            if !parser.peek(0).eq_ignore_ascii_case("meta") {
                property.specifiers.push(parser.specifier()?);
                return Ok(());
            }
            parser.advance();
            parser.expect("=")?;
            parser.specifiers(|parser| {
                property.meta.push(parser.specifier()?);
                Ok(())
            })
        })?;
        Ok(property)
    }

    /// A list in parentheses.
    fn specifiers(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.expect("(")?;
        while !self.eat(")") {
            item(self)?;
            if !self.eat(",") && self.peek(0) != ")" {
                return Err(self.unexpected("`,` or `)`"));
            }
        }
        Ok(())
    }

    fn specifier(&mut self) -> Parsed<Specifier<'a>> {
        let key = self.name()?;
        if !self.eat("=") {
            return Ok(Specifier { key, value: Name { text: "", span: key.span } });
        }
        let start = self.span();
        if self.kind(0) == Some(TokenKind::Text) {
            let quoted = self.advance().text;
            let value = Name { text: &quoted[1..quoted.len() - 1], span: start };
            return Ok(Specifier { key, value });
        }
        if !self.eat("-") {
            self.eat("+");
        }
        if !matches!(self.kind(0), Some(TokenKind::Name | TokenKind::Number | TokenKind::Keyword)) {
            return Err(self.unexpected("a word, a number or text in quotes"));
        }
        let span = start.to(self.advance().span);
        if ["/", "|"].contains(&self.peek(0)) {
            return Err(Diagnostic::new(span, "this value needs quotes around it"));
        }
        Ok(Specifier { key, value: Name { text: self.source.slice(span), span } })
    }
}
