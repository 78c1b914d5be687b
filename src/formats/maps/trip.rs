//! A recorded trip, which a receiver writes in parts.

use glam::DVec2;

use super::node::Node;

/// A receiver starts a new part after a pause. One that begins this near is the same road.
const SAME_ROAD_M: f64 = 30.0;
/// A trip that comes within this many degrees of 0° 0° may truly pass through it.
const NEAR_ORIGIN_DEG: f64 = 1.0;

/// Joins each part to the one before it, if it begins where that ends.
pub fn join_parts(parts: impl IntoIterator<Item = Vec<Node>>) -> Vec<Vec<Node>> {
    let mut roads: Vec<Vec<Node>> = Vec::new();
    for part in parts {
        let Some(start) = part.first() else { continue };
        let goes_on = |end: &Node| end.distance_m(start) < SAME_ROAD_M;
        match roads.last_mut() {
            Some(road) if road.last().is_some_and(goes_on) => road.extend(part),
            _ => roads.push(part),
        }
    }
    roads
}

/// Tells a true position from the zeros that a receiver writes while it has no fix.
#[derive(Default)]
pub struct FixFilter {
    came_near_origin: bool,
}

impl FixFilter {
    /// Whether the next node of a trip is a true position.
    pub fn accepts(&mut self, node: &Node) -> bool {
        if node.place == DVec2::ZERO {
            return self.came_near_origin;
        }
        self.came_near_origin |= node.place.length() < NEAR_ORIGIN_DEG;
        true
    }
}
