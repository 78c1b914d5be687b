//! The file's roads, and where the car starts.

use egui::{Button, ScrollArea, Ui};

use crate::app::files::FileAction;
use crate::app::widgets::{caption, section, split_row, typed_field, typed_number};
use crate::app::{Command, Workspace};
use crate::course::{Course, Placement, RouteChoice};
use crate::formats::game::GameValues;
use crate::road::{Network, Road, Routing};
use crate::session::Edit;
use crate::session::Source;

pub fn road(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let scenario = &work.session().scenario;
    let (network, route) = (&scenario.network, &scenario.route);
    section(ui, "Road", if network.roads().len() > 1 { &network.name } else { "" }, true, |ui| {
        let chosen = road_list(ui, network, route, work.run().and_then(|run| run.road()));
        let changed = match route.start {
            None => assumed_start(ui, route, work.run().and_then(|run| run.course.as_deref())),
            Some(start) => placed_start(ui, route, start, network, &work.session().game),
        };
        commands.extend(chosen.or(changed).map(|route| Edit::Route(route).into()));
        if let Some(table) =
            work.session().understood.as_ref().filter(|_| work.session().road_file().is_some())
        {
            ui.label(caption(format!("Read with {}.", table.sentence())));
            commands.extend(
                ui.link(Command::ShowReading.title()).clicked().then_some(Command::ShowReading),
            );
        }
        if work.session().source == Source::Sample
            && ui
                .link("Open your own road…")
                .on_hover_text("An Unreal level or project, a map, a GPS track or a table of points. Dropping its file here works too, as does pasting a copied actor.")
                .clicked()
        {
            commands.push(Command::Browse(FileAction::Open));
        }
    });
    ui.separator();
}

fn road_list(
    ui: &mut Ui,
    network: &Network,
    route: &RouteChoice,
    driven: Option<&Road>,
) -> Option<RouteChoice> {
    let (roads, mut chosen) = (network.roads(), None);
    let row_height = 22.0;
    ScrollArea::vertical().id_salt("roads").max_height(3.6 * row_height).show_rows(
        ui,
        row_height,
        roads.len(),
        |ui, rows| {
            for road in &roads[rows] {
                let driven = driven.is_some_and(|driven| driven.id == road.id);
                let facts = caption(format!(
                    "{:.0} m, {}",
                    road.length_m,
                    if road.branches && network.convention.routing == Routing::Shortest {
                        "network"
                    } else if road.closed {
                        "loop"
                    } else {
                        "open"
                    }
                ));
                let button = Button::new(&road.name)
                    .right_text(facts)
                    .selected(driven && roads.len() > 1)
                    .truncate();
                if ui.add_sized([ui.available_width(), row_height], button).clicked() && !driven {
                    chosen = Some(RouteChoice {
                        road: Some(road.id.clone()),
                        ..route.through(Vec::new())
                    });
                }
            }
        },
    );
    chosen
}

fn assumed_start(ui: &mut Ui, route: &RouteChoice, course: Option<&Course>) -> Option<RouteChoice> {
    let mut changed = None;
    let buttons = |ui: &mut Ui| {
        if ui
            .small_button("Place")
            .on_hover_text("Type a start, or drag the car on the map")
            .clicked()
        {
            changed = course.map(|course| route.starting(Some(course.placed_start(route))));
        }
        if ui
            .add(Button::new("Reverse").small().selected(route.reversed))
            .on_hover_text("Drive the other way")
            .clicked()
        {
            changed = Some(RouteChoice { reversed: !route.reversed, ..route.clone() });
        }
    };
    let words = match (route.via.len(), route.reversed) {
        (0..2, _) => "Start and direction assumed",
        (_, false) => "From A to B",
        (_, true) => "From B to A",
    };
    split_row(ui, 20.0, buttons, |ui| drop(ui.label(caption(words))));
    changed
}

/// The start is typed in the road file's own axes and unit.
fn placed_start(
    ui: &mut Ui,
    route: &RouteChoice,
    start: Placement,
    network: &Network,
    game: &GameValues,
) -> Option<RouteChoice> {
    let convention = network.convention;
    let mut changed = None;
    let how = match network.routing(route.road(network)) {
        _ if game.start == Some(start) => {
            &format!("Starts from {}", game.car.as_deref().unwrap_or_default())
        }
        _ if route.resolved.is_some() => "Placed, on the route that was saved",
        Routing::StockWalk => "Placed; the walk is the game's",
        Routing::Facing | Routing::Shortest => "Placed; it drives the way it faces",
    };
    let clear = |ui: &mut Ui| {
        if ui.small_button("Clear").on_hover_text("Assume a start again").clicked() {
            changed = Some(route.starting(None));
        }
    };
    split_row(ui, 20.0, clear, |ui| drop(ui.add(egui::Label::new(caption(how)).truncate())));

    let in_file = convention.to_file(start.position_m);
    let values = [in_file.x, in_file.y, in_file.z, start.yaw_deg];
    let width = ui.available_width() / 2.0 - 44.0;
    for pair in [[0, 1], [2, 3]] {
        ui.horizontal(|ui| {
            for index in pair {
                let name = ["X", "Y", "Z", "Yaw"][index];
                ui.add_sized([24.0, 20.0], egui::Label::new(caption(name)));
                let unit = if index == 3 { "°" } else { convention.unit_name() };
                let shown = ((values[index] * 100.0).round() / 100.0 + 0.0).to_string();
                let Some(typed) = typed_field(ui, &format!("Start {name}"), &shown, unit, width)
                else {
                    continue;
                };
                let mut values = values;
                values[index] = typed_number(&typed).unwrap_or(f64::NAN);
                let start = Placement {
                    position_m: convention.to_world(glam::DVec3::from_slice(&values)),
                    yaw_deg: values[3],
                };
                changed = start.is_valid().then(|| route.starting(Some(start)));
            }
        });
    }
    changed
}
