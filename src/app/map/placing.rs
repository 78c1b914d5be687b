//! Painting zones, and putting obstacles and upsets on the road.

use egui::{CursorIcon, Id, Pos2, Rect, Response, Sense, Ui, Vec2};
use glam::DVec2;

use super::canvas::Canvas;
use super::viewport::clicked_at;
use crate::app::tools::Prop;
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace};
use crate::course::{Jolt, Scenery, Surface, Upset};
use crate::road::{CentreLine, Obstacle, Pin, Zone};
use crate::session::Edit;

/// How near to the road the pointer must be, in points.
const REACH: f64 = 16.0;

/// Only this many zones get handles, since finding one on the line takes a search in every frame.
const MAX_WITH_HANDLES: usize = 60;
/// A zone must be longer than this on the screen, in points.
const MIN_ZONE_LENGTH: f32 = 2.0;
/// A click makes a zone that reaches this far each way, for a car of full size.
const CLICKED_ZONE_REACH_M: f64 = 25.0;
/// A drag along the route is followed this many points each way, so that it cannot jump across a bend.
const DRAG_SEARCH_REACH: f64 = 150.0;
/// A box has a corner handle once its corner is this many points from its middle.
const MIN_CORNER_DISTANCE: f32 = 10.0;
const MIN_BOX_SIDE_M: f64 = 0.05;

/// A zone that is being painted, as distances along the route.
pub struct ZoneStroke {
    /// Where the drag began.
    from_m: f64,
    /// Where it has come to, which may be behind where it began.
    to_m: f64,
}

/// Adds the handles of the scenery, and places a `prop` where the map is clicked or painted.
pub fn show(
    ui: &Ui,
    canvas: &Canvas,
    work: &Workspace,
    prop: Prop,
    map: &Response,
    painting: &mut Option<ZoneStroke>,
    commands: &mut Vec<Command>,
) {
    let scenario = &work.session().scenario;
    let mut scenery = (*scenario.scenery).clone();
    for (index, obstacle) in scenery.obstacles.iter_mut().enumerate() {
        box_handles(ui, canvas, index, obstacle);
    }
    if let Some(course) = work.run().and_then(|run| run.course.as_ref()) {
        let line = &*course.centre_line;
        if prop == Prop::Zone {
            for (index, zone) in scenery.zones.iter_mut().enumerate().take(MAX_WITH_HANDLES) {
                zone_handles(ui, canvas, line, index, zone);
            }
        }
        if let Some(pointer) = clicked_at(map) {
            let place_m = canvas.viewport.to_world(pointer);
            let car_size = f64::from(scenario.setup.vehicle.size());
            place(canvas, line, prop, place_m, car_size, &mut scenery);
        } else if prop == Prop::Zone {
            paint(ui, canvas, line, map, painting, &mut scenery);
        }
    }
    if scenery != *scenario.scenery && scenery.is_valid() {
        commands.push(Edit::Scenery(scenery.into()).into());
    }
}

/// Adds a prop that suits the size of the car. Only a box may stand off the route.
fn place(
    canvas: &Canvas,
    line: &CentreLine,
    prop: Prop,
    place_m: DVec2,
    car_size: f64,
    scenery: &mut Scenery,
) {
    match (prop, on_route(canvas, line, place_m)) {
        (Prop::Box, _) => {
            let along_m = line.nearest_on_map(place_m).station.along_m;
            let aligned = Obstacle::on(line, along_m, 0.0, DVec2::splat(2.0 * car_size));
            let yaw_deg = aligned.yaw_deg.round();
            scenery.obstacles.push(Obstacle { centre_m: place_m, yaw_deg, ..aligned });
        }
        (Prop::Zone, Some(along_m)) => {
            let reach_m = CLICKED_ZONE_REACH_M * car_size;
            let zone = new_zone(scenery, line, [along_m - reach_m, along_m + reach_m]);
            scenery.zones.push(zone);
        }
        (Prop::Shove, Some(along_m)) => {
            let jolt = Jolt::ShoveMps((30.0 * car_size.sqrt()).round() / 10.0);
            scenery.upsets.push(Upset { jolt, pin: Pin::on(line, along_m) });
        }
        (Prop::Handbrake, Some(along_m)) => {
            scenery.upsets.push(Upset { jolt: Jolt::HandbrakeS(0.5), pin: Pin::on(line, along_m) });
        }
        (_, None) => {}
    }
}

