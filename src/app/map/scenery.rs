//! Zones, obstacles, upsets and probes, as they are drawn.

use egui::{Align2, Color32, Shape, Stroke, Vec2};
use glam::DVec2;

use super::layers::Canvas;
use crate::app::theme;
use crate::course::{Course, Jolt, PlacedZone, Scenery};
use crate::road::{CentreLine, Footprint, Station};
use crate::sim::Run;
use crate::telemetry::Frame;

/// With more than this, names and signs would hide the road.
const MAX_LABELS: usize = 60;

impl Canvas {
    /// Over the road between two distances, which on a loop may run past the joint.
    pub(super) fn band(&self, line: &CentreLine, [from_m, to_m]: [f64; 2], colour: Color32) {
        let steps = (self.viewport.points(to_m - from_m) / 3.0).clamp(2.0, 600.0) as u32;
        let station = |step: u32| {
            line.at(from_m + (to_m - from_m) * f64::from(step) / f64::from(steps)).station
        };
        let stations: Vec<Station> = (0..=steps).map(station).collect();
        self.ribbons(self.surface(&stations, line.widest_side_m(), |own| own, 5.0, colour));
    }

    fn sign(&self, place_m: DVec2, limit_kmh: f32) {
        let centre = self.viewport.to_screen(place_m);
        self.painter.circle(
            centre,
            9.0,
            self.palette.ground,
            Stroke::new(1.5, self.palette.warning),
        );
        self.painter.text(
            centre,
            Align2::CENTER_CENTER,
            format!(
                "{:.0}",
                f64::from(limit_kmh)
                    * crate::app::widgets::speed_unit(self.painter.ctx()).per_kmh()
            ),
            theme::bold(9.0),
            self.palette.strong,
        );
    }

    /// The painted zones lie on the road, under the trail.
    pub(super) fn zones(&self, Course { centre_line: line, surroundings: world, .. }: &Course) {
        for PlacedZone { zone, span_m, .. } in world.painted() {
            self.band(
                line,
                *span_m,
                self.palette.zone(zone.friction.is_some()).gamma_multiply(0.4),
            );
        }
    }

    /// What stands on the road, and the names of things, which keep clear of the pins at `pinned_m`.
    pub(super) fn props(&self, scenery: &Scenery, course: Option<&Course>, pinned_m: &[DVec2]) {
        let in_view =
            |place_m: DVec2| self.viewport.rect.contains(self.viewport.to_screen(place_m));
        let label = |place_m: DVec2, reach_m: f64, text: &str, colour| {
            if in_view(place_m) && scenery.count() <= MAX_LABELS {
                let (place, clear) = (
                    self.viewport.to_screen(place_m),
                    self.viewport.points(reach_m).clamp(7.0, 80.0) + 4.0,
                );
                let pinned = pinned_m
                    .iter()
                    .any(|&pin_m| self.viewport.to_screen(pin_m).distance(place) < 35.0);
                let away = match place.y < self.viewport.rect.center().y {
                    true => Vec2::DOWN * clear,
                    false => Vec2::UP * if pinned { clear.max(30.0) } else { clear },
                };
                self.tag(place, away, text, colour);
            }
        };
        if let Some(Course { centre_line: line, surroundings: world, .. }) = course {
            let beside = |PlacedZone { zone, span_m, .. }: &PlacedZone| {
                let place = line.at(span_m[0]);
                let aside_m =
                    place.station.width.right_m + 13.0 / self.viewport.camera.points_per_m;
                Some((
                    place.station.position.truncate() + place.direction.truncate().perp() * aside_m,
                    zone.limit_kmh?,
                ))
            };
            let signs: Vec<_> = world
                .zones
                .iter()
                .filter_map(beside)
                .filter(|(place_m, _)| in_view(*place_m))
                .collect();
            signs
                .iter()
                .filter(|_| signs.len() <= MAX_LABELS)
                .for_each(|&(place_m, limit_kmh)| self.sign(place_m, limit_kmh));
            for PlacedZone { zone, span_m: [from_m, to_m], .. } in world
                .painted()
                .filter(|placed| placed.zone.friction.is_some() || scenery.count() < 10)
            {
                label(
                    line.at(from_m.midpoint(*to_m)).station.position.truncate(),
                    0.0,
                    &zone.name,
                    self.palette.zone(zone.friction.is_some()),
                );
            }
        }
        for (number, obstacle) in (1..).zip(&scenery.obstacles) {
            // However far out the map is, a box can be seen.
            let least_m = 5.0 / self.viewport.camera.points_per_m;
            let corners = Footprint {
                size_m: obstacle.size_m.max(DVec2::splat(least_m)),
                ..obstacle.footprint()
            }
            .corners();
            self.painter.add(Shape::convex_polygon(
                corners.map(|corner| self.viewport.to_screen(corner)).into(),
                self.palette.obstacle().gamma_multiply(0.6),
                Stroke::new(1.2, self.palette.obstacle()),
            ));
            label(
                obstacle.centre_m,
                obstacle.size_m.length() / 2.0,
                &format!("Box {number}"),
                self.palette.obstacle(),
            );
        }
        for upset in &scenery.upsets {
            let place_m = upset.pin.position_m.truncate();
            self.painter.circle(
                self.viewport.to_screen(place_m),
                4.5,
                self.palette.ground,
                Stroke::new(2.0, self.palette.warning),
            );
            label(
                place_m,
                0.0,
                if let Jolt::ShoveMps(_) = upset.jolt { "Shove" } else { "Handbrake" },
                self.palette.warning,
            );
        }
    }

    /// Each probe as far as it reaches, and the normal of the face that it hits.
    pub(super) fn probes(&self, run: &Run, frame: &Frame) {
        let setup = &run.scenario.setup;
        let Some((course, avoidance)) = run.course.as_ref().zip(setup.avoidance()) else { return };
        let (facing, colour) = (frame.facing(), self.palette.obstacle());
        for probe in
            course.surroundings.probes(&avoidance, frame.pose.position_m.into(), frame.facing())
        {
            let reach_m = probe.hit.map_or(avoidance.probe_length_m, |(_, hit)| hit.distance_m);
            let [from, to] = [probe.origin_m, probe.origin_m + facing * reach_m]
                .map(|end| self.viewport.to_screen(end));
            self.painter.line_segment(
                [from, to],
                (
                    1.0,
                    if probe.hit.is_some() {
                        colour
                    } else {
                        self.palette.weak.gamma_multiply(0.5)
                    },
                ),
            );
            if let Some((_, hit)) = probe.hit {
                let normal = Vec2::new(hit.normal.x as f32, hit.normal.y as f32);
                self.painter.arrow(
                    to,
                    normal * self.viewport.points(2.0).clamp(8.0, 22.0),
                    Stroke::new(1.5, self.palette.strong),
                );
                self.painter.circle_filled(to, 2.5, colour);
            }
        }
    }
}
