//! Play, step and scrub.

use egui::{Align, Color32, ComboBox, Label, Layout, Shape, Slider, Stroke, Ui, lerp, pos2, vec2};
use lucide_icons::Icon;

use crate::app::theme::Palette;
use crate::app::widgets::{command_icon, split_row};
use crate::app::workspace::PLAY_SPEEDS;
use crate::app::{Command, Workspace};

/// A finding that happens again and again has no more marks than this.
const MAX_MARKS_PER_FINDING: usize = 200;
const READOUT_WIDTH: f32 = 66.0;

/// The bar at the foot of the window.
pub fn transport(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let readouts = |ui: &mut Ui| {
        let frame = work.frame();
        readout(ui, format!("{:.0} m", frame.map_or(0.0, |frame| frame.tracking.distance_m)));
        readout(ui, format!("{:.2} s", frame.map_or(0.0, |frame| frame.time_s)));
    };
    split_row(ui, 24.0, readouts, |ui| {
        for (symbol, command) in [
            (Icon::SkipBack, Command::Seek(0)),
            (Icon::ChevronsLeft, Command::Step(-10)),
            (Icon::ChevronLeft, Command::Step(-1)),
            (if work.playback.is_playing() { Icon::Pause } else { Icon::Play }, Command::PlayPause),
            (Icon::ChevronRight, Command::Step(1)),
            (Icon::ChevronsRight, Command::Step(10)),
            (Icon::SkipForward, Command::SeekEnd),
        ] {
            command_icon(ui, symbol, command == Command::PlayPause, command, commands);
        }
        speed_list(ui, work.playback.speed, commands);
        ui.add_space(10.0);
        timeline(ui, work, commands);
    });
}

/// A number that keeps its room as its digits change.
fn readout(ui: &mut Ui, text: String) {
    let layout = Layout::right_to_left(Align::Center);
    ui.allocate_ui_with_layout(vec2(READOUT_WIDTH, 20.0), layout, |ui| {
        ui.set_min_width(READOUT_WIDTH);
        ui.add(Label::new(text).extend());
    });
}

fn speed_list(ui: &mut Ui, now: usize, commands: &mut Vec<Command>) {
    let mut chosen = now;
    let text = |index: usize| format!("{}×", PLAY_SPEEDS[index]);
    let list = ComboBox::from_id_salt("speed").width(62.0).height(300.0);
    let response = list.show_index(ui, &mut chosen, PLAY_SPEEDS.len(), text);
    if response.accessible_name("Playback speed").changed() {
        commands.push(Command::ChangeSpeed(chosen as isize - now as isize));
    }
}

/// The slider over all frames, with marks for findings, bookmarks and the second cursor.
fn timeline(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let mut frame = work.view.frame;
    let last = work.last_frame().max(1);
    ui.spacing_mut().slider_width = ui.available_width().max(20.0);
    ui.spacing_mut().interact_size.y = 16.0;
    let slider = Slider::new(&mut frame, 0..=last).show_value(false).smart_aim(false);
    let response = ui.add(slider).accessible_name("Timeline");
    if response.changed() && frame != work.view.frame {
        commands.push(Command::Seek(frame));
    }

    let palette = Palette::of(ui);
    let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
    let mark = |frame: usize, colour: Color32| {
        let tip = pos2(lerp(rail, frame as f32 / last as f32), response.rect.center().y + 4.0);
        let corners = vec![tip, tip + vec2(4.0, 6.0), tip + vec2(-4.0, 6.0)];
        ui.painter().add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    };
    // The first finding matters most, so it is drawn last, on top.
    let findings = work.driven().map_or(&[][..], |driven| &driven.findings);
    for finding in findings.iter().rev().filter(|finding| finding.does_harm()) {
        for &frame in finding.frames.iter().take(MAX_MARKS_PER_FINDING) {
            mark(frame, palette.severity(finding.severity));
        }
    }
    for frame in work.bookmarks().filter_map(|(_, frame)| frame).chain(work.second_cursor()) {
        mark(frame, palette.accent);
    }
}
