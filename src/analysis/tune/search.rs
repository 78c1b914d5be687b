//! The search: several CMA-ES strands side by side, of which the worse are dropped as it goes.

use fcmaes_core::{Cmaes, CmaesParams, Fitness};

use super::cases::{Case, Cases};
use super::score::{Measure, Target};
use super::space::Space;
use crate::follower::FollowerParams;
use crate::sim::{Batch, Progress};

/// A generation fills two sets of lanes, and its better half, from which the next is bred, one.
const POPULATION: usize = 2 * Batch::LANES;

/// A candidate that has been driven under every case.
#[derive(Clone)]
pub struct Tried {
    pub follower: FollowerParams,
    pub measure: Measure,
    /// Its space, among the search's.
    pub space: usize,
}

pub struct Strand {
    space: usize,
    target: Target,
    optimiser: Cmaes,
    /// Eased over the last generations, since one lucky candidate says little of where a strand is going.
    pub cost: f64,
}

impl Strand {
    fn learn(&mut self, costs: &[f64], generation: &[Tried]) {
        self.optimiser.tell(costs);
        let pairs = costs.iter().zip(generation);
        let Some((_, best)) = pairs.min_by(|a, b| a.0.total_cmp(b.0)) else { return };
        let cost = best.measure.cost(&self.target.strict());
        self.cost = if self.cost.is_nan() { cost } else { self.cost.midpoint(cost) };
        // A low price lets the strand run along a limit. It rises for as long as breaking one pays.
        let change = if best.measure.violation(&self.target) > 0.0 { 1.06 } else { 0.92 };
        self.target.strictness = (self.target.strictness * change).clamp(1.0, 30.0);
    }
}

/// Work is counted in frames and not in seconds, so that a seed gives the same result every time.
#[derive(Clone, Copy)]
pub struct Effort {
    pub frames: f64,
    /// Counted for each strand apart. A short road gains nothing from more, and a long one needs the least.
    pub generations: [usize; 2],
}

pub struct Search<'a> {
    pub cases: &'a Cases,
    pub spaces: Vec<Space>,
    pub tried: Vec<Tried>,
    pub progress: &'a Progress,
    /// Told of each candidate that is the best so far for `target`.
    pub on_best: &'a (dyn Fn(&FollowerParams) + Sync),
    pub target: Target,
    pub best_rank: f64,
    pub seed: u64,
}

