//! How numbers, units and differences are written.

use egui::{Color32, Id, Ui};

use crate::app::theme::Palette;
use crate::math::SpeedUnit;
use crate::params::Value;
use crate::sim::{Param, Run, Trial};
use crate::telemetry::{Outcome, Quantity, Signal};

/// A difference smaller than this is written as zero.
const SMALLEST_CHANGE: f64 = 0.005;

/// A number with a true minus, and no sign on a zero.
pub fn number(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|c| ('1'..='9').contains(&c)) {
        format!("−{digits}")
    } else {
        digits
    }
}

/// A number for a field: in so many digits, or as many as its whole part has.
pub fn in_digits(value: f64, digits: i32) -> String {
    let whole_digits = 1 + value.abs().max(1.0).log10() as i32;
    let scale = 10_f64.powi((digits - whole_digits).max(0));
    // Adding zero turns a negative zero into a plain one.
    ((value * scale).round() / scale + 0.0).to_string()
}

/// Sets the unit of speeds for all that is drawn after it.
pub fn show_speeds_in(ui: &Ui, unit: SpeedUnit) {
    ui.data_mut(|data| data.insert_temp(Id::NULL, unit));
}

/// The unit that [`show_speeds_in`] has set.
pub fn speed_unit(ctx: &egui::Context) -> SpeedUnit {
    ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// The unit that a signal is shown in here, and how many of that are in one of [`Signal::shown`]'s.
pub fn unit_of(ui: &Ui, signal: Signal) -> (&'static str, f64) {
    let unit = speed_unit(ui.ctx());
    if signal.quantity() == Quantity::Speed {
        (unit.symbol(), unit.per_kmh())
    } else {
        (signal.quantity().unit(), 1.0)
    }
}

/// One of a signal's values, without its unit.
pub fn value_text(ui: &Ui, signal: Signal, value: Option<f64>) -> String {
    let Some(value) = value else { return "–".into() };
    let (_, scale) = unit_of(ui, signal);
    number(value * scale, signal.quantity().decimals())
}

/// A parameter's value, with its unit if it has one.
pub fn with_unit(param: Param, value: &Value) -> String {
    format!("{value} {}", param.spec().unit.symbol()).trim_end().into()
}

/// What a run came to, in a few words.
pub fn trial_text(trial: &Trial) -> String {
    match trial {
        Ok(run) => run.words(),
        Err(error) => format!("No run: {error}"),
    }
}

/// How a run's time, worst error and rms error differ from an earlier one's. Runs that did not
/// both finish cover different roads, and cannot be compared.
pub fn differences(run: &Run, earlier: &Run) -> Option<[f64; 3]> {
    let now = run.summary.errors?;
    let before = earlier.summary.errors?;
    if run.summary.ending.outcome != Outcome::Finished
        || earlier.summary.ending.outcome != Outcome::Finished
    {
        return None;
    }
    let time_s = run.summary.ending.time_s - earlier.summary.ending.time_s;
    Some([time_s, now.max_m - before.max_m, now.rms_m - before.rms_m])
}

/// A difference to two decimals, always with its sign.
pub fn change(difference: f64, unit: &str) -> String {
    let text = number(difference, 2);
    format!("{}{text} {unit}", if text.starts_with('−') { "" } else { "+" })
}

/// The colour of a difference in a figure of which less is better.
pub fn change_colour(palette: &Palette, difference: f64) -> Color32 {
    if difference < -SMALLEST_CHANGE {
        palette.pass
    } else if difference >= SMALLEST_CHANGE {
        palette.fail
    } else {
        palette.weak
    }
}
