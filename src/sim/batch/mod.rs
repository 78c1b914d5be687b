//! Many runs at once, on all cores and in SIMD lanes, through the same rig as a recorded run.

mod ruler;
mod tally;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, Simd};
use glam::DVec3;
use rayon::prelude::*;

use super::rig::{Grid, Rig};
use super::tracker::{Locate, Tracker};
use super::{Course, Drive, Ending, Errors, Outcome, Placement, Run, Scenario, Setup, SimError};
use crate::math::{GRAVITY, LANES, Lanes, Mask, Real};
use crate::road::Path;
use crate::vehicle::Body;
use ruler::{LaneTracker, Ruler};
use tally::Tally;

/// At this distance 32 bits still tell 4 mm apart. Longer runs are driven one at a time, in 64.
const MAX_LANE_DISTANCE_M: f64 = 60_000.0;
/// The courses of so many different Path values are kept ready.
const MAX_GROUNDS: usize = 8;
const FRAMES_PER_SEARCH: usize = 12;

/// What is left of a run when its frames are not kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub ending: Ending,
    pub frames: usize,
    /// The frames in which the judge had to search for the car.
    pub searches: usize,
    /// `None` with no path.
    pub errors: Option<Errors>,
    /// Along the centre line, where it left the road or else in the last frame.
    pub progress_m: f64,
    /// The most that the tyres pushed to either side.
    pub sideways_g: f64,
    /// How many swings and brakings there were too many. At zero there is no such finding.
    pub weaving: usize,
    pub chatter: usize,
}

impl Summary {
    const NO_PATH: Self = Self {
        ending: Ending::NO_PATH,
        frames: 0,
        searches: 0,
        errors: None,
        progress_m: 0.0,
        sideways_g: 0.0,
        weaving: 0,
        chatter: 0,
    };

    /// A recorded run's own figures. Its habits are left at zero, since its findings tell them.
    pub fn of(run: &Run) -> Self {
        let sideways = run.frames.iter().map(|frame| frame.response.tyres.sideways_mps2.abs());
        Self {
            ending: run.ending,
            frames: run.frames.len(),
            errors: run.errors,
            progress_m: run.progress_m(),
            sideways_g: sideways.fold(0.0, f64::max) / GRAVITY,
            ..Self::NO_PATH
        }
    }

    /// What it took to drive, in frames near the line.
    pub fn work(&self) -> usize {
        self.frames + FRAMES_PER_SEARCH * self.searches
    }

    pub fn finished(&self) -> bool {
        self.ending.outcome == Outcome::Finished
    }

    /// What it came to.
    pub fn words(&self) -> String {
        match self.finished() {
            true => format!("{:.2} s, worst error {:.2} m", self.ending.time_s, self.max_error_m()),
            false => format!("{} at {:.0} m", self.ending.outcome.title(), self.progress_m),
        }
    }

    pub fn passes(&self, setup: &Setup) -> bool {
        self.finished() && self.max_error_m() <= setup.conditions.error_bound.into()
    }

    /// Infinite with no path.
    pub fn max_error_m(&self) -> f64 {
        self.errors.map_or(f64::INFINITY, |errors| errors.max_m)
    }
}

type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);
pub type Trial = Result<Summary, SimError>;

/// A course, and what lanes need to drive it.
struct Ground {
    course: Arc<Course>,
    grid: Grid,
    /// The middle of the route, from which 32 bits reach furthest.
    origin: DVec3,
    in_lanes: OnceLock<Option<(Path<f32>, Ruler)>>,
}

