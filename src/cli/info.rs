//! `info`: describes the roads in a file.

use serde_json::json;

use super::output::{open_or_closed, rounded};
use super::{Error, Input, Report};

#[derive(clap::Args)]
pub struct Info {
    #[command(flatten)]
    input: Input,
}

impl Info {
    pub fn execute(&self) -> Result<Report, Error> {
        let launch = self.input.load()?.launch;
        let network = &launch.session.scenario.network;
        let mut text = format!("{}: {:.1} m of road\n", network.name, network.length_m());
        let mut roads = Vec::new();
        for (number, road) in (1..).zip(network.roads()) {
            let (points, segments) = (road.points.len(), road.segments.len());
            text += &format!(
                "{number:>3}  {}: {:.1} m, {}, {points} control points, {segments} segments\n",
                road.name,
                road.length_m,
                open_or_closed(road.closed),
            );
            roads.push(json!({
                "name": road.name,
                "length_m": rounded(road.length_m),
                "closed": road.closed,
                "control_points": points,
                "segments": segments,
            }));
        }
        let json = json!({ "name": network.name, "length_m": rounded(network.length_m()), "roads": roads });
        Ok(Report { text, json, warnings: launch.warnings })
    }
}
