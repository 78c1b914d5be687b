//! A driver file as a [`Driver`]: its parameters, how it finds its road, and its component.

use super::FileTuning;
use crate::course::PathRules;
use crate::driver::follower::describing;
use crate::driver::{Component, Driver, Featured, Navigation, Parameters};
use crate::params::{Assignment, Kind, Spec, Value, round_to_figures};
use crate::road::{Knots, PathOptions};
use crate::script::{FromCar, Parameter};
use crate::vehicle::VehicleParams;

/// A newcomer sees the first parameters of the file's first groups.
const FEATURED_GROUPS: usize = 2;
const FEATURED_IN_A_GROUP: usize = 3;
/// Of the path, which a rail runs on.
const PATH_SPACING_M: f64 = 0.5;
/// A driver file does not say how fast it may go, so the car alone bounds the ideal lap.
const UNBOUNDED_MPS: f64 = 150.0;
/// Properties that many other components have too.
const COMMON_NAMES: &[&str] =
    &["MaxSpeed", "MinSpeed", "TopSpeed", "Speed", "Throttle", "Deceleration"];

impl Driver for FileTuning {
    fn name(&self) -> &str {
        self.file().name()
    }

    fn component(&self) -> Component<'_> {
        let file = self.file();
        Component {
            class: &file.class,
            category: &file.stem,
            row_struct: &file.row_struct,
            class_hint: &file.stem,
            section_hint: &file.stem,
            common_names: COMMON_NAMES,
            header: file.text(),
            how_to_use_header: "The driver file, with these values as its defaults. It is the body \
                                of a component's class.",
        }
    }
}

impl Parameters for FileTuning {
    fn specs(&self) -> &[&'static Spec] {
        self.file().specs()
    }

    fn get(&self, spec: &Spec) -> Option<Value> {
        self.value(spec)
    }

    fn set(&mut self, spec: &Spec, value: Value) {
        let number = if let Value::Switch(on) = value { Some(on.into()) } else { value.number() };
        if let Some((index, number)) = self.file().index_of(spec).zip(number) {
            self.numbers[index] = number;
        }
    }

    fn reset(&mut self) {
        *self = Self::new(self.file().clone());
    }

    fn reset_for(&mut self, car: &VehicleParams) {
        self.reset();
        for (spec, value) in self.car_values(car) {
            self.set(spec, value);
        }
    }

    fn featured(&self) -> Vec<Featured> {
        let mut groups: Vec<Featured> = Vec::new();
        for spec in self.tunable_specs() {
            match groups.iter_mut().find(|group| group.heading == spec.group) {
                Some(group) => group.specs.push(spec),
                None => groups.push(Featured { heading: spec.group, specs: vec![spec] }),
            }
        }
        groups.truncate(FEATURED_GROUPS);
        for group in &mut groups {
            group.specs.truncate(FEATURED_IN_A_GROUP);
        }
        groups
    }

    fn car_values(&self, car: &VehicleParams) -> Vec<Assignment> {
        let described = describing(car);
        let follow = |(spec, parameter): (&'static Spec, &Parameter)| {
            let number = match parameter.from_car? {
                FromCar::Wheelbase => described.car_wheelbase,
                FromCar::Lock => described.car_lock,
                FromCar::SquaresSteering => described.car_squares_steering.into(),
                FromCar::ScaleAt0Mph => described.car_scale_0,
                FromCar::ScaleAt20Mph => described.car_scale_20,
                FromCar::ScaleAt60Mph => described.car_scale_60,
                FromCar::ScaleAt120Mph => described.car_scale_120,
            };
            if spec.kind == Kind::Switch {
                return Some((spec, Value::Switch(number != 0.0)));
            }
            let [low, high] = spec.allowed;
            let in_its_unit = round_to_figures(number * parameter.from_car_scale as f32, 4);
            Some((spec, Value::Number(in_its_unit.clamp(low, high))))
        };
        self.file().parameters().filter_map(follow).collect()
    }
}

impl Navigation for FileTuning {
    fn path_rules(&self) -> PathRules {
        PathRules {
            search_radius_m: f64::INFINITY,
            follows_heading: true,
            takes_whole_road: true,
            lane_offset_m: self.lane_offset_m().unwrap_or(0.0),
            path: PathOptions {
                spacing_m: PATH_SPACING_M,
                knots: Knots::Centripetal,
                seamless: true,
            },
        }
    }

    fn top_speed_mps(&self) -> f64 {
        UNBOUNDED_MPS
    }

    fn knows_the_end(&self) -> bool {
        false
    }
}
