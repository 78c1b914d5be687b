//! From a request to a tuning: explore, simplify, and verify by recorded runs.

use super::cases::{CaseResult, Cases};
use super::guesses::starts;
use super::score::{Score, Target};
use super::search::{Candidate, Effort, PROGRESS_STEPS, Search};
use super::shortfall::{Shortfall, shortfall};
use super::{Freedom, Goal, TuneError, TuneRequest};
use crate::driver::Tuning;
use crate::params::Spec;
use crate::sim::Progress;

/// A value is put back if that costs no more than this.
const NEGLIGIBLE_COST: f64 = 0.002;
/// So many of the best candidates may be verified by recorded runs, before one is taken.
const MAX_VERIFIED: usize = 20;

/// A part of the search, after which only the best strands go on.
struct Round {
    share: f64,
    /// Every promising candidate meets every case.
    thorough: bool,
    strands_kept: usize,
}

const ROUNDS_WITH_MANY_CASES: [Round; 4] = [
    Round { share: 0.2, thorough: false, strands_kept: 3 },
    Round { share: 0.15, thorough: false, strands_kept: 2 },
    Round { share: 0.3, thorough: true, strands_kept: 1 },
    Round { share: 0.35, thorough: true, strands_kept: 0 },
];
const ROUNDS_WITH_ONE_CASE: [Round; 4] = [
    Round { share: 0.35, thorough: false, strands_kept: 3 },
    Round { share: 0.25, thorough: false, strands_kept: 2 },
    Round { share: 0.2, thorough: true, strands_kept: 1 },
    Round { share: 0.2, thorough: true, strands_kept: 0 },
];

/// Told of each tuning that is the best so far.
type OnBest<'a> = &'a (dyn Fn(&Tuning) + Sync);

/// The result of a search.
#[derive(Clone, Debug)]
pub struct Tuned {
    pub tuning: Tuning,
    /// The goal that it was found for. It is the fastest lap if Hold the line could not pass at its pace.
    pub goal: Goal,
    /// For each road in turn: as set, then under each other condition.
    pub results: Vec<CaseResult>,
    /// The worst error of all those, once a placed car has settled on its line.
    pub error_m: f64,
    /// The sum of the roads' times as set.
    pub time_s: f64,
    /// For each road, the slowest lap that Hold the line allows.
    pub limits_s: Vec<f64>,
    /// `None` if the goal is met, and every case passes.
    pub shortfall: Option<Shortfall>,
    /// The goal is met, whatever the verdict on each case.
    keeps_limits: bool,
}

impl Tuned {
    /// The goal in words.
    pub fn sentence(&self, request: &TuneRequest) -> String {
        let sentence = TuneRequest { goal: self.goal, ..request.clone() }.sentence(&self.limits_s);
        match (request.goal, self.goal) {
            (Goal::HoldTheLine, Goal::FastestLap { .. }) => format!(
                "{sentence}, since no tuning was found that passes at the pace of Hold the line"
            ),
            (asked, kept) if asked != kept => {
                format!("{sentence}, which leaves room for what the fit could not explain")
            }
            _ => sentence,
        }
    }

    /// Whether every case finishes within its error bound.
    fn holds_the_bound(&self) -> bool {
        self.results.iter().all(|CaseResult { case, summary }| {
            summary.finished() && summary.max_error_m() <= case.setup.conditions.error_bound.into()
        })
    }
}

fn effort(request: &TuneRequest) -> Effort {
    let frames_for_one_road = if request.has_many_cases() { 1e9 } else { 3e8 };
    let generations = |usual: f64| (usual * request.effort).ceil() as usize;
    Effort {
        frames: frames_for_one_road * (request.roads.len() as f64).sqrt() * request.effort,
        min_generations: generations(250.0),
        max_generations: generations(1500.0),
    }
}

fn prepare(request: &TuneRequest, progress: &Progress) -> Result<Cases, TuneError> {
    request.check()?;
    progress.expect(PROGRESS_STEPS);
    Cases::new(request, progress)
        .map_err(|error| if progress.cancelled() { TuneError::Cancelled } else { error })
}

/// Searches from each start with `share` of the effort, and goes on with fewer and fewer of them.
fn explore<'a>(
    request: &TuneRequest,
    cases: &'a Cases,
    share: f64,
    progress: &'a Progress,
    on_best: OnBest<'a>,
) -> Result<Search<'a>, TuneError> {
    let mut starts = starts(request, &cases.roads);
    starts.retain(|start| !start.space.is_empty());
    if starts.is_empty() {
        return Err(TuneError::AllLocked);
    }
    let target = Target::new(request.goal, request);
    let spaces = starts.iter().map(|start| start.space.clone()).collect();
    let mut search = Search::new(cases, spaces, target, request.seed, progress, on_best);
    let mut strands = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        search.try_one(index, start.space.tuning_at(&start.point));
        strands.push(search.strand(index, &start.point, 0.1, target));
    }
    let rounds =
        if request.has_many_cases() { ROUNDS_WITH_MANY_CASES } else { ROUNDS_WITH_ONE_CASE };
    for round in rounds {
        search.advance(&mut strands, effort(request), share * round.share, round.thorough);
        strands.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        strands.truncate(round.strands_kept);
    }
    Ok(search)
}

