//! Which spline of a level is driven, and from where.

use splinetune::road::Routing;

use super::fixtures::{FOLLOWER, HEADER, actor_file, add_ring};
use super::game_builder::{ACTOR, GAME_MODE, Game, Map, PLAYER_START, VEHICLE, class};
use super::package_writer::VERSIONS;
use super::package_writer::Value::{Array, Float, Name, Object, Soft};
use crate::support::assert_near;

/// A level with a long landscape road and longer scenery.
fn cluttered(mut map: Map) -> Map {
    add_ring(&mut map.package, map.level, "LandscapeSplineActor", 9000.0);
    for (label, radius_m) in [("Cones", 120.0), ("BP_TrackBarrier", 130.0), ("CameraPath", 140.0)] {
        map.circle(ACTOR, label, radius_m);
    }
    map
}

#[test]
fn a_spline_that_is_named_as_a_path_goes_before_the_landscape_and_the_scenery() {
    let game = Game::new();
    for label in ["RacingLine", "BP_CPU_Path_Spline", "ai_spline", "Track", "TrafficLane3"] {
        let mut map = cluttered(Map::new());
        map.circle(ACTOR, label, 50.0);
        game.map("Main", map);
        assert_eq!(game.road(), label);
    }
    game.map("Main", cluttered(Map::new()));
    assert_eq!(game.road(), "순환 도로");
}

#[test]
fn a_tag_or_a_components_name_counts_as_a_name() {
    let game = Game::new();
    let mut map = cluttered(Map::new());
    let tagged = map.circle(ACTOR, "Actor7", 50.0);
    map.package.set(tagged, "Tags", Array(vec![Name("AIPath")]));
    game.map("Main", map);
    assert_eq!(game.road(), "Actor7");

    let mut map = Map::new();
    let circuit = map.actor(ACTOR, "Circuit", Vec::new());
    for (component, radius_m) in [("OuterWall", 60.0), ("RacingLine", 50.0), ("Spline", 52.0)] {
        map.add_circle(circuit, component, radius_m, true);
    }
    game.map("Main", map);
    let scenario = game.open().scenario;
    assert_near(scenario.route.road(&scenario.network).length_m, 314.0, 1.0);
}

#[test]
fn a_short_piece_of_road_does_not_go_before_the_landscape() {
    let game = Game::new();
    let mut map = cluttered(Map::new());
    map.circle(ACTOR, "BP_Road", 6.0);
    map.circle(ACTOR, "AIPath", 0.2);
    game.map("Main", map);
    assert_eq!(game.road(), "순환 도로");
}

#[test]
fn the_spline_that_a_car_refers_to_goes_before_any_name() {
    let game = Game::new();
    game.car("BP_Car", 900.0);
    for version in VERSIONS {
        for is_soft in [false, true] {
            let mut map = cluttered(Map::of_version(version));
            map.circle(ACTOR, "RacingLine", 70.0);
            let wanted = map.circle(ACTOR, "Spline2", 50.0);
            let car = map.standing(&class("BP_Car"), "Rival", 50.0, 90.0);
            let soft = Soft("/Game/Main.Main:PersistentLevel.Spline2");
            map.package.set(car, "Target", if is_soft { soft } else { Object(wanted) });
            game.map("Main", map);
            assert_eq!(game.road(), "Spline2", "version {version}");
        }
    }
}

#[test]
fn a_manager_of_any_name_is_known_by_the_car_that_it_names() {
    let game = Game::new();
    game.car("BP_Comet", 900.0);
    game.naming("BP_Director", ACTOR, "Entrant", "BP_Comet");
    let mut map = cluttered(Map::new());
    map.circle(ACTOR, "Track", 70.0);
    let wanted = Object(map.circle(ACTOR, "Spline2", 50.0));
    let wall = Object(map.circle(ACTOR, "Wall", 80.0));
    map.actor(&class("BP_Director"), "Director", vec![("Line", wanted), ("Outside", wall)]);
    game.map("Main", map);
    assert_eq!(game.road(), "Spline2");
}

#[test]
fn a_reference_is_followed_between_the_files_of_a_partitioned_level() {
    let game = Game::new();
    game.blueprint("BP_TrafficManager", ACTOR, |_, _| {});
    game.blueprint("BP_Slot", PLAYER_START, |_, _| {});
    game.map("Main", cluttered(Map::new()));
    let add = |name: &str, fill: &dyn Fn(&mut Map) -> i32| {
        let (package, level) = actor_file();
        let mut map = Map { package, level };
        fill(&mut map);
        game.write(&format!("Content/__ExternalActors__/Main/{name}.uasset"), map.package.bytes());
    };
    add("A", &|map| map.circle(ACTOR, "Actor1", 50.0));
    add("B", &|map| map.standing(&class("BP_Slot"), "Pole", 50.0, 90.0));
    add("C", &|map| {
        let spline = Object(map.package.import("/Game/Main.Main.PersistentLevel.Actor1.Spline"));
        map.actor(&class("BP_TrafficManager"), "Manager", vec![("Lines", Array(vec![spline]))])
    });
    assert_eq!(game.road(), "Actor1");
    assert_eq!(game.open().game.car.as_deref(), Some("Pole"));
}

