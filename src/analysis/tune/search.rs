//! The search: several CMA-ES strands side by side, of which the worse are dropped as it goes.

use fcmaes_core::{Cmaes, CmaesParams, Fitness};

use super::cases::{Case, Cases};
use super::score::{Score, Target};
use super::space::Space;
use crate::driver::Tuning;
use crate::sim::{Batch, Progress};

/// A generation fills two sets of lanes, and its better half, from which the next is bred, one.
const POPULATION: usize = 2 * Batch::LANES;
/// A whole search counts so many steps of progress.
pub const PROGRESS_STEPS: usize = 1000;
/// Even while most generations meet only the telling cases, one in so many meets them all.
const THOROUGH_EVERY: usize = 8;
/// What is added to the cost of a candidate that was not good enough to meet every case.
const UNPROMOTED_COST: f64 = 1e4;

/// A tuning, and how it has fared.
#[derive(Clone)]
pub struct Candidate {
    pub tuning: Tuning,
    pub score: Score,
    /// Its space, by its place among the search's.
    pub space: usize,
}

/// One run of the optimiser, in one space and for one target.
pub struct Strand {
    space: usize,
    target: Target,
    optimiser: Cmaes,
    /// Eased over the last generations, since one lucky candidate says little of where a strand is going.
    pub cost: f64,
}

impl Strand {
    fn learn(&mut self, costs: &[f64], generation: &[Candidate]) {
        self.optimiser.tell(costs);
        let pairs = costs.iter().zip(generation);
        let Some((_, best)) = pairs.min_by(|(a, _), (b, _)| a.total_cmp(b)) else { return };
        let cost = best.score.cost(&self.target.strict());
        self.cost = if self.cost.is_nan() { cost } else { self.cost.midpoint(cost) };
        // A low price lets the strand run along a limit. It rises for as long as breaking one pays.
        let change = if best.score.keeps_limits(&self.target) { 0.92 } else { 1.06 };
        self.target.strictness = (self.target.strictness * change).clamp(1.0, 30.0);
    }
}

/// Work is counted in frames and not in seconds, so that a seed gives the same result every time.
#[derive(Clone, Copy)]
pub struct Effort {
    pub frames: f64,
    /// A long road needs this many generations, however many frames they take. Each strand's count.
    pub min_generations: usize,
    /// A short road gains nothing from more than this.
    pub max_generations: usize,
}

