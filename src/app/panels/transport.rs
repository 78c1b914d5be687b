//! Play, step and scrub.

use egui::{Align, ComboBox, Label, Layout, Slider, Ui, vec2};
use lucide_icons::Icon;

use crate::app::theme::Palette;
use crate::app::widgets::{command_icon, split_row};
use crate::app::workspace::PLAY_SPEEDS;
use crate::app::{Command, Workspace};

pub fn transport(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let place = |ui: &mut Ui| {
        let (time_s, distance_m) =
            work.frame().map_or((0.0, 0.0), |frame| (frame.time_s, frame.tracking.distance_m));
        for text in [format!("{distance_m:.0} m"), format!("{time_s:.2} s")] {
            ui.allocate_ui_with_layout(
                vec2(66.0, 20.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    ui.set_min_width(66.0);
                    ui.add(Label::new(text).extend());
                },
            );
        }
    };
    split_row(ui, 24.0, place, |ui| {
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
        let mut speed = work.playback.speed;
        let speeds = ComboBox::from_id_salt("speed").width(62.0).height(300.0);
        let speeds = speeds.show_index(ui, &mut speed, PLAY_SPEEDS.len(), |index| {
            format!("{}×", PLAY_SPEEDS[index])
        });
        if speeds.accessible_name("Playback speed").changed() {
            commands.push(Command::ChangeSpeed(speed as isize - work.playback.speed as isize));
        }
        ui.add_space(10.0);
        timeline(ui, work, commands);
    });
}

fn timeline(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let (mut frame, last) = (work.view.frame, work.last_frame().max(1));
    ui.spacing_mut().slider_width = ui.available_width().max(20.0);
    ui.spacing_mut().interact_size.y = 16.0;
    let response = ui
        .add(Slider::new(&mut frame, 0..=last).show_value(false).smart_aim(false))
        .accessible_name("Timeline");
    if response.changed() && frame != work.view.frame {
        commands.push(Command::Seek(frame));
    }
    let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
    let palette = Palette::of(ui);
    let harmful = work
        .driven()
        .iter()
        .flat_map(|driven| &driven.findings)
        .filter(|finding| finding.does_harm())
        .rev()
        .collect::<Vec<_>>();
    let findings = harmful.into_iter().flat_map(|finding| {
        finding.frames.iter().take(200).map(|&frame| (frame, palette.severity(finding.severity)))
    });
    let own = work
        .bookmarks()
        .filter_map(|(_, frame)| frame)
        .chain(work.second_cursor())
        .map(|frame| (frame, palette.accent));
    for (frame, colour) in findings.chain(own) {
        let tip = egui::pos2(
            egui::lerp(rail, frame as f32 / last as f32),
            response.rect.center().y + 4.0,
        );
        let mark = vec![tip, tip + vec2(4.0, 6.0), tip + vec2(-4.0, 6.0)];
        ui.painter().add(egui::Shape::convex_polygon(mark, colour, egui::Stroke::NONE));
    }
}
