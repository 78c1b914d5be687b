//! What Auto-tune may move in a driver file, and where it starts.

use super::FileTuning;
use crate::driver::{Guess, GuessContext, Tunable};
use crate::params::{Slider, Spec, Value};
use crate::script::{Measure, Parameter, Role};

/// A start for a search, as a share of each slider. It goes by units, which are all that is known
/// of a law. `None` keeps the current value.
struct SliderShares {
    speeds: Option<f64>,
    lengths: Option<f64>,
    others: Option<f64>,
}

/// A search from the defaults can stick where the car leaves the road, so most of these are slow.
const STYLES: [SliderShares; 4] = [
    SliderShares { speeds: Some(0.25), lengths: None, others: None },
    SliderShares { speeds: Some(0.5), lengths: Some(0.5), others: Some(0.5) },
    SliderShares { speeds: Some(0.3), lengths: Some(0.35), others: Some(0.65) },
    SliderShares { speeds: Some(0.3), lengths: Some(0.65), others: Some(0.35) },
];

/// Why the search never moves a parameter. `None` if it may.
fn held_because(parameter: &Parameter) -> Option<&'static str> {
    if parameter.from_car.is_some() {
        Some("it describes the car")
    } else if parameter.property.role == Some(Role::LaneOffset) {
        Some("it chooses the lane")
    } else if parameter.slider.low >= parameter.slider.high {
        Some("its slider has no range")
    } else {
        None
    }
}

impl FileTuning {
    /// The numbers that a search may move, in the order of the file.
    pub(super) fn tunable_specs(&self) -> impl Iterator<Item = &'static Spec> {
        let free =
            self.file().parameters().filter(|(_, parameter)| held_because(parameter).is_none());
        free.map(|(spec, _)| spec).filter(|spec| spec.slider().is_some())
    }

    fn parameter(&self, spec: &Spec) -> Option<&Parameter> {
        self.file().script().interface().parameters.get(self.file().index_of(spec)?)
    }
}

impl Tunable for FileTuning {
    fn search_range(&self, spec: &Spec, slider: Slider) -> Result<Slider, &'static str> {
        self.parameter(spec).and_then(held_because).map_or(Ok(slider), Err)
    }

    fn responds_to(&self, _: &Spec) -> bool {
        true
    }

    fn first_guesses(&self, context: &GuessContext) -> Vec<Guess> {
        let guess = |style: &SliderShares| {
            let number = |spec: &'static Spec| {
                let share = match self.parameter(spec)?.property.unit.measure {
                    Measure::Speed { .. } => style.speeds,
                    Measure::Length { .. } => style.lengths,
                    Measure::Angle { .. } | Measure::Other => style.others,
                };
                Some((spec, Value::Number(spec.slider_for_size(context.car.size())?.at(share?))))
            };
            Guess {
                switches: Vec::new(),
                numbers: self.tunable_specs().filter_map(number).collect(),
            }
        };
        STYLES.iter().map(guess).filter(|guess| !guess.numbers.is_empty()).collect()
    }

    fn frame_cost(&self) -> f64 {
        2.5
    }

    fn heat_map_axes(&self) -> Option<[&'static Spec; 2]> {
        let mut specs = self.tunable_specs();
        Some([specs.next()?, specs.next()?])
    }
}
