//! A project's own driver: how it is noticed, and how a driver file gets its values.

use serde_json::{Value, json};
use splinetune::driver::Tuning;
use splinetune::driver::file::DriverFile;
use splinetune::session::{DriverChoice, Edit, Sample, Session};

use super::game_builder::{ACTOR, Game, Map, VEHICLE, class};
use super::package_writer::Value::{Array, Float, Name, Object, Struct, Vector};
use crate::window::Window;

const MINE: &str = "UPROPERTY(EditAnywhere) float Reach = 1.f;
UPROPERTY(EditAnywhere) float Sharpness = 1.f;
UPROPERTY(EditAnywhere) float MaxSpeed = 1.f;
UPROPERTY(EditAnywhere) FVector Offset = FVector(1, 1, 1);
UPROPERTY(EditAnywhere) float Gains[2] = {1.f, 1.f};
void Tick(float DeltaTime) { Movement->SetThrottleInput(0.3f); }";

const HEADER: &str = "UCLASS() class GAME_API URacer : public UActorComponent
{
    GENERATED_BODY()
public:
    virtual void TickComponent(float DeltaTime, ELevelTick Type, FActorComponentTickFunction* Tick) override;
    UPROPERTY(EditAnywhere) float Reach = 700.f;
    UPROPERTY(EditAnywhere) float Sharpness = 2.f;
    UPROPERTY(EditAnywhere) float MaxSpeed = 30.f;
    UPROPERTY(EditAnywhere) FVector Offset = FVector(0.f, 150.f, 0.f);
    UPROPERTY(EditAnywhere) float Gains[2] = {0.5f, 4.f};
};";

const SOURCE: &str =
    "void URacer::TickComponent(float DeltaTime, ELevelTick Type, FActorComponentTickFunction* Tick)
{
    const FVector Aim = Spline->GetLocationAtDistanceAlongSpline(Reach, ESplineCoordinateSpace::World);
    Movement->SetSteeringInput(Aim.Y * Sharpness);
}";

const FOLLOWER: &str = "class GAME_API USplineFollowerComponent : public UActorComponent
{
    UPROPERTY(EditAnywhere) float LookAheadBase = 777.f;
    UPROPERTY(EditAnywhere) float MaxSpeed = 1234.f;
};";

const RACER: &str = "/Script/Game.Racer";

fn empty_game() -> Game {
    let game = Game::new();
    game.map("Main", Map::with_track());
    game.folder.write("mine.inl", MINE);
    game
}

fn game_with_racer() -> Game {
    let game = empty_game();
    game.write("Source/Game/Public/Racer.h", HEADER);
    game.write("Source/Game/Private/Racer.cpp", SOURCE);
    game
}

/// A Blueprint whose graph calls these functions.
fn blueprint_calling(game: &Game, name: &str, parent: &str, functions: &[&str]) {
    game.blueprint(name, parent, |package, _| {
        for function in functions {
            package.import(&format!("/Script/Engine.Library.{function}"));
        }
    });
}

fn offer(game: &Game) -> Value {
    let info = game.info("");
    let mut offers = info["game"].as_array().unwrap().iter().map(|note| &note["offer"]);
    offers.find(|offer| !offer.is_null()).cloned().unwrap_or_default()
}

fn choose_mine(session: &mut Session) {
    Edit::from(DriverChoice::of(DriverFile::compile("mine.inl", MINE).unwrap())).apply(session);
}

#[track_caller]
fn number(tuning: &Tuning, name: &str) -> f32 {
    tuning.values().find(|(spec, _)| spec.name == name).unwrap().1.number().unwrap()
}

#[test]
fn values_come_from_the_cpp_then_the_blueprint_then_the_placed_car() {
    let game = game_with_racer();
    game.blueprint("BP_Car", VEHICLE, |package, _| {
        let values = vec![("Sharpness", Float(3.0)), ("MaxSpeed", Float(40.0))];
        package.export(RACER, 0, "Racer_GEN_VARIABLE", values);
    });
    let values = &game.info("--driver mine.inl")["values"];
    for (name, value) in
        [("Reach", 700.0), ("MaxSpeed", 40.0), ("Offset.Y", 150.0), ("Gains[1]", 4.0)]
    {
        assert_eq!(values[name]["value"].as_f64(), Some(value), "{name} in {values}");
    }

    let mut map = Map::with_track();
    let car = map.standing(&class("BP_Car"), "Rival", 50.0, 90.0);
    let own = vec![("MaxSpeed", Float(50.0)), ("Offset", Vector([0.0, -80.0, 0.0]))];
    map.package.export(RACER, car, "Racer", own);
    game.map("Main", map);
    let mut session = game.open();
    assert!(!session.in_game_known);
    choose_mine(&mut session);
    assert_eq!(session.initial_tuning_name(), "In game");
    assert_eq!(session.in_game, session.scenario.setup.tuning);
    let numbers = ["Reach", "Sharpness", "MaxSpeed", "Offset.Y"];
    assert_eq!(numbers.map(|name| number(&session.in_game, name)), [700.0, 3.0, 50.0, -80.0]);
    assert_eq!(session.game.module.as_deref(), Some("Game"));
}

#[test]
fn a_driver_that_was_chosen_first_gets_the_values_and_follows_a_save() {
    let game = game_with_racer();
    let mut session = Sample::FIRST.open().0;
    choose_mine(&mut session);
    Edit::MoveTo(game.open().into()).apply(&mut session);
    assert_eq!(number(&session.scenario.setup.tuning, "Reach"), 700.0);
    assert!(session.depends_on.iter().any(|path| path.ends_with("Racer.h")));

    game.write("Source/Game/Public/Racer.h", HEADER.replace("700.f", "950.f"));
    Edit::Reload(game.open().into()).apply(&mut session);
    assert_eq!(number(&session.in_game, "Reach"), 950.0);
    assert_eq!(number(&session.scenario.setup.tuning, "Reach"), 700.0);
}

