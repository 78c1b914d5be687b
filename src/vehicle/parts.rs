//! Parts, which change a car's values for as long as they are fitted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::VehicleParams;
use crate::params::{Kind, Row, Spec, Table, Value, ValueError, choice, nearest_name};

choice! {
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
    /// In either spelling.
    pub fn typed(name: &str) -> Option<Self> {
        Self::named(name.trim())
            .or(name.trim().eq_ignore_ascii_case("tires").then_some(Self::Tyres))
    }
}

#[derive(Clone, Debug)]
enum Change {
    Times(f32),
    Plus(f32),
    To(Value),
}

/// A part as it is written: each change is a heading such as `Mass times`, and a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartText {
    pub slot: Slot,
    pub name: String,
    pub changes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "PartText", into = "PartText")]
pub struct Part {
    text: PartText,
    changes: Vec<(&'static Row<VehicleParams>, Change)>,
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

fn change(heading: &str, text: &str) -> Result<(&'static Row<VehicleParams>, Change), ValueError> {
    let bare = heading.replace([' ', '_'], "").to_lowercase();
    let (name, how) = ["times", "plus"]
        .into_iter()
        .find_map(|how| Some((bare.strip_suffix(how)?, how)))
        .unwrap_or((&bare, ""));
    let row = VehicleParams::ROWS
        .iter()
        .find(|row| row.spec.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let nearest = nearest_name(name, VehicleParams::ROWS.iter().map(|row| row.spec.name))
                .unwrap_or_default();
            ValueError::UnknownName { name: heading.into(), nearest }
        })?;
    let operand =
        |least: f32| match (row.spec.kind, Spec { allowed: [least, 1e7], ..row.spec }.parse(text)?)
        {
            (Kind::Number(_), Value::Number(number)) => Ok(number),
            _ => Err(ValueError::WrongKind {
                name: row.spec.name,
                wanted: "a value of its own".into(),
                text: format!("{how} {text}"),
            }),
        };
    Ok((
        row,
        match how {
            "times" => Change::Times(operand(0.0)?),
            "plus" => Change::Plus(operand(-1e7)?),
            _ => Change::To(row.spec.parse(text)?),
        },
    ))
}

impl TryFrom<PartText> for Part {
    type Error = ValueError;

    fn try_from(text: PartText) -> Result<Self, ValueError> {
        let mut changes = text
            .changes
            .iter()
            .map(|(heading, value)| change(heading, value))
            .collect::<Result<Vec<_>, _>>()?;
        changes.sort_by_key(|(_, change)| {
            (!matches!(change, Change::To(_)), matches!(change, Change::Plus(_)))
        });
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

    pub fn title(&self) -> String {
        format!("{}: {}", self.slot().name(), self.name())
    }

    pub fn is_called(&self, slot: Slot, name: &str) -> bool {
        self.slot() == slot && self.name().to_lowercase() == name.trim().to_lowercase()
    }

    /// What it does, a change to a line.
    pub fn effects(&self) -> String {
        self.text
            .changes
            .iter()
            .map(|(heading, value)| format!("{heading} {value}"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// None of its changes is to a value that this car has any use for.
    pub fn is_idle_on(&self, car: &VehicleParams) -> bool {
        self.changes.iter().all(|(row, _)| !car.uses(&row.spec))
    }

    pub fn fit_to(&self, car: &mut VehicleParams) {
        for (row, change) in &self.changes {
            let [least, most] = row.spec.allowed;
            let value = match (change, (row.get)(car)) {
                (Change::Times(factor), Value::Number(now)) => {
                    Value::Number((now * factor).clamp(least, most))
                }
                (Change::Plus(term), Value::Number(now)) => {
                    Value::Number((now + term).clamp(least, most))
                }
                (Change::To(value), _) => value.clone(),
                (_, now) => now,
            };
            (row.set)(car, value);
        }
    }
}
