//! What went wrong in a run and where, and whether another run is spared it.

use crate::diagnosis::{Finding, FindingKind, Influence};
use crate::sim::{Failure, Run};
use crate::telemetry::{Frame, Outcome};

/// Another run is judged from this far before the place to this far after it, for a full-size car.
const AROUND_M: f64 = 20.0;
/// An error that stays beyond the bound must fall to this share of what it was.
const REMAINING_SHARE: f64 = 0.6;
/// A fault that acts nearby can be the cause of what happens up to this long after it.
const NEARBY_S: f64 = 8.0;
/// A stall is ruled on this long after the car last got anywhere.
const STALL_S: f64 = 10.0;
/// A car may go wrong this long before it is level with the fault, as when it cuts a bend.
const EARLY_S: f64 = 3.0;
/// A car keeps its pace if it has this share of the speed.
const SAME_PACE: f64 = 0.85;

/// The place where a run left the road, stalled or strayed furthest.
pub struct Harm<'a> {
    run: &'a Run,
    frame: &'a Frame,
    /// The finding that tells of it, by its place in the list.
    pub finding: usize,
}

impl<'a> Harm<'a> {
    /// `None` if the run passes, or fails in a way that explains itself, such as a collision.
    pub fn of(run: &'a Run, found: &[Finding]) -> Option<Self> {
        let kinds: &[FindingKind] = match run.failure()? {
            Failure::Unfinished { .. } => &[FindingKind::LEFT_ROAD, FindingKind::STALLED],
            Failure::Strays { .. } => &[FindingKind::CORNER_CUTTING, FindingKind::STRAYS],
            _ => return None,
        };
        let frame = run.worst_frame()?;
        let tells_of_it =
            |finding: &Finding| finding.frame == frame.index && kinds.contains(&finding.kind);
        Some(Self { run, frame, finding: found.iter().position(tells_of_it)? })
    }

    fn is_stall(&self) -> bool {
        self.run.summary.ending.outcome == Outcome::Stalled
    }

    fn around_m(&self) -> f64 {
        AROUND_M * f64::from(self.run.scenario.setup.vehicle.size())
    }

    /// Whether a finding happens where it could have led to this.
    pub fn may_follow_from(&self, finding: &Finding) -> bool {
        let reach_s = match finding.kind.influence {
            Influence::None | Influence::Ending => return false,
            Influence::Lasting => f64::INFINITY,
            // What is wrong with the start or the whole road is told at the first frame.
            Influence::Road if finding.frame == 0 => f64::INFINITY,
            Influence::Road | Influence::Nearby if self.is_stall() => NEARBY_S + STALL_S,
            Influence::Road | Influence::Nearby => NEARBY_S,
        };
        finding.frames.iter().any(|&frame| {
            let before_s = self.frame.time_s - self.run.frames[frame].time_s;
            (-EARLY_S..=reach_s).contains(&before_s)
        })
    }

    /// How far into the run it is. `on_the_level` measures that on the map, leaving out the slopes.
    fn distance_m(&self, on_the_level: bool) -> f64 {
        if !on_the_level {
            return self.frame.tracking.distance_m;
        }
        let on_the_map = |[from, to]: &[Frame; 2]| {
            (to.tracking.distance_m - from.tracking.distance_m) * to.tracking.slope_rad.cos()
        };
        self.run.frames[..=self.frame.index].array_windows().map(on_the_map).sum()
    }

    /// The frames of `other` around the place. `None` unless it gets past there on the road.
    fn passage<'b>(&self, other: &'b Run, on_the_level: bool) -> Option<&'b [Frame]> {
        let at_m = self.distance_m(on_the_level);
        let reaching = |distance_m: f64| {
            other.frames.partition_point(|frame| frame.tracking.distance_m < distance_m)
        };
        let gets_past =
            other.summary.finished() || other.summary.progress_m > at_m + self.around_m();
        let frames = reaching(at_m - self.around_m())..reaching(at_m + self.around_m());
        gets_past.then(|| &other.frames[frames])
    }

    /// Whether `other` gets past the place on the road, and strays much less to the same side.
    ///
    /// The other side does not count: a car that no longer runs wide may well cut the bend, for
    /// a reason of its own.
    pub fn is_absent_from(&self, other: &Run, on_the_level: bool) -> bool {
        let Some(passage) = self.passage(other, on_the_level) else { return false };
        if self.is_stall() {
            return true;
        }
        let side = self.frame.tracking.deviation_m.signum();
        let mut allowed_m = REMAINING_SHARE * self.frame.error_m();
        let bound_m = f64::from(self.run.scenario.setup.conditions.error_bound);
        allowed_m = allowed_m.max(bound_m.min(self.frame.error_m()));
        let mut on_that_side =
            passage.iter().filter(|frame| frame.tracking.deviation_m * side > 0.0);
        on_that_side.all(|frame| frame.error_m() <= allowed_m)
    }

    /// Whether `other` passes the place about as fast, and with no harmful finding of this kind there.
    pub fn is_passed_without(&self, kind: FindingKind, other: &Run, found: &[Finding]) -> bool {
        let Some(passage @ [first, .., last]) = self.passage(other, false) else { return false };
        let fastest_mps = passage.iter().map(|frame| frame.pose.speed_mps).fold(0.0, f64::max);
        let remains = |finding: &Finding| {
            let is_there = |frame: &usize| (first.index..=last.index).contains(frame);
            finding.kind == kind && finding.does_harm() && finding.frames.iter().any(is_there)
        };
        fastest_mps >= SAME_PACE * self.frame.pose.speed_mps && !found.iter().any(remains)
    }
}
