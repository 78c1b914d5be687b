//! Which parameters the tuner may move, and how far.

use super::{Request, TuneError};
use crate::follower::FollowerParams;
use crate::params::{Kind, Reach, Slider, Value};
use crate::sim::{Param, Setup};

/// What the user has said of one parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    Locked,
    Within([f32; 2]),
}

impl Request {
    pub fn freedom(&self, param: Param) -> Option<Freedom> {
        self.freedoms.iter().rfind(|(given, _)| *given == param).map(|(_, freedom)| *freedom)
    }

    /// The range that a number is searched in unless it is narrowed. `None` if it is never searched.
    pub fn usual_range(&self, param: Param) -> Option<Slider> {
        let (spec, setup) = (param.spec(), &self.roads[0].setup);
        let (Param::Follower(_), Some(slider), Value::Number(now)) =
            (param, setup.slider(param), setup.get(param))
        else {
            return None;
        };
        // FeedForward's Car values describe the car, and Path's would give each candidate its own path.
        let free = (spec.reach == Reach::Stock || self.upgrades)
            && spec.group != "Path"
            && !crate::follower::FollowerParams::OF_AVOIDANCE.contains(&spec.name)
            && !spec.name.starts_with("Car");
        let range = match spec.name {
            "MaxSpeed" => [slider.low.min(now / 2.0), now],
            _ => [slider.low, slider.high],
        };
        free.then(|| slider.between(range))
    }

    pub(super) fn check(&self) -> Result<(), TuneError> {
        for &(param, freedom) in &self.freedoms {
            let spec = param.spec();
            let why = match (param, freedom) {
                (Param::Follower(_), Freedom::Locked) => continue,
                (_, Freedom::Within(_)) if self.usual_range(param).is_some() => continue,
                (Param::Vehicle(_) | Param::Conditions(_), _) => {
                    "it is not a value of the follower"
                }
                _ if !matches!(spec.kind, Kind::Number(_)) => "it is not a number",
                _ if spec.reach != Reach::Stock && !self.upgrades => {
                    "it needs the upgrades to be allowed"
                }
                _ => "it describes the path, the probes or the car",
            };
            return Err(TuneError::NotTunable { name: spec.name, why });
        }
        Ok(())
    }
}

/// The tunings that differ from one only in the free numbers. A point has a share of each range.
#[derive(Clone)]
pub struct Space {
    base: Setup,
    knobs: Vec<(Param, Slider)>,
}

impl Space {
    /// `switched` has the switches that all of the space shares.
    pub fn new(request: &Request, switched: Setup) -> Self {
        let follower = &switched.follower;
        let knob = |param: Param| {
            let usual = request.usual_range(param)?;
            let idle = !follower.uses(param.spec())
                || (param.spec().name == "BrakePreviewDist" && follower.braking_distance_limit);
            match request.freedom(param) {
                Some(Freedom::Within(range)) => Some((param, usual.between(range))),
                None if !idle => Some((param, usual)),
                _ => None,
            }
        };
        Self { knobs: Param::all().filter_map(knob).collect(), base: switched }
    }

    pub fn is_empty(&self) -> bool {
        self.knobs.is_empty()
    }

    pub fn params(&self) -> impl Iterator<Item = Param> {
        self.knobs.iter().map(|(param, _)| *param)
    }

    pub fn allows(&self, param: Param, value: &Value) -> bool {
        let range = self.knobs.iter().find(|(knob, _)| *knob == param);
        matches!((range, value), (Some((_, range)), Value::Number(number)) if (range.low..=range.high).contains(number))
    }

    /// The point nearest to a tuning.
    pub fn point_of(&self, setup: &Setup) -> Vec<f64> {
        let share = |(param, range): &(Param, Slider)| match setup.get(*param) {
            Value::Number(number) => range.share_of(number),
            _ => unreachable!("only numbers are knobs"),
        };
        self.knobs.iter().map(share).collect()
    }

    /// The tuning at a point, in numbers that a person would type.
    pub fn tuning_at(&self, point: &[f64]) -> FollowerParams {
        let mut setup = self.base.clone();
        for ((param, range), &share) in self.knobs.iter().zip(point) {
            setup.set(*param, Value::Number(range.plain_at(share)));
        }
        // The follower would take the lower anyway, and warn of it.
        if self.allows_min_speed(setup.follower.max_speed) {
            setup.follower.min_speed = setup.follower.min_speed.min(setup.follower.max_speed);
        }
        setup.follower
    }

    fn allows_min_speed(&self, speed: f32) -> bool {
        let is_it = |(param, range): &(Param, Slider)| {
            param.spec().name == "MinSpeed" && range.low <= speed
        };
        self.knobs.iter().any(is_it)
    }
}
