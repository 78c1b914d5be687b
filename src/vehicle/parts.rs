//! Parts, which change a car's values for as long as they are fitted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::params::VehicleParams;
use crate::params::{Kind, Row, Spec, Table, Value, ValueError, choice, nearest_name};

/// The largest factor or term that a part may have.
const MAX_OPERAND: f32 = 1e7;

choice! {
    /// The place on a car that a part is fitted to. Each holds one part.
    #[derive(PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Slot {
        Tyres = "Tyres",
        Engine = "Engine",
        Brakes = "Brakes",
        Load = "Load",
    }
}

impl Slot {
    /// The slot that a user has typed, with tyres in either spelling.
    pub fn typed(name: &str) -> Option<Self> {
        let name = name.trim();
        if name.eq_ignore_ascii_case("tires") { Some(Self::Tyres) } else { Self::named(name) }
    }
}

/// What a part does to one value.
#[derive(Clone, Debug)]
enum Operation {
    Set(Value),
    Times(f32),
    Plus(f32),
}

impl Operation {
    /// A value is set first, then multiplied, then added to.
    fn stage(&self) -> u8 {
        match self {
            Self::Set(_) => 0,
            Self::Times(_) => 1,
            Self::Plus(_) => 2,
        }
    }
}

/// One change that a part makes.
#[derive(Clone, Debug)]
struct PartChange {
    row: &'static Row<VehicleParams>,
    operation: Operation,
}

impl PartChange {
    /// Reads a heading such as `Mass`, `Mass times` or `Mass plus`, and the cell under it.
    fn parse(heading: &str, text: &str) -> Result<Self, ValueError> {
        let bare = heading.replace([' ', '_'], "").to_lowercase();
        if let Some(name) = bare.strip_suffix("times") {
            let row = row_named(name, heading)?;
            Ok(Self { row, operation: Operation::Times(operand(row, "times", text, 0.0)?) })
        } else if let Some(name) = bare.strip_suffix("plus") {
            let row = row_named(name, heading)?;
            Ok(Self { row, operation: Operation::Plus(operand(row, "plus", text, -MAX_OPERAND)?) })
        } else {
            let row = row_named(&bare, heading)?;
            Ok(Self { row, operation: Operation::Set(row.spec.parse(text)?) })
        }
    }

    fn apply(&self, car: &mut VehicleParams) {
        let [least, most] = self.row.spec.allowed;
        let allowed = |number: f32| Value::Number(number.clamp(least, most));
        let value = match (&self.operation, (self.row.get)(car)) {
            (Operation::Set(value), _) => value.clone(),
            (Operation::Times(factor), Value::Number(now)) => allowed(now * factor),
            (Operation::Plus(term), Value::Number(now)) => allowed(now + term),
            (_, now) => now,
        };
        (self.row.set)(car, value);
    }
}

/// The row with a name. An error quotes the whole `heading`.
fn row_named(name: &str, heading: &str) -> Result<&'static Row<VehicleParams>, ValueError> {
    let rows = VehicleParams::ROWS;
    rows.iter().copied().find(|row| row.spec.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let nearest = nearest_name(name, rows.iter().map(|row| row.spec.name)).unwrap_or_default();
        ValueError::UnknownName { name: heading.into(), nearest }
    })
}

/// The factor or the term for a row, which must hold a number. `word` names the operation.
fn operand(
    row: &Row<VehicleParams>,
    word: &str,
    text: &str,
    least: f32,
) -> Result<f32, ValueError> {
    let value = Spec { allowed: [least, MAX_OPERAND], ..row.spec }.parse(text)?;
    match (row.spec.kind, value) {
        (Kind::Number(_), Value::Number(number)) => Ok(number),
        _ => Err(ValueError::WrongKind {
            name: row.spec.name,
            wanted: "a value of its own".into(),
            text: format!("{word} {text}"),
        }),
    }
}

/// A part as it is written: each change is a heading such as `Mass times`, and a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartText {
    pub slot: Slot,
    pub name: String,
    pub changes: BTreeMap<String, String>,
}

/// A named set of changes to a car's values.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "PartText", into = "PartText")]
pub struct Part {
    text: PartText,
    /// In the order that they are made.
    changes: Vec<PartChange>,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl From<Part> for PartText {
    fn from(part: Part) -> Self {
        part.text
    }
}

impl TryFrom<PartText> for Part {
    type Error = ValueError;

    fn try_from(text: PartText) -> Result<Self, ValueError> {
        let mut changes = Vec::new();
        for (heading, value) in &text.changes {
            changes.push(PartChange::parse(heading, value)?);
        }
        changes.sort_by_key(|change| change.operation.stage());
        Ok(Self { text, changes })
    }
}

impl Part {
    pub fn slot(&self) -> Slot {
        self.text.slot
    }

    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// Its slot and its name, for a list.
    pub fn title(&self) -> String {
        format!("{}: {}", self.slot().name(), self.name())
    }

    /// Whether it is the part that a user means by this name, in any case.
    pub fn is_called(&self, slot: Slot, name: &str) -> bool {
        self.slot() == slot && self.name().to_lowercase() == name.trim().to_lowercase()
    }

    /// What it does, with each change on a line.
    pub fn effects(&self) -> String {
        let line = |(heading, value)| format!("{heading} {value}");
        self.text.changes.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// Whether none of its changes is to a value that this car has any use for.
    pub fn is_idle_on(&self, car: &VehicleParams) -> bool {
        self.changes.iter().all(|change| !car.uses(&change.row.spec))
    }

    /// Makes its changes to a car.
    pub fn fit_to(&self, car: &mut VehicleParams) {
        for change in &self.changes {
            change.apply(car);
        }
    }
}