impl Ground {
    fn new(course: Arc<Course>, start: Option<Placement>) -> Self {
        let positions = course.centre_line.stations().iter().map(|station| station.position);
        let [low, high] =
            positions.fold([DVec3::MAX, DVec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        let grid = Grid::on(&course, start.unwrap_or_else(|| course.assumed_start()));
        Self { course, grid, origin: low.midpoint(high), in_lanes: OnceLock::new() }
    }

    /// `None` if the run is too long for 32 bits.
    fn in_lanes(&self, setup: &Setup) -> Option<&(Path<f32>, Ruler)> {
        let Course { path, centre_line, .. } = &*self.course;
        let build = || {
            let points: Vec<_> =
                (0..path.point_count()).map(|at| path.point(at) - self.origin).collect();
            Some((Path::new(&points, path.closed())?, Ruler::new(centre_line, self.origin)))
        };
        let short = self.course.distance_to_finish_m(&setup.conditions) <= MAX_LANE_DISTANCE_M;
        short.then(|| self.in_lanes.get_or_init(build).as_ref())?
    }
}

/// Drives any number of setups on one road from one start.
pub struct Batch {
    scenario: Scenario,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "there is just one set"))]
    level: Level,
    /// A run that is not over by this time is given up, as stalled.
    pub patience_s: f64,
    /// Newest last, each with a setup that builds it.
    grounds: Mutex<Vec<(Setup, Option<Arc<Ground>>)>>,
}

impl Batch {
    pub const LANES: usize = LANES;

    pub fn new(scenario: &Scenario) -> Self {
        Self::with_level(scenario, Level::new())
    }

    /// On an instruction set other than the machine's best.
    pub fn with_level(scenario: &Scenario, level: Level) -> Self {
        Self {
            scenario: scenario.clone(),
            level,
            patience_s: f64::INFINITY,
            grounds: Mutex::default(),
        }
    }

    /// A result for each setup, which does not depend on the others or on the number of threads.
    pub fn run(&self, setups: &[Setup], cancelled: Cancelled) -> Vec<Trial> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for (index, setup) in setups.iter().enumerate() {
            match open.iter().rposition(|&group| setups[groups[group][0]].shares_lanes_with(setup))
            {
                Some(place) => {
                    groups[open[place]].push(index);
                    if groups[open[place]].len() == LANES {
                        open.remove(place);
                    }
                }
                None => {
                    // Where no two share, looking through them all would take longer than driving.
                    open.drain(..open.len().saturating_sub(256));
                    open.push(groups.len());
                    groups.push(vec![index]);
                }
            }
        }
        let drive = |group: &Vec<usize>| {
            let lanes: Vec<_> = group.iter().map(|&index| &setups[index]).collect();
            self.drive(&lanes, cancelled)
        };
        let driven: Vec<_> = groups.par_iter().with_max_len(1).map(drive).collect();
        let mut trials = vec![Err(SimError::Cancelled); setups.len()];
        for (&index, trial) in groups.iter().flatten().zip(driven.into_iter().flatten()) {
            trials[index] = trial;
        }
        trials
    }

    fn ground(&self, setup: &Setup) -> Result<Option<Arc<Ground>>, SimError> {
        let mut grounds = self.grounds.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = grounds.iter().find(|(other, _)| other.builds_course_as(setup)) {
            return Ok(known.clone());
        }
        let last = grounds.last().and_then(|(_, ground)| Some(&ground.as_ref()?.course));
        let course = Course::build(&self.scenario, setup, last)?;
        let ground = course.map(|course| Arc::new(Ground::new(course, self.scenario.route.start)));
        if grounds.len() == MAX_GROUNDS {
            grounds.remove(0);
        }
        grounds.push((setup.clone(), ground.clone()));
        Ok(ground)
    }

    fn drive(&self, lanes: &[&Setup], cancelled: Cancelled) -> Vec<Trial> {
        let ground = match self.ground(lanes[0]) {
            _ if cancelled() => return vec![Err(SimError::Cancelled); lanes.len()],
            Ok(Some(ground)) => ground,
            Ok(None) => return vec![Ok(Summary::NO_PATH); lanes.len()],
            Err(error) => return vec![Err(error); lanes.len()],
        };
        let (Ground { course, grid, origin, .. }, conditions) = (&*ground, &lanes[0].conditions);
        let (line, last_frame) = (&*course.centre_line, conditions.frames_in(self.patience_s));
        let exact = Tracker::new(line, grid.start.position_m);
        let start_m = exact.start_m;
        let Some((path, ruler)) = ground.in_lanes(lanes[0]) else {
            let alone = |setup: &&Setup| {
                let rig = Rig::new(&[setup], course, &course.path, *grid, exact.clone(), 0.0);
                race::<false, _, _>(
                    rig,
                    Tally::new(line, start_m, setup, 0.0),
                    1,
                    last_frame,
                    cancelled,
                )
            };
            return lanes.par_iter().flat_map_iter(alone).collect();
        };
        let start = Placement { position_m: grid.start.position_m - *origin, ..grid.start };
        let filled: Vec<_> = lanes.iter().copied().cycle().take(LANES).collect();
        let heat = Heat {
            lanes: &filled,
            cars: lanes.len(),
            course,
            path,
            ruler,
            grid: Grid { start, origin: *origin, ..*grid },
            exact,
            last_frame,
        };
        // SSE4.2 is no faster than the plain instructions, and each set is slow to compile.
        #[cfg(target_arch = "x86_64")]
        match (self.level.as_avx512(), self.level.as_avx2()) {
            (Some(avx512), _) => return heat.race(avx512, cancelled),
            (_, Some(avx2)) => return heat.race(avx2, cancelled),
            _ => {}
        }
        heat.race(plain(), cancelled)
    }
}

