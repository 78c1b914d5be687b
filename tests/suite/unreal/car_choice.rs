//! Which car of a project is driven.

use serde_json::json;

use super::fixtures::MOVEMENT;
use super::game_builder::{ACTOR, GAME_MODE, Game, Map, VEHICLE, class};
use super::package_writer::Value::{Array, CurveKey, Object, Soft, Struct};

/// A project with a track and three cars, none of which anything names.
fn garage() -> Game {
    let game = Game::new();
    for (name, mass_kg) in [("BP_Coupe", 1100.0), ("BP_Lorry", 5200.0), ("BP_Van", 2400.0)] {
        game.car(name, mass_kg);
    }
    game.map("Main", Map::with_track());
    game
}

#[test]
fn a_placed_car_goes_before_the_levels_game_mode_and_that_before_the_projects() {
    let game = garage();
    game.naming("GM_Default", GAME_MODE, "DefaultPawnClass", "BP_Van");
    game.naming("GM_Base", GAME_MODE, "DefaultPawnClass", "BP_Lorry");
    game.blueprint("GM_Haul", &class("GM_Base"), |_, _| {});
    game.settings("GlobalDefaultGameMode=/Game/GM_Default.GM_Default_C");
    assert_eq!(game.mass_kg(), 2400.0);

    let mut map = Map::with_track();
    map.game_mode(&class("GM_Haul"));
    game.map("Main", map);
    assert_eq!(game.mass_kg(), 5200.0);

    let mut map = Map::with_track();
    map.game_mode(&class("GM_Haul"));
    map.standing(&class("BP_Coupe"), "Mine", 50.0, 90.0);
    game.map("Main", map);
    assert_eq!(game.mass_kg(), 1100.0);
}

#[test]
fn a_game_mode_may_be_chosen_by_the_start_of_the_levels_name() {
    let game = garage();
    game.naming("GM_Haul", GAME_MODE, "DefaultPawnClass", "BP_Lorry");
    game.settings("+GameModeMapPrefixes=(Name=\"Ma\",GameMode=\"/Game/GM_Haul.GM_Haul_C\")");
    assert_eq!(game.mass_kg(), 5200.0);
}

#[test]
fn a_game_mode_in_cpp_names_its_pawn_by_path_or_by_class() {
    let game = garage();
    game.settings(
        "GlobalDefaultGameMode=\"/Script/Template.OldMode\"\n\
        +ActiveClassRedirects=(OldClassName=\"OldMode\",NewClassName=\"RaceMode\")",
    );
    game.write("Source/Game/RaceMode.h", "class GAME_API ARaceMode : public AGameModeBase { };");
    game.write("Source/Game/Kart.h", "class GAME_API AKart : public AWheeledVehiclePawn { };");
    game.write("Source/Game/Kart.cpp", "AKart::AKart() { GetVehicleMovement()->Mass = 180.f; }");
    for (body, mass_kg) in [
        ("DefaultPawnClass = AKart::StaticClass();", 180.0),
        (
            "static ConstructorHelpers::FClassFinder<APawn> Pawn(TEXT(\"/Game/BP_Van\"));
            if (Pawn.Class != NULL) { DefaultPawnClass = Pawn.Class; }",
            2400.0,
        ),
        (
            "DefaultPawnClass = LoadClass<APawn>(nullptr, TEXT(\"/Game/BP_Lorry.BP_Lorry_C\"));",
            5200.0,
        ),
    ] {
        game.write("Source/Game/RaceMode.cpp", format!("ARaceMode::ARaceMode()\n{{\n{body}\n}}"));
        assert_eq!(game.mass_kg(), mass_kg, "{body}");
    }
}

#[test]
fn a_spawner_names_the_car_where_the_player_has_none() {
    let game = garage();
    game.blueprint("BP_Spectator", "/Script/Engine.Pawn", |_, _| {});
    game.naming("GM_Watch", GAME_MODE, "DefaultPawnClass", "BP_Spectator");
    game.naming("BP_Spawner", ACTOR, "CarClass", "BP_Van");
    let with_spawner = |own_class: &dyn Fn(&mut Map) -> Option<_>| {
        let mut map = Map::with_track();
        map.game_mode(&class("GM_Watch"));
        let props = own_class(&mut map).map(|value| ("CarClass", value)).into_iter().collect();
        map.actor(&class("BP_Spawner"), "Spawner", props);
        game.map("Main", map);
        game.mass_kg()
    };
    assert_eq!(with_spawner(&|_| None), 2400.0);
    assert_eq!(with_spawner(&|map| Some(Object(map.package.import(&class("BP_Lorry"))))), 5200.0);
    assert_eq!(with_spawner(&|_| Some(Array(vec![Soft("/Game/BP_Coupe.BP_Coupe_C")]))), 1100.0);
}

#[test]
fn every_car_of_the_project_is_listed_and_none_is_guessed_among_several() {
    let game = garage();
    game.blueprint("BP_RedVan", &class("BP_Van"), |_, _| {});
    game.naming("BP_Checkpoint", ACTOR, "Expected", "BP_Van");
    game.write("Content/BP_Broken.uasset", "version https://git-lfs.github.com/spec/v1");
    let session = game.open();
    let cars = &session.discovery.as_ref().unwrap().cars;
    let names: Vec<_> = cars.iter().map(|car| car.name.as_str()).collect();
    assert_eq!(names, ["BP_Coupe", "BP_Lorry", "BP_RedVan", "BP_Van"]);
    assert!(!session.game.has_vehicle());
}

#[test]
fn keys_that_a_curve_has_twice_are_taken_once() {
    let game = Game::new();
    let curve_of = |keys: &[(f32, f32)]| {
        game.blueprint("BP_Car", VEHICLE, |package, defaults| {
            let keys = Array(keys.iter().map(|&(time, value)| CurveKey(time, value)).collect());
            let data = vec![("EditorCurveData", Struct("RichCurve", vec![("Keys", keys)]))];
            let curve = vec![("SteeringCurve", Struct("RuntimeFloatCurve", data))];
            let setup = vec![("SteeringSetup", Struct("VehicleSteeringConfig", curve))];
            package.export(MOVEMENT, defaults, "VehicleMovementComp", setup);
        });
        let info = game.folder.json("info --vehicle Game/Content/BP_Car.uasset");
        assert_eq!(info["warnings"], json!([]));
        info["values"]["SteeringCurve"]["value"].clone()
    };
    let once = json!([[0, 1], [30, 0.5]]);
    assert_eq!(curve_of(&[(0.0, 1.0), (0.0, 1.0), (30.0, 0.5), (30.0, 0.5)]), once);
    assert_eq!(curve_of(&[(0.0, 1.0), (30.0, 0.5), (0.0, 1.0), (30.0, 0.5)]), once);
    let step = json!([[0, 1], [29.997, 1], [30, 0.5]]);
    assert_eq!(curve_of(&[(0.0, 1.0), (30.0, 1.0), (30.0, 0.5)]), step);
}