/// How far along the route a place is, if it is on or near the road.
fn on_route(canvas: &Canvas, line: &CentreLine, place_m: DVec2) -> Option<f64> {
    let station = line.nearest_on_map(place_m).station;
    let reach_m = line.widest_side_m() + canvas.viewport.metres(REACH);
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

/// Follows a drag along the route, and adds the zone when it ends.
fn paint(
    ui: &Ui,
    canvas: &Canvas,
    line: &CentreLine,
    map: &Response,
    painting: &mut Option<ZoneStroke>,
    scenery: &mut Scenery,
) {
    if map.drag_started() {
        let pressed_at = ui.input(|input| input.pointer.press_origin());
        *painting = pressed_at
            .and_then(|at| on_route(canvas, line, canvas.viewport.to_world(at)))
            .map(|along_m| ZoneStroke { from_m: along_m, to_m: along_m });
    }
    let Some(ZoneStroke { from_m, to_m }) = painting else { return };
    if let Some(pointer) = map.interact_pointer_pos() {
        *to_m = dragged_along_m(canvas, line, *to_m, canvas.viewport.to_world(pointer));
    }
    let span_m = [from_m.min(*to_m), from_m.max(*to_m)];
    canvas.band(line, span_m, canvas.palette.accent.gamma_multiply(0.5));
    if !map.dragged() {
        if is_long_enough(canvas, span_m) {
            let zone = new_zone(scenery, line, span_m);
            scenery.zones.push(zone);
        }
        *painting = None;
    }
}

fn is_long_enough(canvas: &Canvas, [from_m, to_m]: [f64; 2]) -> bool {
    canvas.viewport.points(to_m - from_m) > MIN_ZONE_LENGTH
}

/// A handle's move in this frame.
struct HandleDrag {
    pointer_m: DVec2,
    moved_m: DVec2,
}

/// Adds an unseen square that can be dragged.
fn drag_area(ui: &Ui, canvas: &Canvas, name: &str, centre: Pos2, side: f32) -> Option<HandleDrag> {
    let response = ui
        .interact(canvas.hit_box(centre, side), Id::unique(name), Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(CursorIcon::Grab);
    name_area(&response, name);
    let pointer = response.interact_pointer_pos()?;
    if response.drag_delta() == Vec2::ZERO {
        return None;
    }
    Some(HandleDrag {
        pointer_m: canvas.viewport.to_world(pointer),
        moved_m: canvas.viewport.offset_m(response.drag_delta()),
    })
}

/// Draws a small square handle, and gives the place that it is dragged to.
fn square_handle(ui: &Ui, canvas: &Canvas, name: &str, centre: Pos2) -> Option<DVec2> {
    let square = Rect::from_center_size(centre, Vec2::splat(7.0));
    canvas.painter.rect_filled(square, 1, canvas.palette.strong);
    drag_area(ui, canvas, name, centre, 12.0).map(|drag| drag.pointer_m)
}

/// The place along the line to which the pointer has come from `from_m`.
fn dragged_along_m(canvas: &Canvas, line: &CentreLine, from_m: f64, pointer_m: DVec2) -> f64 {
    let reach_m = canvas.viewport.metres(DRAG_SEARCH_REACH);
    line.nearest_around(pointer_m, from_m, reach_m).station.along_m
}

/// Lets each end of a zone be dragged along the route.
fn zone_handles(ui: &Ui, canvas: &Canvas, line: &CentreLine, index: usize, zone: &mut Zone) {
    let Some([from_m, to_m]) = zone.span_m(line) else { return };
    let drag_end = |end: &str, along_m: f64| {
        let centre = canvas.viewport.to_screen(line.at(along_m).station.position.truncate());
        square_handle(ui, canvas, &format!("{end} of Zone {}", index + 1), centre)
            .map_or(along_m, |pointer_m| dragged_along_m(canvas, line, along_m, pointer_m))
    };
    let moved_m = [drag_end("Start", from_m), drag_end("End", to_m)];
    if moved_m != [from_m, to_m] && is_long_enough(canvas, moved_m) {
        zone.pins = Zone::pins_between(line, moved_m);
    }
}

/// A box is moved by its middle, and sized by a corner once it is large enough to have one.
fn box_handles(ui: &Ui, canvas: &Canvas, index: usize, obstacle: &mut Obstacle) {
    let centre = canvas.viewport.to_screen(obstacle.centre_m);
    let corner = canvas.viewport.to_screen(obstacle.footprint().corners()[0]);

    let move_name = format!("Move Box {}", index + 1);
    let side = canvas.viewport.points(obstacle.size_m.min_element()).max(14.0);
    if let Some(drag) = drag_area(ui, canvas, &move_name, centre, side) {
        obstacle.centre_m += drag.moved_m;
    }

    let size_name = format!("Size Box {}", index + 1);
    let has_corner = centre.distance(corner) > MIN_CORNER_DISTANCE
        || ui.ctx().is_being_dragged(Id::unique(size_name.as_str()));
    if has_corner && let Some(pointer_m) = square_handle(ui, canvas, &size_name, corner) {
        let half_size_m = obstacle.footprint().own(pointer_m - obstacle.centre_m).abs();
        obstacle.size_m = (2.0 * half_size_m).max(DVec2::splat(MIN_BOX_SIDE_M));
    }
}
