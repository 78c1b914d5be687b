//! What the map shows, from the ground up.

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2};

use super::ribbon::{self, Rib};
use super::viewport::Viewport;
use crate::app::Workspace;
use crate::app::overlay_runs::{OverlayKind, overlay_runs};
use crate::app::theme::Palette;
use crate::course::Course;
use crate::road::Path;
use crate::road::{CentreLine, Network, Outline, Routing, Station, Width};
use crate::sim::{Run, Scenario};
use crate::telemetry::{Recording, Signal};

/// However far out the map is, a road keeps this many points to each side.
const MIN_HALF_ROAD: f32 = 3.0;
/// With more stretches than this in view, the network is drawn as a picture.
const MAX_OUTLINES: usize = 2500;
const ARROW_SPACING: f32 = 130.0;

pub struct Canvas {
    pub painter: Painter,
    pub viewport: Viewport,
    pub palette: &'static Palette,
}

/// The values that the trail's colours run between.
pub fn trail_range(run: &Run, signal: Signal) -> [f32; 2] {
    let [low, high] = run.frames.series(signal).extremes(0..run.frames.len()).unwrap_or([0.0, 1.0]);
    // Differences too small to print are too small to colour.
    [low, high.max(low + 0.1_f32.powi(signal.quantity().decimals() as i32))]
}

impl Canvas {
    pub fn draw(&self, work: &Workspace) {
        let scenario = &work.session().scenario;
        let network = &scenario.network;
        let course = work.run().and_then(|run| run.course.as_deref());
        self.roads(work.scenario_to_draw(), course);
        if let Some((building, run)) = work.building.zip(work.run()) {
            self.control_points(network);
            self.building(building, run);
            return self.start(run);
        }
        if let Some(course) = course {
            self.beside_route(course);
            self.path(&course.path);
            self.arrows(&course.centre_line);
        }
        let overlay_runs = overlay_runs(work, self.palette);
        let (under, over): (Vec<_>, Vec<_>) =
            overlay_runs.iter().partition(|overlay| !matches!(overlay.kind, OverlayKind::Preview));
        under.into_iter().for_each(|overlay| self.trail(overlay.frames, 1.0, |_| overlay.colour));
        if let Some(run) = work.run() {
            let (values, [low, high]) =
                (run.frames.series(work.view.trail).values(), trail_range(run, work.view.trail));
            self.trail(&run.frames, 1.5, |index| match values[index] {
                value if value.is_nan() => self.palette.weak,
                value => self.palette.heat((value - low) / (high - low)),
            });
        }
        over.into_iter().for_each(|overlay| self.trail(overlay.frames, 1.0, |_| overlay.colour));
        self.control_points(network);
        let pinned_m: Vec<_> = work
            .driven()
            .into_iter()
            .flat_map(|driven| {
                let harmful = driven.findings.iter().filter(|finding| finding.does_harm());
                harmful.filter_map(|finding| Some(driven.run.frames.get(finding.frame)?.position()))
            })
            .collect();
        self.props(&scenario.scenery, course, &pinned_m);
        self.overlay_cars(work, &overlay_runs);
        self.cars(work);
    }

    pub(super) fn ribbons(&self, ribbons: impl IntoIterator<Item = Vec<Rib>>) {
        let mut mesh = Mesh::default();
        for ribs in ribbons {
            ribbon::add(&mut mesh, &ribs, 1.0 / self.painter.pixels_per_point());
        }
        self.painter.add(mesh);
    }

    /// `width` is given the road's own, and a side keeps the `least` points however far out the map is.
    pub(super) fn surface(
        &self,
        stations: &[Station],
        widest_side_m: f64,
        width: impl Fn(Width) -> Width,
        least: f32,
        colour: Color32,
    ) -> Vec<Vec<Rib>> {
        let side = |side_m: f64| self.viewport.points(side_m).max(least);
        let rib = |index: usize| {
            let station = &stations[index];
            let centre = self.viewport.to_screen(station.position.truncate());
            let width = width(station.width);
            Rib { centre, left: side(width.left_m), right: side(width.right_m), colour }
        };
        let at = |index: usize| (stations[index].position.truncate(), stations[index].along_m);
        let stretches = self.viewport.thin(stations.len(), widest_side_m, at);
        stretches.into_iter().map(|stretch| stretch.into_iter().map(rib).collect()).collect()
    }