#[test]
fn a_spline_whose_class_an_ai_uses_goes_before_any_name() {
    let game = Game::new();
    game.blueprint("BP_Thing", ACTOR, |_, _| {});
    game.naming("BP_Brain", "/Script/AIModule.AIController", "Wanted", "BP_Thing");
    let mut map = cluttered(Map::new());
    map.circle(ACTOR, "OldPath", 70.0);
    map.circle(&class("BP_Thing"), "Thing", 50.0);
    game.map("Main", map);
    assert_eq!(game.road(), "Thing");

    let game = Game::new();
    game.write("Source/Game/Curve.h", "class ACurve : public AActor { };");
    game.write("Source/Game/Brain.h", "class GAME_API ABrain : public AAIController { };");
    game.write("Source/Game/Brain.cpp", "void ABrain::BeginPlay() { TActorIterator<ACurve> It; }");
    let mut map = cluttered(Map::new());
    map.circle("/Script/Game.Curve", "Curve", 50.0);
    game.map("Main", map);
    assert_eq!(game.road(), "Curve");
}

#[test]
fn of_equally_likely_roads_the_one_at_the_start_is_driven() {
    let game = Game::new();
    let mut map = Map::new();
    for (label, radius_m) in [("Lane1", 54.0), ("Lane2", 50.0), ("Lane3", 58.0)] {
        map.circle(ACTOR, label, radius_m);
    }
    map.standing(PLAYER_START, "PlayerStart", 50.5, 90.0);
    game.map("Main", map);
    assert_eq!(game.road(), "Lane2");
}

#[test]
fn a_start_may_be_any_subclass_of_player_start() {
    let game = Game::new();
    game.write("Source/Game/Slot.h", "class GAME_API ASlot : public APlayerStart { };");
    game.blueprint("BP_Base", "/Script/Game.Slot", |_, _| {});
    game.blueprint("BP_Grid", &class("BP_Base"), |_, _| {});
    for start_class in ["/Script/Game.Slot".to_string(), class("BP_Grid")] {
        let mut map = Map::with_track();
        map.standing(PLAYER_START, "PlayerStart", 50.0, 90.0);
        map.standing(&start_class, "Grid10", 52.0, 90.0);
        map.standing(&start_class, "Grid2", 48.0, 90.0);
        map.standing(&start_class, "Grid1", 500.0, 90.0);
        game.map("Main", map);
        let session = game.open();
        assert_eq!(session.game.car.as_deref(), Some("Grid2"));
        assert_near(session.scenario.route.start.unwrap().position_m.x, 48.0, 1e-9);
    }
}

#[test]
fn the_stock_walk_applies_only_where_the_project_has_the_follower() {
    let game = Game::new();
    // The walk goes round this ring to the left, and the start faces the other way.
    let ring = || {
        let mut map = Map::new();
        add_ring(&mut map.package, map.level, "LandscapeSplineActor", 5000.0);
        map.standing(PLAYER_START, "PlayerStart", 60.0, 90.0);
        map
    };
    game.map("Main", ring());
    let scenario = game.open().scenario;
    let run = scenario.run().unwrap();
    assert_eq!(scenario.network.convention.routing, Routing::Facing);
    assert!(run.frames[300].tracking.curvature > 0.0 && run.summary.errors.unwrap().max_m < 5.0);

    // Two of the follower's names are not enough to make another driver the follower.
    let other =
        "class UPilot : public UObject { float ThrottleGain = 1; float LookAheadBase = 9; };";
    game.write("Source/Game/Pilot.h", other);
    let mut map = ring();
    let car = map.standing(ACTOR, "Car", 60.0, 90.0);
    map.package.export("/Script/Game.Pilot", car, "Pilot", Vec::new());
    game.map("Main", map);
    assert_eq!(game.open().scenario.network.convention.routing, Routing::Facing);

    game.write("Source/Game/Follower.h", HEADER);
    let mut map = ring();
    map.circle(ACTOR, "RacingLine", 70.0);
    game.map("Main", map);
    assert_eq!(game.open().scenario.network.convention.routing, Routing::StockWalk);
    assert_eq!(game.road(), "순환 도로");
}

#[test]
fn a_follower_on_the_game_modes_car_is_found() {
    let game = Game::new();
    game.blueprint("BP_Car", VEHICLE, |package, defaults| {
        package.export(FOLLOWER, defaults, "Follower", vec![("LookAheadBase", Float(750.0))]);
    });
    game.naming("GM_Race", GAME_MODE, "DefaultPawnClass", "BP_Car");
    let mut map = Map::with_track();
    map.game_mode(&class("GM_Race"));
    game.map("Main", map);
    assert_eq!(game.info("")["values"]["LookAheadBase"]["value"], 750);
}

#[test]
fn a_spline_that_comes_back_near_its_start_is_a_lap_for_a_placed_car() {
    let game = Game::new();
    let with_gap = || {
        let mut map = Map::new();
        let track = map.actor(ACTOR, "Track", Vec::new());
        map.add_circle(track, "Spline", 50.0, false);
        map
    };
    game.map("Main", with_gap());
    assert_eq!(game.info("")["roads"][0]["closed"], false);

    let mut map = with_gap();
    map.standing(PLAYER_START, "PlayerStart", 50.0, 90.0);
    game.map("Main", map);
    let info = game.info("");
    assert_eq!(info["roads"][0]["closed"], true);
    assert!(info["warnings"].to_string().contains("is driven as a lap"));
}
