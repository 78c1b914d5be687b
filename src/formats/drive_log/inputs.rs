//! Checking a log's steering, pedals and yaw against what its car does.

use super::columns::{LogColumns, LogRole};
use super::poses::{Travel, turns};
use super::row::LogRow;
use crate::math::Real;

/// A change of speed is measured over this time, to see past the rounding of the positions.
const SPAN_S: f64 = 0.5;
/// A car that gains speed this quickly is not just rolling down a hill.
const DRIVEN_MPS2: f64 = 1.0;
/// A car that loses speed this quickly is not just coasting.
const BRAKED_MPS2: f64 = 5.5;
/// Steering whose correlation with the turning is under this has the other sign.
const OPPOSED: f64 = -0.5;

/// Passes over each column that is 0 in every row though the car shows otherwise. A logger that
/// reads the player's inputs writes such zeros for a car that the AI drives.
pub fn drop_dead_columns(
    rows: &[LogRow],
    travel: &[Travel],
    columns: &mut LogColumns,
    warnings: &mut Vec<String>,
) {
    let is_zero = |value: fn(&LogRow) -> f64| rows.iter().all(|row| value(row) == 0.0);
    let gains_mps2 = speed_gains_mps2(rows, travel);
    let speeds_up = gains_mps2.iter().any(|&gain_mps2| gain_mps2 > DRIVEN_MPS2);
    let brakes = gains_mps2.iter().any(|&gain_mps2| gain_mps2 < -BRAKED_MPS2);
    let throttle_is_dead = is_zero(|row| row.commands.throttle) && speeds_up;
    // The two pedals come from one source, so a brake beside a dead throttle is not believed.
    let beside_dead = throttle_is_dead && columns.has(LogRole::Throttle);

    let mut pass_over = |role: LogRole, deed: &str| {
        if let Some(heading) = columns.heading(role) {
            warnings.push(format!(
                "The log's `{}` is 0 in every row while the car {deed}, so it was passed over",
                heading.text
            ));
        }
        columns.drop_role(role);
    };
    if is_zero(|row| row.speed) {
        pass_over(LogRole::Speed, "moves");
    }
    if is_zero(|row| row.yaw) && turns(travel) {
        pass_over(LogRole::Yaw, "turns");
    }
    if is_zero(|row| row.commands.steer) && turns(travel) {
        pass_over(LogRole::Steering, "turns");
    }
    if throttle_is_dead {
        pass_over(LogRole::Throttle, "speeds up");
    }
    if is_zero(|row| row.commands.brake) && (brakes || beside_dead) {
        pass_over(LogRole::Brake, "changes its speed");
    }
}

/// The acceleration over each span of time, one after another.
fn speed_gains_mps2(rows: &[LogRow], travel: &[Travel]) -> Vec<f64> {
    let mut gains_mps2 = Vec::new();
    let mut from = 0;
    for (to, row) in rows.iter().enumerate() {
        let span_s = row.time_s - rows[from].time_s;
        if span_s >= SPAN_S {
            gains_mps2.push((travel[to].speed_mps - travel[from].speed_mps) / span_s);
            from = to;
        }
    }
    gains_mps2
}

/// Turns round a steering column that is positive to the left, as most outside Unreal are.
pub fn mend_steering_sign(rows: &mut [LogRow], travel: &[Travel], warnings: &mut Vec<String>) {
    let mut product = 0.0;
    let mut size = 0.0;
    for (row, [here, next]) in rows.iter().zip(travel.array_windows()) {
        if here.is_moving() && next.is_moving() {
            let term = row.commands.steer * (next.direction_rad - here.direction_rad).wrap_angle();
            product += term;
            size += term.abs();
        }
    }
    if turns(travel) && product < OPPOSED * size {
        for row in rows {
            row.commands.steer = -row.commands.steer;
        }
        warnings.push("The log's steering is positive to the left, and was turned round".into());
    }
}
