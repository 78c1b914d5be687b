//! The car, and those that are compared with it.

use egui::{Pos2, Shape, Stroke, Vec2};
use glam::DVec2;

use super::canvas::Canvas;
use crate::app::Workspace;
use crate::app::overlay_runs::{OverlayKind, OverlayRun};
use crate::sim::Run;
use crate::telemetry::Frame;
use crate::vehicle::{Mover, VehicleParams};

/// However far out the map is, the car's wheelbase is this many points.
const MIN_WHEELBASE: f32 = 13.0;

/// Where a car is on the screen, and how large it is drawn.
#[derive(Clone, Copy)]
pub struct CarShape {
    pub centre: Pos2,
    /// The unit vector along which the car faces.
    pub forward: Vec2,
    /// How many screen points one of the car's metres takes.
    scale: f32,
    /// The distance from the centre to the nose, in screen points.
    pub reach: f32,
}

impl CarShape {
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

    /// The corners of the body, on the screen.
    pub fn outline(&self, car: &VehicleParams) -> Vec<Pos2> {
        let nose = self.reach / self.scale;
        let tail = car.front_axle_distance - nose - car.rear_axle_distance;
        let side = car.chassis_width / 2.0;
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
    /// Draws the cars of the overlays. A stash's car is at the same place on the road as the
    /// run's, and the log's is at the same moment.
    pub fn overlay_cars(&self, work: &Workspace, overlay_runs: &[OverlayRun]) {
        let Some(now) = work.frame() else { return };
        for OverlayRun { frames, kind, colour, .. } in overlay_runs {
            let progress: fn(&Frame) -> f64 = match kind {
                OverlayKind::Ghost => continue,
                OverlayKind::Log(_) => |frame| frame.time_s,
                OverlayKind::Preview | OverlayKind::Stash(_) => |frame| frame.tracking.distance_m,
            };
            let reached = progress(now);
            let covered = progress(&frames[0]) - 0.1..=progress(&frames[frames.len() - 1]);
            if !covered.contains(&reached) {
                continue;
            }
            let interpolate = frames.between(reached, progress);
            let position_m = DVec2::new(
                interpolate(|frame| frame.pose.position_m.x),
                interpolate(|frame| frame.pose.position_m.y),
            );
            let yaw_rad = frames[frames.reaching(reached, progress)].pose.yaw_rad;
            let car = &work.session().scenario.setup.vehicle;
            let outline = CarShape::new(self, car, position_m, yaw_rad).outline(car);
            let fill = colour.gamma_multiply(0.3);
            self.painter.add(Shape::convex_polygon(outline, fill, Stroke::new(1.5, *colour)));
        }
    }

    /// Draws the outline of the car where it starts.
    pub fn start(&self, run: &Run) {
        let Some(start) = run.start else { return };
        let car = &run.scenario.setup.vehicle;
        let shape =
            CarShape::new(self, car, start.position_m.truncate(), start.yaw_deg.to_radians());
        let fill = self.palette.ground.gamma_multiply(0.7);
        let stroke = Stroke::new(1.2, self.palette.text);
        self.painter.add(Shape::convex_polygon(shape.outline(car), fill, stroke));
        self.chevron(shape.centre, shape.forward, stroke);
    }

    /// Draws the car at its start and at the cursor, with the driver's marks.
    pub fn cars(&self, work: &Workspace) {
        let Some(run) = work.run() else { return };
        let car = &run.scenario.setup.vehicle;
        self.start(run);
        if let Some(moment) = work.moment() {
            let frame = moment.frame;
            let marks = run.scenario.setup.tuning.marks(moment);
            self.marks_under_car(&marks, frame);
            self.probes(run, frame);
            self.car(CarShape::new(self, car, frame.position(), frame.pose.yaw_rad), car, frame);
            self.marks_over_car(&marks, frame);
        }
    }

    fn car(&self, shape: CarShape, car: &VehicleParams, frame: &Frame) {
        let palette = self.palette;
        let wheelbase_m = car.wheelbase_m();
        let side_m = car.chassis_width / 2.0;
        self.painter.add(Shape::convex_polygon(
            shape.outline(car),
            palette.strong,
            Stroke::new(1.0, palette.ground),
        ));
        let near = car.front_axle_distance - 0.42 * wheelbase_m;
        let far = car.front_axle_distance - 0.2 * wheelbase_m;
        let windscreen = [(far, 0.72), (near, 0.58), (near, -0.58), (far, -0.72)]
            .map(|(ahead, right)| shape.at(ahead, right * side_m));
        self.painter.add(Shape::convex_polygon(windscreen.into(), palette.road_edge, Stroke::NONE));

        if car.mover != Mover::Wheels {
            return;
        }
        let steered = Vec2::angled((frame.pose.yaw_rad + frame.response.wheel_angle_rad) as f32);
        let draw_axle = |ahead_m: f32, direction: Vec2, colour| {
            let half_wheel = direction * (0.16 * wheelbase_m * shape.scale);
            let tyre = Stroke::new(0.12 * wheelbase_m * shape.scale, colour);
            for right_m in [-side_m, side_m] {
                let centre = shape.at(ahead_m, right_m);
                self.painter.line_segment([centre - half_wheel, centre + half_wheel], tyre);
            }
        };
        draw_axle(car.front_axle_distance, steered, palette.accent);
        draw_axle(-car.rear_axle_distance, shape.forward, palette.road_edge);
    }
}
