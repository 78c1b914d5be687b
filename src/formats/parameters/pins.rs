//! Where a tuning goes in a Blueprint that has its numbers typed into pins, and no variables.

use crate::driver::Tuning;
use crate::script::BuiltInDriver;

/// A pin of the tutorial's graph, and the parameter that is typed into it.
struct BlueprintPin {
    parameter: &'static str,
    /// What the parameter is multiplied by.
    sign: f32,
    place: &'static str,
}

const TANGENT_HOP: [BlueprintPin; 4] = [
    BlueprintPin {
        parameter: "HopDistance",
        sign: 1.0,
        place: "the pin that multiplies the normalized tangent",
    },
    BlueprintPin {
        parameter: "FullSteerAngle",
        sign: -1.0,
        place: "the In Range A pin of Map Range Clamped",
    },
    BlueprintPin {
        parameter: "FullSteerAngle",
        sign: 1.0,
        place: "the In Range B pin of Map Range Clamped",
    },
    BlueprintPin { parameter: "Throttle", sign: 1.0, place: "the pin of Set Throttle Input" },
];

/// A sentence for each pin. There are none unless the driver is usually such a Blueprint.
pub fn instructions(tuning: &Tuning) -> Vec<String> {
    let built_in = tuning.as_file().and_then(|tuning| tuning.file().as_built_in());
    if built_in != Some(BuiltInDriver::TANGENT_HOP) {
        return Vec::new();
    }
    let sentence = |pin: &BlueprintPin| {
        let (_, value) = tuning.values().find(|(spec, _)| spec.name == pin.parameter)?;
        let number = pin.sign * value.number()?;
        Some(format!("In the tutorial's Blueprint, type {number} into {}", pin.place))
    };
    TANGENT_HOP.iter().filter_map(sentence).collect()
}
