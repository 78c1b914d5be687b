//! Zones, obstacles, upsets and probes, as they are drawn.

use egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2};
use glam::DVec2;

use super::canvas::Canvas;
use crate::app::theme;
use crate::app::widgets::speed_unit;
use crate::course::{Course, Jolt, PlacedZone, Scenery};
use crate::road::{CentreLine, Footprint, Obstacle, Station};
use crate::sim::Run;
use crate::telemetry::Frame;

/// With more things than this, their names and signs would hide the road.
const MAX_LABELS: usize = 60;
/// A zone that leaves the friction alone is named only among fewer things than this.
const FEW_LABELS: usize = 10;
/// A name within this many points of a pin is moved clear of it.
const PIN_CLEARANCE: f32 = 35.0;
/// However far out the map is, each side of a box is this many points long.
const MIN_BOX_SIDE: f64 = 5.0;

impl Canvas {
    /// Colours the road between two distances, which on a loop may run past the joint.
    pub fn band(&self, line: &CentreLine, [from_m, to_m]: [f64; 2], colour: Color32) {
        let steps = (self.viewport.points(to_m - from_m) / 3.0).clamp(2.0, 600.0) as u32;
        let station = |step: u32| {
            line.at(from_m + (to_m - from_m) * f64::from(step) / f64::from(steps)).station
        };
        let stations: Vec<Station> = (0..=steps).map(station).collect();
        self.ribbons(self.surface(&stations, line.widest_side_m(), |own| own, 5.0, colour));
    }

    /// Draws the painted zones, which lie on the road and under the trail.
    pub fn zones(&self, course: &Course) {
        for PlacedZone { zone, span_m, .. } in course.surroundings.painted() {
            let colour = self.palette.zone(zone.friction.is_some()).gamma_multiply(0.4);
            self.band(&course.centre_line, *span_m, colour);
        }
    }

    /// Draws what stands on the road, and names it clear of the pins at `pinned_m`.
    pub fn props(&self, scenery: &Scenery, course: Option<&Course>, pinned_m: &[DVec2]) {
        let name = |place_m: DVec2, radius_m: f64, text: &str, colour| {
            if self.viewport.contains(place_m) && scenery.count() <= MAX_LABELS {
                let place = self.viewport.to_screen(place_m);
                self.label(place, self.name_offset(place, radius_m, pinned_m), text, colour);
            }
        };
        if let Some(course) = course {
            self.speed_signs(course);
            for PlacedZone { zone, span_m: [from_m, to_m], .. } in course.surroundings.painted() {
                let sets_friction = zone.friction.is_some();
                if sets_friction || scenery.count() < FEW_LABELS {
                    let middle = course.centre_line.at(from_m.midpoint(*to_m)).station;
                    name(
                        middle.position.truncate(),
                        0.0,
                        &zone.name,
                        self.palette.zone(sets_friction),
                    );
                }
            }
        }
        for (number, obstacle) in (1..).zip(&scenery.obstacles) {
            self.obstacle(obstacle);
            let radius_m = obstacle.size_m.length() / 2.0;
            name(obstacle.centre_m, radius_m, &format!("Box {number}"), self.palette.obstacle());
        }
        for upset in &scenery.upsets {
            let place_m = upset.pin.position_m.truncate();
            let rim = Stroke::new(2.0, self.palette.warning);
            self.painter.circle(self.viewport.to_screen(place_m), 4.5, self.palette.ground, rim);
            let text = match upset.jolt {
                Jolt::ShoveMps(_) => "Shove",
                Jolt::HandbrakeS(_) => "Handbrake",
            };
            name(place_m, 0.0, text, self.palette.warning);
        }
    }

    /// Where a thing's name stands from its place: toward the middle of the view, and above any pin.
    fn name_offset(&self, place: Pos2, radius_m: f64, pinned_m: &[DVec2]) -> Vec2 {
        let clearance = self.viewport.points(radius_m).clamp(7.0, 80.0) + 4.0;
        let is_near =
            |&pin_m: &DVec2| self.viewport.to_screen(pin_m).distance(place) < PIN_CLEARANCE;
        if place.y < self.viewport.rect.center().y {
            Vec2::DOWN * clearance
        } else if pinned_m.iter().any(is_near) {
            Vec2::UP * clearance.max(30.0)
        } else {
            Vec2::UP * clearance
        }
    }

    /// Draws a sign beside the start of each zone that has a speed limit.
    fn speed_signs(&self, course: &Course) {
        let mut signs = Vec::new();
        for PlacedZone { zone, span_m: [from_m, _], .. } in &course.surroundings.zones {
            let Some(limit_kmh) = zone.limit_kmh else { continue };
            let start = course.centre_line.at(*from_m);
            let aside_m = start.station.width.right_m + self.viewport.metres(13.0);
            let place_m =
                start.station.position.truncate() + start.direction.truncate().perp() * aside_m;
            if self.viewport.contains(place_m) {
                signs.push((place_m, limit_kmh));
            }
        }
        if signs.len() <= MAX_LABELS {
            for (place_m, limit_kmh) in signs {
                self.speed_sign(place_m, limit_kmh);
            }
        }
    }

    fn speed_sign(&self, place_m: DVec2, limit_kmh: f32) {
        let Self { painter, viewport, palette } = self;
        let centre = viewport.to_screen(place_m);
        let limit = f64::from(limit_kmh) * speed_unit(painter.ctx()).per_kmh();
        let text = format!("{limit:.0}");
        painter.circle(centre, 9.0, palette.ground, Stroke::new(1.5, palette.warning));
        painter.text(centre, Align2::CENTER_CENTER, text, theme::bold(9.0), palette.strong);
    }

    fn obstacle(&self, obstacle: &Obstacle) {
        let size_m = obstacle.size_m.max(DVec2::splat(self.viewport.metres(MIN_BOX_SIDE)));
        let footprint = Footprint { size_m, ..obstacle.footprint() };
        let corners = footprint.corners().map(|corner| self.viewport.to_screen(corner));
        let colour = self.palette.obstacle();
        let fill = colour.gamma_multiply(0.6);
        self.painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::new(1.2, colour)));
    }

    /// Draws each probe as far as it reaches, and the normal of the face that it hits.
    pub fn probes(&self, run: &Run, frame: &Frame) {
        let setup = &run.scenario.setup;
        let Some((course, avoidance)) = run.course.as_ref().zip(setup.avoidance()) else { return };
        let facing = frame.facing();
        for probe in course.surroundings.probes(&avoidance, frame.pose.position_m.into(), facing) {
            let reach_m = probe.hit.map_or(avoidance.probe_length_m, |(_, hit)| hit.distance_m);
            let from = self.viewport.to_screen(probe.origin_m);
            let to = self.viewport.to_screen(probe.origin_m + facing * reach_m);
            let Some((_, hit)) = probe.hit else {
                self.painter.line_segment([from, to], (1.0, self.palette.weak.gamma_multiply(0.5)));
                continue;
            };
            let normal = Vec2::new(hit.normal.x as f32, hit.normal.y as f32);
            let length = self.viewport.points(2.0).clamp(8.0, 22.0);
            self.painter.line_segment([from, to], (1.0, self.palette.obstacle()));
            self.painter.arrow(to, normal * length, Stroke::new(1.5, self.palette.strong));
            self.painter.circle_filled(to, 2.5, self.palette.obstacle());
        }
    }
}
