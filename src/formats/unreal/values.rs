//! Taking a property's value as one of our parameters.

use super::project::Project;
use crate::formats::game::Found;
use crate::sim::Param;

/// Adds a value to `found`, or warns that the parameter cannot have it.
pub fn take(project: &mut Project, found: &mut Vec<Found>, param: Param, text: &str, origin: &str) {
    match param.spec().parse(text) {
        Ok(value) => found.push(Found { param, value, origin: origin.into() }),
        Err(error) => project.warn(format!("A value from {origin} was not taken: {error}")),
    }
}
