//! Which parameters the tuner may move, and how far.

use super::{Freedom, TuneRequest};
use crate::driver::Tuning;
use crate::params::{Kind, Slider, Spec, Value};
use crate::sim::Param;

/// A number that is free, and its range.
#[derive(Clone, Copy)]
struct Dimension {
    spec: &'static Spec,
    range: Slider,
}

/// The tunings that differ from one only in the free numbers. A point has a share of each range.
#[derive(Clone)]
pub struct Space {
    base: Tuning,
    dimensions: Vec<Dimension>,
}

impl Space {
    /// `base` has the switches that all of the space shares.
    pub fn new(request: &TuneRequest, base: Tuning) -> Self {
        let dimension = |&spec: &&'static Spec| {
            let usual = request.usual_range(Param::Driver(spec)).ok()?;
            match request.freedom(Param::Driver(spec)) {
                Some(Freedom::Locked) => None,
                Some(Freedom::Within(ends)) => Some(Dimension { spec, range: usual.between(ends) }),
                None => base.responds_to(spec).then_some(Dimension { spec, range: usual }),
            }
        };
        Self { dimensions: base.specs().iter().filter_map(dimension).collect(), base }
    }

    pub fn is_empty(&self) -> bool {
        self.dimensions.is_empty()
    }

    /// The parameters that are free.
    pub fn specs(&self) -> impl Iterator<Item = &'static Spec> {
        self.dimensions.iter().map(|dimension| dimension.spec)
    }

    /// Whether a parameter is free, and may take this value.
    pub fn allows(&self, spec: &Spec, number: f32) -> bool {
        let allows = |each: &Dimension| each.spec.matches(spec) && each.range.contains(number);
        self.dimensions.iter().any(allows)
    }

    /// The point nearest to a tuning.
    pub fn point_of(&self, tuning: &Tuning) -> Vec<f64> {
        let share = |Dimension { spec, range }: &Dimension| {
            let number = tuning.get(spec).and_then(|value| value.number());
            range.share_of(number.expect("only the driver's numbers are free"))
        };
        self.dimensions.iter().map(share).collect()
    }

    /// The tuning at a point, in numbers that a person would type.
    pub fn tuning_at(&self, point: &[f64]) -> Tuning {
        let mut tuning = self.base.clone();
        for (Dimension { spec, range }, &share) in self.dimensions.iter().zip(point) {
            let number = range.plain_at(share);
            let is_whole = matches!(spec.kind, Kind::Count(_));
            tuning.set(spec, Value::Number(if is_whole { number.round() } else { number }));
        }
        tuning.reconcile(&|spec, number| self.allows(spec, number));
        tuning
    }
}