/// Puts back each value whose change gains next to nothing, so that the user has fewer to carry over.
fn with_fewest_changes(search: &mut Search, now: &Tuning, mut best: Candidate) -> Candidate {
    let space = search.spaces[best.space].clone();
    let allowed_rank = best.score.rank(&search.target) + NEGLIGIBLE_COST;
    for spec in space.specs() {
        let Some(value) = now.get(spec) else { continue };
        if !value.number().is_some_and(|number| space.allows(spec, number)) {
            continue;
        }
        let mut simpler = best.tuning.clone();
        simpler.set(spec, value);
        if simpler != best.tuning && simpler.warning().is_none() {
            let candidate = search.try_one(best.space, simpler);
            if candidate.score.rank(&search.target) <= allowed_rank {
                best = candidate;
            }
        }
    }
    best
}

/// The first of some tunings whose recorded runs keep every limit, else the best of them.
fn verified(
    cases: &Cases,
    tunings: impl IntoIterator<Item = Tuning>,
    target: Target,
    progress: &Progress,
) -> Option<Tuned> {
    let target = target.exact();
    let mut best: Option<(Score, Vec<CaseResult>, Tuning)> = None;
    for tuning in tunings {
        let Some((score, results)) = cases.verify(&tuning, progress) else { continue };
        if best.as_ref().is_none_or(|(best, ..)| score.rank(&target) < best.rank(&target)) {
            best = Some((score, results, tuning));
        }
        if score.keeps_limits(&target) {
            break;
        }
    }
    let (score, results, tuning) = best?;
    Some(Tuned {
        shortfall: shortfall(cases, &tuning, &results, &target),
        limits_s: cases.roads.iter().map(|road| road.limit_s).collect(),
        goal: target.goal,
        tuning,
        results,
        keeps_limits: score.keeps_limits(&target),
        error_m: score.error_m,
        time_s: score.time_s,
    })
}

fn best_of(
    request: &TuneRequest,
    cases: &Cases,
    progress: &Progress,
    on_best: OnBest,
) -> Result<Tuned, TuneError> {
    let mut search = explore(request, cases, 1.0, progress, on_best)?;
    // The tuning that the user has may be the best there is, though it is not in plain numbers.
    let now = request.tuning();
    let is_allowed = |spec: &Spec| {
        let number = now.get(spec).and_then(|value| value.number());
        number.is_some_and(|number| search.spaces[0].allows(spec, number))
    };
    let mut freedoms = request.freedoms.iter();
    if freedoms.all(|(param, freedom)| *freedom == Freedom::Locked || is_allowed(param.spec())) {
        search.try_one(0, now.clone());
    }
    let target = search.target;
    let best = search.best(&target, MAX_VERIFIED * MAX_VERIFIED);
    let simplest = with_fewest_changes(&mut search, now, best[0].clone());
    // Near neighbours tend to fail alike, so the later tries are further and further down the list.
    let further_down = (0..MAX_VERIFIED).filter_map(|step| best.get(step * step));
    let tunings = [&simplest].into_iter().chain(further_down).map(|each| each.tuning.clone());
    let tuned = verified(cases, tunings, target, progress);
    tuned.filter(|_| !progress.cancelled()).ok_or(TuneError::Cancelled)
}

/// Searches for the tuning that best meets a request.
pub fn tune(
    request: &TuneRequest,
    progress: &Progress,
    on_best: OnBest,
) -> Result<Tuned, TuneError> {
    let cases = prepare(request, progress)?;
    let tuned = best_of(request, &cases, progress, on_best)?;
    if request.goal != Goal::HoldTheLine || tuned.holds_the_bound() {
        return Ok(tuned);
    }
    // Straining for a time that is out of reach cuts every corner. A slower tuning that passes is of more use.
    let unhurried = TuneRequest {
        goal: Goal::FastestLap { max_error_m: request.setup().conditions.typed_bound_m() },
        effort: request.effort / 2.0,
        ..request.clone()
    };
    let slower = tune(&unhurried, progress, on_best)?;
    Ok(if slower.holds_the_bound() { slower } else { tuned })
}

/// The fastest lap for each allowed error, from a sixteenth of the session's bound to four times it.
/// The tunings come in order of rising error, and each is faster than the last.
pub fn trade_off(request: &TuneRequest, progress: &Progress) -> Result<Vec<Tuned>, TuneError> {
    const EXPLORING_SHARE: f64 = 0.4;
    let bound_m = f64::from(request.setup().conditions.error_bound);
    let within = |doublings: f64| {
        let goal = Goal::FastestLap { max_error_m: bound_m * doublings.exp2() };
        Target::new(goal, request)
    };
    let request = &TuneRequest { goal: within(-1.0).goal, ..request.clone() };
    let cases = prepare(request, progress)?;
    let mut search = explore(request, &cases, EXPLORING_SHARE, progress, &|_| {})?;
    let mut strands = Vec::new();
    for target in [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0].map(within) {
        let Candidate { tuning, space, .. } = search.best(&target, 1).remove(0);
        let point = search.spaces[space].point_of(&tuning);
        strands.push(search.strand(space, &point, 0.06, target));
    }
    search.advance(&mut strands, effort(request), 1.0 - EXPLORING_SHARE, true);

    let mut front: Vec<Tuned> = Vec::new();
    for target in (-8..=4).map(|half| within(f64::from(half) / 2.0)) {
        let best = search.best(&target, 4).into_iter();
        let tunings = best.filter(|each| each.score.keeps_limits(&target)).map(|each| each.tuning);
        if let Some(tuned) = verified(&cases, tunings, target, progress)
            && tuned.keeps_limits
        {
            front.push(tuned);
        }
    }
    front.sort_by(|a, b| a.error_m.total_cmp(&b.error_m));
    front.dedup_by(|next, kept| next.time_s >= kept.time_s);
    if progress.cancelled() { Err(TuneError::Cancelled) } else { Ok(front) }
}
