//! `info`: describes the roads in a file.

use serde_json::json;

use super::output::{open_or_closed, rounded};
use super::{Error, Input, Report};
use crate::formats::game::Found;

#[derive(clap::Args)]
pub struct Info {
    #[command(flatten)]
    input: Input,
}

impl Info {
    pub fn execute(&self) -> Result<Report, Error> {
        let opened = self.input.load()?.opened;
        let network = &opened.session.scenario.network;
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
            "stock_component_sees_it": road.kind.caveat().is_none(),
                "control_points": points,
                "segments": segments,
            }));
        }
        let understood = opened.session.understood.as_deref();
        text.extend(understood.map(|table| format!("Read with {}\n", table.sentence())));
        let game = &opened.session.game;
        if let Some((car, start)) = game.car.as_ref().zip(game.start) {
            text += &format!(
                "Starts from {car}, at {:.2},{:.2},{:.2},{:.1}\n",
                start.position_m.x, start.position_m.y, start.position_m.z, start.yaw_deg
            );
        }
        let mut values = serde_json::Map::new();
        for Found { param, value, origin } in &game.found {
            text += &format!("     {} = {value}, from {origin}\n", param.spec().name);
            values.insert(param.spec().name.into(), json!({ "value": value, "from": origin }));
        }
        let json = json!({
                    "name": network.name,
                    "length_m": rounded(network.length_m()),
                    "roads": roads,
        "table": understood.map(|table| json!({
        "columns": table.columns.axes().map(|column| &table.headings[column]).collect::<Vec<_>>(),
        "unit": table.unit,
        "y_axis": if table.y_north { "north" } else { "south" },
        "loop": table.closed,
        })),
                    "default_road": opened.session.scenario.route.road(network).name,
                    "start": game.start,
                    "values": values,
                    "not_simulated": game.unsimulated,
                });
        let report = Report::new(text, json, opened.all_warnings());
        // The process is about to end, and freeing a million points takes a fifth as long as reading them.
        std::mem::forget(opened);
        Ok(report)
    }
}
