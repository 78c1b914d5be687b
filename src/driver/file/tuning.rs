//! A driver file and a value for each of its parameters.

use std::sync::Arc;

use super::DriverFile;
use crate::params::{Kind, Spec, Value};
use crate::script::{Role, Scalar};

/// A driver file with its values. A clone shares the file.
#[derive(Clone, Debug)]
pub struct FileTuning {
    file: Arc<DriverFile>,
    /// In the order of the file's parameters. A switch is 0 or 1.
    pub(super) numbers: Vec<f32>,
}

impl PartialEq for FileTuning {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers && self.has_file_of(other)
    }
}

impl FileTuning {
    /// With the defaults that the file declares.
    pub fn new(file: Arc<DriverFile>) -> Self {
        let numbers = file.parameters().map(|(_, parameter)| parameter.default as f32).collect();
        Self { file, numbers }
    }

    pub fn file(&self) -> &Arc<DriverFile> {
        &self.file
    }

    pub fn has_file_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) || self.file == other.file
    }

    /// The values for an edited file. One that the user had changed is kept, unless the edit has
    /// changed its default or no longer allows it. Any other is the new default.
    pub fn carried_to(&self, file: Arc<DriverFile>) -> Self {
        let mut carried = Self::new(file);
        for ((spec, parameter), &number) in self.file.parameters().zip(&self.numbers) {
            if let Some(index) = carried.file.index_of(spec)
                && let [low, high] = carried.file.specs()[index].allowed
                && carried.numbers[index] == parameter.default as f32
                && (low..=high).contains(&number)
            {
                carried.numbers[index] = number;
            }
        }
        carried
    }

    pub(super) fn value(&self, spec: &Spec) -> Option<Value> {
        let number = self.numbers[self.file.index_of(spec)?];
        Some(if spec.kind == Kind::Switch {
            Value::Switch(number != 0.0)
        } else {
            Value::Number(number)
        })
    }

    /// A parameter's value as the code sees it. A `double` gets the number that was typed, and not its nearest `float`.
    pub(super) fn exact(&self, index: usize) -> f64 {
        let parameter = &self.file.script().interface().parameters[index];
        let number = self.numbers[index];
        if number == parameter.default as f32 {
            parameter.default
        } else if parameter.property.ty == Scalar::Double {
            number.to_string().parse().unwrap_or(number.into())
        } else {
            number.into()
        }
    }

    /// How far to the right of the line it means to drive, if a parameter says so.
    pub(super) fn lane_offset_m(&self) -> Option<f64> {
        let interface = self.file.script().interface();
        let binding = interface.role(Role::LaneOffset)?;
        let index =
            interface.parameters.iter().position(|it| it.property.member == binding.member)?;
        Some(self.exact(index) * binding.to_si)
    }
}
