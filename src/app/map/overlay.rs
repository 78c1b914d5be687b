//! What stands in the map's corners: its legend, its buttons, its scale and its key.

use egui::{Align, Align2, Button, Layout, Pos2, Rect, Sense, Stroke, Ui, UiBuilder, pos2, vec2};
use lucide_icons::Icon;

use super::canvas::Canvas;
use super::layers::trail_range;
use crate::app::theme;
use crate::app::widgets::{
    caption, change, command_icon, decimals_for, differences, heat_bar, number, round_step,
    signal_menu, swatch, unit_of, value_text,
};
use crate::app::{Command, Tool, Workspace};
use crate::course::Course;
use crate::driver::{KeyEntry, Tuning};
use crate::road::Routing;
use crate::sim::Run;

const ROW_HEIGHT: f32 = 20.0;

/// Fills the corners of the map. A `still` picture has no buttons or hints.
pub fn show(
    ui: &mut Ui,
    canvas: &Canvas,
    work: &mut Workspace,
    still: bool,
    commands: &mut Vec<Command>,
) {
    let inner = canvas.viewport.rect.shrink(6.0);
    let top = Rect::from_min_size(inner.min, vec2(inner.width(), ROW_HEIGHT));
    let bottom = top.translate(vec2(0.0, inner.height() - ROW_HEIGHT));
    let from_left = Layout::left_to_right(Align::Center);
    let from_right = Layout::right_to_left(Align::Center);

    corner(ui, canvas, top, from_left, |ui| legend(ui, work));
    let second = top.translate(vec2(0.0, ROW_HEIGHT + 4.0));
    if let Some(hint) = work.tool.hint().filter(|_| !still) {
        corner(ui, canvas, second, from_left, |ui| {
            ui.add(egui::Label::new(caption(hint).color(canvas.palette.accent)).truncate());
        });
    } else if let Some((run, ghost)) = work.run().zip(work.ghost()) {
        corner(ui, canvas, second, from_left, |ui| ghost_line(ui, canvas, run, ghost));
    }
    corner(ui, canvas, top, from_right, |ui| {
        if !still {
            camera_buttons(ui, work, commands);
        }
    });
    corner(ui, canvas, bottom, from_left, |ui| scale_bar(ui, canvas));
    let driver = &work.session().scenario.setup.tuning;
    let course = work.run().and_then(|run| run.course.as_deref());
    corner(ui, canvas, bottom, from_right, |ui| key(ui, canvas, driver, course));
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        drop_hint(canvas, inner.center());
    }
}

fn camera_buttons(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    command_icon(ui, Icon::LocateFixed, work.view.follow_car, Command::FollowCar, commands);
    command_icon(ui, Icon::Maximize, false, Command::Fit, commands);
    command_icon(ui, Icon::Plus, false, Command::Zoom { closer: true }, commands);
    command_icon(ui, Icon::Minus, false, Command::Zoom { closer: false }, commands);
}

/// Dims the map and says what may be dropped on it.
fn drop_hint(canvas: &Canvas, centre: Pos2) {
    let Canvas { painter, viewport, palette } = canvas;
    painter.rect_filled(viewport.rect, 0, palette.ground.gamma_multiply(0.85));
    let text = "Drop a road, a session, a saved picture or parameters";
    painter.text(centre, Align2::CENTER_CENTER, text, theme::bold(17.0), palette.accent);
}

/// Lays out a row on a backing that keeps it legible over the road.
pub fn corner(
    ui: &mut Ui,
    canvas: &Canvas,
    row: Rect,
    layout: Layout,
    contents: impl FnOnce(&mut Ui),
) {
    let backing = canvas.painter.add(egui::Shape::Noop);
    let is_top_row = row.top() - canvas.viewport.rect.top() < 10.0;
    let salt = (is_top_row, layout.prefer_right_to_left());
    let mut child = ui.new_child(UiBuilder::new().id_salt(salt).max_rect(row).layout(layout));
    contents(&mut child);
    if child.min_rect().width() <= 0.0 {
        return;
    }
    let fill = canvas.palette.ground.gamma_multiply(0.88);
    let rect = child.min_rect().expand2(vec2(4.0, 2.0));
    canvas.painter.set(backing, egui::Shape::rect_filled(rect, 4, fill));
}

