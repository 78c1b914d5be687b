//! Where Auto-tune's searches start.

use crate::params::{Assignment, Spec};
use crate::vehicle::VehicleParams;

/// What a driver may scale its first guesses to.
pub struct GuessContext<'a> {
    /// The car with the least grip that the tuning must hold for.
    pub car: &'a VehicleParams,
    /// The most that the car can and may pull sideways, on the worst surface.
    pub grip_g: f64,
    /// The hardest that it can brake there.
    pub braking_mps2: f64,
    /// Upgrades may be turned on.
    pub upgrades: bool,
    /// What any of the roads has.
    pub has_loop: bool,
    pub has_open_road: bool,
    pub has_placed_car: bool,
    pub has_obstacles: bool,
    /// Whether the user has locked or narrowed a parameter.
    pub is_locked: &'a dyn Fn(&Spec) -> bool,
}

/// The start of one search, as changes to the current tuning.
#[derive(Clone, Debug, Default)]
pub struct Guess {
    /// These hold throughout the search.
    pub switches: Vec<Assignment>,
    /// The search begins at these.
    pub numbers: Vec<Assignment>,
}
