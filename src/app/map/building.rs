//! Shows how the path is built, a stage at a time.

use egui::{Align2, Pos2, Stroke};

use super::canvas::Canvas;
use crate::app::building::{self, BuildStage, Building, PointSearch};
use crate::app::theme;
use crate::course::Course;
use crate::sim::Run;

/// A leg's number is left out if it is within this many points of the one before.
const MIN_NUMBER_SPACING: f32 = 30.0;
const MAX_KNOTS_DRAWN: usize = 3000;

impl Canvas {
    /// Draws the stage that the building of the path has come to.
    pub fn building(&self, building: Building, run: &Run) {
        if matches!(building.stage, BuildStage::Search | BuildStage::WalkBack) {
            self.point_search(run);
        }
        self.walk(building, run);
        if building.stage == BuildStage::Resample
            && let Some(course) = &run.course
        {
            self.resampling(course);
        }
    }

    /// Draws the circle in which a control point is looked for, and the one that is found.
    fn point_search(&self, run: &Run) {
        let Some(PointSearch { point, radius_m, .. }) = building::search(&run.scenario) else {
            return;
        };
        let Some(start) = run.start else { return };
        let graph = run.scenario.network.graph();
        let accent = self.palette.accent;
        let car = self.viewport.to_screen(start.position_m.truncate());
        let found = self.viewport.to_screen(graph.points[point].position.truncate());
        let radius = self.viewport.points(radius_m);
        self.painter.circle(car, radius, accent.gamma_multiply(0.08), Stroke::new(1.0, accent));
        self.painter.line_segment([car, found], Stroke::new(1.5, accent));
        self.painter.circle_stroke(found, 7.0, Stroke::new(2.0, accent));
    }

    /// Draws the legs that have been walked so far, and numbers them.
    fn walk(&self, building: Building, run: &Run) {
        let graph = run.scenario.network.graph();
        let walk = building.walk(run);
        let knots = walk.knots(graph);
        let points = knots.iter().map(|knot| self.viewport.to_screen(knot.position.truncate()));
        self.painter.line(points.collect(), Stroke::new(3.0, self.palette.accent));

        let mut last_numbered = Pos2::new(f32::INFINITY, 0.0);
        for (number, &leg) in (1..).zip(&walk.legs) {
            let (_, end_point) = graph.ends(leg);
            let end = self.viewport.to_screen(graph.points[end_point].position.truncate());
            if end.distance(last_numbered) > MIN_NUMBER_SPACING || number == walk.legs.len() {
                let font = theme::bold(9.5);
                self.painter.circle_filled(end, 9.0, self.palette.accent);
                self.painter.text(end, Align2::CENTER_CENTER, number, font, self.palette.on_accent);
                last_numbered = end;
            }
        }
    }

    /// Draws the knots, and the points of the path that are sampled between them.
    fn resampling(&self, course: &Course) {
        let viewport = self.viewport;
        let knot_radius = viewport.points(0.4).clamp(1.5, 5.0);
        let knots_m = course.knots.iter().map(|knot| knot.position.truncate());
        for knot_m in knots_m.filter(|&knot_m| viewport.contains(knot_m)).take(MAX_KNOTS_DRAWN) {
            self.painter.circle_filled(
                viewport.to_screen(knot_m),
                knot_radius,
                self.palette.warning,
            );
        }

        let path = &course.path;
        let at = |index: usize| (path.point(index).truncate(), path.distance_m(index));
        for index in viewport.visible_stretches(path.point_count(), 0.0, at).into_iter().flatten() {
            let centre = viewport.to_screen(path.point(index).truncate());
            self.painter.circle_filled(centre, 1.2, self.palette.accent);
        }
    }
}
