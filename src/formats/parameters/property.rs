//! A driver's values as Unreal has them: properties, of which a vector or an array holds several.

use super::syntax::{config_text, cpp_literal, details_text, python_text};
use crate::driver::Tuning;
use crate::formats::Cause;
use crate::params::{Assignment, Kind, Spec, Value};
use crate::script::{Scalar, Type};

/// One property of the driver's component, with the parameters that are its numbers.
#[derive(Clone, Debug)]
pub struct DriverProperty {
    pub name: String,
    /// For a choice, which is written as text, it means nothing.
    pub ty: Type,
    /// One or more, in the order of the type's fields or elements.
    pub values: Vec<Assignment>,
}

impl DriverProperty {
    /// Every property of a tuning, in the driver's order.
    pub fn all_of(tuning: &Tuning) -> Vec<Self> {
        let Some(file) = tuning.as_file().map(|tuning| tuning.file()) else {
            return tuning.values().map(Self::single).collect();
        };
        let mut properties: Vec<Self> = Vec::new();
        for ((_, parameter), value) in file.parameters().zip(tuning.values()) {
            let declared = &parameter.property;
            match properties.last_mut() {
                Some(last) if declared.component > 0 => last.values.push(value),
                _ => properties.push(Self {
                    name: declared.member_name.clone(),
                    ty: declared.member_type,
                    values: vec![value],
                }),
            }
        }
        properties
    }

    fn single((spec, value): Assignment) -> Self {
        let ty = match spec.kind {
            Kind::Switch => Type::BOOL,
            Kind::Count(_) => Type::INT32,
            _ => Type::FLOAT,
        };
        Self { name: spec.name.into(), ty, values: vec![(spec, value)] }
    }

    /// The declaration of its first number, whose group, unit and reach are those of them all.
    pub fn spec(&self) -> &'static Spec {
        let (spec, _) = self.values[0];
        spec
    }

    /// Whether a file's name for a property means this one.
    pub fn is_called(&self, name: &str) -> bool {
        if self.is_single() {
            self.spec().is_called(name)
        } else {
            self.name.eq_ignore_ascii_case(name)
        }
    }

    /// Whether it is one number, and not a vector or an array.
    pub fn is_single(&self) -> bool {
        self.ty.scalar().is_some()
    }

    pub fn is_array(&self) -> bool {
        matches!(self.ty, Type::Array(..))
    }

    /// Its elements as properties of their own, if it is an array. An ini and the Details panel have them so.
    pub fn elements(self) -> Vec<Self> {
        if !self.is_array() {
            return vec![self];
        }
        let ty = Type::Scalar(self.ty.component());
        self.values.into_iter().map(|value| Self { ty, ..Self::single(value) }).collect()
    }

    /// The text of each of its numbers, with commas between.
    fn list(
        &self,
        text_of: impl Fn(&Value, Scalar) -> String,
        label: impl Fn(&str) -> String,
    ) -> String {
        let item = |(index, (_, value)): (usize, &Assignment)| {
            let field = self.ty.fields().get(index).map(|field| label(field));
            field.unwrap_or_default() + &text_of(value, self.ty.component())
        };
        self.values.iter().enumerate().map(item).collect::<Vec<_>>().join(", ")
    }

    /// Unreal's own text for a value: `1.5`, `(X=1,Y=2,Z=3)` or `(1,2)`.
    fn unreal_text(&self, text_of: impl Fn(&Value, Scalar) -> String) -> String {
        let list = self.list(text_of, |field| format!("{field}="));
        if self.is_single() { list } else { format!("({})", list.replace(", ", ",")) }
    }

    /// As an ini file or a DataTable has it.
    pub fn config_text(&self) -> String {
        self.unreal_text(|value, _| config_text(value))
    }

    /// As the Details panel has it.
    pub fn details_text(&self) -> String {
        self.unreal_text(details_text)
    }

    /// As an expression of the editor's Python.
    pub fn python_text(&self) -> String {
        let list = self.list(python_text, |field| format!("{}=", field.to_lowercase()));
        match self.ty {
            Type::Scalar(_) => list,
            Type::Array(..) => format!("[{list}]"),
            ty => format!("unreal.{}({list})", ty.to_string().trim_start_matches('F')),
        }
    }

    /// As the first value of a C++ member.
    pub fn cpp_value(&self) -> String {
        let list = self.list(cpp_literal, |_| String::new());
        match self.ty {
            Type::Scalar(_) => list,
            Type::Array(..) => format!("{{{list}}}"),
            ty => format!("{ty}({list})"),
        }
    }

    /// As a C++ member with its value. A choice has the type `text_type`.
    pub fn cpp_declaration(&self, text_type: &str) -> String {
        let name = &self.name;
        let declarator = match (self.spec().kind, self.ty) {
            (Kind::Choice(_), _) => format!("{text_type} {name}"),
            (_, Type::Array(element, length)) => format!("{} {name}[{length}]", element.name()),
            (_, ty) => format!("{ty} {name}"),
        };
        format!("{declarator} = {};", self.cpp_value())
    }

    /// Splits the text of a vector or an array, in any of these languages, into the text of each number.
    pub fn split<'a>(&self, text: &'a str) -> Result<Vec<(&'static Spec, &'a str)>, Cause> {
        let inside = text.split_once(['(', '[', '{']).map_or(text, |(_, inside)| inside);
        let items: Vec<_> =
            inside.trim_end().trim_end_matches([')', ']', '}']).split(',').collect();
        let count = self.values.len();
        let refusal = || Cause::Impossible(format!("{} needs its {count} numbers", self.name));
        if items.len() != count {
            return Err(refusal());
        }
        let mut numbers = Vec::new();
        for (position, item) in items.into_iter().enumerate() {
            let (index, number) = match item.split_once('=') {
                Some((field, number)) => {
                    let is_it = |known: &&str| known.eq_ignore_ascii_case(field.trim());
                    (self.ty.fields().iter().position(is_it).ok_or_else(refusal)?, number)
                }
                None => (position, item),
            };
            let (spec, _) = self.values[index];
            numbers.push((spec, number));
        }
        Ok(numbers)
    }
}
