//! Sorting setups into groups that share lanes, and spreading the groups over the cores.

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Level;
use rayon::prelude::*;

use super::group::{Cancelled, LaneGroup};
use super::prepared::PreparedCourse;
use crate::course::CourseOptions;
use crate::math::LANES;
use crate::sim::{Scenario, Setup, SimError, Summary, Trial};

/// So many different courses are kept ready.
const MAX_COURSES: usize = 8;
/// Where no two setups share lanes, looking through more groups than this takes longer than driving.
const MAX_OPEN_GROUPS: usize = 256;

/// Drives any number of setups on one road from one start.
pub struct Batch {
    scenario: Scenario,
    level: Level,
    /// A run that is not over by this time is given up, as stalled.
    pub patience_s: f64,
    /// Newest last.
    courses: Mutex<Vec<KnownCourse>>,
}

/// What some options make of the scenario's route.
struct KnownCourse {
    options: CourseOptions,
    /// `None` if they make no path.
    prepared: Option<Arc<PreparedCourse>>,
}

impl Batch {
    /// How many cars one core drives at once.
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
            courses: Mutex::default(),
        }
    }

    /// A result for each setup, which does not depend on the others or on the number of threads.
    pub fn run(&self, setups: &[Setup], cancelled: Cancelled) -> Vec<Trial> {
        let groups = lane_groups(setups);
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

    fn course_for(&self, setup: &Setup) -> Result<Option<Arc<PreparedCourse>>, SimError> {
        let options = setup.course_options();
        let mut courses = self.courses.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = courses.iter().find(|known| known.options == options) {
            return Ok(known.prepared.clone());
        }
        let last = courses.last().and_then(|known| Some(&known.prepared.as_ref()?.course));
        let prepared = (self.scenario.course_for(setup, last)?)
            .map(|course| Arc::new(PreparedCourse::new(course, self.scenario.route.start)));
        if courses.len() == MAX_COURSES {
            courses.remove(0);
        }
        courses.push(KnownCourse { options, prepared: prepared.clone() });
        Ok(prepared)
    }

    fn drive(&self, setups: &[&Setup], cancelled: Cancelled) -> Vec<Trial> {
        if cancelled() {
            return vec![Err(SimError::Cancelled); setups.len()];
        }
        match self.course_for(setups[0]) {
            Ok(Some(prepared)) => {
                let last_frame = setups[0].conditions.frames_in(self.patience_s);
                LaneGroup { setups, prepared: &prepared, last_frame, cancelled }.drive(self.level)
            }
            Ok(None) => vec![Ok(Summary::NO_PATH); setups.len()],
            Err(error) => vec![Err(error); setups.len()],
        }
    }
}

/// The places of the setups, in groups that share one set of lanes.
fn lane_groups(setups: &[Setup]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    // The groups that still have room, newest last.
    let mut open: Vec<usize> = Vec::new();
    for (index, setup) in setups.iter().enumerate() {
        let fits = |&group: &usize| setups[groups[group][0]].shares_lanes_with(setup);
        if let Some(place) = open.iter().rposition(fits) {
            let group = &mut groups[open[place]];
            group.push(index);
            if group.len() == LANES {
                open.remove(place);
            }
        } else {
            open.drain(..open.len().saturating_sub(MAX_OPEN_GROUPS));
            open.push(groups.len());
            groups.push(vec![index]);
        }
    }
    groups
}
