//! From the text of a log to one car's drive.

use glam::{DVec2, DVec3};

use super::cars::choose_car;
use super::columns::{LogColumns, LogRole};
use super::inputs::{drop_dead_columns, mend_steering_sign};
use super::poses::{Travel, logged_yaws_rad, speeds_mps};
use super::row::LogRow;
use super::units::{LogUnits, RawFix};
use crate::analysis::DriveLog;
use crate::formats::log_choice::LogChoice;
use crate::formats::table::{Heading, Table};
use crate::formats::{Cause, Located, ReadError};
use crate::road::Network;
use crate::telemetry::{Commands, Pose, Signal, TimedPose};

/// The game's header lies within so many lines of the start.
const HEAD_LINES: usize = 20;

/// Whether some text has the header that the manual gives for a game's log.
pub fn looks_like(text: &str) -> bool {
    let mut lines = text.lines().take(HEAD_LINES).map(str::to_lowercase);
    lines.any(|line| line.contains("timestamp") && line.contains("world_x"))
}

/// Reads a log of a drive on `network`. What had to be assumed is added to `warnings`.
pub fn read(
    text: &str,
    choice: &LogChoice,
    network: &Network,
    warnings: &mut Vec<String>,
) -> Result<DriveLog, ReadError> {
    let mut table = Table::new(text, is_header)?;
    let mut columns = LogColumns::find(&table.headings, choice)?;
    if table.drop_cut_off_row() {
        warnings.push("The log's last row is cut off, and was left out".into());
    }
    columns.drop_blank(&mut table);
    let (rows, units) = read_rows(&mut table, &columns, network, warnings)?;
    let began_s = rows.first().map_or(0.0, |row| row.time_s);
    let mut rows = choose_car(rows, choice)?;

    let travel = Travel::along(&rows);
    if !columns.is_trace {
        drop_dead_columns(&rows, &travel, &mut columns, warnings);
        mend_steering_sign(&mut rows, &travel, warnings);
    }
    let speeds_mps = speeds_mps(&rows, &travel, &columns, units, warnings);
    let yaws_rad = logged_yaws_rad(&rows, &travel, &columns, units, warnings);

    let mut samples = Vec::with_capacity(rows.len());
    for (index, (row, speed_mps)) in rows.iter().zip(speeds_mps).enumerate() {
        if speed_mps >= TimedPose::MAX_SPEED_MPS {
            let why = format!("its speed at {} s is impossible", row.time_s);
            return Err(Cause::Impossible(why).into());
        }
        let yaw_rad = yaws_rad.as_ref().map_or(travel[index].direction_rad, |yaws| yaws[index]);
        samples.push(TimedPose {
            time_s: row.time_s - began_s,
            dt_s: row.time_s - rows[index.saturating_sub(1)].time_s,
            pose: Pose { position_m: row.position.into(), yaw_rad, speed_mps },
        });
    }
    let inputs = [
        (LogRole::Steering, Signal::Steer),
        (LogRole::Throttle, Signal::Throttle),
        (LogRole::Brake, Signal::Brake),
    ];
    let logged = inputs.into_iter().filter(|(role, _)| columns.has(*role));
    Ok(DriveLog {
        samples,
        commands: rows.iter().map(|row| row.commands).collect(),
        logged: logged.map(|(_, signal)| signal).collect(),
        has_yaw: yaws_rad.is_some(),
    })
}

/// A header names three columns or more. A title has words too, but spaces between them.
fn is_header(headings: &[Heading]) -> bool {
    let named = headings.iter().filter(|heading| heading.name.starts_with(char::is_alphabetic));
    let has_x = Table::column(headings, LogRole::X.headings()).is_some();
    named.count() >= 3 && (has_x || headings.iter().all(|heading| !heading.text.contains(' ')))
}

/// The rows of all the cars, and the units that they were in.
fn read_rows(
    table: &mut Table,
    columns: &LogColumns,
    network: &Network,
    warnings: &mut Vec<String>,
) -> Result<(Vec<LogRow>, LogUnits), ReadError> {
    use LogRole::{Brake, Speed, Steering, Throttle, Time, X, Y, Yaw, Z};
    let roles = [Time, X, Y, Z, Speed, Yaw, Steering, Throttle, Brake];
    let numbers = table.numbers(roles.map(|role| columns.index(role)))?;
    let fixes: Vec<_> = numbers
        .iter()
        .map(|&(_, [time, x, y, ..])| RawFix { time, place: DVec2::new(x, y) })
        .collect();
    let units = LogUnits::of(&fixes, columns, network, warnings);

    let mut rows = Vec::with_capacity(numbers.len());
    for (line, [time, x, y, z, speed, yaw, steer, throttle, brake]) in numbers {
        let Some(position) = Network::in_world(units.to_world(DVec3::new(x, y, z))) else {
            return Err(Cause::Impossible("this position is out of the world".into()).at_line(line));
        };
        rows.push(LogRow {
            time_s: time * units.time_s,
            position,
            speed: speed.abs(),
            yaw,
            commands: Commands { steer, throttle, brake },
        });
    }
    Ok((rows, units))
}
