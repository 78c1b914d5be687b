//! A project that has the follower is driven as the follower would drive it.

use splinetune::session::{Sample, View, stored};

use super::fixtures::{RING_M, project};
use crate::sessions::open;
use crate::support::{AsFollower, assert_near};
use crate::window::Window;

#[test]
fn a_level_drives_the_stock_components_road_from_the_placed_car() {
    let folder = project();
    let (session, _) = open(&folder.path("Racer/Content/Maps/Open.umap"));
    let run = session.scenario.run().unwrap();
    assert!(run.passed() && run.frames[300].tracking.curvature < 0.0);
    assert_near(run.road().unwrap().length_m, RING_M, 0.2);
    assert_eq!(
        (session.game.car.as_deref(), session.in_game.follower().look_ahead_base),
        (Some("My car"), 800.0)
    );
    assert_near(run.frames[0].position().distance(glam::dvec2(60.0, -1.0)), 0.0, 1e-9);

    let path = folder.path("a.toml");
    let (again, _) =
        open(&folder.write("a.toml", stored::write(&session, &View::default(), &path)));
    assert_eq!(
        (&again.game, again.scenario.run().unwrap().summary.errors),
        (&session.game, run.summary.errors)
    );
    assert!(
        folder.json("run Racer --level Open --road 1")["warnings"]
            .to_string()
            .contains("cannot see this road")
    );

    std::fs::remove_dir_all(folder.path("Racer/Content/__ExternalActors__/Maps/Open/4")).unwrap();
    let (session, _) = open(&folder.path("Racer/Content/Maps/Open.umap"));
    assert_eq!(
        (session.game.car.as_deref(), session.in_game.follower().look_ahead_base),
        (Some("PlayerStart"), 800.0)
    );
}

#[test]
fn a_project_asks_for_its_level_unless_the_editor_has_a_usual_one() {
    let folder = project();
    folder.refuses("run Racer", "give --level one of Maps/Open, Maps/Small");
    folder.write(
        "Racer/Config/DefaultEngine.ini",
        "[/Script/EngineSettings.GameMapsSettings]\nEditorStartupMap=/Game/Maps/Small.Small\n",
    );
    assert_eq!(folder.json("info Racer")["name"], "Small");

    let mut window = Window::new(Sample::FIRST);
    window.drop_file(folder.path("Racer/Racer.uproject"));
    window.menu(&["Maps/Open"]);
    assert!(window.shows("Starts from My car") && window.shows("not simulated: LaneOffset, bHonk"));
    window.click("From the game");
    assert!(window.shows("Racer.cpp, line 14"));
}
