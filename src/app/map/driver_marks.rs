//! What the driver draws on the map, such as its aim and the angles that it steers by.

use egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};
use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use crate::driver::{Angle, Mark, Symbol};
use crate::script::{DebugFigure, DebugShape};
use crate::telemetry::{Frame, Hue};

/// Arcs reach no further than this many points, and are left out if they would be under that many.
const MAX_ARC_REACH: f32 = 160.0;
const MIN_ARC_REACH: f32 = 40.0;
const ARC_STEPS: u8 = 12;
/// An offset that is shorter than this many points is left out.
const MIN_OFFSET: f32 = 2.0;
/// In points, so that a debug shape stays in sight and does not hide the car.
const MIN_DEBUG_RADIUS: f32 = 2.0;
const MAX_DEBUG_POINT_RADIUS: f32 = 12.0;

impl Canvas {
    /// Draws every mark but the offsets, which the car would hide.
    pub fn marks_under_car(&self, marks: &[Mark], frame: &Frame) {
        for mark in marks {
            match *mark {
                Mark::Point { at_m, symbol, hue } => {
                    self.symbol(self.viewport.to_screen(at_m), symbol, hue)
                }
                Mark::Line { from_m, to_m, hue } => self.segment([from_m, to_m], 1.2, hue),
                Mark::Angles { aim_m, ref angles } => self.angles(frame, aim_m, angles),
                Mark::Debug(shape) => self.debug_shape(shape),
                Mark::Offset { .. } => {}
            }
        }
    }

    /// Draws the offsets, which begin at the middle of the car.
    pub fn marks_over_car(&self, marks: &[Mark], frame: &Frame) {
        for mark in marks {
            if let Mark::Offset { to_m, hue } = *mark
                && self.viewport.points(frame.position().distance(to_m)) > MIN_OFFSET
            {
                self.segment([frame.position(), to_m], 3.0, hue);
            }
        }
    }

    pub fn symbol(&self, centre: Pos2, symbol: Symbol, hue: Hue) {
        let fill = self.palette.hue(hue);
        let rim = Stroke::new(1.0, self.palette.ground);
        match symbol {
            Symbol::Dot => {
                self.painter.circle(centre, 4.0, fill, rim);
            }
            Symbol::Diamond => {
                let corners = [vec2(0.0, -5.5), vec2(5.5, 0.0), vec2(0.0, 5.5), vec2(-5.5, 0.0)];
                let corners = corners.map(|corner| centre + corner);
                self.painter.add(Shape::convex_polygon(corners.into(), fill, rim));
            }
        }
    }

    fn debug_shape(&self, DebugShape { figure, color: [red, green, blue] }: DebugShape) {
        let stroke = Stroke::new(1.2, Color32::from_rgb(red, green, blue));
        let on_screen = |at_m: DVec3| self.viewport.to_screen(at_m.truncate());
        self.painter.add(match figure {
            DebugFigure::Line { from_m, to_m } => {
                Shape::line_segment([from_m, to_m].map(on_screen), stroke)
            }
            DebugFigure::Point { at_m, size_px } => {
                let radius = (size_px as f32 / 2.0).clamp(MIN_DEBUG_RADIUS, MAX_DEBUG_POINT_RADIUS);
                Shape::circle_filled(on_screen(at_m), radius, stroke.color)
            }
            DebugFigure::Sphere { centre_m, radius_m } => {
                let radius = self.viewport.points(radius_m).max(MIN_DEBUG_RADIUS);
                Shape::circle_stroke(on_screen(centre_m), radius, stroke)
            }
        });
    }

    fn segment(&self, ends_m: [DVec2; 2], width: f32, hue: Hue) {
        let ends = ends_m.map(|end_m| self.viewport.to_screen(end_m));
        self.painter.line_segment(ends, Stroke::new(width, self.palette.hue(hue)));
    }

    /// Draws each angle as an arc from the heading of the car.
    fn angles(&self, frame: &Frame, aim_m: DVec2, angles: &[Angle]) {
        let car = self.viewport.to_screen(frame.position());
        let aim = self.viewport.to_screen(aim_m);
        let reach = car.distance(aim).min(MAX_ARC_REACH);
        if reach < MIN_ARC_REACH {
            return;
        }
        let yaw_rad = frame.pose.yaw_rad as f32;
        let heading = [car, car + Vec2::angled(yaw_rad) * reach];
        self.painter.extend(Shape::dashed_line(
            &heading,
            Stroke::new(1.0, self.palette.text),
            4.0,
            3.0,
        ));
        for (index, angle) in angles.iter().enumerate() {
            let radius = (0.85 - 0.25 * index as f32) * reach;
            let colour = self.palette.hue(angle.hue);
            let direction = |step: u8| {
                Vec2::angled(
                    yaw_rad + angle.angle_rad as f32 * f32::from(step) / f32::from(ARC_STEPS),
                )
            };
            let arc = (0..=ARC_STEPS).map(|step| car + direction(step) * radius).collect();
            self.painter.line(arc, Stroke::new(2.5, colour));
            self.painter
                .line_segment([car, car + direction(ARC_STEPS) * radius], Stroke::new(1.0, colour));
            if angle.arrow_at_aim {
                self.painter.arrow(aim, direction(ARC_STEPS) * 22.0, Stroke::new(1.5, colour));
            }
        }
    }
}
