//! Steering that throws the car from side to side.

use crate::diagnosis::{Episode, Finding, FindingKind, Scene};
use crate::sim::Run;
use crate::telemetry::Frame;
use crate::telemetry::oscillation::Swing;

/// Weaving that goes on for so many swings without dying out does harm, even within the bound.
const LASTING_SWINGS: usize = 6;
/// A driver that steers back toward its line by this share of full lock is correcting hard.
const HARD_CORRECTION: f64 = 0.2;
/// A car that is within this share of the error bound has nothing to correct.
const MIN_SHARE_OF_BOUND: f64 = 0.1;
/// An overcorrection goes from one side to the other within this time.
const MAX_CROSSING_S: f64 = 3.0;

pub fn weaving(run: &Run, scene: &Scene) -> Option<Finding> {
    let repeated = repeated_swings(run, scene);
    if repeated.as_ref().is_some_and(Finding::does_harm) {
        return repeated;
    }
    overcorrection(scene).or(repeated)
}

/// Bouts of several swings that the road does not cause.
fn repeated_swings(run: &Run, scene: &Scene) -> Option<Finding> {
    let frames = scene.recording;
    let size_m = |swing: Swing| {
        (frames[swing.to].tracking.deviation_m - frames[swing.from].tracking.deviation_m).abs()
    };
    // A bout that begins once the car has left the road explains nothing.
    let is_on_road = |bout: &&Vec<Swing>| bout[1].to < scene.frames.len();
    // Going round an obstacle and back swings the car about its line, as it is meant to.
    let is_a_pass = |bout: &&Vec<Swing>| {
        let shifted = bout.iter().filter(|swing| frames[swing.to].local.shift_m != 0.0);
        bout.len() < LASTING_SWINGS && 2 * shifted.count() >= bout.len()
    };
    let bouts =
        || run.oscillation.weaving.iter().filter(|bout| is_on_road(bout) && !is_a_pass(bout));
    let episode = |bout: &Vec<Swing>| {
        let last = bout[bout.len() - 1];
        let lasts = bout.len() >= LASTING_SWINGS
            && size_m(last) > 0.9 * size_m(bout[1])
            && size_m(last) > 0.4 * scene.bound_m();
        let mut episode = scene.episode(bout[0].to, last.to);
        if lasts {
            episode.harm_m += scene.bound_m();
        }
        episode
    };
    scene.grouped(FindingKind::WEAVING, bouts().map(episode), |frame| {
        let bout = bouts().find(|bout| bout[0].to == frame).expect("it is one of the episodes");
        let last = bout[bout.len() - 1];
        let lasted_s = frames[last.to].time_s - frames[frame].time_s;
        let period_s = 2.0 * lasted_s / (bout.len() - 1) as f64;
        let first_m = size_m(bout[0]);
        // The last swing may be cut short by the end of the run.
        let last_m = size_m(last).max(size_m(bout[bout.len() - 2]));
        let trend = match last_m / first_m {
            1.15.. => "grows",
            0.85.. => "keeps on",
            _ => "dies out",
        };
        format!(
            "The car weaves with a period of {period_s:.1} s, and the swing {trend}, from \
             {first_m:.2} m to {last_m:.2} m"
        )
    })
}

/// A spell on one side of the line.
struct Excursion<'a> {
    furthest: &'a Frame,
    /// The most that the driver steered back toward the line.
    correction: f64,
}

impl<'a> Excursion<'a> {
    fn over(frames: &'a [Frame]) -> Option<Self> {
        let furthest = frames.iter().max_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))?;
        let side = furthest.tracking.deviation_m.signum();
        let corrections = frames.iter().map(|frame| -side * frame.decision.commands.steer);
        Some(Self { furthest, correction: corrections.fold(0.0, f64::max) })
    }
}

fn distance_m(frame: &Frame) -> f64 {
    frame.tracking.deviation_m.abs()
}

/// A weave can grow so fast that the car is off the road before it has swung several times. Then
/// a hard correction throws it further out on the other side, and beyond the bound.
fn overcorrection(scene: &Scene) -> Option<Finding> {
    let is_right = |frame: &Frame| frame.tracking.deviation_m > 0.0;
    let spells = scene.frames.chunk_by(|a, b| is_right(a) == is_right(b));
    let excursions: Vec<_> = spells.filter_map(Excursion::over).collect();
    let overcorrects = |[first, second]: &&[Excursion; 2]| {
        first.correction.min(second.correction) > HARD_CORRECTION
            && distance_m(first.furthest) > MIN_SHARE_OF_BOUND * scene.bound_m()
            && second.furthest.error_m() > scene.bound_m()
            && distance_m(second.furthest) > distance_m(first.furthest)
            && second.furthest.time_s - first.furthest.time_s < MAX_CROSSING_S
    };
    let crossings: Vec<_> = excursions.array_windows().filter(overcorrects).collect();
    let episodes = crossings.iter().map(|[first, second]| Episode {
        frame: first.furthest.index,
        harm_m: second.furthest.error_m(),
    });
    scene.grouped(FindingKind::WEAVING, episodes, |frame| {
        let there = crossings.iter().find(|[first, _]| first.furthest.index == frame);
        let [first, second] = there.expect("it is one of the episodes");
        format!(
            "The driver overcorrects, and the swing grows from {:.2} m on one side of the line \
             to {:.2} m on the other in {:.1} s",
            distance_m(first.furthest),
            distance_m(second.furthest),
            second.furthest.time_s - first.furthest.time_s,
        )
    })
}
