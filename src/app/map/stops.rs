//! The stops of a route: its start, its goal and the points between.

use egui::{Align2, CursorIcon, Id, Pos2, Response, Sense, Stroke, Ui};
use glam::DVec2;

use super::canvas::Canvas;
use super::viewport::clicked_at;
use crate::app::tools::Tool;
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace, theme};
use crate::course::RouteChoice;
use crate::session::Edit;

/// Adds a stop. A third stop, or a later one, goes where it makes the least detour.
fn with_stop(stops: &[DVec2], new: DVec2) -> Vec<DVec2> {
    let detours = stops
        .array_windows()
        .map(|[from, to]| from.distance(new) + new.distance(*to) - from.distance(*to));
    let place = (1..)
        .zip(detours)
        .min_by(|(_, a), (_, b)| a.total_cmp(b))
        .map_or(stops.len(), |(place, _)| place);
    [&stops[..place], &[new], &stops[place..]].concat()
}

fn draw_stop(canvas: &Canvas, centre: Pos2, name: &str) {
    let Canvas { painter, palette, .. } = canvas;
    painter.circle(centre, 9.0, palette.accent, Stroke::new(1.5, palette.ground));
    painter.text(centre, Align2::CENTER_CENTER, name, theme::bold(10.5), palette.on_accent);
}

/// Draws the stops. With the route tool, they can be added, dragged and removed.
pub fn show(
    ui: &Ui,
    canvas: &Canvas,
    work: &Workspace,
    map: &Response,
    commands: &mut Vec<Command>,
) {
    let scenario = &work.session().scenario;
    let choice = &scenario.route;
    let snapped = |pointer| {
        let (_, stop_m) = scenario.network.stop_near(canvas.viewport.to_world(pointer))?;
        Some(stop_m)
    };
    let mut stops = choice.via.clone();
    for (index, &stop) in choice.via.iter().enumerate() {
        let centre = canvas.viewport.to_screen(stop);
        let name = choice.stop_name(index);
        draw_stop(canvas, centre, &name);
        if work.tool != Tool::Route {
            continue;
        }
        let id = Id::unique(("stop", index));
        let response = ui
            .interact(canvas.hit_box(centre, 20.0), id, Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::Grab);
        name_area(&response, &format!("Stop {name}"));
        if response.secondary_clicked() {
            stops.remove(index);
            break;
        }
        if response.dragged()
            && let Some(moved) = response.interact_pointer_pos().and_then(snapped)
        {
            stops[index] = moved;
        }
    }
    if work.tool == Tool::Route
        && stops.len() < RouteChoice::MAX_STOPS
        && let Some(new) = clicked_at(map).and_then(snapped)
    {
        stops = with_stop(&stops, new);
    }
    if stops != choice.via {
        commands.push(Edit::Route(choice.through(stops)).into());
    }
}
