//! The roads and conditions that a tuning must hold under.

use rayon::prelude::*;

use super::score::{CaseResult, Measure};
use super::{Goal, Request, TuneError};
use crate::analysis::{Kind, findings};
use crate::follower::FollowerParams;
use crate::math::GRAVITY;
use crate::sim::{Batch, Progress, Run, Scenario, Setup, SimError, Simulator, Summary};
use crate::vehicle::IdealLap;

/// Hold the line may be this much slower than the current lap or, if that fails, than the ideal one.
const SLOWER_THAN_NOW: f64 = 1.05;
const SLOWER_THAN_IDEAL: f64 = 1.15;

/// One road under one set of conditions. Its follower is replaced by each candidate.
#[derive(Clone, Debug)]
pub struct Case {
    pub road: usize,
    pub name: String,
    pub setup: Setup,
    /// Most bad tunings fail in one of these, so they are driven first.
    pub telling: bool,
}

pub const AS_SET: &str = "as set";
const TOGETHER: &str = "30 fps, delay and less grip";

/// The ways in which a game is commonly not quite like its simulation.
fn stresses(setup: &Setup, zoned: bool) -> [(&'static str, Setup); 6] {
    let stressed = |frame_rate: Option<f32>, grip: f32, mass: f32, late: bool| {
        let mut setup = setup.clone();
        let conditions = &mut setup.conditions;
        conditions.frame_rate = frame_rate.unwrap_or(conditions.frame_rate);
        // A zone has its own friction, so there the tyres lose the grip instead.
        if zoned {
            (setup.vehicle.front_friction, setup.vehicle.rear_friction) =
                (grip * setup.vehicle.front_friction, grip * setup.vehicle.rear_friction);
        } else {
            conditions.surface_friction *= grip;
        }
        if late {
            conditions.delay = (conditions.delay_frames() + 1) as f32 / conditions.frame_rate;
        }
        setup.vehicle.mass *= mass;
        setup
    };
    [
        ("30 fps", stressed(Some(30.0), 1.0, 1.0, false)),
        ("120 fps", stressed(Some(120.0), 1.0, 1.0, false)),
        ("10% less grip", stressed(None, 0.9, 1.0, false)),
        ("10% more mass", stressed(None, 1.0, 1.1, false)),
        ("a frame of delay", stressed(None, 1.0, 1.0, true)),
        (TOGETHER, stressed(Some(30.0), 0.9, 1.0, true)),
    ]
}

pub struct Road {
    /// With the tuning that the user has now.
    pub now: Run,
    batch: Batch,
    /// Of the whole run, and of the part that is timed.
    pub distance_m: f64,
    pub timed_m: f64,
    /// What lap times are measured against.
    pub usual_s: f64,
    /// The slowest lap that Hold the line allows.
    pub limit_s: f64,
}

impl Road {
    fn new(scenario: Scenario, request: &Request, progress: &Progress) -> Result<Self, TuneError> {
        let name = scenario.network.name.clone();
        let now = Simulator::default().run(&scenario, &|| progress.cancelled());
        let now = now.map_err(|error| TuneError::Sim(name.clone(), error))?;
        let Some((course, start)) = now.course.as_ref().zip(now.start) else {
            return Err(TuneError::NoPath(findings(&now).remove(0).message));
        };
        let (line, setup) = (&course.centre_line, &scenario.setup);
        let from = line.nearest(start.position_m);
        let weakest = request.weakest(setup);
        let limits = weakest
            .limits(&course.surroundings)
            .with_sideways_cap(request.sideways_cap_g * GRAVITY);
        let ideal_s = IdealLap::new(line, from.edge, &limits).time_s;
        let before_m = if line.closed() { 0.0 } else { from.station.along_m };
        let timed_m = (line.length_m() - before_m).max(1.0);
        let distance_m = (course.distance_to_finish_m(&setup.conditions) - before_m).max(1.0);
        let usual_s = ideal_s.unwrap_or(timed_m).max(1.0);
        let mut batch = Batch::new(&scenario);
        let holds = || {
            weakest == *setup
                || batch.run(std::slice::from_ref(&weakest), &|| progress.cancelled())[0]
                    .is_ok_and(|summary| summary.finished())
        };
        let limit_s = match Summary::of(&now).finished() {
            true if holds() => SLOWER_THAN_NOW * now.ending.time_s,
            true => (SLOWER_THAN_NOW * now.ending.time_s).max(SLOWER_THAN_IDEAL * usual_s),
            false => SLOWER_THAN_IDEAL * usual_s,
        };
        let slowest_s = match request.goal {
            Goal::HoldTheLine => 1.2 * limit_s,
            Goal::FastestLap { .. } => 1.5 * usual_s,
        };
        // One slow car holds up all that share its lanes.
        batch.patience_s = slowest_s * distance_m / timed_m + 15.0;
        Ok(Self { now, batch, distance_m, timed_m, usual_s, limit_s })
    }

    /// The batch gave up on a run that was still getting on.
    pub fn gave_up_on(&self, summary: &Summary) -> bool {
        summary.ending.outcome == crate::sim::Outcome::Stalled
            && summary.ending.time_s > self.batch.patience_s - 1.0
    }
}

pub struct Cases {
    pub roads: Vec<Road>,
    pub all: Vec<Case>,
}

impl Cases {
    pub fn new(request: &Request, progress: &Progress) -> Result<Self, TuneError> {
        let (mut roads, mut all) = (Vec::new(), Vec::new());
        for (road, scenario) in request.roads.iter().enumerate() {
            let setup = Setup { follower: request.now().clone(), ..scenario.setup.clone() };
            all.push(Case { road, name: AS_SET.into(), setup: setup.clone(), telling: true });
            let zoned = scenario.scenery.zones.iter().any(|zone| zone.friction.is_some());
            let stressed = stresses(&setup, zoned).into_iter().filter(|_| request.robust);
            all.extend(stressed.map(|(name, setup)| Case {
                road,
                name: name.into(),
                setup,
                telling: name == TOGETHER,
            }));
            let (cells, weakest) = (
                request.matrix.iter().flat_map(|matrix| matrix.cells(&setup)),
                request.weakest(&setup),
            );
            all.extend(cells.filter(|cell| cell.setup != setup).map(|cell| Case {
                road,
                name: cell.name(),
                telling: cell.setup == weakest,
                setup: cell.setup,
            }));
            roads.push(Road::new(Scenario { setup, ..scenario.clone() }, request, progress)?);
        }
        Ok(Self { roads, all })
    }

    /// Adds the cases that are `wanted` to each candidate's measure, and gives the work in frames.
    pub fn drive(
        &self,
        candidates: &mut [(&FollowerParams, &mut Measure)],
        wanted: impl Fn(&Case) -> bool + Sync,
        progress: &Progress,
    ) -> usize {
        let followers: Vec<_> = candidates.iter().map(|(follower, _)| *follower).collect();
        let on_road = |(number, road): (usize, &Road)| {
            let cases: Vec<_> =
                self.all.iter().filter(|case| case.road == number && wanted(case)).collect();
            let setups = cases.iter().flat_map(|case| {
                followers
                    .iter()
                    .map(|&follower| Setup { follower: follower.clone(), ..case.setup.clone() })
            });
            (cases.clone(), road.batch.run(&setups.collect::<Vec<_>>(), &|| progress.cancelled()))
        };
        let mut frames = 0;
        for (cases, trials) in self.roads.par_iter().enumerate().map(on_road).collect::<Vec<_>>() {
            for (case, trials) in cases.into_iter().zip(trials.chunks(followers.len().max(1))) {
                for ((_, measure), trial) in candidates.iter_mut().zip(trials) {
                    measure.add(case, &self.roads[case.road], trial.as_ref().ok());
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
        follower: &FollowerParams,
        progress: &Progress,
    ) -> Result<Run, SimError> {
        let now = &self.roads[case.road].now;
        let setup = Setup { follower: follower.clone(), ..case.setup.clone() };
        Simulator::after(now)
            .run(&Scenario { setup, ..now.scenario.clone() }, &|| progress.cancelled())
    }

    /// The figures of recorded runs of every case. `None` if one cannot be driven.
    pub fn verify(
        &self,
        follower: &FollowerParams,
        progress: &Progress,
    ) -> Option<(Measure, Vec<CaseResult>)> {
        let result = |case: &Case| {
            let run = self.record(case, follower, progress).ok()?;
            let found = findings(&run);
            let count = |kind| usize::from(found.iter().any(|finding| finding.kind == kind));
            let (weaving, chatter) = (count(Kind::Weaving), count(Kind::PedalChatter));
            Some(CaseResult {
                case: case.clone(),
                summary: Summary { weaving, chatter, ..Summary::of(&run) },
            })
        };
        let results: Vec<_> = self.all.par_iter().map(result).collect::<Option<_>>()?;
        let mut measure = Measure::default();
        for CaseResult { case, summary } in &results {
            measure.add(case, &self.roads[case.road], Some(summary));
        }
        Some((measure, results))
    }
}
