//! `replay`: feeds recorded poses to the driver.

use std::path::PathBuf;

use serde_json::json;

use super::output::{fault_json, open_or_closed, path_json};
use super::{Error, Input, Report};
use crate::formats::{file, poses, trace};
use crate::script::Fault;
use crate::sim::Replay;
use crate::telemetry::SignalGroup;

/// The arguments of `replay`.
#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A table with the columns t,dt,x,y,z,yaw,speed; the path is built from its first row
    #[arg(long, value_name = "FILE.csv")]
    poses: PathBuf,
    /// Write a row for each pose, with what the driver made of it
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl ReplayArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        let samples = file::read(&self.poses, poses::read)?;
        loaded.files.push(self.poses.clone());
        let scenario = &loaded.opened.session.scenario;
        let replay = Replay::new(scenario, &samples).map_err(|error| loaded.sim_error(error))?;
        if let Some(path) = &self.trace {
            let groups = [SignalGroup::Pose, SignalGroup::Driver];
            let signals = groups.map(|group| scenario.setup.tuning.signals_in(group)).concat();
            let convention = &scenario.network.convention;
            file::write(path, &loaded.files, |file| {
                trace::write(file, &replay.frames, &signals, convention)
            })?;
        }

        let mut text = match &replay.course {
            Some(course) => format!(
                "Replayed {} poses from point {} of a path of {} points, {:.1} m, {}.\n",
                replay.frames.len(),
                replay.start_index,
                course.path.point_count(),
                course.path.length_m(),
                open_or_closed(course.path.closed()),
            ),
            None => "The driver builds no path from the first pose.\n".into(),
        };
        let driver = scenario.setup.tuning.name();
        if let Some(Fault { kind, line }) = replay.fault {
            let frame = replay.frames.len().saturating_sub(1);
            text +=
                &format!("Driver error: on line {line} of {driver}, in frame {frame}, {kind}.\n");
        }
        let json = json!({
            "driver": driver,
            "driver_error": fault_json(replay.fault, &replay.frames),
            "path": path_json(replay.course.as_deref(), replay.start_index),
            "frames": replay.frames.len(),
        });
        Ok(Report::new(text, json, loaded.opened.all_warnings()))
    }
}
