//! What a click on the map does, and the commands that change the road.

use glam::DVec2;

use super::App;
use crate::road::{Convention, Graph, Knots, Network, RoadEdit, Routing, Segment, Shape, Width};
use crate::session::{Camera, Session, Source};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// It goes to that place in the run.
    #[default]
    Look,
    /// It sets a stop of the route.
    Route,
    Edit(Option<Selection>),
    /// A new road, with its first point once that is placed.
    Draw(Option<DVec2>),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Point(usize),
    Segment(usize),
}

impl Tool {
    /// After an undo, what was selected may be gone.
    pub fn selection(self, graph: &Graph) -> Option<Selection> {
        let Self::Edit(selection) = self else { return None };
        selection.filter(|selection| match *selection {
            Selection::Point(point) => {
                graph.points.get(point).is_some_and(|point| !point.segments.is_empty())
            }
            Selection::Segment(segment) => segment < graph.segments.len(),
        })
    }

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

impl App {
    pub(super) fn choose_tool(&mut self, tool: Tool) {
        let work = &mut self.work;
        // The map must hold still under the hand while the road changes.
        work.view.camera = match tool {
            Tool::Draw(None) => Some(Camera::at(
                DVec2::ZERO,
                2.0 / f64::from(work.session().scenario.setup.vehicle.size()),
            )),
            Tool::Edit(_) | Tool::Place(_) => self.map.camera(),
            Tool::Look if matches!(work.tool, Tool::Draw(_)) => None,
            _ => work.view.camera,
        };
        work.view.follow_car &= tool == Tool::Look;
        work.tool = tool;
    }

    pub(super) fn edit_road(&mut self, edit: RoadEdit) {
        let network = match self.work.session().edited_road(edit) {
            Ok(Some(network)) => network,
            Ok(None) => return,
            Err(error) => {
                return self
                    .notices
                    .warn(format!("The road was left as it was, since then {error}"));
            }
        };
        let last = network.graph().points.len() - 1;
        self.work.tool = match (edit, self.work.tool) {
            (RoadEdit::Extend { .. } | RoadEdit::Split { .. }, _) => {
                Tool::Edit(Some(Selection::Point(last)))
            }
            (RoadEdit::DeletePoint(_) | RoadEdit::DeleteSegment(_) | RoadEdit::CloseLoop(_), _) => {
                Tool::Edit(None)
            }
            (_, tool) => tool,
        };
        self.work.edit(|session| session.take_edited_road(network));
    }

    pub(super) fn delete_selected(&mut self) {
        match self.work.tool.selection(self.work.session().scenario.network.graph()) {
            Some(Selection::Point(point)) => self.edit_road(RoadEdit::DeletePoint(point)),
            Some(Selection::Segment(segment)) => self.edit_road(RoadEdit::DeleteSegment(segment)),
            None => {}
        }
    }

    pub(super) fn begin_road(&mut self, ends: [DVec2; 2]) {
        let mut graph = Graph::default();
        (1..).zip(ends).for_each(|(id, end)| graph.add_point(format!("{id}"), end.extend(0.0)));
        let shape = Shape::CatmullRom(Knots::Centripetal);
        graph.add_segment(Segment {
            from: 0,
            to: 1,
            shape,
            widths: vec![Width::default()],
            label: None,
        });
        let convention = Convention { widths_assumed: true, ..Convention::metres(Routing::Facing) };
        let Ok(network) = Network::new("New road".into(), graph, convention) else { return };
        self.leave(super::files::Leaving::Draw(Session::new(network, Source::Inside).into()));
    }
}