    /// Every edge is drawn before any surface, so that edges vanish where roads meet.
    pub fn roads(
        &self,
        Scenario { network, route, setup, .. }: &Scenario,
        course: Option<&Course>,
    ) {
        let scale = route.treatment(network, setup.vehicle.size()).width_scale;
        let mut in_view: Vec<_> =
            network.outlines().within(self.viewport.corners_m()).take(MAX_OUTLINES + 1).collect();
        if in_view.len() > MAX_OUTLINES {
            self.backdrop(network);
            in_view.clear();
        }
        // Among many streets, wide strokes would run together.
        let least = if in_view.len() > 60 { 0.6 } else { MIN_HALF_ROAD };
        let surface = |line: &&Outline| {
            self.surface(
                &line.stations,
                line.widest_side_m,
                |own| own.scaled(scale),
                least,
                self.palette.road,
            )
        };
        let surfaces: Vec<_> = in_view.iter().flat_map(surface).collect();
        let route = course
            .map(|Course { centre_line: line, .. }| {
                self.surface(
                    line.stations(),
                    line.widest_side_m(),
                    |own| own,
                    MIN_HALF_ROAD,
                    self.palette.route,
                )
            })
            .unwrap_or_default();
        let edge = |rib: &Rib| Rib {
            left: rib.left + 1.0,
            right: rib.right + 1.0,
            colour: self.palette.road_edge,
            ..*rib
        };
        self.ribbons(surfaces.iter().map(|ribs| ribs.iter().map(edge).collect()));
        self.ribbons(surfaces.into_iter().chain(route));
        course.inspect(|course| self.zones(course));
    }

    /// The centre line, and the band within `bound_m` of it.
    pub fn corridor(&self, line: &CentreLine, bound_m: f64) {
        let band = Width::each_side(bound_m.min(line.widest_side_m()));
        for (width, colour) in
            [(band, self.palette.corridor()), (Width::each_side(0.0), self.palette.text)]
        {
            self.ribbons(self.surface(line.stations(), band.left_m, |_| width, 0.6, colour));
        }
    }

    /// The route as the file has it, and where the stock walk would have gone.
    fn beside_route(&self, course: &Course) {
        let lines = |line: &Outline| {
            let at = |index: usize| {
                (line.stations[index].position.truncate(), line.stations[index].along_m)
            };
            let on_screen = |stretch: Vec<usize>| {
                stretch
                    .into_iter()
                    .map(|index| self.viewport.to_screen(at(index).0))
                    .collect::<Vec<_>>()
            };
            self.viewport
                .thin(line.stations.len(), 0.0, at)
                .into_iter()
                .map(on_screen)
                .collect::<Vec<_>>()
        };
        for points in course.stock_walk.as_deref().map(lines).unwrap_or_default() {
            self.painter.line(points, Stroke::new(2.0, self.palette.stock_walk()));
        }
        for points in course.original.as_deref().map(lines).unwrap_or_default() {
            self.painter.line(points, Stroke::new(1.0, self.palette.text.gamma_multiply(0.55)));
        }
    }

    fn path(&self, path: &Path) {
        let at = |index: usize| (path.point(index).truncate(), path.distance_m(index));
        for stretch in self.viewport.thin(path.point_count(), 0.0, at) {
            let points =
                stretch.into_iter().map(|index| self.viewport.to_screen(at(index).0)).collect();
            self.painter.line(points, Stroke::new(1.0, self.palette.weak));
        }
    }

    /// The way that the route runs, beside the road so that the trail does not hide it.
    pub fn arrows(&self, line: &CentreLine) {
        // A power of two keeps the arrows in their places while zooming.
        let spacing_m = (f64::from(ARROW_SPACING) / self.viewport.camera.points_per_m)
            .min(line.length_m() / 3.0)
            .log2()
            .round()
            .exp2();
        let stations = line.stations();
        let at = |index: usize| (stations[index].position.truncate(), stations[index].along_m);
        for stretch in self.viewport.thin(stations.len(), line.widest_side_m(), at) {
            for &[from, to] in stretch.array_windows() {
                let number = |index: usize| (at(index).1 / spacing_m + 0.5).floor();
                if number(from) < number(to) {
                    let (tail, centre) =
                        (self.viewport.to_screen(at(from).0), self.viewport.to_screen(at(to).0));
                    let way = (centre - tail).normalized();
                    let aside =
                        self.viewport.points(stations[to].width.left_m).max(MIN_HALF_ROAD) + 9.0;
                    self.chevron(
                        centre + way.rot90() * aside,
                        way,
                        Stroke::new(1.3, self.palette.weak),
                    );
                }
            }
        }
    }

    pub fn chevron(&self, centre: Pos2, way: Vec2, stroke: Stroke) {
        let (back, side) = (centre - way * 2.0, way.rot90() * 3.5);
        self.painter.add(Shape::line(vec![back + side, centre + way * 2.5, back - side], stroke));
    }

    pub fn trail(&self, frames: &Recording, half_width: f32, colour: impl Fn(usize) -> Color32) {
        let travelled_m = frames.series(Signal::Travelled).values();
        let at = |index: usize| (frames[index].position(), f64::from(travelled_m[index]));
        let rib = |index: usize| Rib {
            centre: self.viewport.to_screen(at(index).0),
            left: half_width,
            right: half_width,
            colour: colour(index),
        };
        let stretches = self.viewport.thin(frames.len(), 0.0, at);
        self.ribbons(stretches.into_iter().map(|stretch| stretch.into_iter().map(rib).collect()));
    }

    /// They are left out where they would run together.
    fn control_points(&self, network: &Network) {
        let graph = network.graph();
        if self.viewport.points(network.length_m() / graph.segments.len() as f64) < 14.0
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
