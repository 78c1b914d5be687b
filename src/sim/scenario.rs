//! All that a run depends on.

use std::sync::Arc;

use super::{Setup, SimError};
use crate::course::{Course, RouteChoice, Scenery};
use crate::driver::Tuning;
use crate::params::Assignment;
use crate::road::Network;

/// The road, where to drive on it, what stands there, and every parameter. A run is a pure function of this.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub network: Arc<Network>,
    pub route: RouteChoice,
    pub scenery: Arc<Scenery>,
    pub setup: Setup,
}

impl Scenario {
    /// `None` if the driver builds no path.
    pub fn course(&self) -> Result<Option<Arc<Course>>, SimError> {
        self.course_for(&self.setup, None)
    }

    /// The course with `setup` in place of its own. What fits of `last` is used again.
    pub(super) fn course_for(
        &self,
        setup: &Setup,
        last: Option<&Arc<Course>>,
    ) -> Result<Option<Arc<Course>>, SimError> {
        Ok(Course::build(&self.network, &self.route, &self.scenery, setup.course_options(), last)?)
    }

    /// The same road and start, with other values.
    pub fn with_setup(&self, setup: Setup) -> Self {
        Self {
            network: self.network.clone(),
            route: self.route.clone(),
            scenery: self.scenery.clone(),
            setup,
        }
    }

    /// The same drive with some of the driver's values changed.
    pub fn with_values(&self, values: &[Assignment]) -> Self {
        let mut scenario = self.clone();
        scenario.setup.tuning.apply(values.iter().cloned());
        scenario
    }

    /// The same drive with another tuning.
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        self.with_setup(self.setup.with_tuning(tuning))
    }
}
