//! What Auto-tune is asked for.

use crate::analysis::Matrix;
use crate::driver::Tuning;
use crate::params::{Kind, Reach, Slider};
use crate::sim::{Owner, Param, Scenario, Setup, SimError};

/// What a tuning is to be best at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The least worst error on a lap that is not much slower.
    HoldTheLine,
    /// The least time with a worst error within this bound.
    FastestLap { max_error_m: f64 },
}

impl Goal {
    pub fn max_error_m(self) -> Option<f64> {
        match self {
            Self::FastestLap { max_error_m } => Some(max_error_m),
            Self::HoldTheLine => None,
        }
    }
}

/// What the user has said of one parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    Locked,
    /// It may move between these two values.
    Within([f32; 2]),
}

/// The roads, the goal and the limits of one search.
#[derive(Clone, Debug, PartialEq)]
pub struct TuneRequest {
    /// One or more. The first one's tuning is the one that is improved.
    pub roads: Vec<Scenario>,
    pub goal: Goal,
    /// The car may pull no more than this to either side.
    pub sideways_cap_g: f64,
    /// The tuning must also hold at other frame rates, with less grip, more mass and a delay.
    pub robust: bool,
    /// It must also hold in every cell of this table.
    pub matrix: Option<Matrix>,
    /// Code constants and upgrades may move too.
    pub upgrades: bool,
    /// Where a parameter stands twice, the later one counts.
    pub freedoms: Vec<(Param, Freedom)>,
    pub seed: u64,
    /// A multiple of the usual amount of search.
    pub effort: f64,
}

/// Why a search gave no tuning at all. One that misses its goal is not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TuneError {
    /// With the name of the road.
    #[error("{0}: {1}")]
    Sim(String, SimError),
    /// With the finding that says why.
    #[error("there is nothing to tune, since the driver builds no path. {0}")]
    NoPath(String),
    #[error("{name} cannot be tuned: {why}")]
    NotTunable { name: &'static str, why: &'static str },
    #[error("there is nothing to tune, since every parameter is locked")]
    AllLocked,
    #[error("the search was cancelled")]
    Cancelled,
}

const NOT_THE_DRIVERS: &str = "it is not a value of the driver";

impl TuneRequest {
    /// A car that cannot roll over would otherwise be tuned to corner as no real one could.
    pub const SIDEWAYS_CAP_G: f64 = 1.5;

    /// Hold the line, robustly, with every stock number free.
    pub fn new(roads: Vec<Scenario>) -> Self {
        Self {
            roads,
            goal: Goal::HoldTheLine,
            sideways_cap_g: Self::SIDEWAYS_CAP_G,
            robust: true,
            matrix: None,
            upgrades: false,
            freedoms: Vec::new(),
            seed: 1,
            effort: 1.0,
        }
    }

    /// The goal in words. `limits_s` has the slowest lap allowed on each road, or is empty before that is known.
    pub fn sentence(&self, limits_s: &[f64]) -> String {
        let goal = match (self.goal, limits_s) {
            (Goal::FastestLap { max_error_m }, _) => {
                format!("the fastest lap within {max_error_m} m")
            }
            (Goal::HoldTheLine, [limit_s]) => format!("the closest line in {limit_s:.2} s or less"),
            (Goal::HoldTheLine, _) => "the closest line on a lap that is not much slower".into(),
        };
        format!("{goal}, under {} g sideways, with no weaving or chatter", self.sideways_cap_g)
    }

    /// The first road's values, as they are before the search.
    pub fn setup(&self) -> &Setup {
        &self.roads[0].setup
    }

    /// The tuning that is to be improved.
    pub fn tuning(&self) -> &Tuning {
        &self.setup().tuning
    }

    pub fn freedom(&self, param: Param) -> Option<Freedom> {
        self.freedoms.iter().rfind(|(given, _)| *given == param).map(|(_, freedom)| *freedom)
    }

    /// The range that a number is searched in unless it is narrowed. The error says why it never is.
    pub fn usual_range(&self, param: Param) -> Result<Slider, &'static str> {
        let spec = param.spec();
        if param.owner() != Owner::Driver {
            return Err(NOT_THE_DRIVERS);
        }
        let slider = self.setup().slider(param).ok_or("it is not a number")?;
        if spec.reach != Reach::Stock && !self.upgrades {
            return Err("it needs the upgrades to be allowed");
        }
        self.tuning().search_range(spec, slider)
    }

    /// Whether the search may turn a switch on or off, which it does only for an upgrade.
    pub fn may_switch(&self, param: Param) -> bool {
        let spec = param.spec();
        let describes_car = || {
            let car_values = self.tuning().car_values(&self.setup().vehicle);
            car_values.iter().any(|(of_car, _)| of_car.matches(spec))
        };
        self.upgrades
            && spec.reach == Reach::Upgrade
            && matches!(spec.kind, Kind::Switch | Kind::Choice(_))
            && !describes_car()
    }

    /// Refuses a lock or a range on a parameter that the search never moves.
    pub(super) fn check(&self) -> Result<(), TuneError> {
        for &(param, freedom) in &self.freedoms {
            let refusal = match freedom {
                Freedom::Locked if param.owner() == Owner::Driver => None,
                Freedom::Locked => Some(NOT_THE_DRIVERS),
                Freedom::Within(_) => self.usual_range(param).err(),
            };
            if let Some(why) = refusal {
                return Err(TuneError::NotTunable { name: param.spec().name, why });
            }
        }
        Ok(())
    }

    pub(super) fn has_many_cases(&self) -> bool {
        self.robust || self.matrix.is_some()
    }

    /// Of a road's setup and the table's cells for it, the last with the least grip.
    pub(super) fn weakest(&self, setup: &Setup) -> Setup {
        let grip_g = |setup: &Setup| setup.car().grip_g(setup.conditions.surface_friction);
        let mut weakest = setup.clone();
        for cell in self.matrix.iter().flat_map(|matrix| matrix.cells(setup)) {
            if grip_g(&cell.setup) <= grip_g(&weakest) {
                weakest = cell.setup;
            }
        }
        weakest
    }
}
