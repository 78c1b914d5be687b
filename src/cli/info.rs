//! `info`: describes the roads in a file, and what was read from the game.

use serde_json::{Map, Value, json};

use super::output::{game_notes_text, open_or_closed, rounded};
use super::{Error, Input, Report};
use crate::formats::game::{Found, GameValues};
use crate::formats::read_as::Understood;
use crate::road::Road;
use crate::session::{Session, Topic};

/// The arguments of `info`.
#[derive(clap::Args)]
pub struct InfoArgs {
    #[command(flatten)]
    input: Input,
}

impl InfoArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let opened = self.input.load()?.opened;
        let report =
            Report::new(text(&opened.session), json(&opened.session), opened.all_warnings());
        // The process is about to end, and freeing a million points takes a fifth as long as reading them.
        std::mem::forget(opened);
        Ok(report)
    }
}

fn text(session: &Session) -> String {
    let network = &session.scenario.network;
    let mut text = format!("{}: {:.1} m of road\n", network.name, network.length_m());
    // The driven road comes first, and keeps the number that `--road` knows it by.
    let driven = session.scenario.route.road(network);
    let mut roads: Vec<_> = (1..).zip(network.roads()).collect();
    roads.sort_by_key(|(_, road)| road.id != driven.id);
    for &(number, road) in &roads {
        text += &format!(
            "{number:>3}  {}: {:.1} m, {}, {} control points, {} segments{}\n",
            road.name,
            road.length_m,
            open_or_closed(road.closed),
            road.points.len(),
            road.segments.len(),
            if roads.len() > 1 && road.id == driven.id { " (driven)" } else { "" },
        );
    }
    if let Some(table) = &session.understood {
        text += &format!("Read with {}\n", table.sentence());
    }
    let game = &session.game;
    let mut notes = session.game_notes();
    if let Some((actor, start)) = game.car.as_ref().zip(game.start) {
        notes.retain(|note| note.topic != Topic::Start);
        let at = start.position_m;
        text += &format!(
            "Starts from {actor}, at {:.2},{:.2},{:.2},{:.1}\n",
            at.x, at.y, at.z, start.yaw_deg
        );
    }
    text += &game_notes_text(notes);
    if !session.project_cars().is_empty() {
        text += &format!("Cars for --vehicle: {}\n", car_names(session).join(", "));
    }
    for Found { param, value, origin } in &game.found {
        text += &format!("     {} = {value}, from {origin}\n", param.spec().name);
    }
    text
}

fn json(session: &Session) -> Value {
    let network = &session.scenario.network;
    json!({
        "name": network.name,
        "length_m": rounded(network.length_m()),
        "roads": network.roads().iter().map(road_json).collect::<Vec<_>>(),
        "table": session.understood.as_deref().map(table_json),
        "default_road": session.scenario.route.road(network).name,
        "start": session.game.start,
        "driver": session.scenario.setup.tuning.name(),
        "car": session.car_name(),
        "cars": car_names(session),
        "game": session.game_notes(),
        "values": values_json(&session.game),
        "not_simulated": session.game.unsimulated,
    })
}

fn car_names(session: &Session) -> Vec<&str> {
    session.project_cars().iter().map(|car| car.name.as_str()).collect()
}

fn road_json(road: &Road) -> Value {
    json!({
        "name": road.name,
        "length_m": rounded(road.length_m),
        "closed": road.closed,
        "stock_component_sees_it": road.kind.caveat().is_none(),
        "control_points": road.points.len(),
        "segments": road.segments.len(),
    })
}

fn table_json(table: &Understood) -> Value {
    let columns: Vec<_> = table.columns.axes().map(|column| &table.headings[column]).collect();
    json!({
        "columns": columns,
        "unit": table.unit,
        "y_axis": if table.y_north { "north" } else { "south" },
        "loop": table.closed,
    })
}

fn values_json(game: &GameValues) -> Map<String, Value> {
    let entry = |Found { param, value, origin }: &Found| {
        (param.spec().name.into(), json!({ "value": value, "from": origin }))
    };
    game.found.iter().map(entry).collect()
}
