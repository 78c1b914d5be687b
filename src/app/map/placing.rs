//! Painting zones, and putting obstacles and upsets on the road.

use egui::{CursorIcon, Id, Pos2, Rect, Response, Sense, Ui, Vec2};
use glam::DVec2;

use super::layers::Canvas;
use crate::app::tools::Prop;
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace};
use crate::course::{Jolt, Scenery, Surface, Upset};
use crate::road::{CentreLine, Obstacle, Pin, Zone};
use crate::session::Edit;

/// How near to the road the pointer must be, in points.
const REACH: f64 = 16.0;

/// Finding a zone on the line takes a search, in every frame.
const MAX_WITH_HANDLES: usize = 60;

/// `painting` is where the stroke began and where it has come to, along the route.
pub fn show(
    ui: &Ui,
    canvas: &Canvas,
    (work, prop): (&Workspace, Prop),
    map: &Response,
    painting: &mut Option<[f64; 2]>,
    commands: &mut Vec<Command>,
) {
    let scenario = &work.session().scenario;
    let (mut scenery, size) =
        ((*scenario.scenery).clone(), f64::from(scenario.setup.vehicle.size()));
    for (index, obstacle) in scenery.obstacles.iter_mut().enumerate() {
        handles(ui, canvas, index, obstacle);
    }
    if let Some(line) =
        work.run().and_then(|run| run.course.as_ref()).map(|course| &*course.centre_line)
    {
        for (index, zone) in scenery
            .zones
            .iter_mut()
            .enumerate()
            .filter(|_| prop == Prop::Zone)
            .take(MAX_WITH_HANDLES)
        {
            zone_ends(ui, canvas, line, index, zone);
        }
        match (prop, super::viewport::clicked_at(map).map(|at| canvas.viewport.to_world(at))) {
            (Prop::Zone, Some(place_m)) => {
                let around = |along_m: f64| {
                    new_zone(&scenery, line, [-25.0, 25.0].map(|by_m| along_m + by_m * size))
                };
                let zone = on_route(canvas, line, place_m).map(around);
                scenery.zones.extend(zone);
            }
            (Prop::Zone, None) => paint(ui, canvas, line, map, painting, &mut scenery),
            (Prop::Box, Some(centre_m)) => {
                let aligned = Obstacle::on(
                    line,
                    line.nearest_on_map(centre_m).station.along_m,
                    0.0,
                    DVec2::splat(2.0 * size),
                );
                scenery.obstacles.push(Obstacle {
                    centre_m,
                    yaw_deg: aligned.yaw_deg.round(),
                    ..aligned
                });
            }
            (Prop::Shove | Prop::Handbrake, Some(place_m)) => {
                let jolt = if prop == Prop::Shove {
                    Jolt::ShoveMps((30.0 * size.sqrt()).round() / 10.0)
                } else {
                    Jolt::HandbrakeS(0.5)
                };
                scenery.upsets.extend(
                    on_route(canvas, line, place_m)
                        .map(|along_m| Upset { jolt, pin: Pin::on(line, along_m) }),
                );
            }
            _ => {}
        }
    }
    commands.extend(
        (scenery != *scenario.scenery && scenery.is_valid())
            .then(|| Edit::Scenery(scenery.into()).into()),
    );
}

fn on_route(canvas: &Canvas, line: &CentreLine, place_m: DVec2) -> Option<f64> {
    let station = line.nearest_on_map(place_m).station;
    let reach_m = line.widest_side_m() + REACH / canvas.viewport.camera.points_per_m;
    (station.position.truncate().distance(place_m) < reach_m).then_some(station.along_m)
}

fn new_zone(scenery: &Scenery, line: &CentreLine, span_m: [f64; 2]) -> Zone {
    Zone {
        name: format!("Zone {}", scenery.zones.len() + 1),
        friction: Some(Surface::Snow.friction()),
        limit_kmh: None,
        pins: Zone::pins_between(line, span_m),
    }
}

