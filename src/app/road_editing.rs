//! Carrying out the commands that choose a tool or change the road.

use glam::DVec2;

use super::state::AppState;
use super::{Selection, Tool, Workspace};
use crate::road::{Convention, Graph, Knots, Network, RoadEdit, Routing, Segment, Shape, Width};
use crate::session::{Camera, Edit, Session, Source};

/// The scale at which a new road for a full-size car is begun.
const DRAWING_POINTS_PER_M: f64 = 2.0;

/// `shown` is the camera that the map was last drawn with.
pub fn choose_tool(work: &mut Workspace, tool: Tool, shown: Option<Camera>) {
    match tool {
        Tool::Draw(None) => {
            let size = f64::from(work.session().scenario.setup.vehicle.size());
            work.view.camera = Some(Camera::at(DVec2::ZERO, DRAWING_POINTS_PER_M / size));
        }
        // The map must hold still under the hand while the road changes.
        Tool::Edit(_) | Tool::Place(_) => work.view.camera = shown,
        Tool::Look if matches!(work.tool, Tool::Draw(_)) => work.view.camera = None,
        _ => {}
    }
    work.view.follow_car &= tool == Tool::Look;
    work.tool = tool;
}

pub fn edit_road(AppState { work, notices, .. }: &mut AppState, edit: RoadEdit) {
    let network = match work.session().edited_road(edit) {
        Ok(Some(network)) => network,
        Ok(None) => return,
        Err(error) => {
            return notices.warn(format!("The road was left as it was, since then {error}"));
        }
    };
    match edit {
        RoadEdit::Extend { .. } | RoadEdit::Split { .. } => {
            let newest = network.graph().points.len() - 1;
            work.tool = Tool::Edit(Some(Selection::Point(newest)));
        }
        RoadEdit::DeletePoint(_) | RoadEdit::DeleteSegment(_) | RoadEdit::CloseLoop(_) => {
            work.tool = Tool::Edit(None);
        }
        _ => {}
    }
    work.edit(Edit::Road(network.into()));
}

pub fn delete_selected(state: &mut AppState) {
    match state.work.tool.selection(state.work.session().scenario.network.graph()) {
        Some(Selection::Point(point)) => edit_road(state, RoadEdit::DeletePoint(point)),
        Some(Selection::Segment(segment)) => edit_road(state, RoadEdit::DeleteSegment(segment)),
        None => {}
    }
}

/// Moves the session to a new road of one segment.
pub fn begin_road(work: &mut Workspace, ends: [DVec2; 2]) {
    let mut graph = Graph::default();
    for (id, end) in ["1", "2"].into_iter().zip(ends) {
        graph.add_point(id.to_string(), end.extend(0.0));
    }
    let shape = Shape::CatmullRom(Knots::Centripetal);
    graph.add_segment(Segment {
        from: 0,
        to: 1,
        shape,
        widths: vec![Width::default()],
        label: None,
    });
    let convention = Convention { widths_assumed: true, ..Convention::metres(Routing::Facing) };
    if let Ok(network) = Network::new("New road".into(), graph, convention) {
        // The map holds still, and the next click goes on from the road's end.
        let camera = work.view.camera;
        work.move_to(Session::new(network, Source::Inside).into());
        work.view.camera = camera;
        work.tool = Tool::Edit(Some(Selection::Point(1)));
    }
}