impl Search<'_> {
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
        let bounds = Fitness::new(point.len(), 1, Vec::new(), Vec::new());
        Strand {
            space,
            target,
            optimiser: Cmaes::new(bounds, point, &[spread], &params),
            cost: f64::NAN,
        }
    }

    /// Runs the strands until `share` of the effort is spent. Unless `thorough`, most candidates
    /// meet only the telling cases.
    pub fn advance(&mut self, strands: &mut [Strand], effort: Effort, share: f64, thorough: bool) {
        const STEPS: f64 = 1000.0;
        let [least, most] = effort.generations.map(|count| count as f64 * share);
        let (mut frames, mut generations, mut done) = (0.0, 0, 0.0);
        while done < 1.0 && !strands.is_empty() && !self.progress.cancelled() {
            frames += self.generation(strands, thorough || generations / strands.len() % 8 == 7);
            generations += strands.len();
            let by_frames = (frames / (effort.frames * share)).min(generations as f64 / least);
            let now = by_frames.max(generations as f64 / most).min(1.0);
            let steps = |done: f64| (done * share * STEPS) as usize;
            (steps(done)..steps(now)).for_each(|_| _ = self.progress.advance());
            done = now;
        }
    }

    /// Gives the work that it took, in frames of the stock follower.
    fn generation(&mut self, strands: &mut [Strand], thorough: bool) -> f64 {
        let (mut candidates, mut straying) = (Vec::new(), Vec::new());
        for Strand { space, optimiser, .. } in &mut *strands {
            for point in optimiser.ask() {
                let follower = self.spaces[*space].tuning_at(&point);
                candidates.push(Tried { follower, measure: Measure::default(), space: *space });
                let beyond = point.iter().map(|share| (share - share.clamp(0.0, 1.0)).powi(2));
                straying.push(3.0 * beyond.sum::<f64>());
            }
        }
        let mut frames = self.drive(candidates.iter_mut(), |case| case.telling);
        let mut costs = costs_of(strands, &candidates, &straying);

        let nominal = self.cases.all.iter().all(|case| case.telling);
        if nominal {
            candidates.iter().for_each(|tried| self.keep(tried));
        } else if thorough {
            let mut promoted = vec![false; candidates.len()];
            for first in (0..candidates.len()).step_by(POPULATION) {
                let mut order: Vec<_> = (first..first + POPULATION).collect();
                order.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
                order[..POPULATION / 2].iter().for_each(|&index| promoted[index] = true);
            }
            let chosen = candidates.iter_mut().zip(&promoted).filter(|(_, promoted)| **promoted);
            frames += self.drive(chosen.map(|(tried, _)| tried), |case| !case.telling);
            costs = costs_of(strands, &candidates, &straying);
            for ((tried, cost), promoted) in candidates.iter().zip(&mut costs).zip(promoted) {
                if promoted { self.keep(tried) } else { *cost += 1e4 }
            }
        }
        let generations = costs.chunks(POPULATION).zip(candidates.chunks(POPULATION));
        strands
            .iter_mut()
            .zip(generations)
            .for_each(|(strand, (costs, tried))| strand.learn(costs, tried));
        let weight = |Tried { follower, .. }: &Tried| {
            1.0 + f64::from(follower.steady_curvature) + 3.0 * f64::from(follower.avoidance)
        };
        frames as f64 * candidates.iter().map(weight).sum::<f64>() / candidates.len() as f64
    }

    fn drive<'t>(
        &self,
        candidates: impl Iterator<Item = &'t mut Tried>,
        wanted: impl Fn(&Case) -> bool + Sync,
    ) -> usize {
        let mut pairs: Vec<_> =
            candidates.map(|Tried { follower, measure, .. }| (&*follower, measure)).collect();
        self.cases.drive(&mut pairs, wanted, self.progress)
    }

    /// Drives tunings of a space under every case, and keeps them.
    pub fn try_all(&mut self, space: usize, followers: Vec<FollowerParams>) -> Vec<Tried> {
        let untried = |follower| Tried { follower, measure: Measure::default(), space };
        let mut candidates: Vec<_> = followers.into_iter().map(untried).collect();
        self.drive(candidates.iter_mut(), |_| true);
        candidates.iter().for_each(|tried| self.keep(tried));
        candidates
    }

    fn keep(&mut self, tried: &Tried) {
        let rank = tried.measure.rank(&self.target);
        if rank < self.best_rank && !self.progress.cancelled() {
            self.best_rank = rank;
            (self.on_best)(&tried.follower);
        }
        self.tried.push(tried.clone());
    }

    /// The best for a target first, with no tuning twice.
    pub fn best(&self, target: &Target, count: usize) -> Vec<Tried> {
        let mut ranked: Vec<_> =
            self.tried.iter().map(|tried| (tried.measure.rank(target), tried)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best: Vec<Tried> = Vec::new();
        for (_, tried) in ranked {
            if best.len() == count {
                break;
            } else if best.iter().all(|other| other.follower != tried.follower) {
                best.push(tried.clone());
            }
        }
        best
    }
}

/// A point beyond a range is driven at its end, and is charged for `straying` so that the strand comes back.
fn costs_of(strands: &[Strand], candidates: &[Tried], straying: &[f64]) -> Vec<f64> {
    let cost = |(index, tried): (usize, &Tried)| {
        tried.measure.cost(&strands[index / POPULATION].target) + straying[index]
    };
    candidates.iter().enumerate().map(cost).collect()
}
