//! A car's speed and yaw, from its log where that agrees with its positions and else from those.

use std::f64::consts::FRAC_PI_2;

use super::columns::{LogColumns, LogRole};
use super::row::LogRow;
use super::units::{LogUnits, quantile};
use crate::math::{KMH_PER_MPS, M_PER_CM, MPS_PER_MPH, Real};

/// Slower than this, the rounding of the positions hides a car's speed and its direction.
const MOVING_MPS: f64 = 1.0;
/// The direction of travel is taken over at least this distance, for the same reason.
const CHORD_M: f64 = 0.1;
/// A unit of speed fits if it gives the speed of the positions to within this share.
const SPEED_TOLERANCE: f64 = 0.12;
/// A car that hardly moves over the ground and logs this much more speed is falling.
const FALLING_MPS: f64 = 0.5;
/// A car that has changed its direction by this much has turned.
const TURNED_RAD: f64 = 0.35;
/// A yaw that lies this near to the direction of travel, on average, is read rightly.
const SLIP_RAD: f64 = 0.1;
/// One that lies further from it than this, however it is read, is something else.
const MAX_SLIP_RAD: f64 = 0.8;

/// How a car moves at one row, by its positions alone.
#[derive(Clone, Copy)]
pub struct Travel {
    pub speed_mps: f64,
    pub direction_rad: f64,
}

impl Travel {
    /// One for each row.
    pub fn along(rows: &[LogRow]) -> Vec<Self> {
        let last = rows.len() - 1;
        let mut travelled_m = vec![0.0];
        for [from, to] in rows.array_windows() {
            travelled_m.push(travelled_m[travelled_m.len() - 1] + from.step_to(to).length());
        }
        let at_row = |index: usize| {
            let before = index.saturating_sub(1);
            let after = (index + 1).min(last);
            let chord_end = travelled_m.partition_point(|&m| m < travelled_m[before] + CHORD_M);
            Self {
                speed_mps: rows[before].speed_to_mps(&rows[after]),
                direction_rad: rows[before].step_to(&rows[chord_end.clamp(after, last)]).to_angle(),
            }
        };
        (0..=last).map(at_row).collect()
    }

    pub fn is_moving(&self) -> bool {
        self.speed_mps > MOVING_MPS
    }
}

/// Whether a car changes its direction anywhere.
pub fn turns(travel: &[Travel]) -> bool {
    let mut directions_rad = travel.iter().filter(|at| at.is_moving()).map(|at| at.direction_rad);
    let Some(first_rad) = directions_rad.next() else { return false };
    directions_rad.any(|direction_rad| (direction_rad - first_rad).wrap_angle().abs() > TURNED_RAD)
}

/// The speed at each row.
pub fn speeds_mps(
    rows: &[LogRow],
    travel: &[Travel],
    columns: &LogColumns,
    units: LogUnits,
    warnings: &mut Vec<String>,
) -> Vec<f64> {
    let unit_mps = columns.heading(LogRole::Speed).and_then(|heading| {
        let stated_mps =
            if heading.text.contains("km") { 1.0 / KMH_PER_MPS } else { units.length_m };
        speed_unit_mps(rows, travel, stated_mps, warnings)
    });
    let speed_mps = |(row, travel): (&LogRow, &Travel)| {
        let logged_mps = unit_mps.map(|unit_mps| row.speed * unit_mps);
        // A fall counts as speed in the log, and here it does not.
        logged_mps
            .filter(|&mps| travel.is_moving() || mps < travel.speed_mps + FALLING_MPS)
            .unwrap_or(travel.speed_mps)
    };
    rows.iter().zip(travel).map(speed_mps).collect()
}

