//! The car, and those that are compared with it.

use egui::{Pos2, Shape, Stroke, Vec2};
use glam::DVec2;

use super::layers::Canvas;
use crate::app::Workspace;
use crate::app::overlay_runs::{OverlayKind, OverlayRun};
use crate::sim::Run;
use crate::telemetry::Frame;
use crate::vehicle::VehicleParams;

/// However far out the map is, the car's wheelbase is this many points.
const MIN_WHEELBASE: f32 = 13.0;

/// A car's place on the screen.
#[derive(Clone, Copy)]
pub struct Figure {
    pub centre: Pos2,
    pub forward: Vec2,
    /// Screen points to one of the car's metres.
    scale: f32,
    /// From the centre to the nose.
    pub reach: f32,
}

impl Figure {
    pub fn new(canvas: &Canvas, car: &VehicleParams, position_m: DVec2, yaw_rad: f64) -> Self {
        let wheelbase_m = car.wheelbase_m();
        let scale = canvas.viewport.points(1.0).max(MIN_WHEELBASE / wheelbase_m);
        let reach = (car.front_axle_distance + 0.33 * wheelbase_m) * scale;
        Self {
            centre: canvas.viewport.to_screen(position_m),
            forward: Vec2::angled(yaw_rad as f32),
            scale,
            reach,
        }
    }

    /// A point given in metres ahead and to the right.
    fn at(&self, ahead_m: f32, right_m: f32) -> Pos2 {
        self.centre + (self.forward * ahead_m - self.forward.rot90() * right_m) * self.scale
    }

    pub fn outline(&self, car: &VehicleParams) -> Vec<Pos2> {
        let nose = self.reach / self.scale;
        let (tail, side) =
            (car.front_axle_distance - nose - car.rear_axle_distance, car.chassis_width / 2.0);
        let right = [
            (nose, 0.55 * side),
            (nose - 0.5 * side, side),
            (tail + 0.2 * side, side),
            (tail, 0.8 * side),
        ];
        let left = right.iter().rev().map(|&(ahead, right)| (ahead, -right));
        right.iter().copied().chain(left).map(|(ahead, right)| self.at(ahead, right)).collect()
    }
}

impl Canvas {
    /// A stash's car is at the same place on the road, and the log's at the same moment.
    pub fn overlay_cars(&self, work: &Workspace, overlay_runs: &[OverlayRun]) {
        let Some(now) = work.frame() else { return };
        for OverlayRun { frames, kind, colour, .. } in overlay_runs {
            let rising: fn(&Frame) -> f64 = match kind {
                OverlayKind::Ghost => continue,
                OverlayKind::Log(_) => |frame| frame.time_s,
                OverlayKind::Preview | OverlayKind::Stash(_) => |frame| frame.tracking.distance_m,
            };
            if (rising(&frames[0]) - 0.1..=rising(&frames[frames.len() - 1])).contains(&rising(now))
            {
                let (there, car) =
                    (frames.between(rising(now), rising), &work.session().scenario.setup.vehicle);
                let position = DVec2::new(
                    there(|frame| frame.pose.position_m.x),
                    there(|frame| frame.pose.position_m.y),
                );
                let figure = Figure::new(
                    self,
                    car,
                    position,
                    frames[frames.reaching(rising(now), rising)].pose.yaw_rad,
                );
                self.painter.add(Shape::convex_polygon(
                    figure.outline(car),
                    colour.gamma_multiply(0.3),
                    Stroke::new(1.5, *colour),
                ));
            }
        }
    }

    pub fn start(&self, run: &Run) {
        let car = &run.scenario.setup.vehicle;
        if let Some(start) = run.start {
            let figure =
                Figure::new(self, car, start.position_m.truncate(), start.yaw_deg.to_radians());
            let fill = self.palette.ground.gamma_multiply(0.7);
            self.painter.add(Shape::convex_polygon(
                figure.outline(car),
                fill,
                Stroke::new(1.2, self.palette.text),
            ));
            self.chevron(figure.centre, figure.forward, Stroke::new(1.2, self.palette.text));
        }
    }

    pub fn cars(&self, work: &Workspace) {
        let Some(run) = work.run() else { return };
        let car = &run.scenario.setup.vehicle;
        self.start(run);
        if let Some(moment) = work.moment() {
            let frame = moment.frame;
            let marks = run.scenario.setup.tuning.marks(moment);
            self.marks_under_car(&marks, frame);
            self.probes(run, frame);
            self.car(Figure::new(self, car, frame.position(), frame.pose.yaw_rad), car, frame);
            self.marks_over_car(&marks, frame);
        }
    }

    fn car(&self, figure: Figure, car: &VehicleParams, frame: &Frame) {
        let palette = self.palette;
        let wheelbase_m = car.wheelbase_m();
        let side_m = car.chassis_width / 2.0;
        self.painter.add(Shape::convex_polygon(
            figure.outline(car),
            palette.strong,
            Stroke::new(1.0, palette.ground),
        ));
        let (near, far) = (
            car.front_axle_distance - 0.42 * wheelbase_m,
            car.front_axle_distance - 0.2 * wheelbase_m,
        );
        let screen = [(far, 0.72), (near, 0.58), (near, -0.58), (far, -0.72)]
            .map(|(ahead, right)| figure.at(ahead, right * side_m));
        self.painter.add(Shape::convex_polygon(screen.into(), palette.road_edge, Stroke::NONE));

        if car.mover != crate::vehicle::Mover::Wheels {
            return;
        }
        let steered = Vec2::angled((frame.pose.yaw_rad + frame.response.wheel_angle_rad) as f32);
        for (ahead_m, way, colour) in [
            (car.front_axle_distance, steered, palette.accent),
            (-car.rear_axle_distance, figure.forward, palette.road_edge),
        ] {
            for centre in [-side_m, side_m].map(|right_m| figure.at(ahead_m, right_m)) {
                let half = way * (0.16 * wheelbase_m * figure.scale);
                self.painter.line_segment(
                    [centre - half, centre + half],
                    Stroke::new(0.12 * wheelbase_m * figure.scale, colour),
                );
            }
        }
    }
}
