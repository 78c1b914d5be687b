//! Which level of a project is opened.

use splinetune::session::Sample;

use super::game_builder::{ACTOR, Game, Map};
use super::package_writer::Package;
use crate::window::Window;

fn with_spline(label: &'static str, radius_m: f64) -> Map {
    let mut map = Map::new();
    map.circle(ACTOR, label, radius_m);
    map
}

#[test]
fn a_start_up_level_with_no_road_gives_way_to_the_one_that_has() {
    let game = Game::new();
    game.map("Maps/Ring", Map::with_track());
    game.map("Showroom", with_spline("CameraRail", 90.0));
    for main in [Map::new(), with_spline("CameraPath", 200.0)] {
        game.map("Main", main);
        let info = game.info("");
        assert_eq!(info["name"], "Ring");
        let expected = "The start-up level, Main, has no road, so Maps/Ring was opened";
        assert_eq!(info["warnings"][0], expected);
    }
    assert_eq!(game.info("--level showroom")["name"], "Showroom");

    let mut window = Window::new(Sample::FIRST);
    window.drop_file(game.folder.path("Game/Game.uproject"));
    assert_eq!(window.work().session().scenario.network.name, "Ring");
    assert!(window.shows("has no road, so Maps/Ring was opened"));
}

#[test]
fn of_several_levels_the_one_with_a_drivers_line_is_opened_and_the_others_are_named() {
    let game = Game::new();
    game.settings("EditorStartupMap=/Game/MainMenu.MainMenu");
    game.map("MainMenu", Map::with_track());
    game.map("Alps", with_spline("Spline", 300.0));
    game.map("Harbour", with_spline("AI_Path", 60.0));
    let info = game.info("");
    assert_eq!(info["name"], "Harbour");
    let warning = info["warnings"][0].as_str().unwrap();
    assert!(warning.contains("is a menu") && warning.ends_with("Alps, MainMenu"), "{warning}");
}

#[test]
fn the_games_own_first_level_comes_after_the_editors() {
    let game = Game::new();
    game.map("Harbour", with_spline("AI_Path", 60.0));
    game.map("Ring", Map::with_track());
    game.settings("EditorStartupMap=/Engine/Maps/Entry.Entry\nGameDefaultMap=/Game/ring.ring");
    assert_eq!(game.info("")["name"], "Ring");
}

#[test]
fn a_project_with_no_road_at_all_says_so() {
    let game = Game::new();
    game.map("Main", Map::new());
    game.map("Other", Map::new());
    game.folder.refuses("info Game", "none of its 2 levels has a landscape spline");
    game.write("Content/Other.umap", &Package::new(1013).bytes()[..30]);
    game.folder.refuses("info Game", "Other.umap: it is cut off");
}
