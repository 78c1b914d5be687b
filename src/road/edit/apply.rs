//! Making one edit to a graph.

use super::road_edit::RoadEdit;
use crate::road::graph::Graph;

impl Graph {
    /// The graph after an edit. `None` if that names what is not there, or would do nothing.
    pub fn edited(&self, edit: RoadEdit) -> Option<Self> {
        if !self.has_all_named_by(edit) {
            return None;
        }
        let mut graph = self.clone();
        match edit {
            RoadEdit::Move { point, to } => graph.move_point(point, to),
            RoadEdit::Extend { from, to } => {
                let added = graph.add_numbered_point(to.extend(self.points[from].position.z));
                graph.join(from, added);
            }
            RoadEdit::DeletePoint(point) => graph.delete_point(point),
            RoadEdit::Join(from, to) if from == to => return None,
            RoadEdit::Join(from, to) => graph.join(from, to),
            RoadEdit::CloseLoop(point) => graph.close_loop(point),
            RoadEdit::Split { segment, near } => graph.split(segment, near),
            RoadEdit::Reverse(segment) => graph.segments[segment].reverse(),
            RoadEdit::DeleteSegment(segment) => graph.remove_segments(&[segment]),
            RoadEdit::Handle { leg, to, in_line } => graph.move_handle(leg, to, in_line),
            RoadEdit::WidthAt(point, width) => graph.set_width_at(point, width),
            RoadEdit::WidthOf(segment, width) => graph.segments[segment].set_width(width),
            RoadEdit::Curve(only, kind) => {
                for segment in only.map_or(0..self.segments.len(), |only| only..only + 1) {
                    graph.segments[segment].shape = self.shape_as(segment, kind);
                }
            }
        }
        graph.turns = graph.turns.iter().filter(|rule| rule.fits(&graph)).cloned().collect();
        (graph != *self).then_some(graph)
    }

    fn has_all_named_by(&self, edit: RoadEdit) -> bool {
        match edit {
            RoadEdit::Move { point, .. }
            | RoadEdit::Extend { from: point, .. }
            | RoadEdit::DeletePoint(point)
            | RoadEdit::CloseLoop(point)
            | RoadEdit::WidthAt(point, _) => point < self.points.len(),
            RoadEdit::Join(from, to) => from.max(to) < self.points.len(),
            RoadEdit::Split { segment, .. }
            | RoadEdit::Reverse(segment)
            | RoadEdit::DeleteSegment(segment)
            | RoadEdit::WidthOf(segment, _)
            | RoadEdit::Curve(Some(segment), _) => segment < self.segments.len(),
            RoadEdit::Handle { leg, .. } => leg.segment < self.segments.len(),
            RoadEdit::Curve(None, _) => true,
        }
    }
}
