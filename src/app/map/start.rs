//! Dragging the car to set where it starts and which way it faces.

use egui::{CursorIcon, Id, Pos2, Sense, Stroke, Ui, Vec2};
use glam::DVec2;

use super::canvas::Canvas;
use super::car::CarShape;
use crate::app::Workspace;
use crate::app::widgets::name_area;
use crate::course::{Placement, RouteChoice};
use crate::road::{Network, RoadKind};
use crate::session::Edit;

/// How far ahead of the car's nose the heading's handle stands, in points.
const HANDLE_AHEAD: f32 = 24.0;

/// Adds the handles that move and turn the start, and gives the edit if one is dragged.
pub fn drag(ui: &Ui, canvas: &Canvas, work: &Workspace) -> Option<Edit> {
    let scenario = &work.session().scenario;
    let start = scenario.route.start.or(work.run()?.start)?;
    let shape =
        |position_m, yaw_rad| CarShape::new(canvas, &scenario.setup.vehicle, position_m, yaw_rad);
    let at_start = shape(start.position_m.truncate(), start.yaw_deg.to_radians());
    let at_cursor =
        work.frame().map_or(at_start, |frame| shape(frame.position(), frame.pose.yaw_rad));
    let grab = |name: &str, centre: Pos2, reach: f32, hint: &str| {
        let response =
            ui.interact(canvas.hit_box(centre, 2.0 * reach), Id::unique(name), Sense::DRAG);
        name_area(&response, name);
        let response = response.on_hover_cursor(CursorIcon::Grab).on_hover_text(hint);
        // A click that does not move leaves the start alone.
        let moved = response.dragged() && response.drag_delta() != Vec2::ZERO;
        response
            .interact_pointer_pos()
            .filter(|_| moved)
            .map(|pointer| canvas.viewport.to_world(pointer))
    };

    let hint = "Drag to set the start. With Shift held it keeps its heading.";
    let moved_start = grab("Start", at_start.centre, at_start.reach, hint);
    let moved_car = grab("Car", at_cursor.centre, at_cursor.reach, hint);
    let mut turned = None;
    if work.view.frame == 0 {
        let nose = at_start.centre + at_start.forward * at_start.reach;
        let handle = at_start.centre + at_start.forward * (at_start.reach + HANDLE_AHEAD);
        canvas.painter.line_segment([nose, handle], Stroke::new(1.0, canvas.palette.strong));
        canvas.painter.circle(
            handle,
            4.5,
            canvas.palette.ground,
            Stroke::new(1.5, canvas.palette.strong),
        );
        turned = grab("Heading", handle, 9.0, "Drag to turn the car.");
    }

    let placement = if let Some(point_m) = moved_start.or(moved_car) {
        let keep_heading = ui.input(|input| input.modifiers.shift);
        placed(&scenario.network, point_m, start, keep_heading)
    } else {
        Placement { yaw_deg: heading_deg(turned? - start.position_m.truncate()), ..start }
    };
    if !placement.is_valid() {
        return None;
    }
    // The stock component takes the nearest of the roads that it looks at. Any other stays chosen.
    let is_followed = scenario.route.road.is_some()
        && scenario.route.road(&scenario.network).kind == RoadKind::Followed;
    let road = if is_followed { None } else { scenario.route.road.clone() };
    Some(Edit::Route(RouteChoice {
        road,
        reversed: false,
        ..scenario.route.starting(Some(placement))
    }))
}

/// The heading of a direction, to a tenth of a degree.
fn heading_deg(direction: DVec2) -> f64 {
    (direction.to_angle().to_degrees() * 10.0).round() / 10.0
}

/// The car at the height of the nearest road and, if it is on that road, lined up with it.
fn placed(network: &Network, point_m: DVec2, before: Placement, keep_heading: bool) -> Placement {
    let Some((station, along)) = network.outlines().nearest(point_m) else { return before };
    let along = along.truncate();
    let width = station.width;
    let lines_up = !keep_heading
        && station.position.truncate().distance(point_m) <= width.left_m + width.right_m;
    Placement {
        position_m: (point_m.extend(station.position.z) * 100.0).round() / 100.0,
        yaw_deg: if lines_up {
            heading_deg(along * along.dot(before.facing()).signum())
        } else {
            before.yaw_deg
        },
    }
}
