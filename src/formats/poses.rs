//! Recorded poses, for a replay: metres, seconds and degrees, on Unreal's axes.

use super::table::Table;
use super::{Cause, Located, ReadError};
use crate::math::V3;
use crate::road::Network;
use crate::telemetry::{Pose, TimedPose};

const COLUMNS: [&str; 7] = ["t", "dt", "x", "y", "z", "yaw", "speed"];

pub fn read(text: &str) -> Result<Vec<TimedPose>, ReadError> {
    let mut table = Table::new(text, |headings| Table::column(headings, &COLUMNS[..4]).is_some())?;
    let columns = COLUMNS.map(|name| Table::column(&table.headings, &[name]));
    if let Some(missing) = columns.iter().position(Option::is_none) {
        let why =
            format!("it has no column `{}`, and needs {}", COLUMNS[missing], COLUMNS.join(","));
        return Err(Cause::WrongKind { wanted: "a file of poses", why }.into());
    }
    for heading in columns.iter().flatten().map(|&column| &table.headings[column]) {
        if let Some(unit) = heading.unit.filter(|unit| !["m", "s", "deg"].contains(unit)) {
            let why = format!(
                "column {} is in {unit}; poses are in metres, seconds and degrees",
                heading.name
            );
            return Err(Cause::Impossible(why).into());
        }
    }
    if table.headings.iter().any(|heading| heading.name == "speed" && heading.text.contains("km")) {
        return Err(
            Cause::Impossible("column speed is in km/h, and poses are in m/s".into()).into()
        );
    }
    let sample = |(line, [time_s, dt_s, x, y, z, yaw_deg, speed_mps]): (usize, [f64; 7])| {
        let fault = if dt_s < 0.0 {
            "dt is negative".into()
        } else if !(0.0..TimedPose::MAX_SPEED_MPS).contains(&speed_mps) {
            format!("speed must be from 0 to {} m/s", TimedPose::MAX_SPEED_MPS)
        } else if Network::in_world([x, y, z].into()).is_none() {
            "this position is out of the world".into()
        } else {
            let pose =
                Pose { position_m: V3::new(x, y, z), yaw_rad: yaw_deg.to_radians(), speed_mps };
            return Ok(TimedPose { time_s, dt_s, pose });
        };
        Err(Cause::Impossible(fault).at_line(line))
    };
    table.numbers(columns)?.into_iter().map(sample).collect()
}