#[cfg(target_arch = "x86_64")]
fn plain() -> impl Simd {
    Level::baseline().as_sse2().expect("it is part of x86-64")
}

#[cfg(target_arch = "aarch64")]
fn plain() -> impl Simd {
    Level::baseline().as_neon().expect("it is part of AArch64")
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn plain() -> impl Simd {
    fearless_simd::Fallback::new()
}

/// The cars that share one set of lanes.
struct Heat<'a> {
    /// Those after the first `cars` only fill the lanes.
    lanes: &'a [&'a Setup],
    cars: usize,
    course: &'a Course,
    path: &'a Path<f32>,
    ruler: &'a Ruler,
    grid: Grid,
    exact: Tracker<'a>,
    last_frame: usize,
}

impl Heat<'_> {
    fn race(self, simd: impl Simd, cancelled: Cancelled) -> Vec<Trial> {
        let (zero, line) = (Lanes::zero(simd), &self.course.centre_line);
        let tally = Tally::new(line, self.exact.start_m, self.lanes[0], zero);
        let tracker = LaneTracker::new(self.ruler, line, self.exact, zero);
        let rig = Rig::new(self.lanes, self.course, self.path, self.grid, tracker, zero);
        match rig.is_plain() {
            true => zero.vectorized(
                #[inline(always)]
                || race::<true, _, _>(rig, tally, self.cars, self.last_frame, cancelled),
            ),
            false => zero.vectorized(
                #[inline(always)]
                || race::<false, _, _>(rig, tally, self.cars, self.last_frame, cancelled),
            ),
        }
    }
}

/// Drives until the first `cars` lanes have all ended.
#[inline(always)]
fn race<const PLAIN: bool, R: Real, T: Locate<R>>(
    mut rig: Rig<R, T>,
    mut tally: Tally<R>,
    cars: usize,
    last_frame: usize,
    cancelled: Cancelled,
) -> Vec<Trial> {
    let mut trials = vec![Err(SimError::TooLong); cars];
    let at_start = rig.car;
    let mut driving = at_start.body.x_m.per_lane(|lane| lane as f64).below(cars as f64);
    for frame in 0..Drive::MAX_FRAMES {
        if frame % 4096 == 0 && cancelled() {
            return vec![Err(SimError::Cancelled); cars];
        }
        let runaways = rig.runaways();
        if runaways.any() {
            for lane in (runaways & driving).lanes() {
                trials[lane] = Err(SimError::Unstable(rig.judge.ending(lane).time_s));
            }
            driving = driving & !runaways;
            rig.car.body = Body::select(runaways, at_start.body, rig.car.body);
        }
        let step = rig.step::<PLAIN>(frame, driving);
        tally.take(frame, &step, driving);
        let ends = if frame == last_frame { driving } else { driving & step.ends };
        for lane in ends.lanes() {
            let (ending, progress_m) = (
                rig.judge.ending(lane),
                rig.judge.left_m(lane).unwrap_or(step.spot.progress_m.lane(lane)),
            );
            trials[lane] = Ok(Summary {
                searches: rig.tracker.searches(lane),
                ..tally.summary(lane, frame + 1, ending, progress_m)
            });
        }
        driving = driving & !ends;
        if !driving.any() {
            break;
        }
    }
    trials
}
