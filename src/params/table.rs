//! Declaring a struct and its rows of the table in one place.

use super::{Spec, Value};

/// A parameter, and the field of `T` that holds it.
#[derive(Debug)]
pub struct Row<T> {
    pub spec: Spec,
    pub get: fn(&T) -> Value,
    /// Takes a value of the row's own kind, as [`Spec::parse`] gives.
    pub set: fn(&mut T, Value),
}

impl<T> Row<T> {
    /// Whether this is the row of that parameter.
    pub fn is(&self, spec: &Spec) -> bool {
        self.spec.matches(spec)
    }
}

/// A parameter with a value for it.
pub type Assignment = (&'static Spec, Value);

/// A struct whose every field is a parameter.
pub trait Table: Sized + 'static {
    /// In the order of the fields.
    const ROWS: &'static [&'static Row<Self>];

    fn values(&self) -> impl Iterator<Item = Assignment> {
        Self::ROWS.iter().map(|row| (&row.spec, (row.get)(self)))
    }
}

/// A type that a parameter's field may have.
pub trait Field: Sized {
    fn to_value(&self) -> Value;
    /// `None` if the value is of another kind.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! plain_fields {
    ($($type:ty => $variant:ident),*) => {$(
        impl Field for $type {
            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner) } else { None }
            }
        }
    )*};
}

plain_fields!(f32 => Number, bool => Switch, Vec<f32> => List, Vec<[f32; 2]> => Curve);

impl Field for u32 {
    fn to_value(&self) -> Value {
        Value::Number(*self as f32)
    }

    fn from_value(value: Value) -> Option<Self> {
        f32::from_value(value).map(|count| count as u32)
    }
}

/// Declares a struct of parameters: `field: Type = default => spec;` for each.
///
/// `Name::ROWS` lists the rows in order, and `Name::ROW.field` is the row of one field, so that code
/// can refer to a parameter without spelling its name.
macro_rules! parameters {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty = $default:expr => $spec:expr;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $(pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        const _: () = {
            pub struct Rows {
                $(pub $field: $crate::params::Row<$name>,)*
            }

            impl $name {
                /// The row of each field.
                pub const ROW: &'static Rows = &Rows {$($field: $crate::params::Row {
                    spec: $spec,
                    get: |table| $crate::params::Field::to_value(&table.$field),
                    set: |table, value| {
                        table.$field = $crate::params::Field::from_value(value)
                            .expect("the value is of the row's kind");
                    },
                },)*};
            }
        };

        impl $crate::params::Table for $name {
            const ROWS: &'static [&'static $crate::params::Row<Self>] = &[$(&Self::ROW.$field,)*];
        }
    };
}

/// Declares an enum whose variants have the names that users type.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$doc])*
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];
            pub const NAMES: &'static [&'static str] = &[$($text),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name))
            }
        }

        impl $crate::params::Field for $name {
            fn to_value(&self) -> $crate::params::Value {
                $crate::params::Value::Choice(self.name())
            }

            fn from_value(value: $crate::params::Value) -> Option<Self> {
                let $crate::params::Value::Choice(name) = value else { return None };
                Self::named(name)
            }
        }
    };
}

pub(crate) use {choice, parameters};