#[test]
fn the_followers_values_are_not_another_drivers() {
    let game = empty_game();
    game.write("Source/Game/SplineFollowerComponent.h", FOLLOWER);
    let mut session = Sample::FIRST.open().0;
    choose_mine(&mut session);
    Edit::MoveTo(game.open().into()).apply(&mut session);
    assert_eq!(number(&session.scenario.setup.tuning, "MaxSpeed"), 1.0);
    assert_eq!(number(&session.in_game, "LookAheadBase"), 777.0);

    game.write("Source/Game/Racer.h", HEADER);
    let mut session = game.open();
    choose_mine(&mut session);
    assert_eq!(number(&session.in_game, "MaxSpeed"), 30.0);
    for name in ["follower", "follower-editable"] {
        Edit::from(DriverChoice::of(Tuning::built_in(name).unwrap())).apply(&mut session);
        assert_eq!(session.in_game, session.scenario.setup.tuning);
        assert_eq!(number(&session.in_game, "MaxSpeed"), 1234.0);
    }
}

#[test]
fn a_tuning_that_the_user_pinned_is_stashed_when_the_projects_takes_its_place() {
    let mut session = game_with_racer().open();
    Edit::PinInGame.apply(&mut session);
    let pinned = session.in_game.clone();
    choose_mine(&mut session);
    assert_eq!(session.stashes.iter().map(|stash| &stash.tuning).collect::<Vec<_>>(), [&pinned]);
}

#[test]
fn a_value_that_cannot_be_read_is_warned_of() {
    let game = game_with_racer();
    game.write("Source/Game/Public/Racer.h", HEADER.replace("700.f", "Metres(7)"));
    let warnings = game.info("--driver mine.inl")["warnings"].to_string();
    assert!(warnings.contains("Racer.h, line 6 was not taken"), "{warnings}");
}

#[test]
fn a_cars_controller_gives_its_variables_and_those_left_out_are_zero() {
    let game = empty_game();
    game.blueprint("BP_Brain", "/Script/AIModule.AIController", |package, defaults| {
        package.set(defaults, "Reach", Float(600.0));
        let variable = |name| Struct("BPVariableDescription", vec![("VarName", Name(name))]);
        let variables = Array(["Reach", "Sharpness", "Max Speed"].map(variable).into());
        package.export(
            "/Script/Engine.Blueprint",
            0,
            "BP_Brain",
            vec![("NewVariables", variables)],
        );
    });
    game.blueprint("BP_Car", VEHICLE, |package, defaults| {
        let controller = package.import(&class("BP_Brain"));
        package.set(defaults, "AIControllerClass", Object(controller));
    });
    let mut session = game.open();
    choose_mine(&mut session);
    let numbers = ["Reach", "MaxSpeed", "Gains[0]"].map(|name| number(&session.in_game, name));
    assert_eq!(numbers, [600.0, 0.0, 1.0]);
    assert_eq!(session.game.class.as_deref(), Some("BP_Brain"));
}

#[test]
fn commands_name_a_cpp_driver_and_how_to_draft_it() {
    let game = game_with_racer();
    let offer = offer(&game);
    assert_eq!((&offer["class"], &offer["nearest"]), (&json!("Racer"), &json!("look-ahead")));
    let command = offer["draft_command"].as_str().unwrap();
    assert!(command.contains("Racer.h") && command.contains("Racer.cpp"), "{command}");
    for call in ["info Game", "run Game --no-remedies"] {
        let output = game.folder.call(call);
        for part in ["seems to be Racer, a C++ class", command, "--driver look-ahead"] {
            assert!(output.stdout.contains(part), "{}", output.stdout);
        }
        assert!(output.stderr.contains("none of the values of Racer"), "{}", output.stderr);
    }
}

#[test]
fn a_blueprint_is_offered_the_built_in_driver_that_calls_the_same_functions() {
    let game = empty_game();
    let by_distance = "GetLocationAtDistanceAlongSpline";
    blueprint_calling(&game, "BP_Fence", ACTOR, &[by_distance]);
    blueprint_calling(&game, "BP_Player", VEHICLE, &["SetSteeringInput"]);
    assert_eq!(offer(&game), Value::Null);

    for (functions, nearest) in [
        (&["FindTangentClosestToWorldLocation"][..], "tangent-hop"),
        (&[by_distance, "Atan2"], "look-ahead"),
        (&[by_distance, "SteerIntegral"], "pid"),
        (&[by_distance, "Atan", "Wheel Base"], "pure-pursuit"),
        (&[by_distance, "Atan2", "Wheelbase", "CrossTrackError"], "stanley"),
    ] {
        // It steers through its parent.
        blueprint_calling(&game, "BP_Rival", &class("BP_Player"), functions);
        let expected = json!({"class": "BP_Rival", "draft_command": null, "nearest": nearest});
        assert_eq!(offer(&game), expected);
    }
}

#[test]
fn the_window_offers_the_nearest_driver_and_a_draft() {
    let game = game_with_racer();
    let mut window = Window::new(Sample::FIRST);
    window.drop_file(game.folder.path("Game/Game.uproject"));
    assert!(window.shows("seems to be Racer"));
    window.click("Try look-ahead");
    assert!(window.shows("driven by look-ahead"));
    window.click("Draft a driver file");
    assert!(window.shows("Racer.inl"));
}
