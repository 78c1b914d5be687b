//! What is said to be the game's, and what is said to be assumed.

use serde_json::json;
use splinetune::session::{Edit, Sample, View, stored};
use splinetune::vehicle::Preset;

use super::fixtures::{add_ring, car_blueprint, project};
use super::game_builder::{ACTOR, GAME_MODE, Game, Map, PLAYER_START, VEHICLE, class};
use crate::sessions::open;
use crate::support::Folder;
use crate::window::Window;

const NO_DRIVER: &str = "No driver was found in this project";

/// A circuit with much scenery, whose game mode gives the player one of two cars.
fn race() -> Game {
    let game = Game::new();
    game.car("BP_Coupe", 1100.0);
    game.car("BP_Lorry", 5200.0);
    game.naming("GM_Haul", GAME_MODE, "DefaultPawnClass", "BP_Lorry");
    let mut map = Map::new();
    for (label, radius_m) in [
        ("BP_Cones_Inner", 42.0),
        ("BP_Cones_Outer", 58.0),
        ("BP_Tunnel", 66.0),
        ("RoadDecal", 70.0),
        ("Fence", 74.0),
        ("BP_TrackMesh", 51.0),
        ("BP_CPU_Path_Spline", 50.0),
    ] {
        map.circle(ACTOR, label, radius_m);
    }
    map.standing(PLAYER_START, "PlayerStart", 50.0, 90.0);
    map.game_mode(&class("GM_Haul"));
    game.map("Main", map);
    game
}

#[test]
fn commands_say_what_was_found_and_what_was_not() {
    let game = race();
    for command in ["info Game", "run Game --no-remedies"] {
        let output = game.folder.call(command);
        for sentence in [
            "The road is BP_CPU_Path_Spline, going by its name.",
            "The car is BP_Lorry, the default pawn of GM_Haul.",
        ] {
            assert!(output.stdout.contains(sentence), "{}", output.stdout);
        }
        assert!(output.stderr.contains(NO_DRIVER) && !output.stderr.contains("stock component"));
    }
    let listing = game.folder.call("info Game").stdout;
    assert!(listing.lines().nth(1).unwrap().starts_with("  7  BP_CPU_Path_Spline"), "{listing}");
    assert_eq!(game.info("")["default_road"], "BP_CPU_Path_Spline");

    let mut map = Map::new();
    map.circle(ACTOR, "Spline1", 50.0);
    map.circle(ACTOR, "Spline2", 60.0);
    game.map("Main", map);
    let info = game.info("");
    assert!(info["game"].as_array().unwrap().iter().all(|note| note["assumed"] == true));
    let warnings = info["warnings"].to_string();
    assert!(warnings.contains("assumed to be Spline2") && warnings.contains("the preset sports"));
}

#[test]
fn any_car_of_the_project_can_be_named_on_the_command_line() {
    let game = race();
    assert_eq!(game.info("")["cars"], json!(["BP_Lorry", "BP_Coupe"]));
    let coupe = game.info("--vehicle bp_coupe");
    assert_eq!(
        (&coupe["car"], &coupe["values"]["Mass"]["value"]),
        (&json!("BP_Coupe"), &json!(1100))
    );
    let sedan = game.info("--vehicle sedan");
    assert_eq!((&sedan["car"], &sedan["values"]), (&json!("sedan"), &json!({})));
    game.folder.refuses("info Game --vehicle BP_Bus", "BP_Lorry, BP_Coupe");
}

#[test]
fn the_window_shows_the_driven_road_first_and_offers_the_projects_cars() {
    let game = race();
    let mut window = Window::new(Sample::FIRST);
    window.drop_file(game.folder.path("Game/Game.uproject"));
    assert!(window.shows(NO_DRIVER) && window.shows("BP_CPU_Path_Spline"));
    window.picture("unreal_project");

    window.click("Vehicle");
    window.click("Cars of the project");
    window.click("BP_Coupe");
    let session = window.work().session();
    assert_eq!((session.car_name(), session.scenario.setup.vehicle.mass), ("BP_Coupe", 1100.0));
    assert_eq!(session.initial_tuning_name(), "Defaults");
}

#[test]
fn a_picked_car_is_kept_by_a_save_and_follows_a_reload() {
    let game = race();
    let mut session = game.open();
    Edit::ProjectCar("BP_Coupe".into()).apply(&mut session);
    let path = game.folder.path("a.toml");
    game.folder.write("a.toml", stored::write(&session, &View::default(), &path));
    let (mut session, _) = open(&path);
    game.car("BP_Coupe", 1250.0);
    session.reload(&game.open());
    assert_eq!((session.car_name(), session.scenario.setup.vehicle.mass), ("BP_Coupe", 1250.0));
    let scenario = &session.scenario;
    assert_eq!(scenario.route.road(&scenario.network).name, "BP_CPU_Path_Spline");
}

#[test]
fn nothing_of_one_project_is_carried_into_another_as_the_games() {
    let racer = project();
    let (first, _) = open(&racer.path("Racer/Content/Maps/Open.umap"));
    assert_eq!((first.car_name(), first.initial_tuning_name()), ("My car", "In game"));

    let other = Game::new();
    other.map("Main", Map::with_track());
    let (table, _) = racer.open("road.csv", "x,y\n0,0\n50,0\n100,0\n150,10\n");
    let on_a_table = first.moved_to(table);
    assert_eq!(on_a_table.car_name(), "My car");
    for session in [&first, &on_a_table] {
        let moved = session.moved_to(other.open());
        assert!(moved.game.is_empty() && !moved.in_game_known);
        assert_eq!(moved.scenario.setup, other.open().scenario.setup);
    }
}

#[test]
fn a_follower_from_another_file_brings_its_walk() {
    let folder = Folder::new();
    let mut map = Map::new();
    add_ring(&mut map.package, map.level, "LandscapeSplineActor", 5000.0);
    map.standing(PLAYER_START, "PlayerStart", 60.0, 90.0);
    folder.write("Ring.umap", map.package.bytes());
    folder.write("BP_Car.uasset", car_blueprint(VEHICLE, 800.0));
    let run = |options: &str| {
        folder.json(&format!("run Ring.umap --no-remedies --set SearchRadius=1 {options}"))
    };
    // Only the follower's own search fails for a small radius.
    let start = "--start 60,20,0,90";
    assert!(run(start)["route"].is_object());
    assert!(run(&format!("{start} --params BP_Car.uasset"))["route"].is_null());
}

#[test]
fn what_a_parameter_file_leaves_out_suits_the_car() {
    let folder = Folder::new();
    folder.write("one.toml", "HeadingWeight = 0.25\n");
    let export =
        |options: &str| folder.json(&format!("export --format json --vehicle rc10 {options}"));
    assert_eq!(export("--params one.toml")["text"], export("--set HeadingWeight=0.25")["text"]);

    let (mut session, _) = Sample::FIRST.open();
    Edit::Preset(Preset::Rc10).apply(&mut session);
    assert_eq!(session.initial_tuning_name(), "Initial");
}
