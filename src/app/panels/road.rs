//! The file's roads, and where the car starts.

use egui::{Button, Label, ScrollArea, Ui};

use crate::app::files::FileAction;
use crate::app::widgets::{caption, section, split_row, typed_field, typed_number};
use crate::app::{Command, Workspace};
use crate::course::{Course, Placement, RouteChoice};
use crate::road::{Convention, Network, Road, Routing};
use crate::session::{Edit, Session, Source};

const ROAD_ROW_HEIGHT: f32 = 22.0;
const START_ROW_HEIGHT: f32 = 20.0;
/// A longer list scrolls. The part of a row shows that it does.
const VISIBLE_ROADS: f32 = 5.5;
/// What a field of the start leaves of its half of the row, for its name and the gaps.
const FIELD_NAME_WIDTH: f32 = 44.0;
const WHAT_OPENS: &str = "An Unreal level or project, a map, a GPS track or a table of points. \
    Dropping its file here works too, as does pasting a copied actor.";

pub fn road(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let session = work.session();
    let network = &session.scenario.network;
    let route = &session.scenario.route;
    let note = if network.roads().len() > 1 { network.name.as_str() } else { "" };
    section(ui, "Road", note, true, |ui| {
        let chosen = road_list(ui, session, work.run().and_then(|run| run.road()));
        let changed = match route.start {
            None => assumed_start(ui, route, work.run().and_then(|run| run.course.as_deref())),
            Some(start) => placed_start(ui, session, start),
        };
        if let Some(route) = chosen.or(changed) {
            commands.push(Edit::Route(route).into());
        }
        if let Some(table) = &session.understood
            && session.road_file().is_some()
        {
            ui.label(caption(format!("Read with {}.", table.sentence())));
            if ui.link(Command::ShowReading.title()).clicked() {
                commands.push(Command::ShowReading);
            }
        }
        if session.source == Source::Sample
            && ui.link("Open your own road…").on_hover_text(WHAT_OPENS).clicked()
        {
            commands.push(Command::Browse(FileAction::Open));
        }
    });
    ui.separator();
}

/// The order of the list: the driven road, and then the rest.
struct RoadOrder<'a> {
    /// The places of a level's roads in its network, likeliest first. Others are listed as stored.
    ranking: Option<&'a [usize]>,
    /// Where the driven road would stand if it did not come first.
    driven_rank: usize,
}

impl<'a> RoadOrder<'a> {
    fn new(session: &'a Session, driven: &Road) -> Self {
        let roads = session.scenario.network.roads();
        let ranking = session.discovery.as_ref().map(|discovery| &discovery.ranking[..]);
        // An edit may have added or joined roads.
        let ranking = ranking.filter(|ranking| ranking.len() == roads.len());
        // Roads are stored in the order of their first points, and a map has too many to scan.
        let place = roads.partition_point(|road| road.points[0] < driven.points[0]);
        let place = place.min(roads.len() - 1);
        let ranked = ranking.and_then(|ranking| ranking.iter().position(|&other| other == place));
        Self { ranking, driven_rank: ranked.unwrap_or(place) }
    }

    /// The place in the network of the road in a row.
    fn place(&self, row: usize) -> usize {
        let rank = match row {
            0 => self.driven_rank,
            _ if row <= self.driven_rank => row - 1,
            _ => row,
        };
        self.ranking.map_or(rank, |ranking| ranking[rank])
    }
}

fn road_list(ui: &mut Ui, session: &Session, driven: Option<&Road>) -> Option<RouteChoice> {
    let network = &session.scenario.network;
    let route = &session.scenario.route;
    let roads = network.roads();
    let order = RoadOrder::new(session, driven.unwrap_or_else(|| route.road(network)));
    let height = VISIBLE_ROADS * (ROAD_ROW_HEIGHT + ui.spacing().item_spacing.y);
    // Each driven road has a scroll position of its own, so a newly chosen one shows at the top.
    let list = ScrollArea::vertical().id_salt(("roads", order.driven_rank)).max_height(height);
    let mut chosen = None;
    list.show_rows(ui, ROAD_ROW_HEIGHT, roads.len(), |ui, rows| {
        for road in rows.map(|row| &roads[order.place(row)]) {
            let is_driven = driven.is_some_and(|driven| driven.id == road.id);
            let button = Button::new(&road.name)
                .right_text(caption(facts(network, road)))
                .selected(is_driven && roads.len() > 1)
                .truncate();
            let mut response = ui.add_sized([ui.available_width(), ROAD_ROW_HEIGHT], button);
            if roads.len() > 1 {
                response = response.on_hover_text(&road.name);
            }
            if response.clicked() && !is_driven {
                let road = Some(road.id.clone());
                chosen = Some(RouteChoice { road, ..route.through(Vec::new()) });
            }
        }
    });
    chosen
}

