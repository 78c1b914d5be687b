//! Draws the roads, the route over them and the path that the driver follows.

use egui::{Color32, Pos2, Stroke};
use glam::DVec2;

use super::canvas::Canvas;
use super::ribbon::CrossSection;
use crate::course::Course;
use crate::road::{CentreLine, Network, Outline, Path, Routing, Station, Width};
use crate::sim::Scenario;

/// However far out the map is, a road keeps this many points to each side.
const MIN_HALF_ROAD: f32 = 3.0;
/// The thinnest line keeps this many points to each side.
const HALF_HAIRLINE: f32 = 0.6;
/// With more roads than this in view, they may be as thin as a hairline, so as not to run together.
const MAX_WIDE_OUTLINES: usize = 60;
/// With more roads than this in view, the network is drawn as a picture.
const MAX_OUTLINES: usize = 2500;
/// The arrows along the route are about this many points apart.
const ARROW_SPACING: f64 = 130.0;
/// Control points are left out when they are on average fewer than this many points apart.
const MIN_CONTROL_POINT_SPACING: f32 = 14.0;

/// A station's place on the map and its distance along its line.
fn place_and_distance(station: &Station) -> (DVec2, f64) {
    (station.position.truncate(), station.along_m)
}

impl Canvas {
    /// The ribbons of a road's surface, as far as it is in view. `width` is given the road's own,
    /// and each side keeps `min_side` points however far out the map is.
    pub fn surface(
        &self,
        stations: &[Station],
        widest_side_m: f64,
        width: impl Fn(Width) -> Width,
        min_side: f32,
        colour: Color32,
    ) -> Vec<Vec<CrossSection>> {
        let side = |side_m: f64| self.viewport.points(side_m).max(min_side);
        let section = |index: usize| {
            let station = &stations[index];
            let centre = self.viewport.to_screen(station.position.truncate());
            let width = width(station.width);
            CrossSection { centre, left: side(width.left_m), right: side(width.right_m), colour }
        };
        let at = |index: usize| place_and_distance(&stations[index]);
        let stretches = self.viewport.visible_stretches(stations.len(), widest_side_m, at);
        stretches.into_iter().map(|stretch| stretch.into_iter().map(section).collect()).collect()
    }

    /// Draws the network, the route and its zones.
    pub fn roads(&self, scenario: &Scenario, course: Option<&Course>) {
        let Scenario { network, route, setup, .. } = scenario;
        let width_scale = route.treatment(network, setup.vehicle.size()).width_scale;
        let mut in_view: Vec<_> =
            network.outlines().within(self.viewport.corners_m()).take(MAX_OUTLINES + 1).collect();
        if in_view.len() > MAX_OUTLINES {
            self.backdrop(network);
            in_view.clear();
        }
        let min_side =
            if in_view.len() > MAX_WIDE_OUTLINES { HALF_HAIRLINE } else { MIN_HALF_ROAD };
        let scaled = |width: Width| width.scaled(width_scale);
        let mut surfaces = Vec::new();
        for line in in_view {
            let colour = self.palette.road;
            surfaces.extend(self.surface(
                &line.stations,
                line.widest_side_m,
                scaled,
                min_side,
                colour,
            ));
        }

        // Every edge is drawn before any surface, so that edges vanish where roads meet.
        let edge = |section: &CrossSection| CrossSection {
            left: section.left + 1.0,
            right: section.right + 1.0,
            colour: self.palette.road_edge,
            ..*section
        };
        self.ribbons(surfaces.iter().map(|sections| sections.iter().map(edge).collect()));
        if let Some(course) = course {
            surfaces.extend(self.route_surface(&course.centre_line));
        }
        self.ribbons(surfaces);
        if let Some(course) = course {
            self.zones(course);
        }
    }

    fn route_surface(&self, line: &CentreLine) -> Vec<Vec<CrossSection>> {
        let colour = self.palette.route;
        self.surface(line.stations(), line.widest_side_m(), |own| own, MIN_HALF_ROAD, colour)
    }

