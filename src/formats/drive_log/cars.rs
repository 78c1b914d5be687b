//! Telling apart the cars that share a log, and choosing one.

use glam::DVec2;

use super::row::LogRow;
use crate::formats::Cause;
use crate::formats::log_choice::{LogChoice, Question};

const MAX_CARS: usize = 100;
/// Two rows of one time are the same car's only if they are this near.
const SAME_PLACE_M: f64 = 1e-3;
/// A car may be this far from where its velocity would have taken it,
const SLACK_M: f64 = 3.0;
/// and further by as much as 5 g would move it.
const MAX_ACCELERATION_MPS2: f64 = 50.0;
/// Its first step may be at any speed up to this.
const MAX_FIRST_MPS: f64 = 120.0;
/// A car that never gets this far from its first place does not move.
const MOVES_M: f64 = 1.0;
/// Slower than this, a car stands.
const STANDING_MPS: f64 = 0.02;

/// The rows of one car, from where it moves off. There are three or more, rising in time.
pub fn choose_car(rows: Vec<LogRow>, choice: &LogChoice) -> Result<Vec<LogRow>, Cause> {
    let mut cars: Vec<_> = split_cars(rows)?.into_iter().filter_map(from_moving_off).collect();
    match (cars.len(), choice.car) {
        (0, _) => Err(Cause::Impossible("no car in it moves as much as a metre".into())),
        (1, None) => Ok(cars.remove(0)),
        (count, Some(number)) if (1..=count).contains(&number) => Ok(cars.swap_remove(number - 1)),
        _ => {
            let lines = (1..).zip(&cars).map(|(number, rows)| describe(number, rows));
            Err(Question::Car(lines.collect()).into())
        }
    }
}

fn describe(number: usize, rows: &[LogRow]) -> String {
    let LogRow { position, time_s: from_s, .. } = rows[0];
    let to_s = rows[rows.len() - 1].time_s;
    format!(
        "{number}: from X {:.0} m, Y {:.0} m, {from_s:.1} s to {to_s:.1} s",
        position.x, position.y
    )
}

/// Cars share a log with nothing to tell them apart, so a row goes to the car that it continues.
fn split_cars(rows: Vec<LogRow>) -> Result<Vec<Vec<LogRow>>, Cause> {
    let mut cars: Vec<Vec<LogRow>> = Vec::new();
    for row in rows {
        let misses =
            cars.iter().enumerate().filter_map(|(index, car)| Some((index, miss_m(car, &row)?)));
        match misses.min_by(|(_, a), (_, b)| a.total_cmp(b)) {
            Some((index, _)) => {
                let is_repeat = cars[index].last().is_some_and(|last| last.time_s == row.time_s);
                if !is_repeat {
                    cars[index].push(row);
                }
            }
            None if cars.len() < MAX_CARS => cars.push(vec![row]),
            None => {
                return Err(Cause::Impossible(format!(
                    "its rows do not join up into {MAX_CARS} cars or fewer; check its time and position columns"
                )));
            }
        }
    }
    Ok(cars)
}

/// How far `row` is from where a car was heading. `None` if the car cannot have come there.
fn miss_m(car: &[LogRow], row: &LogRow) -> Option<f64> {
    let last = car.last()?;
    let dt_s = row.time_s - last.time_s;
    let mut reach_m = SLACK_M + 0.5 * MAX_ACCELERATION_MPS2 * dt_s * dt_s;
    let mut velocity = DVec2::ZERO;
    if dt_s == 0.0 {
        reach_m = SAME_PLACE_M;
    } else if let [.., before, _] = car {
        velocity = before.step_to(last) / (last.time_s - before.time_s);
    } else {
        reach_m += MAX_FIRST_MPS * dt_s;
    }
    let miss_m = last.step_to(row).distance(velocity * dt_s);
    (dt_s >= 0.0 && miss_m <= reach_m).then_some(miss_m)
}

/// The rows from the last in which the car stood still, which leaves out the drop at its spawn.
fn from_moving_off(mut rows: Vec<LogRow>) -> Option<Vec<LogRow>> {
    let away = rows.iter().position(|row| rows[0].step_to(row).length() > MOVES_M)?;
    let leaving_mps = |index: usize| rows[index].speed_to_mps(&rows[index + 1]);
    let standing = (0..away).rfind(|&index| leaving_mps(index) < STANDING_MPS);
    let mut first = standing.map_or(0, |index| index + 1);
    // A car creeps for some frames before it has any speed to speak of, and its drive begins there.
    while first > 0
        && first < away
        && leaving_mps(first - 1) > 0.0
        && leaving_mps(first - 1) < leaving_mps(first)
    {
        first -= 1;
    }
    rows.drain(..first);
    (rows.len() >= 3).then_some(rows)
}