/// The menu of the signal that colours the trail, and the scale of those colours.
fn legend(ui: &mut Ui, work: &mut Workspace) {
    let driver = work.session().scenario.setup.tuning.clone();
    let trail = &mut work.view.trail;
    let button = Button::new(format!("Trail: {}", trail.label())).small();
    egui::containers::menu::MenuButton::from_button(button)
        .ui(ui, |ui| signal_menu(ui, &driver, trail));
    let Some(run) = work.run().filter(|run| !run.frames.is_empty()) else { return };
    let [low, high] = trail_range(run, work.view.trail)
        .map(|value| value_text(ui, work.view.trail, Some(value.into())));
    let (unit, _) = unit_of(ui, work.view.trail);
    heat_bar(ui, &low, &format!("{high} {unit}"));
}

/// Says how the run differs from the one before the last change.
fn ghost_line(ui: &mut Ui, canvas: &Canvas, run: &Run, ghost: &Run) {
    swatch(ui, canvas.palette.ghost);
    let text = match differences(run, ghost) {
        Some([time_s, worst_m, _]) => format!(
            "Since the ghost: {}, worst error {}",
            change(time_s, "s"),
            change(worst_m, "m")
        ),
        None => format!(
            "The ghost: {} at {:.1} s",
            ghost.summary.ending.outcome.title().to_lowercase(),
            ghost.summary.ending.time_s
        ),
    };
    ui.label(caption(text)).on_hover_text("The run from before the last change.");
}

/// A bar of a round length, about 100 points long.
pub fn scale_bar(ui: &mut Ui, canvas: &Canvas) {
    let length_m = round_step(100.0 / canvas.viewport.camera.points_per_m);
    let (bar, _) =
        ui.allocate_exact_size(vec2(canvas.viewport.points(length_m) + 2.0, 5.0), Sense::hover());
    let bar = bar.shrink2(vec2(1.0, 0.0));
    ui.painter().line(
        vec![bar.left_top(), bar.left_bottom(), bar.right_bottom(), bar.right_top()],
        Stroke::new(1.0, canvas.palette.text),
    );
    let (length, unit) =
        if length_m >= 1000.0 { (length_m / 1000.0, "km") } else { (length_m, "m") };
    ui.label(caption(format!("{} {unit}", number(length, decimals_for(length)))));
}

/// Names the symbols on the map. It is laid out from the right.
fn key(ui: &mut Ui, canvas: &Canvas, driver: &Tuning, course: Option<&Course>) {
    if course.is_some_and(|course| course.stock_walk.is_some()) {
        ui.label(caption("Stock walk"))
            .on_hover_text("Where the stock component would have gone from this start.");
        swatch(ui, canvas.palette.stock_walk());
    }
    let is_street_map =
        course.is_some_and(|course| course.network.convention.routing == Routing::Shortest);
    // It adds a name, and gives the place for its symbol.
    let entry = |ui: &mut Ui, name: &str| {
        ui.label(caption(name));
        let (rect, _) = ui.allocate_exact_size(vec2(14.0, 12.0), Sense::hover());
        rect.center() + vec2(2.0, 0.0)
    };
    if !is_street_map {
        canvas.control_point(entry(ui, "Control point"));
    }
    let centre = entry(ui, "Path");
    let ends = [pos2(centre.x - 6.0, centre.y), pos2(centre.x + 6.0, centre.y)];
    canvas.painter.line_segment(ends, Stroke::new(1.0, canvas.palette.weak));
    for KeyEntry { label, symbol, hue } in driver.map_key() {
        canvas.symbol(entry(ui, label), symbol, hue);
    }
}

/// With no road yet, there is only the scale and what to do.
pub fn while_drawing(ui: &mut Ui, canvas: &Canvas, tool: Tool) {
    let inner = canvas.viewport.rect.shrink(6.0);
    let bottom = Rect::from_min_size(
        inner.left_bottom() - vec2(0.0, ROW_HEIGHT),
        vec2(inner.width(), ROW_HEIGHT),
    );
    corner(ui, canvas, bottom, Layout::left_to_right(Align::Center), |ui| scale_bar(ui, canvas));
    let text = format!("{} Esc goes back.", tool.hint().unwrap_or_default());
    canvas.painter.text(
        inner.center_top() + vec2(0.0, 12.0),
        Align2::CENTER_TOP,
        text,
        theme::bold(13.0),
        canvas.palette.accent,
    );
}

/// Shows where Enter clicks, while the map has the keyboard.
pub fn cross_hairs(canvas: &Canvas, map: &egui::Response) {
    if map.has_focus() {
        let stroke = Stroke::new(1.5, canvas.palette.accent);
        canvas.painter.rect_stroke(map.rect, 0, stroke, egui::StrokeKind::Inside);
        for arm in [vec2(10.0, 0.0), vec2(0.0, 10.0)] {
            canvas.painter.line_segment([map.rect.center() - arm, map.rect.center() + arm], stroke);
        }
    }
}
