//! What a click on the map does.

use glam::DVec2;

use crate::road::Graph;

/// What a click on the map does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// It goes to that place in the run.
    #[default]
    Look,
    /// It sets a stop of the route.
    Route,
    /// It selects and moves the road's points and segments.
    Edit(Option<Selection>),
    /// It begins a new road, whose first point is here once that is placed.
    Draw(Option<DVec2>),
    /// It puts something on the road.
    Place(Prop),
}

crate::params::choice! {
    /// What can be put on the road.
    Prop {
        Zone = "zone",
        Box = "box",
        Shove = "shove",
        Handbrake = "handbrake",
    }
}

/// A part of the road, by its index in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Point(usize),
    Segment(usize),
}

impl Tool {
    /// What is selected, unless an undo has taken that out of the graph.
    pub fn selection(self, graph: &Graph) -> Option<Selection> {
        let Self::Edit(selection) = self else { return None };
        selection.filter(|selection| match *selection {
            Selection::Point(point) => {
                graph.points.get(point).is_some_and(|point| !point.segments.is_empty())
            }
            Selection::Segment(segment) => segment < graph.segments.len(),
        })
    }

    /// The line over the map that says how to use it.
    pub fn hint(self) -> Option<&'static str> {
        Some(match self {
            Self::Look => return None,
            Self::Route => {
                "Click a start, a goal, then any points between. Drag one to move it, and right-click to remove it."
            }
            Self::Place(Prop::Zone) => {
                "Drag along the route to paint a zone, or click for a short one."
            }
            Self::Place(Prop::Box) => {
                "Click to put a box down. Drag it to move it, and its corner to size it."
            }
            Self::Place(_) => "Click the place on the route.",
            Self::Draw(None) => "Click where the road begins.",
            Self::Draw(Some(_)) => "Click its next point.",
            Self::Edit(Some(Selection::Point(_))) => {
                "Click the ground to go on from this point, or Shift+click another to join them."
            }
            Self::Edit(_) => "Click or drag a point. Double-click a segment to add one.",
        })
    }
}