    /// Draws the centre line, and the band within `bound_m` of it.
    pub fn corridor(&self, line: &CentreLine, bound_m: f64) {
        let band = Width::each_side(bound_m.min(line.widest_side_m()));
        let draw = |width: Width, colour| {
            self.ribbons(self.surface(
                line.stations(),
                band.left_m,
                |_| width,
                HALF_HAIRLINE,
                colour,
            ));
        };
        draw(band, self.palette.corridor());
        draw(Width::each_side(0.0), self.palette.text);
    }

    /// Draws where the stock walk would have gone, and the route as the file has it.
    pub fn alternative_routes(&self, course: &Course) {
        let draw = |line: &Outline, stroke| {
            let at = |index: usize| place_and_distance(&line.stations[index]);
            self.polyline(line.stations.len(), at, stroke);
        };
        if let Some(line) = course.stock_walk.as_deref() {
            draw(line, Stroke::new(2.0, self.palette.stock_walk()));
        }
        if let Some(line) = course.original.as_deref() {
            draw(line, Stroke::new(1.0, self.palette.text.gamma_multiply(0.55)));
        }
    }

    /// Draws the path that the driver follows.
    pub fn path(&self, path: &Path) {
        let at = |index: usize| (path.point(index).truncate(), path.distance_m(index));
        self.polyline(path.point_count(), at, Stroke::new(1.0, self.palette.weak));
    }

    /// Draws what is in view of a line. `at` gives a point and its distance along the line.
    fn polyline(&self, count: usize, at: impl Fn(usize) -> (DVec2, f64), stroke: Stroke) {
        let on_screen = |index: usize| {
            let (place_m, _) = at(index);
            self.viewport.to_screen(place_m)
        };
        for stretch in self.viewport.visible_stretches(count, 0.0, &at) {
            self.painter.line(stretch.into_iter().map(on_screen).collect(), stroke);
        }
    }

    /// Shows the way that the route runs, beside the road so that the trail does not hide it.
    pub fn direction_arrows(&self, line: &CentreLine) {
        let wanted_m = self.viewport.metres(ARROW_SPACING).min(line.length_m() / 3.0);
        // A power of two keeps the arrows in their places while zooming.
        let spacing_m = wanted_m.log2().round().exp2();
        let stations = line.stations();
        let at = |index: usize| place_and_distance(&stations[index]);
        let on_screen = |index: usize| self.viewport.to_screen(stations[index].position.truncate());
        let arrows_up_to = |index: usize| (stations[index].along_m / spacing_m + 0.5).floor();
        let stroke = Stroke::new(1.3, self.palette.weak);
        for stretch in self.viewport.visible_stretches(stations.len(), line.widest_side_m(), at) {
            for &[from, to] in stretch.array_windows() {
                if arrows_up_to(from) < arrows_up_to(to) {
                    let centre = on_screen(to);
                    let direction = (centre - on_screen(from)).normalized();
                    let edge = self.viewport.points(stations[to].width.left_m).max(MIN_HALF_ROAD);
                    self.chevron(centre + direction.rot90() * (edge + 9.0), direction, stroke);
                }
            }
        }
    }

    /// Draws the network's control points, unless they would run together or it is a street map.
    pub fn control_points(&self, network: &Network) {
        let graph = network.graph();
        let mean_spacing = self.viewport.points(network.length_m() / graph.segments.len() as f64);
        if mean_spacing < MIN_CONTROL_POINT_SPACING
            || network.convention.routing == Routing::Shortest
        {
            return;
        }
        let on_screen =
            graph.points.iter().map(|point| self.viewport.to_screen(point.position.truncate()));
        for centre in on_screen.filter(|&centre| self.viewport.rect.contains(centre)) {
            self.control_point(centre);
        }
    }

    pub fn control_point(&self, centre: Pos2) {
        self.painter.circle(centre, 2.2, self.palette.ground, Stroke::new(1.0, self.palette.text));
    }
}
