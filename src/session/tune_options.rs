//! What the user asks of Auto-tune.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::tune::{Freedom, Goal, TuneRequest};
use crate::driver::Tuning;
use crate::sim::{Param, Scenario};

/// The options of Auto-tune that are saved with a session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TuneOptions {
    /// The goal is the fastest lap within ErrorBound, and not the closest line.
    pub fastest: bool,
    /// The most sideways acceleration that a tuning may ask of the car.
    pub sideways_cap_g: f64,
    /// The tuning must also hold at other frame rates, with less grip, more mass and a delay.
    pub robust: bool,
    /// The tuning must hold in every cell of the session's table.
    pub whole_table: bool,
    /// Code constants and upgrades may move too.
    pub upgrades: bool,
    /// The same seed gives the same result.
    pub seed: u32,
    /// The search takes so many times as long as usual.
    pub effort: f64,
    /// The names of the parameters that stay as they are.
    pub locked: Vec<String>,
    /// The lowest and the highest value that a parameter may take, by its name.
    pub ranges: BTreeMap<String, [f32; 2]>,
}

/// Whether a parameter exists, and may have every value in a range.
fn is_allowed(driver: &Tuning, name: &str, [low, high]: [f32; 2]) -> bool {
    let allowed = Param::find(driver, name).map(|param| param.spec().allowed);
    allowed.is_some_and(|[least, most]| least <= low && low <= high && high <= most)
}

impl Default for TuneOptions {
    fn default() -> Self {
        Self {
            fastest: false,
            sideways_cap_g: TuneRequest::SIDEWAYS_CAP_G,
            robust: true,
            whole_table: false,
            upgrades: false,
            seed: 1,
            effort: 1.0,
            locked: Vec::new(),
            ranges: BTreeMap::new(),
        }
    }
}

impl TuneOptions {
    /// The values that `sideways_cap_g` may have.
    pub const CAPS_G: std::ops::RangeInclusive<f64> = 0.01..=100.0;
    /// The values that `effort` may have.
    pub const EFFORTS: std::ops::RangeInclusive<f64> = 0.01..=100.0;

    /// Every option is at its default.
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    /// Without the locks and the ranges that were set for another driver, or an earlier text of this one.
    pub(super) fn fitted_to(&self, driver: &Tuning) -> Self {
        let mut fitted = self.clone();
        fitted.locked.retain(|name| Param::find(driver, name).is_some());
        fitted.ranges.retain(|name, range| is_allowed(driver, name, *range));
        fitted
    }

    pub(super) fn is_valid(&self, driver: &Tuning) -> bool {
        Self::CAPS_G.contains(&self.sideways_cap_g)
            && Self::EFFORTS.contains(&self.effort)
            && self.ranges.iter().all(|(name, range)| is_allowed(driver, name, *range))
            && self.locked.iter().all(|name| Param::named(driver, name).is_ok())
    }

    /// `roads` has one or more. A range that does not apply just now is kept, and left out.
    pub(super) fn request(&self, roads: Vec<Scenario>) -> TuneRequest {
        let max_error_m = roads[0].setup.conditions.typed_bound_m();
        let mut request = TuneRequest {
            goal: if self.fastest { Goal::FastestLap { max_error_m } } else { Goal::HoldTheLine },
            sideways_cap_g: self.sideways_cap_g,
            robust: self.robust,
            upgrades: self.upgrades,
            seed: self.seed.into(),
            effort: self.effort,
            ..TuneRequest::new(roads)
        };
        let mut freedoms = Vec::new();
        for (name, &range) in &self.ranges {
            if let Some(param) = Param::find(request.tuning(), name)
                && request.usual_range(param).is_ok()
            {
                freedoms.push((param, Freedom::Within(range)));
            }
        }
        for name in &self.locked {
            if let Some(param) = Param::find(request.tuning(), name) {
                freedoms.push((param, Freedom::Locked));
            }
        }
        request.freedoms = freedoms;
        request
    }
}
