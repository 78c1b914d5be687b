//! The roads and conditions that a tuning must hold under.

use rayon::prelude::*;

use super::score::Score;
use super::tuned_road::TunedRoad;
use super::{TuneError, TuneRequest};
use crate::analysis::stress::{
    REQUIRED_BRAKE_SHARE, REQUIRED_DELAY_S, REQUIRED_STEERING_SHARE, Stress,
};
use crate::driver::Tuning;
use crate::sim::{Progress, Run, Scenario, Setup, SimError, Simulator, Summary};

/// One road under one set of conditions.
#[derive(Clone, Debug)]
pub struct Case {
    /// The road, by its place in the request.
    pub road: usize,
    pub name: String,
    /// Its tuning is replaced by each candidate.
    pub setup: Setup,
    /// It has the user's own conditions, and so is the one that is timed.
    pub is_as_set: bool,
    /// Most bad tunings fail in one of these, so they are driven first.
    pub is_telling: bool,
}

/// A recorded run's figures under one case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    pub case: Case,
    pub summary: Summary,
}

/// A stress that every robust tuning must hold under.
struct RobustCase {
    name: &'static str,
    stress: Stress,
    is_telling: bool,
}

const DELAYED: Stress = Stress { more_delay_s: REQUIRED_DELAY_S, ..Stress::NONE };
const STRONG_STEERING: Stress =
    Stress { steering_factor: 1.0 + REQUIRED_STEERING_SHARE, ..Stress::NONE };
const WEAK_STEERING: Stress =
    Stress { steering_factor: 1.0 - REQUIRED_STEERING_SHARE, ..Stress::NONE };
const WEAK_BRAKES: Stress = Stress { brake_factor: 1.0 - REQUIRED_BRAKE_SHARE, ..Stress::NONE };
const SLIPPERY: Stress = Stress { grip_factor: 0.9, ..Stress::NONE };

const fn alone(name: &'static str, stress: Stress) -> RobustCase {
    RobustCase { name, stress, is_telling: false }
}

/// The last two are the worst for a car that oscillates, and for one that runs wide.
const ROBUST_CASES: [RobustCase; 10] = [
    alone("30 fps", Stress { frame_rate: Some(30.0), ..Stress::NONE }),
    alone("120 fps", Stress { frame_rate: Some(120.0), ..Stress::NONE }),
    alone("10% less grip", SLIPPERY),
    alone("10% more mass", Stress { mass_factor: 1.1, ..Stress::NONE }),
    alone("50 ms more delay", DELAYED),
    alone("20% stronger steering", STRONG_STEERING),
    alone("20% weaker steering", WEAK_STEERING),
    alone("20% weaker brakes", WEAK_BRAKES),
    RobustCase {
        name: "30 fps, delay and stronger steering",
        stress: Stress { frame_rate: Some(30.0), more_delay_s: 1.0 / 30.0, ..STRONG_STEERING },
        is_telling: true,
    },
    RobustCase {
        name: "less grip, weaker steering and brakes",
        stress: Stress { steering_factor: 0.9, brake_factor: WEAK_BRAKES.brake_factor, ..SLIPPERY },
        is_telling: true,
    },
];

/// The cases of one road, the user's own first.
fn cases_of(road: usize, scenario: &Scenario, request: &TuneRequest) -> Vec<Case> {
    let setup = &scenario.setup;
    let case = |name: &str, setup, is_telling| Case {
        road,
        name: name.into(),
        setup,
        is_as_set: false,
        is_telling,
    };
    let mut cases = vec![Case { is_as_set: true, ..case("as set", setup.clone(), true) }];
    if request.robust {
        cases.extend(
            ROBUST_CASES
                .iter()
                .map(|each| case(each.name, each.stress.on(scenario), each.is_telling)),
        );
    }
    let weakest = request.weakest(setup);
    for cell in request.matrix.iter().flat_map(|matrix| matrix.cells(setup)) {
        if cell.setup != *setup {
            cases.push(case(&cell.name(), cell.setup.clone(), cell.setup == weakest));
        }
    }
    cases
}

/// Every case of every road.
pub struct Cases {
    pub roads: Vec<TunedRoad>,
    pub all: Vec<Case>,
}

impl Cases {
    pub fn new(request: &TuneRequest, progress: &Progress) -> Result<Self, TuneError> {
        let mut roads = Vec::new();
        let mut all = Vec::new();
        for (road, scenario) in request.roads.iter().enumerate() {
            let scenario = scenario.with_tuning(request.tuning().clone());
            all.extend(cases_of(road, &scenario, request));
            roads.push(TunedRoad::new(&scenario, request, progress)?);
        }
        Ok(Self { roads, all })
    }

    /// Adds the cases that are `wanted` to each candidate's score, and gives the work in frames.
    pub fn drive(
        &self,
        candidates: &mut [(&Tuning, &mut Score)],
        wanted: impl Fn(&Case) -> bool + Sync,
        progress: &Progress,
    ) -> usize {
        let tunings: Vec<_> = candidates.iter().map(|(tuning, _)| *tuning).collect();
        let on_road = |(number, road): (usize, &TunedRoad)| {
            let cases: Vec<_> =
                self.all.iter().filter(|case| case.road == number && wanted(case)).collect();
            let setups: Vec<_> = (cases.iter())
                .flat_map(|case| {
                    tunings.iter().map(|&tuning| case.setup.with_tuning(tuning.clone()))
                })
                .collect();
            (cases, road.batch.run(&setups, &|| progress.cancelled()))
        };
        let driven: Vec<_> = self.roads.par_iter().enumerate().map(on_road).collect();
        let mut frames = 0;
        for (cases, trials) in driven {
            for (case, trials) in cases.into_iter().zip(trials.chunks(tunings.len().max(1))) {
                for ((_, score), trial) in candidates.iter_mut().zip(trials) {
                    score.add(&self.roads[case.road], case.is_as_set, trial.as_ref().ok());
                    frames += trial.map_or(0, |summary| summary.work());
                }
            }
        }
        frames
    }

    /// A recorded run of one case.
    pub fn record(
        &self,
        case: &Case,
        tuning: &Tuning,
        progress: &Progress,
    ) -> Result<Run, SimError> {
        let now = &self.roads[case.road].now;
        let scenario = now.scenario.with_setup(case.setup.with_tuning(tuning.clone()));
        Simulator::after(now).run(&scenario, &|| progress.cancelled())
    }

    /// The figures of recorded runs of every case. `None` if one cannot be driven.
    pub fn verify(&self, tuning: &Tuning, progress: &Progress) -> Option<(Score, Vec<CaseResult>)> {
        let result = |case: &Case| {
            let summary = self.record(case, tuning, progress).ok()?.summary;
            Some(CaseResult { case: case.clone(), summary })
        };
        let results: Vec<_> = self.all.par_iter().map(result).collect::<Option<_>>()?;
        let mut score = Score::default();
        for CaseResult { case, summary } in &results {
            score.add(&self.roads[case.road], case.is_as_set, Some(summary));
        }
        Some((score, results))
    }
}
