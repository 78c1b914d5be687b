//! The frame under the cursor.

use egui::{Align, Label, Layout, Rect, RichText, Sense, Ui, vec2};

use crate::app::Workspace;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, heading, number, section, split_row, unit_of, value_text};
use crate::sim::Run;
use crate::telemetry::{Frame, Moment, Signal, SignalGroup, SignalRole, TrackingError};

const ROW_HEIGHT: f32 = 16.0;
const UNIT_WIDTH: f32 = 28.0;
/// A bar with a value over this is at its limit.
const FULL: f64 = 0.999;

/// A road with less curvature than this, in 1/m, has no inside.
const MIN_BEND: f64 = 1e-3;
/// An offset under this has no side worth naming.
const ON_THE_LINE_M: f64 = 0.005;

/// What becomes of the steering on its way from the command to the wheels.
const STEERING_CHAIN: [Signal; 5] = [
    Signal::Steer,
    Signal::SteerInput,
    Signal::SteerCurved,
    Signal::SteerScaled,
    Signal::WheelAngle,
];

/// Where on its track a bar's zero is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BarOrigin {
    Left,
    Middle,
}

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
    let count = |ui: &mut Ui| {
        ui.label(caption(format!("of {}", work.last_frame())));
    };
    split_row(ui, 20.0, count, |ui| {
        ui.label(heading(ui, format!("Frame {}", work.view.frame)));
    });
    if let Some(other) = frames.other {
        let seconds = number(frame.time_s - other.time_s, 2);
        let metres = number(frame.tracking.distance_m - other.tracking.distance_m, 1);
        let text = format!("{seconds} s and {metres} m from the second cursor");
        ui.label(caption(text).color(Palette::of(ui).accent));
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    let driver = &frames.run.scenario.setup.tuning;
    let terms = driver.signals_with(SignalRole::SteeringTerm);
    for &term in &terms {
        frames.bar(ui, term.label(), term, BarOrigin::Middle);
    }
    let sum: f64 = terms.iter().filter_map(|&term| frames.run.frames.read(term, frame)).sum();
    let steering = if terms.is_empty() {
        Signal::Steer.label().into()
    } else if sum.abs() > 1.0 {
        format!("Steering, cut from {}", number(sum, 1))
    } else {
        "Steering, their sum".into()
    };
    frames.bar(ui, &steering, Signal::Steer, BarOrigin::Middle);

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
        frames.rows(ui, STEERING_CHAIN);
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
            frames.bar(ui, signal.label(), signal, BarOrigin::Left);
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
                row(ui, "X in the file", number(position.x, 2), None, convention.unit_name());
                row(ui, "Y in the file", number(position.y, 2), None, convention.unit_name());
            }
        }
    });
}

/// A name at the left, and at the right a value, its unit, and its difference from the second cursor.
fn row(ui: &mut Ui, name: &str, value: String, difference: Option<String>, unit: &str) {
    let palette = Palette::of(ui);
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let layout = Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(vec2(UNIT_WIDTH, ROW_HEIGHT), layout, |ui| {
            ui.set_min_width(UNIT_WIDTH);
            ui.add(Label::new(caption(unit)).truncate());
        });
        ui.label(RichText::new(value).color(palette.strong));
        if let Some(difference) = difference {
            ui.label(caption(format!("Δ{difference}")).color(palette.accent));
        }
    };
    split_row(ui, ROW_HEIGHT, right, |ui| {
        ui.add(Label::new(name).truncate());
    });
}

impl Frames<'_> {
    fn row(self, ui: &mut Ui, name: &str, signal: Signal) {
        let now = self.run.frames.shown(signal, self.now.frame);
        let other = self.other.and_then(|other| self.run.frames.shown(signal, other));
        let difference =
            now.zip(other).map(|(now, other)| value_text(ui, signal, Some(now - other)));
        let (unit, _) = unit_of(ui, signal);
        row(ui, name, value_text(ui, signal, now), difference, unit);
    }

    fn rows(self, ui: &mut Ui, signals: impl IntoIterator<Item = Signal>) {
        for signal in signals {
            self.row(ui, signal.label(), signal);
        }
    }

    /// A value up to 1, with a bar under it. A bar that is full has a mark at its end.
    fn bar(self, ui: &mut Ui, name: &str, signal: Signal, origin: BarOrigin) {
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 1.0);
        self.row(ui, name, signal);
        ui.spacing_mut().item_spacing.y = gap;

        let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
        let value = self.run.frames.read(signal, self.now.frame).unwrap_or(0.0);
        let zero = match origin {
            BarOrigin::Left => track.left(),
            BarOrigin::Middle => track.center().x,
        };
        let end = zero + value.clamp(-1.0, 1.0) as f32 * (track.right() - zero);
        let filled = Rect::from_x_y_ranges(zero.min(end)..=zero.max(end), track.y_range());
        let palette = Palette::of(ui);
        let painter = ui.painter();
        painter.rect_filled(track, 2, palette.control);
        painter.rect_filled(filled, 1, palette.signal(signal));
        if origin == BarOrigin::Middle {
            painter.vline(zero, track.y_range().expand(1.5), (1.0, palette.weak));
        }
        if value.abs() > FULL {
            painter.vline(end, track.y_range().expand(2.5), (3.0, palette.fail));
        }
    }
}
