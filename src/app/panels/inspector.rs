//! The frame under the cursor.

use egui::{Label, Rect, RichText, Sense, Ui, vec2};

use crate::analysis::Finding;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, heading, number, section, split_row, value_text};
use crate::app::{Command, Workspace};
use crate::road::Convention;
use crate::sim::{Frame, Signal, Stage};

const ROW_HEIGHT: f32 = 17.0;

pub fn inspector(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    for finding in work.driven().iter().flat_map(|driven| &driven.findings) {
        finding_card(ui, finding, commands);
    }
    let Some(frame) = work.frame() else {
        ui.weak("There is no frame to show.");
        return;
    };
    let count = |ui: &mut Ui| drop(ui.label(caption(format!("of {}", work.last_frame()))));
    split_row(ui, 20.0, count, |ui| {
        drop(ui.label(heading(ui, format!("Frame {}", work.view.frame))))
    });
    ui.separator();

    for signal in
        [Signal::SteerPosition, Signal::SteerHeading, Signal::SteerCrosstrack, Signal::Steer]
    {
        bar(ui, signal, frame, true);
    }
    signals(ui, [Signal::WheelAngle, Signal::LookAhead], frame);
    ui.separator();
    signals(ui, [Signal::Speed, Signal::TargetSpeed, Signal::SpeedLimit], frame);
    bar(ui, Signal::Throttle, frame, false);
    bar(ui, Signal::Brake, frame, false);
    ui.separator();
    // On a straight there is no inside.
    let side = match (frame.reading.curvature, frame.reading.offset_m) {
        (_, offset_m) if offset_m.abs() < 0.005 => "",
        (curvature, offset_m) if curvature.abs() < 1e-3 => {
            if offset_m > 0.0 {
                ", to the right"
            } else {
                ", to the left"
            }
        }
        (curvature, offset_m) => {
            if curvature * offset_m > 0.0 {
                ", inside the bend"
            } else {
                ", outside the bend"
            }
        }
    };
    row(ui, &format!("Error{side}"), value_text(Signal::Error, frame), "m");
    signals(ui, [Signal::Room], frame);
    ui.separator();

    section(ui, "Every value", "", false, |ui| {
        for stage in Stage::ALL {
            ui.label(heading(ui, stage.title()));
            signals(ui, stage.signals(), frame);
            if stage == Stage::Pose {
                in_file(ui, frame, &work.session().scenario.network.convention);
            }
        }
    });
}

fn finding_card(ui: &mut Ui, finding: &Finding, commands: &mut Vec<Command>) {
    let colour = Palette::of(ui).severity(finding.severity);
    let card = egui::Frame::new()
        .fill(colour.gamma_multiply(0.12))
        .stroke((1.0, colour.gamma_multiply(0.6)));
    card.corner_radius(4).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let text = ui.add(Label::new(&finding.message).sense(Sense::click()));
        if text.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            commands.push(Command::Seek(finding.frame));
        }
    });
}

fn row(ui: &mut Ui, name: &str, value: String, unit: &str) {
    let right = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(
            vec2(30.0, ROW_HEIGHT),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_min_width(30.0);
                ui.add(Label::new(caption(unit)).extend());
            },
        );
        ui.label(RichText::new(value).color(Palette::of(ui).strong));
    };
    split_row(ui, ROW_HEIGHT, right, |ui| drop(ui.add(Label::new(name).truncate())));
}

fn signals(ui: &mut Ui, signals: impl IntoIterator<Item = Signal>, frame: &Frame) {
    for signal in signals {
        row(ui, signal.label(), value_text(signal, frame), signal.measure().unit());
    }
}

fn in_file(ui: &mut Ui, frame: &Frame, convention: &Convention) {
    let position = convention.to_file(frame.pose.position_m.into());
    for (name, value) in [("X in the file", position.x), ("Y in the file", position.y)] {
        row(ui, name, number(value, 2), convention.unit_name());
    }
}

/// A value up to 1, with a bar under it. A `signed` bar grows left or right from the middle.
fn bar(ui: &mut Ui, signal: Signal, frame: &Frame, signed: bool) {
    let palette = Palette::of(ui);
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 1.0);
    signals(ui, [signal], frame);
    ui.spacing_mut().item_spacing.y = gap;
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
    let zero = if signed { track.center().x } else { track.left() };
    let end =
        zero + signal.read(frame).unwrap_or(0.0).clamp(-1.0, 1.0) as f32 * (track.right() - zero);
    ui.painter().rect_filled(track, 2, palette.control);
    ui.painter().rect_filled(
        Rect::from_x_y_ranges(zero.min(end)..=zero.max(end), track.y_range()),
        1,
        palette.signal(signal),
    );
    if signed {
        ui.painter().vline(zero, track.y_range().expand(1.5), (1.0, palette.weak));
    }
}
