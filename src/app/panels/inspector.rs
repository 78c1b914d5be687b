//! The frame under the cursor.

use egui::{Label, Rect, RichText, Sense, Ui, vec2};

use crate::app::Workspace;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, heading, number, section, split_row, unit_of, value_text};
use crate::sim::Run;
use crate::telemetry::{Frame, Moment, Signal, SignalGroup, SignalRole, TrackingError};

const ROW_HEIGHT: f32 = 16.0;

/// A road with less curvature than this, in 1/m, has no inside.
const MIN_BEND: f64 = 1e-3;
/// An offset under this has no side worth naming.
const ON_THE_LINE_M: f64 = 0.005;

/// The frame, and the one under the second cursor.
#[derive(Clone, Copy)]
struct Frames<'a> {
    run: &'a Run,
    now: Moment<'a>,
    other: Option<&'a Frame>,
}

fn frames(work: &Workspace) -> Option<Frames<'_>> {
    let run = work.run()?;
    let other = work.second_cursor().and_then(|index| run.frames.get(index));
    Some(Frames { run, now: work.moment()?, other })
}

/// Which side of the line the car is on, to follow the word "Error".
fn side(frame: &Frame) -> &'static str {
    let TrackingError { curvature, offset_m, .. } = frame.tracking;
    if offset_m.abs() < ON_THE_LINE_M {
        ""
    } else if curvature.abs() >= MIN_BEND {
        if offset_m * curvature > 0.0 { ", inside the bend" } else { ", outside the bend" }
    } else if offset_m > 0.0 {
        ", to the right"
    } else {
        ", to the left"
    }
}

/// The few values that say what the driver is doing.
pub fn inspector(ui: &mut Ui, work: &Workspace) {
    let Some(frames) = frames(work) else { return };
    let frame = frames.now.frame;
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
    let driver = &frames.run.scenario.setup.tuning;
    let terms = driver.signals_with(SignalRole::SteeringTerm);
    for &term in &terms {
        frames.bar(ui, term.label(), term, true);
    }
    let sum: f64 = terms.iter().filter_map(|&term| frames.run.frames.read(term, frame)).sum();
    let steering = if terms.is_empty() {
        Signal::Steer.label().into()
    } else if sum.abs() > 1.0 {
        format!("Steering, cut from {}", number(sum, 1))
    } else {
        "Steering, their sum".into()
    };
    frames.bar(ui, &steering, Signal::Steer, true);

    frames.rows(ui, [Signal::Speed]);
    let reason = driver.speed_reason(frames.now, work.view.speed_unit);
    for limit in driver.signals_with(SignalRole::SpeedLimit) {
        let name = reason.as_ref().map(|reason| format!("Limit: {}", reason.cause));
        frames.row(ui, name.as_deref().unwrap_or(limit.label()), limit);
    }
    frames.row(ui, &format!("Error{}", side(frame)), Signal::Error);
    frames.rows(ui, [Signal::Room]);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.separator();
}

/// The rest of the frame, folded away.
pub fn details(ui: &mut Ui, work: &Workspace) {
    let Some(frames) = frames(work) else { return };
    let scenario = &frames.run.scenario;
    let driver = &scenario.setup.tuning;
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
        if let Some(reason) = driver.speed_reason(frames.now, work.view.speed_unit) {
            ui.label(caption(format!("The speed limit is set by {}", reason.cause)));
            // Two lines are kept for it, so that nothing below jumps during playback.
            ui.allocate_ui(vec2(ui.available_width(), 30.0), |ui| {
                ui.set_min_height(30.0);
                ui.label(RichText::new(reason.detail).small());
            });
        }
        frames.rows(ui, driver.signals_with(SignalRole::TargetSpeed));
        for signal in [Signal::Throttle, Signal::Brake, Signal::FrontGrip, Signal::RearGrip] {
            frames.bar(ui, signal.label(), signal, false);
        }
        ui.label(caption("Zoom in on the car to see its steering on the map."));
    });
    section(ui, "Every value", "", false, |ui| {
        for group in SignalGroup::OF_A_RUN {
            ui.label(heading(ui, group.title()));
            frames.rows(ui, driver.signals_in(group));
            if group == SignalGroup::Pose {
                let convention = &scenario.network.convention;
                let position = convention.to_file(frames.now.frame.pose.position_m.into());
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
            Some(value_text(
                ui,
                signal,
                Some(
                    self.run.frames.shown(signal, self.now.frame)?
                        - self.run.frames.shown(signal, other)?,
                ),
            ))
        });
        row(
            ui,
            name,
            value_text(ui, signal, self.run.frames.shown(signal, self.now.frame)),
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
            self.run.frames.read(signal, self.now.frame).unwrap_or(0.0),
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
