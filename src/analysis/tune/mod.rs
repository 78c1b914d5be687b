//! Auto-tune. Batches do the searching, and every figure that comes out is a recorded run's.

mod cases;
mod guesses;
mod score;
mod search;
mod shortfall;
mod space;

pub use cases::AS_SET;
pub use score::CaseResult;
pub use shortfall::Shortfall;
pub use space::Freedom;

use super::Matrix;
use crate::follower::FollowerParams;
use crate::sim::{Param, Progress, Scenario, Setup, SimError};
use cases::Cases;
use score::{Measure, Target};
use search::{Effort, Search, Strand, Tried};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The least worst error on a lap that is not much slower.
    HoldTheLine,
    FastestLap {
        max_error_m: f64,
    },
}

impl Goal {
    pub fn max_error_m(self) -> Option<f64> {
        if let Self::FastestLap { max_error_m } = self { Some(max_error_m) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// One or more. The first one's tuning is the one that is improved.
    pub roads: Vec<Scenario>,
    pub goal: Goal,
    pub sideways_cap_g: f64,
    /// The tuning must also hold at other frame rates, with less grip, more mass and a delay.
    pub robust: bool,
    /// It must also hold in every cell of this table.
    pub matrix: Option<Matrix>,
    /// Code constants and upgrades may move too.
    pub upgrades: bool,
    pub freedoms: Vec<(Param, Freedom)>,
    pub seed: u64,
    /// A multiple of the usual amount of search.
    pub effort: f64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TuneError {
    #[error("{0}: {1}")]
    Sim(String, SimError),
    #[error("there is nothing to tune, since the follower builds no path. {0}")]
    NoPath(String),
    #[error("{name} cannot be tuned: {why}")]
    NotTunable { name: &'static str, why: &'static str },
    #[error("there is nothing to tune, since every parameter is locked")]
    AllLocked,
    #[error("the search was cancelled")]
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Tuned {
    pub follower: FollowerParams,
    /// For each road in turn: as set, then under each other condition.
    pub results: Vec<CaseResult>,
    /// The worst of all those, and the sum of the roads' times as set.
    pub error_m: f64,
    pub time_s: f64,
    /// For each road, the slowest lap that Hold the line allows.
    pub limits_s: Vec<f64>,
    /// `None` if the goal is met.
    pub shortfall: Option<Shortfall>,
}

impl Tuned {
    /// The session's ErrorBound in metres, if every run finishes but Hold the line's pace takes one beyond it.
    pub fn bound_lost_to_pace(&self, request: &Request) -> Option<f64> {
        let bound_m = request.roads[0].setup.conditions.typed_bound_m();
        let finishes = self.results.iter().all(|result| result.summary.finished());
        (request.goal == Goal::HoldTheLine && finishes && self.error_m > bound_m).then_some(bound_m)
    }
}

impl Request {
    /// A car that cannot roll over would otherwise be tuned to corner as no real one could.
    pub const SIDEWAYS_CAP_G: f64 = 1.5;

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

    /// The goal in words. `limits_s` is as in [`Tuned`], or empty before it is known.
    pub fn sentence(&self, limits_s: &[f64]) -> String {
        let goal = match (self.goal, limits_s) {
            (Goal::FastestLap { max_error_m }, _) => {
                format!("the fastest lap within {max_error_m} m")
            }
            (_, [limit_s]) => format!("the closest line in {limit_s:.2} s or less"),
            _ => "the closest line on a lap that is not much slower".into(),
        };
        format!("{goal}, under {} g sideways, with no weaving or chatter", self.sideways_cap_g)
    }

    fn has_many_cases(&self) -> bool {
        self.robust || self.matrix.is_some()
    }

    /// Of a road's setup and the table's cells for it, the last with the least grip.
    fn weakest(&self, setup: &Setup) -> Setup {
        let cells =
            self.matrix.iter().flat_map(|matrix| matrix.cells(setup)).map(|cell| cell.setup);
        let grip_g = |setup: &Setup| setup.car().grip_g(setup.conditions.surface_friction);
        cells.fold(
            setup.clone(),
            |weakest, other| if grip_g(&other) <= grip_g(&weakest) { other } else { weakest },
        )
    }

    fn now(&self) -> &FollowerParams {
        &self.roads[0].setup.follower
    }

    fn target(&self, goal: Goal) -> Target {
        Target { goal, sideways_cap_g: self.sideways_cap_g, margin: 0.01, strictness: 1.0 }
    }

    fn effort(&self, share: f64) -> Effort {
        let frames =
            if self.has_many_cases() { 1e9 } else { 3e8 } * (self.roads.len() as f64).sqrt();
        let share = share * self.effort;
        Effort {
            frames: frames * share,
            generations: [250.0, 1500.0].map(|count| (count * share).ceil() as usize),
        }
    }
}

/// Searches from each guess, and goes on with fewer and fewer of them.
fn explore<'a>(
    request: &Request,
    cases: &'a Cases,
    share: f64,
    progress: &'a Progress,
    on_best: &'a (dyn Fn(&FollowerParams) + Sync),
) -> Result<Search<'a>, TuneError> {
    let runs: Vec<_> = cases.roads.iter().map(|road| &road.now).collect();
    let (spaces, points): (Vec<_>, Vec<_>) =
        guesses::guesses(request, &runs).into_iter().filter(|(space, _)| !space.is_empty()).unzip();
    if spaces.is_empty() {
        return Err(TuneError::AllLocked);
    }
    let target = request.target(request.goal);
    let mut search = Search {
        cases,
        spaces,
        tried: Vec::new(),
        progress,
        on_best,
        target,
        best_rank: f64::INFINITY,
        seed: request.seed,
    };
    let mut strands: Vec<Strand> = Vec::new();
    for (space, point) in points.iter().enumerate() {
        search.try_all(space, vec![search.spaces[space].tuning_at(point)]);
        strands.push(search.strand(space, point, 0.1, target));
    }
    let rounds = if request.has_many_cases() {
        [(0.2, 3), (0.15, 2), (0.3, 1), (0.35, 0)]
    } else {
        [(0.35, 3), (0.25, 2), (0.2, 1), (0.2, 0)]
    };
    for (number, (part, kept)) in rounds.into_iter().enumerate() {
        search.advance(&mut strands, request.effort(1.0), share * part, number >= 2);
        strands.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        strands.truncate(kept);
    }
    Ok(search)
}

/// Puts back each value whose change gains next to nothing, so that the user has fewer to carry over.
fn with_fewest_changes(search: &mut Search, request: &Request, mut best: Tried) -> Tried {
    let (now, space) = (&request.roads[0].setup, search.spaces[best.space].clone());
    let allowed = best.measure.rank(&search.target) + 0.002;
    for param in space.params().filter(|&param| space.allows(param, &now.get(param))) {
        let mut setup = Setup { follower: best.follower.clone(), ..now.clone() };
        setup.set(param, now.get(param));
        if setup.follower != best.follower && setup.follower.warning().is_none() {
            let tried = search.try_all(best.space, vec![setup.follower]).remove(0);
            best = if tried.measure.rank(&search.target) <= allowed { tried } else { best };
        }
    }
    best
}

/// The first of some candidates whose recorded runs keep every limit, else the best of them.
fn verified(
    cases: &Cases,
    candidates: Vec<FollowerParams>,
    target: Target,
    progress: &Progress,
) -> Option<Tuned> {
    let exact = Target { margin: 0.0, ..target };
    let mut best: Option<(Measure, Vec<CaseResult>, FollowerParams)> = None;
    for follower in candidates {
        let Some((measure, results)) = cases.verify(&follower, progress) else { continue };
        if best.as_ref().is_none_or(|(best, ..)| measure.rank(&exact) < best.rank(&exact)) {
            best = Some((measure, results, follower));
        }
        if measure.violation(&exact) == 0.0 {
            break;
        }
    }
    let (Measure { error_m, time_s, .. }, results, follower) = best?;
    Some(Tuned {
        shortfall: shortfall::shortfall(cases, &follower, &results, &exact),
        limits_s: cases.roads.iter().map(|road| road.limit_s).collect(),
        follower,
        results,
        error_m,
        time_s,
    })
}

fn prepare(request: &Request, progress: &Progress) -> Result<Cases, TuneError> {
    request.check()?;
    progress.expect(1000);
    Cases::new(request, progress)
        .map_err(|error| if progress.cancelled() { TuneError::Cancelled } else { error })
}

/// `on_best` is told of each tuning that is the best so far.
pub fn tune(
    request: &Request,
    progress: &Progress,
    on_best: &(dyn Fn(&FollowerParams) + Sync),
) -> Result<Tuned, TuneError> {
    let cases = prepare(request, progress)?;
    let tuned = best_of(request, &cases, progress, on_best)?;
    let Some(bound_m) = tuned.bound_lost_to_pace(request).filter(|_| tuned.shortfall.is_some())
    else {
        return Ok(tuned);
    };
    // Straining for a time that is out of reach cuts every corner. A slower tuning that holds the line is of more use.
    let unhurried = Request {
        goal: Goal::FastestLap { max_error_m: bound_m },
        effort: request.effort / 2.0,
        ..request.clone()
    };
    let slower = tune(&unhurried, progress, on_best)?;
    if slower.shortfall.is_some() {
        return Ok(tuned);
    }
    verified(&cases, vec![slower.follower], request.target(request.goal), progress)
        .ok_or(TuneError::Cancelled)
}

fn best_of(
    request: &Request,
    cases: &Cases,
    progress: &Progress,
    on_best: &(dyn Fn(&FollowerParams) + Sync),
) -> Result<Tuned, TuneError> {
    let mut search = explore(request, cases, 1.0, progress, on_best)?;
    // The tuning that the user has may be the best there is, though it is not in plain numbers.
    let now = &request.roads[0].setup;
    if request.freedoms.iter().all(|&(param, freedom)| {
        freedom == Freedom::Locked || search.spaces[0].allows(param, &now.get(param))
    }) {
        search.try_all(0, vec![now.follower.clone()]);
    }
    let target = search.target;
    let mut best = search.best(&target, 400);
    let simplest = with_fewest_changes(&mut search, request, best[0].clone());
    // Near neighbours tend to fail alike, so the later tries are further and further down the list.
    let spread = (0..20).map(|step| step * step).filter(|&place| place < best.len());
    let mut candidates = vec![simplest.follower];
    candidates.extend(
        spread
            .collect::<Vec<_>>()
            .into_iter()
            .map(|place| std::mem::take(&mut best[place].follower)),
    );
    let tuned = verified(cases, candidates, target, progress).filter(|_| !progress.cancelled());
    tuned.ok_or(TuneError::Cancelled)
}

/// The fastest lap for each allowed error, from an eighth of the session's bound to four times it.
/// The tunings come in order of rising error, and each is faster than the last.
pub fn trade_off(request: &Request, progress: &Progress) -> Result<Vec<Tuned>, TuneError> {
    let bound_m = f64::from(request.roads[0].setup.conditions.error_bound);
    let within =
        |power: f64| request.target(Goal::FastestLap { max_error_m: bound_m * power.exp2() });
    let request = &Request { goal: within(-1.0).goal, ..request.clone() };
    let cases = prepare(request, progress)?;
    let mut search = explore(request, &cases, 0.4, progress, &|_| {})?;
    let mut strands = Vec::new();
    for target in [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0].map(within) {
        let Tried { follower, space, .. } = search.best(&target, 1).remove(0);
        let point = search.spaces[space].point_of(&Setup { follower, ..Setup::default() });
        strands.push(search.strand(space, &point, 0.06, target));
    }
    search.advance(&mut strands, request.effort(1.0), 0.6, true);

    let mut front: Vec<Tuned> = Vec::new();
    for target in (-8..=4).map(|half| within(f64::from(half) / 2.0)) {
        let clear = search
            .best(&target, 4)
            .into_iter()
            .filter(|tried| tried.measure.violation(&target) == 0.0);
        let tuned = verified(&cases, clear.map(|tried| tried.follower).collect(), target, progress);
        front.extend(tuned.filter(|tuned| tuned.shortfall.is_none()));
    }
    front.sort_by(|a, b| a.error_m.total_cmp(&b.error_m));
    front.dedup_by(|next, kept| next.time_s >= kept.time_s);
    if progress.cancelled() { Err(TuneError::Cancelled) } else { Ok(front) }
}
