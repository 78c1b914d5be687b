//! What the user asks of Auto-tune.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::tune::{Freedom, Goal, TuneRequest};
use crate::driver::Tuning;
use crate::sim::{Param, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TuneOptions {
    /// The goal is the fastest lap within ErrorBound, and not the closest line.
    pub fastest: bool,
    pub sideways_cap_g: f64,
    pub robust: bool,
    /// The tuning must hold in every cell of the session's table.
    pub whole_table: bool,
    pub upgrades: bool,
    pub seed: u32,
    pub effort: f64,
    /// By the parameter's name.
    pub locked: Vec<String>,
    pub ranges: BTreeMap<String, [f32; 2]>,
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
    pub const CAPS_G: std::ops::RangeInclusive<f64> = 0.01..=100.0;
    pub const EFFORTS: std::ops::RangeInclusive<f64> = 0.01..=100.0;

    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn is_valid(&self, driver: &Tuning) -> bool {
        let range = |(name, &[low, high]): (&String, &[f32; 2])| {
            let allowed = Param::named(driver, name).map(|param| param.spec().allowed);
            allowed.is_ok_and(|[least, most]| least <= low && low <= high && high <= most)
        };
        Self::CAPS_G.contains(&self.sideways_cap_g)
            && Self::EFFORTS.contains(&self.effort)
            && self.ranges.iter().all(range)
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
        let ranges = self.ranges.iter().map(|(name, range)| (name, Freedom::Within(*range)));
        let locks = self.locked.iter().map(|name| (name, Freedom::Locked));
        let named = ranges
            .chain(locks)
            .filter_map(|(name, freedom)| Some((Param::find(request.tuning(), name)?, freedom)));
        let applies = |(param, freedom): &(Param, Freedom)| {
            *freedom == Freedom::Locked || request.usual_range(*param).is_ok()
        };
        request.freedoms = named.filter(applies).collect();
        request
    }
}