/// The unit that the speed column is truly in. Real logs get the one in their heading wrong.
fn speed_unit_mps(
    rows: &[LogRow],
    travel: &[Travel],
    stated_mps: f64,
    warnings: &mut Vec<String>,
) -> Option<f64> {
    let moving = rows.iter().zip(travel).filter(|(_, travel)| travel.is_moving());
    let ratios = moving.map(|(row, travel)| travel.speed_mps / row.speed).collect();
    let ratio = quantile(ratios, 0.5).unwrap_or(stated_mps);
    let units_mps = [stated_mps, stated_mps / 100.0, 1.0, M_PER_CM, 1.0 / KMH_PER_MPS, MPS_PER_MPH];
    let unit_mps = units_mps.into_iter().find(|unit| (ratio / unit - 1.0).abs() < SPEED_TOLERANCE);
    match unit_mps {
        Some(unit_mps) if unit_mps != stated_mps => {
            let factor = format!("{:.3}", stated_mps / unit_mps).replace(".000", "");
            warnings.push(format!(
                "The log's speed is {factor} times what its positions show, and was corrected"
            ));
        }
        Some(_) => {}
        None => {
            let warning = "The log's speed does not match its positions, so it was taken from them";
            warnings.push(warning.into());
        }
    }
    unit_mps
}

/// One way that a yaw column may be meant.
#[derive(Clone, Copy)]
struct YawReading {
    /// The radians to the right in one of its units. It is negative if the yaw grows to the left.
    unit_rad: f64,
    /// The yaw on Unreal's axes at which it is 0.
    zero_rad: f64,
}

impl YawReading {
    fn yaw_rad(self, row: &LogRow) -> f64 {
        row.yaw * self.unit_rad + self.zero_rad
    }

    /// The mean angle between this reading and the direction of travel.
    fn slip_rad(self, rows: &[LogRow], travel: &[Travel]) -> f64 {
        let mut sum_rad = 0.0;
        let mut count = 0.0;
        for (row, travel) in rows.iter().zip(travel).filter(|(_, travel)| travel.is_moving()) {
            sum_rad += (self.yaw_rad(row) - travel.direction_rad).wrap_angle().abs();
            count += 1.0;
        }
        sum_rad / f64::max(count, 1.0)
    }
}

/// The yaw at each row by the log's own column. `None` if it has none that is of use.
pub fn logged_yaws_rad(
    rows: &[LogRow],
    travel: &[Travel],
    columns: &LogColumns,
    units: LogUnits,
    warnings: &mut Vec<String>,
) -> Option<Vec<f64>> {
    const DEGREE: f64 = 1.0_f64.to_radians();
    let heading = columns.heading(LogRole::Yaw)?;
    // A yaw grows from X toward Y, unless it is a compass's.
    let toward_y = if units.y_north { -1.0 } else { 1.0 };
    let readings = |unit_rad: f64| {
        [
            YawReading { unit_rad: toward_y * unit_rad, zero_rad: 0.0 },
            YawReading { unit_rad: -toward_y * unit_rad, zero_rad: 0.0 },
            YawReading { unit_rad, zero_rad: -FRAC_PI_2 },
        ]
    };
    let [mut reading, ..] = readings(if heading.unit == Some("rad") { 1.0 } else { DEGREE });
    let usual_slip_rad = reading.slip_rad(rows, travel);
    if !columns.is_trace && usual_slip_rad > SLIP_RAD {
        let others = readings(DEGREE).into_iter().chain(readings(1.0));
        let slips = others.map(|other| (other, other.slip_rad(rows, travel)));
        let (best, slip_rad) = slips.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let name = &heading.text;
        if slip_rad > MAX_SLIP_RAD {
            warnings.push(format!(
                "The log's `{name}` does not match its positions, so the yaw was taken from them"
            ));
            return None;
        }
        if slip_rad < usual_slip_rad / 2.0 {
            warnings.push(format!(
                "The log's `{name}` is in another unit or sense than its positions, and was corrected"
            ));
            reading = best;
        }
    }
    Some(rows.iter().map(|row| reading.yaw_rad(row)).collect())
}