fn paint(
    ui: &Ui,
    canvas: &Canvas,
    line: &CentreLine,
    map: &Response,
    painting: &mut Option<[f64; 2]>,
    scenery: &mut Scenery,
) {
    if map.drag_started() {
        let pressed_at = ui.input(|input| input.pointer.press_origin());
        *painting = pressed_at
            .and_then(|at| on_route(canvas, line, canvas.viewport.to_world(at)))
            .map(|along_m| [along_m; 2]);
    }
    let Some([from_m, to_m]) = painting else { return };
    if let Some(pointer) = map.interact_pointer_pos() {
        *to_m = stroked_m(canvas, line, *to_m, canvas.viewport.to_world(pointer));
    }
    let span_m = [from_m.min(*to_m), from_m.max(*to_m)];
    canvas.band(line, span_m, canvas.palette.accent.gamma_multiply(0.5));
    if !map.dragged() {
        let zone = new_zone(scenery, line, span_m);
        scenery.zones.extend((canvas.viewport.points(span_m[1] - span_m[0]) > 2.0).then_some(zone));
        *painting = None;
    }
}

/// The place of the pointer and its move, while it drags a square of the map.
fn grip(ui: &Ui, canvas: &Canvas, name: &str, at: Pos2, side: f32) -> Option<(DVec2, Vec2)> {
    let rect = Rect::from_center_size(at, Vec2::splat(side)).intersect(canvas.viewport.rect);
    let response = ui
        .interact(rect, Id::unique(name), Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(CursorIcon::Grab);
    name_area(&response, name);
    let pointer = response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO);
    pointer.map(|at| (canvas.viewport.to_world(at), response.drag_delta()))
}

/// A grip that is drawn. It gives the place that it is dragged to.
fn square(ui: &Ui, canvas: &Canvas, name: &str, at: Pos2) -> Option<DVec2> {
    canvas.painter.rect_filled(
        Rect::from_center_size(at, Vec2::splat(7.0)),
        1,
        canvas.palette.strong,
    );
    grip(ui, canvas, name, at, 12.0).map(|(place_m, _)| place_m)
}

/// The place along the line to which the pointer has come from `from_m`.
fn stroked_m(canvas: &Canvas, line: &CentreLine, from_m: f64, pointer_m: DVec2) -> f64 {
    line.nearest_around(pointer_m, from_m, 150.0 / canvas.viewport.camera.points_per_m)
        .station
        .along_m
}

fn zone_ends(ui: &Ui, canvas: &Canvas, line: &CentreLine, index: usize, zone: &mut Zone) {
    let Some(span_m) = zone.span_m(line) else { return };
    let moved_m = [("Start", span_m[0]), ("End", span_m[1])].map(|(end, along_m)| {
        let at = canvas.viewport.to_screen(line.at(along_m).station.position.truncate());
        square(ui, canvas, &format!("{end} of Zone {}", index + 1), at)
            .map_or(along_m, |place_m| stroked_m(canvas, line, along_m, place_m))
    });
    if moved_m != span_m && canvas.viewport.points(moved_m[1] - moved_m[0]) > 2.0 {
        zone.pins = Zone::pins_between(line, moved_m);
    }
}

/// A box is moved by its middle, and sized by a corner once it is large enough to have one.
fn handles(ui: &Ui, canvas: &Canvas, index: usize, obstacle: &mut Obstacle) {
    let [centre, corner] = [obstacle.centre_m, obstacle.footprint().corners()[0]]
        .map(|place_m| canvas.viewport.to_screen(place_m));
    let [moving, sizing] = ["Move", "Size"].map(|verb| format!("{verb} Box {}", index + 1));
    if let Some((_, by)) = grip(
        ui,
        canvas,
        &moving,
        centre,
        canvas.viewport.points(obstacle.size_m.min_element()).max(14.0),
    ) {
        obstacle.centre_m +=
            DVec2::new(by.x.into(), by.y.into()) / canvas.viewport.camera.points_per_m;
    }
    if (centre.distance(corner) > 10.0 || ui.ctx().is_being_dragged(Id::unique(sizing.as_str())))
        && let Some(place_m) = square(ui, canvas, &sizing, corner)
    {
        obstacle.size_m = (2.0 * obstacle.footprint().own(place_m - obstacle.centre_m).abs())
            .max(DVec2::splat(0.05));
    }
}
