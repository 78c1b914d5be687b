//! What the readers ask of the simulation: its driver, its car's parameters and its routes.

use super::follower;
use super::layers::Layers;
use super::object::Prop;
use super::project::Project;
pub use crate::course::Placement;
use crate::course::RouteChoice;
use crate::driver::Tuning;
use crate::formats::game::{Found, GameValues};
use crate::road::Network;
use crate::sim::Param;
pub use crate::sim::Progress;

/// Whether the name of a class or a property is a sign of the driver.
pub fn is_driver_name(name: &str) -> bool {
    follower::is_telling(name)
}

/// Whether a component of this class, with these values, is the driver.
pub fn is_driver(class: &str, layers: &Layers) -> bool {
    follower::is_follower(class, layers)
}

/// Adds the driver's class and values to `game`.
pub fn read_driver(project: &mut Project, class: &str, layers: &Layers, game: &mut GameValues) {
    follower::read(project, class, layers, game);
}

/// A plain value as the text that a parameter reads.
pub fn text(value: &Prop) -> String {
    follower::text(value)
}

/// Adds the value of the car's parameter `name` to `found`, or warns that it cannot be so.
pub fn take_car_value(
    project: &mut Project,
    found: &mut Vec<Found>,
    name: &str,
    text: &str,
    origin: &str,
) {
    let param = Param::find(&Tuning::default(), name).expect("it is one of the car's parameters");
    follower::take(project, found, param, text, origin);
}

/// Whether a car at `start` would set off along the road with that id, or else the default one.
pub fn sets_off(
    network: &Network,
    road: Option<&str>,
    start: Placement,
    game: &GameValues,
) -> bool {
    let route =
        RouteChoice { road: road.map(String::from), start: Some(start), ..RouteChoice::default() };
    route.sets_off(network, &game.tuning(&Tuning::default()).path_rules())
}