fn facts(network: &Network, road: &Road) -> String {
    let shape = if road.branches && network.convention.routing == Routing::Shortest {
        "network"
    } else if road.closed {
        "loop"
    } else {
        "open"
    };
    format!("{:.0} m, {shape}", road.length_m)
}

fn assumed_start(ui: &mut Ui, route: &RouteChoice, course: Option<&Course>) -> Option<RouteChoice> {
    let mut changed = None;
    let buttons = |ui: &mut Ui| {
        let place = ui.small_button("Place");
        if place.on_hover_text("Type a start, or drag the car on the map").clicked() {
            changed = course.map(|course| route.starting(Some(course.placed_start(route))));
        }
        let reverse = ui.add(Button::new("Reverse").small().selected(route.reversed));
        if reverse.on_hover_text("Drive the other way").clicked() {
            changed = Some(RouteChoice { reversed: !route.reversed, ..route.clone() });
        }
    };
    let words = if route.via.len() < 2 {
        "Start and direction assumed"
    } else if route.reversed {
        "From B to A"
    } else {
        "From A to B"
    };
    split_row(ui, START_ROW_HEIGHT, buttons, |ui| {
        ui.label(caption(words));
    });
    changed
}

fn placed_start(ui: &mut Ui, session: &Session, start: Placement) -> Option<RouteChoice> {
    let network = &session.scenario.network;
    let route = &session.scenario.route;
    let how = if session.game.start == Some(start) {
        &format!("Starts from {}", session.game.car.as_deref().unwrap_or_default())
    } else if route.resolved.is_some() {
        "Placed, on the route that was saved"
    } else if network.routing(route.road(network)) == Routing::StockWalk {
        "Placed; the walk is the game's"
    } else {
        "Placed; it drives the way it faces"
    };
    let mut changed = None;
    let clear = |ui: &mut Ui| {
        if ui.small_button("Clear").on_hover_text("Assume a start again").clicked() {
            changed = Some(route.starting(None));
        }
    };
    split_row(ui, START_ROW_HEIGHT, clear, |ui| {
        ui.add(Label::new(caption(how)).truncate());
    });
    let typed = start_fields(ui, start, network.convention);
    typed.map(|start| route.starting(Some(start))).or(changed)
}

/// The start is typed in the road file's own axes and unit. Gives it if it was changed to a valid one.
fn start_fields(ui: &mut Ui, start: Placement, convention: Convention) -> Option<Placement> {
    let mut in_file = convention.to_file(start.position_m);
    let mut yaw_deg = start.yaw_deg;
    let unit = convention.unit_name();
    let width = ui.available_width() / 2.0 - FIELD_NAME_WIDTH;
    let mut was_typed = false;
    let mut field = |ui: &mut Ui, name: &str, unit: &str, value: &mut f64| {
        ui.add_sized([24.0, START_ROW_HEIGHT], Label::new(caption(name)));
        // Adding zero turns a negative zero into a plain one.
        let shown = ((*value * 100.0).round() / 100.0 + 0.0).to_string();
        if let Some(typed) = typed_field(ui, &format!("Start {name}"), &shown, unit, width) {
            *value = typed_number(&typed).unwrap_or(f64::NAN);
            was_typed = true;
        }
    };
    ui.horizontal(|ui| {
        field(ui, "X", unit, &mut in_file.x);
        field(ui, "Y", unit, &mut in_file.y);
    });
    ui.horizontal(|ui| {
        field(ui, "Z", unit, &mut in_file.z);
        field(ui, "Yaw", "°", &mut yaw_deg);
    });
    let typed = Placement { position_m: convention.to_world(in_file), yaw_deg };
    (was_typed && typed.is_valid()).then_some(typed)
}
