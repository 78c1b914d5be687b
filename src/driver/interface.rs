//! All that a driver declares. Its control law is apart from this, in a
//! [`Controller`](super::Controller), since that is generic over the number type.

use super::{Component, Guess, GuessContext, KeyEntry, Mark, Note, NoteContext, SpeedReason};
use crate::course::{Avoidance, PathRules};
use crate::diagnosis::{Counterfactual, Cures, Finding, FindingKind, Scene};
use crate::math::SpeedUnit;
use crate::params::{Assignment, Slider, Spec, Value};
use crate::telemetry::{Moment, Signal, SignalSpec};
use crate::vehicle::VehicleParams;

/// A driver with a value for each of its parameters. Its tables may be made at run time.
pub trait Driver: Parameters + Navigation + Instruments + Diagnosis + Tunable {
    /// What messages call it.
    fn name(&self) -> &str;

    /// How it is found in an Unreal project, and exported to one.
    fn component(&self) -> Component<'_>;
}

/// A few parameters that a newcomer sees first, under a heading.
#[derive(Clone, Debug)]
pub struct Featured {
    pub heading: &'static str,
    pub specs: Vec<&'static Spec>,
}

/// Its parameters and their values.
pub trait Parameters {
    /// In the order in which they are shown and written.
    fn specs(&self) -> &[&'static Spec];

    /// `None` if it has no parameter of that name and kind.
    fn get(&self, spec: &Spec) -> Option<Value>;

    /// Does nothing if it has no parameter of that name and kind.
    fn set(&mut self, spec: &Spec, value: Value);

    /// Gives every parameter its declared default.
    fn reset(&mut self);

    /// Gives every parameter the value that this car should start with.
    fn reset_for(&mut self, _car: &VehicleParams) {
        self.reset();
    }

    /// Those that stand at the top of the tuning panel.
    fn featured(&self) -> Vec<Featured>;

    /// Whether a parameter has any effect with the current switches.
    fn uses(&self, _spec: &Spec) -> bool {
        true
    }

    /// The values that describe the car, as they should be for this one.
    fn car_values(&self, _car: &VehicleParams) -> Vec<Assignment> {
        Vec::new()
    }

    /// The names of the upgrades that are on.
    fn upgrades_on(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Says so if the values contradict each other.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// What the simulator must know before the first frame.
pub trait Navigation {
    fn path_rules(&self) -> PathRules;

    /// The fastest that it will go, which bounds the ideal lap.
    fn top_speed_mps(&self) -> f64;

    /// Whether it tells when it has reached the end of an open road. If not, its run is over once
    /// the car gets there, or stops within the error bound of it.
    fn knows_the_end(&self) -> bool {
        true
    }

    /// `None` if it does not look for obstacles.
    fn avoidance(&self, _car: &VehicleParams) -> Option<Avoidance> {
        None
    }

    /// Turns avoidance on, if it has any, because the user has brought rules for it.
    fn enable_avoidance(&mut self) {}
}

/// What it shows of its own working.
pub trait Instruments {
    /// The columns of the row that its controller records in each frame.
    fn recorded(&self) -> Vec<&'static SignalSpec>;

    /// Those that users see, its commands among them, in the order of a trace.
    fn signals(&self) -> Vec<Signal>;

    /// What it draws on the map in a frame.
    fn marks(&self, moment: Moment) -> Vec<Mark>;

    /// The kinds of point among its marks.
    fn map_key(&self) -> Vec<KeyEntry>;

    /// `None` if it does not record why it chose its speed.
    fn speed_reason(&self, _moment: Moment, _unit: SpeedUnit) -> Option<SpeedReason> {
        None
    }

    /// A line to stand under a parameter's slider.
    fn note(&self, _spec: &Spec, _context: NoteContext) -> Option<Note> {
        None
    }
}

/// Its own faults, and what helps it with any fault.
pub trait Diagnosis {
    /// Those that need knowledge of its law. The rest are found for every driver.
    fn findings(&self, scene: &Scene) -> Vec<Finding>;

    /// The changes that are worth driving for a kind of finding. With none, its numbers are probed.
    fn cures(&self, _kind: FindingKind) -> Cures {
        Cures::default()
    }

    /// The ways to drive again without a kind of fault, besides [the kind's own](FindingKind::undone_by).
    /// A finding is named as a cause only if one of them spares the run.
    fn counterfactuals(&self, _kind: FindingKind) -> Vec<Counterfactual> {
        Vec::new()
    }

    /// Advice that takes the place of the kind's own.
    fn advice(&self, _kind: FindingKind) -> Option<&'static str> {
        None
    }

    /// The grip that it plans its bends for, if it has such a value.
    fn assumed_grip_g(&self) -> Option<f32> {
        None
    }

    /// What messages call [`PathRules::search_radius_m`].
    fn search_radius_name(&self) -> &'static str {
        "search radius"
    }
}

/// What Auto-tune and sweeps need.
pub trait Tunable {
    /// The range in which a number is searched, given its slider. The error says why it never is.
    fn search_range(&self, spec: &Spec, slider: Slider) -> Result<Slider, &'static str>;

    /// Whether a change to a parameter can change how the car drives, with the current switches.
    fn responds_to(&self, spec: &Spec) -> bool;

    /// Starts for the search, besides the current tuning.
    fn first_guesses(&self, context: &GuessContext) -> Vec<Guess>;

    /// Settles any contradiction in a candidate. `may_set` says which values the search allows.
    fn reconcile(&mut self, _may_set: &dyn Fn(&Spec, f32) -> bool) {}

    /// What one of its frames costs, against one of the stock follower.
    fn frame_cost(&self) -> f64 {
        1.0
    }

    /// The two parameters that a heat map begins with. `None` if it has fewer.
    fn heat_map_axes(&self) -> Option<[&'static Spec; 2]>;
}