/// All that has been tried, and the means to try more.
pub struct Search<'a> {
    cases: &'a Cases,
    pub spaces: Vec<Space>,
    pub target: Target,
    /// Those that have been driven under every case.
    candidates: Vec<Candidate>,
    progress: &'a Progress,
    /// Told of each candidate that is the best so far for `target`.
    on_best: &'a (dyn Fn(&Tuning) + Sync),
    best_rank: f64,
    seed: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        cases: &'a Cases,
        spaces: Vec<Space>,
        target: Target,
        seed: u64,
        progress: &'a Progress,
        on_best: &'a (dyn Fn(&Tuning) + Sync),
    ) -> Self {
        let candidates = Vec::new();
        Self {
            cases,
            spaces,
            target,
            candidates,
            progress,
            on_best,
            best_rank: f64::INFINITY,
            seed,
        }
    }

    /// `spread` is the first step, as a share of each range.
    pub fn strand(&mut self, space: usize, point: &[f64], spread: f64, target: Target) -> Strand {
        self.seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        let params = CmaesParams {
            popsize: POPULATION as i32,
            max_evaluations: u64::MAX,
            seed: self.seed,
            ..CmaesParams::default()
        };
        // With bounds of its own the optimiser takes a clipped step for a whole one, and its steps grow without end.
        let unbounded = Fitness::new(point.len(), 1, Vec::new(), Vec::new());
        let optimiser = Cmaes::new(unbounded, point, &[spread], &params);
        Strand { space, target, optimiser, cost: f64::NAN }
    }

    /// Runs the strands until `share` of the effort is spent. Unless `thorough`, most candidates
    /// meet only the telling cases.
    pub fn advance(&mut self, strands: &mut [Strand], effort: Effort, share: f64, thorough: bool) {
        let steps = |done: f64| (done * share * PROGRESS_STEPS as f64) as usize;
        let mut frames = 0.0;
        let mut rounds = 0;
        let mut done = 0.0;
        while done < 1.0 && !strands.is_empty() && !self.progress.cancelled() {
            rounds += 1;
            frames += self.generation(strands, thorough || rounds % THOROUGH_EVERY == 0);
            let share_of =
                |generations: usize| (rounds * strands.len()) as f64 / (generations as f64 * share);
            let now_done = (frames / (effort.frames * share))
                .min(share_of(effort.min_generations))
                .max(share_of(effort.max_generations))
                .min(1.0);
            self.progress.advance_by(steps(now_done) - steps(done));
            done = now_done;
        }
    }

    /// Gives the work that it took, in frames of the stock follower.
    fn generation(&mut self, strands: &mut [Strand], thorough: bool) -> f64 {
        let mut candidates = Vec::new();
        let mut range_costs = Vec::new();
        for strand in &mut *strands {
            for point in strand.optimiser.ask() {
                let tuning = self.spaces[strand.space].tuning_at(&point);
                candidates.push(Candidate { tuning, score: Score::default(), space: strand.space });
                range_costs.push(cost_beyond_range(&point));
            }
        }
        let costs_of = |candidates: &[Candidate]| -> Vec<f64> {
            let cost = |(index, candidate): (usize, &Candidate)| {
                candidate.score.cost(&strands[index / POPULATION].target) + range_costs[index]
            };
            candidates.iter().enumerate().map(cost).collect()
        };
        let mut frames = self.drive(candidates.iter_mut(), |case| case.is_telling);
        let mut costs = costs_of(&candidates);

        if self.cases.all.iter().all(|case| case.is_telling) {
            for candidate in &candidates {
                self.keep(candidate);
            }
        } else if thorough {
            let promoted: Vec<_> = costs.chunks(POPULATION).flat_map(better_half).collect();
            let chosen = candidates.iter_mut().zip(&promoted).filter(|(_, promoted)| **promoted);
            frames += self.drive(chosen.map(|(candidate, _)| candidate), |case| !case.is_telling);
            costs = costs_of(&candidates);
            for (index, candidate) in candidates.iter().enumerate() {
                if promoted[index] {
                    self.keep(candidate);
                } else {
                    costs[index] += UNPROMOTED_COST;
                }
            }
        }

        let generations = costs.chunks(POPULATION).zip(candidates.chunks(POPULATION));
        for (strand, (costs, generation)) in strands.iter_mut().zip(generations) {
            strand.learn(costs, generation);
        }
        let frame_costs: f64 =
            candidates.iter().map(|candidate| candidate.tuning.frame_cost()).sum();
        frames as f64 * frame_costs / candidates.len() as f64
    }

    fn drive<'c>(
        &self,
        candidates: impl Iterator<Item = &'c mut Candidate>,
        wanted: impl Fn(&Case) -> bool + Sync,
    ) -> usize {
        let mut pairs: Vec<_> =
            candidates.map(|Candidate { tuning, score, .. }| (&*tuning, score)).collect();
        self.cases.drive(&mut pairs, wanted, self.progress)
    }

    /// Drives one tuning of a space under every case, and keeps it.
    pub fn try_one(&mut self, space: usize, tuning: Tuning) -> Candidate {
        let mut candidate = Candidate { tuning, score: Score::default(), space };
        self.drive([&mut candidate].into_iter(), |_| true);
        self.keep(&candidate);
        candidate
    }

    fn keep(&mut self, candidate: &Candidate) {
        let rank = candidate.score.rank(&self.target);
        if rank < self.best_rank && !self.progress.cancelled() {
            self.best_rank = rank;
            (self.on_best)(&candidate.tuning);
        }
        self.candidates.push(candidate.clone());
    }

    /// The best for a target first, with no tuning twice.
    pub fn best(&self, target: &Target, count: usize) -> Vec<Candidate> {
        let mut ranked: Vec<_> = self
            .candidates
            .iter()
            .map(|candidate| (candidate.score.rank(target), candidate))
            .collect();
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let mut best: Vec<Candidate> = Vec::new();
        for (_, candidate) in ranked {
            if best.len() == count {
                break;
            }
            if best.iter().all(|other| other.tuning != candidate.tuning) {
                best.push(candidate.clone());
            }
        }
        best
    }
}

/// A point beyond a range is driven at its end, and is charged this so that the strand comes back.
fn cost_beyond_range(point: &[f64]) -> f64 {
    3.0 * point.iter().map(|share| (share - share.clamp(0.0, 1.0)).powi(2)).sum::<f64>()
}

/// Which of one generation's costs are in its lower half.
fn better_half(costs: &[f64]) -> Vec<bool> {
    let mut order: Vec<_> = (0..costs.len()).collect();
    order.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    let mut is_better = vec![false; costs.len()];
    for &index in &order[..costs.len() / 2] {
        is_better[index] = true;
    }
    is_better
}
