//! A log of a drive in the game, on Unreal's axes.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::table::{Heading, Table};
use super::{Cause, Located, ReadError};
use crate::analysis::DriveLog;
use crate::math::{KMH_PER_MPS, M_PER_CM, MPS_PER_MPH};
use crate::road::Network;
use crate::telemetry::{Commands, Pose, Signal, TimedPose};

/// What a column may hold, and the names that it goes by. The first three must be there.
pub const ROLES: [(&str, &[&str]); 9] = [
    ("time", &["timestamp", "time", "t", "seconds"]),
    ("x", &["world_x", "location_x", "pos_x", "x"]),
    ("y", &["world_y", "location_y", "pos_y", "y"]),
    ("z", &["world_z", "location_z", "pos_z", "z"]),
    ("speed", &["velocity_kmh", "speed_kmh", "velocity", "speed"]),
    ("yaw", &["yaw", "heading"]),
    ("steering", &["steeringinput", "steering_input", "steering", "steer"]),
    ("throttle", &["throttle", "throttleinput", "throttle_input"]),
    ("brake", &["brake", "brakeinput", "brake_input"]),
];

const MAX_CARS: usize = 100;

/// The user's answers, where a log is unclear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogChoice {
    /// Counted from 1, among the cars that move.
    pub car: Option<usize>,
    /// A heading for each role.
    pub columns: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Question {
    #[error("it holds several cars; choose one with --log-car: {}", .0.join("; "))]
    Car(Vec<String>),
    #[error("no column is known to hold {role}; choose one with --log-column {role}=NAME, from {}", headings.join(", "))]
    Column { role: &'static str, headings: Vec<String> },
}

struct Row {
    time_s: f64,
    position: DVec3,
    /// In the file's unit.
    speed: f64,
    yaw_deg: f64,
    commands: Commands,
}

pub fn looks_like(text: &str) -> bool {
    text.lines()
        .take(20)
        .map(str::to_lowercase)
        .any(|line| line.contains("timestamp") && line.contains("world_x"))
}

pub fn read(
    text: &str,
    choice: &LogChoice,
    warnings: &mut Vec<String>,
) -> Result<DriveLog, ReadError> {
    let is_header = |headings: &[Heading]| {
        let named =
            headings.iter().filter(|heading| heading.name.starts_with(char::is_alphabetic)).count();
        named >= 3
            && (Table::column(headings, ROLES[1].1).is_some()
                || headings.iter().all(|heading| !heading.text.contains(' ')))
    };
    let mut table = Table::new(text, is_header)?;
    let columns = find_columns(&table.headings, choice)?;
    if table.drop_cut_off_row() {
        warnings.push("The log's last row is cut off, and was left out".into());
    }
    let columns = columns.map(|column| column.filter(|&column| !table.is_blank(column)));
    let heading = |role: usize| columns[role].map(|column| &table.headings[column]);
    // A log is in Unreal's unit unless it says otherwise, or is a trace of ours.
    let is_trace = Table::column(&table.headings, &["dt"]).is_some()
        && heading(1).is_some_and(|x| x.name == "x");
    let unit_m =
        heading(1).and_then(Heading::unit_m).unwrap_or(if is_trace { 1.0 } else { M_PER_CM });
    let stated_mps =
        heading(4).map(|speed| if speed.text.contains("km") { 1.0 / KMH_PER_MPS } else { unit_m });
    let yaw_unit_deg = if heading(5).is_some_and(|yaw| yaw.unit == Some("rad")) {
        1.0_f64.to_degrees()
    } else {
        1.0
    };

    let mut rows = Vec::new();
    for (line, [time_s, x, y, z, speed, yaw, steer, throttle, brake]) in table.numbers(columns)? {
        let position = Network::in_world(DVec3::new(x, y, z) * unit_m);
        let position = position.ok_or_else(|| {
            Cause::Impossible("this position is out of the world".into()).at_line(line)
        })?;
        rows.push(Row {
            time_s,
            position,
            speed: speed.abs(),
            yaw_deg: yaw * yaw_unit_deg,
            commands: Commands { steer, throttle, brake },
        });
    }
    let began_s = rows.first().map_or(0.0, |row| row.time_s);
    let rows = choose_car(split_cars(rows)?, choice)?;
    let logged = [(6, Signal::Steer), (7, Signal::Throttle), (8, Signal::Brake)];
    Ok(DriveLog {
        samples: samples(&rows, began_s, stated_mps, columns[5].is_some(), warnings)?,
        commands: rows.iter().map(|row| row.commands).collect(),
        logged: logged
            .into_iter()
            .filter_map(|(role, signal)| columns[role].and(Some(signal)))
            .collect(),
    })
}

fn find_columns(headings: &[Heading], choice: &LogChoice) -> Result<[Option<usize>; 9], Cause> {
    if headings.is_empty() {
        return Err(Cause::WrongKind {
            wanted: "a drive log",
            why: "it has no header that names its columns".into(),
        });
    }
    let mut columns = [None; 9];
    for (index, (role, names)) in ROLES.into_iter().enumerate() {
        let chosen = choice.columns.get(role);
        columns[index] = match chosen {
            Some(chosen) => {
                headings.iter().position(|heading| heading.text == chosen.to_lowercase())
            }
            None => Table::column(headings, names),
        };
        if columns[index].is_none() && (index < 3 || chosen.is_some()) {
            return Err(Question::Column {
                role,
                headings: headings.iter().map(|heading| heading.text.clone()).collect(),
            }
            .into());
        }
    }
    Ok(columns)
}

fn flat_speed_mps(from: &Row, to: &Row) -> f64 {
    (to.position - from.position).truncate().length() / (to.time_s - from.time_s)
}

/// Cars share a log with nothing to tell them apart, so a row goes to the car that it continues.
fn split_cars(rows: Vec<Row>) -> Result<Vec<Vec<Row>>, Cause> {
    let mut cars: Vec<Vec<Row>> = Vec::new();
    for row in rows {
        let miss_m = |car: &[Row]| {
            let (before, last) = (&car[car.len().saturating_sub(2)], &car[car.len() - 1]);
            let (step_s, dt_s) = (last.time_s - before.time_s, row.time_s - last.time_s);
            let velocity =
                if step_s > 0.0 { (last.position - before.position) / step_s } else { DVec3::ZERO };
            let miss_m = (last.position + velocity * dt_s - row.position).truncate().length();
            // A car may gain 5 g on its guess, and its first step may be at any speed.
            let reach_m = if dt_s == 0.0 {
                1e-3
            } else {
                3.0 + 25.0 * dt_s * dt_s + if step_s > 0.0 { 0.0 } else { 120.0 * dt_s }
            };
            (dt_s >= 0.0 && miss_m <= reach_m).then_some(miss_m)
        };
        let nearest = cars
            .iter()
            .enumerate()
            .filter_map(|(index, car)| Some((index, miss_m(car)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        match nearest {
            Some((index, _))
                if cars[index].last().is_some_and(|last| last.time_s == row.time_s) => {}
            Some((index, _)) => cars[index].push(row),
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

/// The rows from the last in which the car stood still, which leaves out the drop at its spawn.
fn from_moving_off(mut rows: Vec<Row>) -> Option<Vec<Row>> {
    let away =
        rows.iter().position(|row| (row.position - rows[0].position).truncate().length() > 1.0)?;
    let standing =
        rows[..=away].array_windows().rposition(|[from, to]| flat_speed_mps(from, to) < 0.02);
    rows.drain(..standing.map_or(0, |index| index + 1));
    (rows.len() >= 3).then_some(rows)
}

fn choose_car(cars: Vec<Vec<Row>>, choice: &LogChoice) -> Result<Vec<Row>, Cause> {
    let mut cars: Vec<_> = cars.into_iter().filter_map(from_moving_off).collect();
    let describe = |(number, car): (usize, &Vec<Row>)| {
        let (first, last) = (&car[0], &car[car.len() - 1]);
        format!(
            "{number}: from X {:.0} m, Y {:.0} m, {:.1} s to {:.1} s",
            first.position.x, first.position.y, first.time_s, last.time_s
        )
    };
    match (cars.len(), choice.car) {
        (0, _) => Err(Cause::Impossible("no car in it moves as much as a metre".into())),
        (1, None) => Ok(cars.remove(0)),
        (count, Some(number)) if (1..=count).contains(&number) => Ok(cars.swap_remove(number - 1)),
        _ => Err(Question::Car((1..).zip(&cars).map(describe).collect()).into()),
    }
}

/// `stated_mps` is the unit that the speed's heading claims, which real logs get wrong.
fn samples(
    rows: &[Row],
    began_s: f64,
    stated_mps: Option<f64>,
    has_yaw: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<TimedPose>, Cause> {
    let around =
        |index: usize| (&rows[index.saturating_sub(1)], &rows[(index + 1).min(rows.len() - 1)]);
    let derived: Vec<_> =
        (0..rows.len()).map(around).map(|(from, to)| flat_speed_mps(from, to)).collect();
    let mut ratios: Vec<_> = rows
        .iter()
        .zip(&derived)
        .filter(|(_, mps)| **mps > 1.0)
        .map(|(row, mps)| mps / row.speed)
        .collect();
    ratios.sort_by(f64::total_cmp);
    let ratio = ratios.get(ratios.len() / 2).copied().or(stated_mps);
    let units = stated_mps
        .into_iter()
        .flat_map(|stated| [stated, stated / 100.0, 1.0, M_PER_CM, 1.0 / KMH_PER_MPS, MPS_PER_MPH]);
    let unit_mps =
        units.into_iter().find(|unit| ratio.is_some_and(|ratio| (ratio / unit - 1.0).abs() < 0.12));
    match (stated_mps, unit_mps) {
        (Some(stated), Some(unit)) if unit != stated => {
            warnings.push(
                format!(
                    "The log's speed is {:.3} times what its positions show, and was corrected",
                    stated / unit
                )
                .replace(".000", ""),
            );
        }
        (Some(_), None) => warnings
            .push("The log's speed does not match its positions, so it was taken from them".into()),
        _ => {}
    }
    let sample = |(index, row): (usize, &Row)| {
        let (from, to) = around(index);
        let logged = unit_mps.map(|unit| row.speed * unit);
        // A fall counts as speed in the log, and here it does not.
        let speed_mps = logged
            .filter(|&mps| derived[index] > 1.0 || mps < derived[index] + 0.5)
            .unwrap_or(derived[index]);
        let yaw_rad = if has_yaw {
            row.yaw_deg.to_radians()
        } else {
            (to.position - from.position).truncate().to_angle()
        };
        let pose = Pose { position_m: row.position.into(), yaw_rad, speed_mps };
        let sample =
            TimedPose { time_s: row.time_s - began_s, dt_s: row.time_s - from.time_s, pose };
        (speed_mps < TimedPose::MAX_SPEED_MPS).then_some(sample).ok_or_else(|| {
            Cause::Impossible(format!("its speed at {} s is impossible", row.time_s))
        })
    };
    rows.iter().enumerate().map(sample).collect()
}
