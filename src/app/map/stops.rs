//! The stops of a route: its start, its goal and the points between.

use egui::{Align2, CursorIcon, Id, Rect, Response, Sense, Stroke, Ui, Vec2};
use glam::DVec2;

use super::layers::Canvas;
use crate::app::tools::Tool;
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace, theme};
use crate::course::RouteChoice;
use crate::session::Edit;

/// A third stop, or a later one, goes where it makes the least detour.
fn with_stop(stops: &[DVec2], new: DVec2) -> Vec<DVec2> {
    let detours = stops
        .array_windows()
        .map(|[from, to]| from.distance(new) + new.distance(*to) - from.distance(*to));
    let place = (1..)
        .zip(detours)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(stops.len(), |(place, _)| place);
    [&stops[..place], &[new], &stops[place..]].concat()
}

pub fn show(
    ui: &Ui,
    canvas: &Canvas,
    work: &Workspace,
    map: &Response,
    commands: &mut Vec<Command>,
) {
    let scenario = &work.session().scenario;
    let choice = &scenario.route;
    let snapped = |at| Some(scenario.network.stop_near(canvas.viewport.to_world(at))?.1);
    let mut stops = choice.via.clone();
    for (index, &stop) in choice.via.iter().enumerate() {
        let (centre, name) = (canvas.viewport.to_screen(stop), choice.stop_name(index));
        canvas.painter.circle(
            centre,
            9.0,
            canvas.palette.accent,
            Stroke::new(1.5, canvas.palette.ground),
        );
        canvas.painter.text(
            centre,
            Align2::CENTER_CENTER,
            &name,
            theme::bold(10.5),
            canvas.palette.on_accent,
        );
        if work.tool != Tool::Route {
            continue;
        }
        let rect =
            Rect::from_center_size(centre, Vec2::splat(20.0)).intersect(canvas.viewport.rect);
        let response = ui
            .interact(rect, Id::unique(("stop", index)), Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::Grab);
        name_area(&response, &format!("Stop {name}"));
        if response.secondary_clicked() {
            stops.remove(index);
            break;
        } else if let Some(moved) =
            response.interact_pointer_pos().filter(|_| response.dragged()).and_then(snapped)
        {
            stops[index] = moved;
        }
    }
    let clicked = super::viewport::clicked_at(map).filter(|_| work.tool == Tool::Route);
    if let Some(new) = clicked.and_then(snapped).filter(|_| stops.len() < RouteChoice::MAX_STOPS) {
        stops = with_stop(&stops, new);
    }
    commands.extend((stops != choice.via).then(|| Edit::Route(choice.through(stops)).into()));
}
