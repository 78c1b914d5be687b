//! The frame under the cursor.

use egui::{Label, Rect, RichText, Sense, Ui, vec2};

use crate::analysis;
use crate::app::Workspace;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, heading, number, section, split_row, unit_of, value_text};
use crate::sim::{Frame, Signal, Stage};

const ROW_HEIGHT: f32 = 16.0;

/// The frame, and the one under the second cursor.
#[derive(Clone, Copy)]
struct Frames<'a> {
    now: &'a Frame,
    other: Option<&'a Frame>,
}

fn frames(work: &Workspace) -> Option<Frames<'_>> {
    Some(Frames {
        now: work.frame()?,
        other: work.second_cursor().and_then(|index| work.run()?.frames.get(index)),
    })
}

/// The few values that say what the follower is doing.
pub fn inspector(ui: &mut Ui, work: &Workspace) {
    let Some(frames) = frames(work) else { return };
    let frame = frames.now;
    let count = |ui: &mut Ui| _ = ui.label(caption(format!("of {}", work.last_frame())));
    split_row(ui, 20.0, count, |ui| {
        _ = ui.label(heading(ui, format!("Frame {}", work.view.frame)))
    });
    if let Some(other) = frames.other {
        let (time_s, distance_m) =
            (frame.time_s - other.time_s, frame.tracking.distance_m - other.tracking.distance_m);
        ui.label(
            caption(format!(
                "{} s and {} m from the second cursor",
                number(time_s, 2),
                number(distance_m, 1)
            ))
            .color(Palette::of(ui).accent),
        );
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    for signal in [Signal::SteerPosition, Signal::SteerHeading, Signal::SteerCrosstrack] {
        frames.bar(ui, signal.label(), signal, true);
    }
    let sum: f64 = frame.decision.steer_terms.iter().sum();
    let clipped = sum.abs() > 1.0 && !frame.decision.ended;
    frames.bar(
        ui,
        &if clipped {
            format!("Steering, cut from {}", number(sum, 1))
        } else {
            "Steering, their sum".into()
        },
        Signal::Steer,
        true,
    );

    frames.rows(ui, [Signal::Speed]);
    let cause =
        analysis::speed_limit(frame, &work.session().scenario.setup.follower, work.view.speed_unit)
            .0;
    frames.row(ui, &format!("Limit: {}", cause.title()), Signal::SpeedLimit);
    // On a straight there is no inside.
    let (curvature, offset_m) = (frame.tracking.curvature, frame.tracking.offset_m);
    let side = match (
        curvature.abs() >= 1e-3,
        offset_m * if curvature.abs() >= 1e-3 { curvature } else { 1.0 } > 0.0,
    ) {
        _ if offset_m.abs() < 0.005 => "",
        (true, true) => ", inside the bend",
        (true, false) => ", outside the bend",
        (false, true) => ", to the right",
        (false, false) => ", to the left",
    };
    frames.row(ui, &format!("Error{side}"), Signal::Error);
    frames.rows(ui, [Signal::Room]);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.separator();
}

/// The rest of the frame, folded away.
pub fn details(ui: &mut Ui, work: &Workspace) {
    let Some(frames) = frames(work) else { return };
    let scenario = &work.session().scenario;
    section(ui, "Explain this frame", "", false, |ui| {
        ui.label(caption("From the command to the wheels"));
        frames.rows(
            ui,
            [
                Signal::Steer,
                Signal::SteerInput,
                Signal::SteerCurved,
                Signal::SteerScaled,
                Signal::WheelAngle,
            ],
        );
        let (cause, formula) =
            analysis::speed_limit(frames.now, &scenario.setup.follower, work.view.speed_unit);
        ui.label(caption(format!("The speed limit is set by {}", cause.title())));
        // Two lines are kept for it, so that nothing below jumps during playback.
        ui.allocate_ui(vec2(ui.available_width(), 30.0), |ui| {
            ui.set_min_height(30.0);
            ui.label(RichText::new(formula).small());
        });
        frames.rows(ui, [Signal::TargetSpeed]);
        for signal in [Signal::Throttle, Signal::Brake, Signal::FrontGrip, Signal::RearGrip] {
            frames.bar(ui, signal.label(), signal, false);
        }
        ui.label(caption("Zoom in on the car to see the three terms on the map."));
    });
    section(ui, "Every value", "", false, |ui| {
        for stage in Stage::ALL {
            ui.label(heading(ui, stage.title()));
            frames.rows(ui, stage.signals());
            if stage == Stage::Pose {
                let convention = &scenario.network.convention;
                let position = convention.to_file(frames.now.pose.position_m.into());
                for (name, value) in [("X in the file", position.x), ("Y in the file", position.y)]
                {
                    row(ui, name, number(value, 2), None, convention.unit_name());
                }
            }
        }
    });
}

fn row(ui: &mut Ui, name: &str, value: String, difference: Option<String>, unit: &str) {
    let palette = Palette::of(ui);
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.allocate_ui_with_layout(
            vec2(28.0, ROW_HEIGHT),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_min_width(28.0);
                ui.add(Label::new(caption(unit)).truncate());
            },
        );
        ui.label(RichText::new(value).color(palette.strong));
        difference
            .map(|difference| ui.label(caption(format!("Δ{difference}")).color(palette.accent)));
    };
    split_row(ui, ROW_HEIGHT, right, |ui| _ = ui.add(Label::new(name).truncate()));
}

impl Frames<'_> {
    fn row(self, ui: &mut Ui, name: &str, signal: Signal) {
        let difference = self.other.and_then(|other| {
            Some(value_text(ui, signal, Some(signal.shown(self.now)? - signal.shown(other)?)))
        });
        row(
            ui,
            name,
            value_text(ui, signal, signal.shown(self.now)),
            difference,
            unit_of(ui, signal).0,
        );
    }

    fn rows(self, ui: &mut Ui, signals: impl IntoIterator<Item = Signal>) {
        signals.into_iter().for_each(|signal| self.row(ui, signal.label(), signal));
    }

    /// A value up to 1, with a bar under it. A `signed` bar grows left or right from the middle,
    /// and one that is full has a mark at its end.
    fn bar(self, ui: &mut Ui, name: &str, signal: Signal, signed: bool) {
        let palette = Palette::of(ui);
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 1.0);
        self.row(ui, name, signal);
        ui.spacing_mut().item_spacing.y = gap;
        let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
        let (zero, value) = (
            if signed { track.center().x } else { track.left() },
            signal.read(self.now).unwrap_or(0.0),
        );
        let end = zero + value.clamp(-1.0, 1.0) as f32 * (track.right() - zero);
        ui.painter().rect_filled(track, 2, palette.control);
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(zero.min(end)..=zero.max(end), track.y_range()),
            1,
            palette.signal(signal),
        );
        if signed {
            ui.painter().vline(zero, track.y_range().expand(1.5), (1.0, palette.weak));
        }
        if value.abs() > 0.999 {
            ui.painter().vline(end, track.y_range().expand(2.5), (3.0, palette.fail));
        }
    }
}
