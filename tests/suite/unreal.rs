//! Levels, Blueprints, C++ and T3D that the tests build themselves.

use std::time::Duration;

use egui::{Event, Key, Modifiers};
use glam::{DVec2, dvec3};
use proptest::prelude::*;
use serde_json::json;
use splinetune::formats::Cause;
use splinetune::jobs::{self, Contents, Reload, Watch};
use splinetune::session::{Sample, View, stored};
use splinetune::sim::Progress;

use crate::package_writer::Value::{
    Array, Bool, CurveKey, Enum, Float, Object, Rotator, Str, Struct, Vector,
};
use crate::package_writer::{Package, VERSIONS};
use crate::sessions::open;
use crate::support::{Folder, assert_near, seeded};
use crate::window::Window;

const RING_M: f64 = std::f64::consts::TAU * 50.0;

/// A level, and its `PersistentLevel`.
fn level(version: i32) -> (Package, i32) {
    let mut package = Package::new(version);
    let level = package.export("/Script/Engine.Level", 0, "PersistentLevel", Vec::new());
    (package, level)
}

/// A package for one actor of a World Partition level.
fn actor_file() -> (Package, i32) {
    let mut package = Package::new(1017);
    let level = package.import("/Game/Maps/Open.Open.PersistentLevel");
    (package, level)
}

/// A circle of four segments about (10 m, 0), 12 m wide. Each point lists its arriving segment
/// first, against the component's order, so the stock walk goes round to the left.
pub fn add_ring(package: &mut Package, level: i32, actor_class: &str, radius_cm: f64) {
    let actor = package.export(
        &format!("/Script/Landscape.{actor_class}"),
        level,
        actor_class,
        vec![("ActorLabel", Str("순환 도로"))],
    );
    let placed = vec![("RelativeLocation", Vector([1000.0, 0.0, 0.0]))];
    let component =
        package.export("/Script/Landscape.LandscapeSplinesComponent", actor, "Splines", placed);
    let at = |quarters: f64, radius_cm: f64| {
        Vector(
            (DVec2::from_angle(quarters * std::f64::consts::FRAC_PI_2) * radius_cm)
                .extend(0.0)
                .into(),
        )
    };
    let points = [0, 1, 2, 3].map(|quarter: u8| {
        let props = vec![("Location", at(quarter.into(), radius_cm))];
        package.export(
            "/Script/Landscape.LandscapeSplineControlPoint",
            component,
            &format!("Point{quarter}"),
            props,
        )
    });
    let segments = [0, 1, 2, 3].map(|quarter: usize| {
        let end = |point: usize| {
            (
                "Connections",
                Struct(
                    "LandscapeSplineSegmentConnection",
                    vec![("ControlPoint", Object(points[point % 4]))],
                ),
            )
        };
        let sample = |step: u8| {
            let at = |offset_cm| at(quarter as f64 + f64::from(step) / 16.0, radius_cm + offset_cm);
            Struct(
                "LandscapeSplineInterpPoint",
                vec![("Center", at(0.0)), ("Left", at(600.0)), ("Right", at(-600.0))],
            )
        };
        let props =
            vec![end(quarter), end(quarter + 1), ("Points", Array((0..=16).map(sample).collect()))];
        package.export(
            "/Script/Landscape.LandscapeSplineSegment",
            component,
            &format!("Segment{quarter}"),
            props,
        )
    });
    for (quarter, point) in points.into_iter().enumerate() {
        let connection = |segment: usize, end| {
            Struct(
                "LandscapeSplineConnection",
                vec![("Segment", Object(segments[segment % 4])), ("End", Bool(end))],
            )
        };
        package.set(
            point,
            "ConnectedSegments",
            Array(vec![connection(quarter + 3, true), connection(quarter, false)]),
        );
    }
    package.set(component, "ControlPoints", Array(points.map(Object).into()));
    package.set(component, "Segments", Array(segments.map(Object).into()));
}

fn ring_level(version: i32, radius_cm: f64) -> Vec<u8> {
    let (mut package, level) = level(version);
    add_ring(&mut package, level, "LandscapeSplineActor", radius_cm);
    package.bytes()
}

/// On the ring, facing the way that it is walked. Gives the actor.
fn add_standing(package: &mut Package, level: i32, class: &str, label: &'static str) -> i32 {
    let actor = package.export(class, level, label, vec![("ActorLabel", Str(label))]);
    let pose = vec![
        ("RelativeLocation", Vector([6000.0, -100.0, 20.0])),
        ("RelativeRotation", Rotator([0.0, -90.0, 0.0])),
    ];
    let root = package.export("/Script/Engine.SceneComponent", actor, "Root", pose);
    package.set(actor, "RootComponent", Object(root));
    actor
}

const HEADER: &str = r#"
#pragma once
UCLASS(ClassGroup=(Custom), meta=(BlueprintSpawnableComponent))
class RACER_API USplineFollowerComponent : public UActorComponent
{
	GENERATED_BODY()
public:
	USplineFollowerComponent();
	float Half() const { float MaxSpeed = 1.f; return MaxSpeed / 2; }
	UPROPERTY(EditAnywhere, Category = "SplineFollower|Speed", meta = (ClampMin = "0"))
	float MaxSpeed = 2000.f;
	// float MinSpeed = 1.f;
	UPROPERTY(EditAnywhere) float LookAheadBase{1000.0f};
	UPROPERTY(EditAnywhere) float MaxYawDelta = 40.f;
	UPROPERTY(EditAnywhere) float HeadingWeight = 0.7f;
	UPROPERTY(EditAnywhere) float LaneOffset;
private:
	float Smoothed = 0.f;
#if 0
	float MinSpeed = 1.f;
#endif
};
class UAutoTuner : public UActorComponent { float LateralFriction = 1.5f; };
UCLASS()
class ARacerPawn : public AWheeledVehiclePawn { GENERATED_BODY() };
UCLASS()
class URacerWheel : public UChaosVehicleWheel { GENERATED_BODY() };
"#;

const SOURCE: &str = r#"
USplineFollowerComponent::USplineFollowerComponent() : DecelRate(4.f), ThrottleGain{0.004f}
{
	MaxYawDelta = 30.f;
	if (bDebug) { MaxSpeed = 1.f; }
	if (bDebug) MaxSpeed = 2.f;
}
ARacerPawn::ARacerPawn()
{
	Driver = CreateDefaultSubobject<USplineFollowerComponent>(TEXT("Follower"));
	Driver->HeadingWeight = 0.4f;
	Driver->LookAheadBase = 900.f;
	Camera->MinSpeed = 5.f;
	auto* Chaos = CastChecked<UChaos>(GetVehicleMovement()); Chaos->EngineSetup.MaxTorque = 640.0f;
	GetChaosVehicleMovement()->TransmissionSetup.ForwardGearRatios.SetNum(2);
	GetChaosVehicleMovement()->TransmissionSetup.ForwardGearRatios[0] = 3.5f;
	GetChaosVehicleMovement()->TransmissionSetup.ForwardGearRatios[1] = 1.5f;
	GetChaosVehicleMovement()->DifferentialSetup.DifferentialType = EVehicleDifferential::AllWheelDrive;
	GetChaosVehicleMovement()->WheelSetups.SetNum(1);
	GetChaosVehicleMovement()->WheelSetups[0].WheelClass = URacerWheel::StaticClass();
	GetChaosVehicleMovement()->WheelSetups[0].BoneName = FName("Wheel");
}
URacerWheel::URacerWheel()
{
	WheelRadius = 35.f;
}
"#;

const MOVEMENT: &str = "/Script/ChaosVehicles.ChaosWheeledVehicleMovementComponent";
const FOLLOWER: &str = "/Script/Racer.SplineFollowerComponent";

/// A car Blueprint over `parent`, which sets a little of each component.
fn car_blueprint(parent: &str, look_ahead: f32) -> Vec<u8> {
    let mut package = Package::new(1012);
    let (_, defaults) = package.blueprint("BP_Car", parent, Vec::new());
    let keys = Struct(
        "RichCurve",
        vec![("Keys", Array(vec![CurveKey(0.0, 200.0), CurveKey(5000.0, 400.0)]))],
    );
    let engine = vec![
        ("MaxRPM", Float(6500.0)),
        ("TorqueCurve", Struct("RuntimeFloatCurve", vec![("EditorCurveData", keys)])),
    ];
    package.export(
        MOVEMENT,
        defaults,
        "VehicleMovementComp",
        vec![("Mass", Float(1800.0)), ("EngineSetup", Struct("VehicleEngineConfig", engine))],
    );
    package.export(
        FOLLOWER,
        defaults,
        "Follower",
        vec![("LookAheadBase", Float(look_ahead)), ("AccelRate", Float(2.0))],
    );
    package.bytes()
}

#[test]
fn a_constant_in_the_users_code_needs_a_code_change() {
    let folder = project();
    let members = "static constexpr float CoastDeadzone = 0.1f; UPROPERTY(EditAnywhere) float SharpCurveSensitivity = 2.f;";
    folder.write(
        "Racer/Source/Racer/Public/Racer.h",
        HEADER.replace("float Smoothed = 0.f;", members),
    );
    let needs_code = |set: &str| {
        let command =
            format!("export Racer/Content/Maps/Open.umap --format ini -o tuning.ini --set {set}");
        folder.json(&command).to_string().contains("needs a code change")
    };
    assert!(needs_code("CoastDeadzone=0.2") && needs_code("CoastDeadzone=0.05"));
    assert!(!needs_code("SharpCurveSensitivity=4"));
}

/// A World Partition level with a ring, a PlayerStart, a car and some scenery, and a second level.
fn project() -> Folder {
    let folder = Folder::new();
    folder.write("Racer/Racer.uproject", "{}");
    folder.write("Racer/Source/Racer/Public/Racer.h", HEADER);
    folder.write("Racer/Source/Racer/Private/Racer.cpp", SOURCE);
    folder
        .write("Racer/Content/cars/BP_Car.uasset", car_blueprint("/Script/Racer.RacerPawn", 800.0));
    folder.write("Racer/Content/Maps/Small.umap", ring_level(1009, 3000.0));
    let (mut map, _) = level(1017);
    map.export("/Script/Engine.WorldPartition", 0, "WorldPartition_0", Vec::new());
    folder.write("Racer/Content/Maps/Open.umap", map.bytes());
    let add = |name: &str, fill: &dyn Fn(&mut Package, i32)| {
        let (mut package, level) = actor_file();
        fill(&mut package, level);
        folder.write(
            &format!("Racer/Content/__ExternalActors__/Maps/Open/{name}.uasset"),
            package.bytes(),
        );
    };
    add("0/A/LAND", &|package, level| add_ring(package, level, "Landscape", 9000.0));
    add("1/B/RING", &|package, level| add_ring(package, level, "LandscapeSplineActor", 5000.0));
    add("2/C/START", &|package, level| {
        _ = add_standing(package, level, "/Script/Engine.PlayerStart", "PlayerStart")
    });
    add("3/D/TREE", &|package, level| {
        _ = add_standing(package, level, "/Script/Engine.StaticMeshActor", "Tree")
    });
    add("4/E/CAR", &|package, level| {
        let car = add_standing(package, level, "/Game/Cars/BP_Car.BP_Car_C", "My car");
        package.export(MOVEMENT, car, "VehicleMovementComp", Vec::new());
        package.export(
            FOLLOWER,
            car,
            "Follower",
            vec![
                ("AccelRate", Float(3.0)),
                ("bHonk", Bool(true)),
                ("CreationMethod", Enum("Native")),
            ],
        );
    });
    folder
}

#[test]
fn a_landscape_spline_reads_the_same_from_every_version() {
    let folder = Folder::new();
    for version in VERSIONS {
        let (session, _) = open(&folder.write("Ring.umap", ring_level(version, 5000.0)));
        let (network, graph) = (&session.scenario.network, session.scenario.network.graph());
        assert_eq!(
            (network.roads()[0].name.as_str(), network.roads()[0].closed),
            ("순환 도로", true)
        );
        assert_near(network.length_m(), RING_M, 0.2);
        assert_near(graph.points[0].position.distance(dvec3(60.0, 0.0, 0.0)), 0.0, 1e-9);
        assert_near(graph.segments[2].widths[5].left_m, 6.0, 1e-9);
        assert_eq!(graph.points[0].segments, [3, 0]);
    }
}

#[test]
fn values_are_layered_as_unreal_layers_them() {
    let folder = project();
    let info = folder.json("info Racer --level open --vehicle offroad");
    for (name, value, origin) in [
        ("MaxSpeed", json!(2000), "Racer.h, line 11"),
        ("ThrottleGain", json!(0.004), "Racer.cpp, line 2"),
        ("DecelRate", json!(4), "Racer.cpp, line 2"),
        ("MaxYawDelta", json!(30), "Racer.cpp, line 4"),
        ("HeadingWeight", json!(0.4), "Racer.cpp, line 11"),
        ("LookAheadBase", json!(800), "BP_Car"),
        ("AccelRate", json!(3), "My car in the level"),
        ("Mass", json!(1800), "BP_Car"),
        ("MaxTorque", json!(640), "Racer.cpp, line 14"),
        ("MaxRPM", json!(6500), "BP_Car"),
        ("TorqueCurve", json!([[0, 0.5], [5000, 1]]), "BP_Car"),
        ("Gears", json!([3.5, 1.5]), "Racer.cpp, line 17"),
        ("Drive", json!("all"), "Racer.cpp, line 18"),
        ("FrontWheelRadius", json!(0.35), "Racer.cpp, line 25"),
    ] {
        assert_eq!(info["values"][name], json!({ "value": value, "from": origin }), "{name}");
    }
    assert!(
        info["values"]["MinSpeed"].is_null() && info["values"]["FinalRatio"].is_null(),
        "these are left to the defaults and the preset"
    );
    assert_eq!(info["not_simulated"], json!(["LaneOffset", "bHonk"]));

    let export = folder.json("export Racer/Racer.uproject --level Maps/Open --format ini");
    assert!(
        export["text"]
            .as_str()
            .unwrap()
            .contains("[/Script/Racer.SplineFollowerComponent]\nMaxSpeed=2000\n")
    );
    assert!(export["warnings"].to_string().contains("LaneOffset, bHonk"));
    let header = folder.json("export --params Racer/Source/Racer/Public/Racer.h --format json");
    assert!(header["text"].as_str().unwrap().contains("\"LookAheadBase\": 1000,"));
}

#[test]
fn under_an_engine_class_what_no_file_sets_is_the_engines_default() {
    let folder = Folder::new();
    folder.write("BP_Car.uasset", car_blueprint("/Script/ChaosVehicles.WheeledVehiclePawn", 800.0));
    let values = &folder.json("info --params BP_Car.uasset")["values"];
    assert_eq!(values["MaxTorque"], json!({ "value": 300, "from": "the engine's default" }));
    assert_eq!(
        (&values["MaxRPM"]["value"], &values["LookAheadBase"]["value"]),
        (&json!(6500), &json!(800))
    );
    assert!(folder.json("info --vehicle BP_Car.uasset")["values"]["LookAheadBase"].is_null());
}

#[test]
fn a_level_drives_the_stock_components_road_from_the_placed_car() {
    let folder = project();
    let (session, _) = open(&folder.path("Racer/Content/Maps/Open.umap"));
    let run = session.scenario.run().unwrap();
    assert!(run.passed() && run.frames[300].tracking.curvature < 0.0);
    assert_near(run.road().unwrap().length_m, RING_M, 0.2);
    assert_eq!(
        (session.game.car.as_deref(), session.in_game.look_ahead_base),
        (Some("My car"), 800.0)
    );
    assert_near(run.frames[0].position().distance(glam::dvec2(60.0, -1.0)), 0.0, 1e-9);

    let path = folder.path("a.toml");
    let (again, _) =
        open(&folder.write("a.toml", stored::write(&session, &View::default(), &path)));
    assert_eq!((&again.game, again.scenario.run().unwrap().errors), (&session.game, run.errors));
    assert!(
        folder.json("run Racer --level Open --road 1")["warnings"]
            .to_string()
            .contains("cannot see this road")
    );

    std::fs::remove_dir_all(folder.path("Racer/Content/__ExternalActors__/Maps/Open/4")).unwrap();
    let (session, _) = open(&folder.path("Racer/Content/Maps/Open.umap"));
    assert_eq!(
        (session.game.car.as_deref(), session.in_game.look_ahead_base),
        (Some("PlayerStart"), 1000.0)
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

#[test]
fn a_spline_takes_its_points_and_its_loop_from_its_blueprint() {
    let folder = Folder::new();
    let mut blueprint = Package::new(1009);
    let (class, _) = blueprint.blueprint("BP_Road", "/Script/Engine.Actor", Vec::new());
    let corner = |at: [f64; 3]| {
        Struct(
            "InterpCurvePointVector",
            vec![("OutVal", Vector(at)), ("InterpMode", Enum("CIM_Linear"))],
        )
    };
    let points =
        Array(vec![corner([0.0; 3]), corner([3000.0, 0.0, 0.0]), corner([3000.0, 4000.0, 0.0])]);
    let curves = Struct(
        "SplineCurves",
        vec![("Position", Struct("InterpCurveVector", vec![("Points", points)]))],
    );
    blueprint.export(
        "/Script/Engine.SplineComponent",
        class,
        "Spline_GEN_VARIABLE",
        vec![("SplineCurves", curves), ("bClosedLoop", Bool(true))],
    );

    let (mut package, level) = level(1013);
    let actor = add_standing(&mut package, level, "/Game/BP_Road.BP_Road_C", "Triangle");
    let placed = vec![("AttachParent", Object(actor + 1)), ("RelativeScale3D", Vector([2.0; 3]))];
    package.export("/Script/Engine.SplineComponent", actor, "Spline", placed);
    let path = folder.write("Content/Map.umap", package.bytes());
    folder.refuses("info Content/Map.umap", "its points are in BP_Road, which was not found");

    folder.write("Content/BP_Road.uasset", blueprint.bytes());
    let network = open(&path).0.scenario.network;
    assert_near(network.length_m(), 240.0, 1e-6);
    assert_near(network.graph().points[1].position.distance(dvec3(60.0, -61.0, 0.2)), 0.0, 1e-9);
}

#[test]
fn each_unreadable_package_has_its_own_message() {
    let folder = Folder::new();
    let good = ring_level(1009, 5000.0);
    let patched = |offset: usize, bytes: &[u8]| {
        [&good[..offset], bytes, &good[offset + bytes.len()..]].concat()
    };
    let (mut stub, mut partitioned) = (Package::new(1012), level(1012).0);
    stub.export("/Script/CoreUObject.ObjectRedirector", 0, "Old", Vec::new());
    partitioned.export("/Script/Engine.WorldPartition", 0, "WorldPartition_0", Vec::new());
    for (bytes, expected) in [
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n".to_vec(), "git lfs pull"),
        (patched(12, &[0; 12]), "it is cooked"),
        (patched(41, &0x8000_0000_u32.to_le_bytes()), "it is cooked"),
        (patched(16, &1019_i32.to_le_bytes()), "newer than 5.7"),
        (patched(12, &517_i32.to_le_bytes()), "save it again"),
        (stub.bytes(), "the stub that a rename leaves"),
        (partitioned.bytes(), "World Partition"),
        (good[..good.len() / 2].to_vec(), "cut off"),
        (b"encrypted".to_vec(), "it is not an Unreal package"),
    ] {
        folder.write("Map.umap", bytes);
        folder.refuses("info Map.umap", expected);
    }
}

#[test]
fn a_scan_can_be_cancelled() {
    let (folder, progress) = (project(), Progress::default());
    progress.cancel();
    let error = jobs::open(&folder.path("Racer/Content/Maps/Open.umap"), &progress).unwrap_err();
    assert!(matches!(error.error.cause, Cause::Cancelled));
}

/// A half circle of two segments with no sampled points, from the spline tool.
const TOOL_COPY: &str = r#"
BEGIN_SPLINES
SPLINE LOCATION: X=100.000 Y=200.000 Z=0.000
Begin Object Class=/Script/Landscape.LandscapeSplineControlPoint Name="A"
   Location=(X=5000.000000)
   Rotation=(Yaw=90.000000)
   Width=400.000000
End Object
Begin Object Class=/Script/Landscape.LandscapeSplineControlPoint Name="B"
   Location=(Y=5000.000000)
   Rotation=(Yaw=180.000000)
   CustomProperties Pin (Name="a, (b")
   Tags.RemoveIndex(2)
End Object
Begin Object Class=/Script/Landscape.LandscapeSplineControlPoint Name="C"
   Location=(X=-5000.000000)
   Rotation=(Yaw=90.000000)
End Object
Begin Object Class=/Script/Landscape.LandscapeSplineSegment Name="AB"
   Connections(0)=(ControlPoint="/Script/Landscape.LandscapeSplineControlPoint'/Game/M.M:PersistentLevel.L.S.A'",TangentLen=8284.27)
   Connections(1)=(ControlPoint=/Script/Landscape.LandscapeSplineControlPoint'"B"',TangentLen=-8284.27)
End Object
Begin Object Class=/Script/Landscape.LandscapeSplineSegment Name="CB"
   Connections(0)=(ControlPoint="C",TangentLen=8284.27)
   Connections(1)=(ControlPoint="B",TangentLen=8284.27)
End Object
"#;

#[test]
fn pasted_splines_become_the_road_and_are_saved_inside_the_session() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.0.event(Event::Paste(TOOL_COPY.into()));
    window.0.run();
    assert!(window.shows("may drive the other way"));
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("a.toml"));
    let network = open(&folder.path("a.toml")).0.scenario.network;
    assert_near(network.length_m(), RING_M / 2.0, 0.05);
    assert_near(network.graph().points[0].position.distance(dvec3(1.0, 2.0, 0.0)), 0.0, 1e-9);
    assert_near(network.graph().segments[0].widths[0].left_m, 4.0, 1e-9);
}

#[test]
fn points_of_one_name_can_be_saved_and_opened_again() {
    let objects = &TOOL_COPY[TOOL_COPY.find("Begin Object").unwrap()..];
    let level = format!(
        "Begin Map\nBegin Level\nBegin Actor Class=/Script/Landscape.LandscapeSplineActor Name=Road\n\
        Begin Object Class=/Script/Landscape.LandscapeSplinesComponent Name=S\n{objects}End Object\n\
        End Actor\nEnd Level\nEnd Map\n"
    );
    let again = level.replacen("End Actor\n", &format!("Begin Object Class=/Script/Engine.SceneComponent Name=Inner\n{level}End Object\nEnd Actor\n"), 1);
    let network = Folder::new().open("a.txt", again).0.scenario.network;
    assert_eq!(network.roads().len(), 2);
    let saved = splinetune::formats::road_json::write(&network);
    assert_eq!(Folder::new().open("a.json", saved).0.scenario.network.graph(), network.graph());
}

#[test]
fn a_copied_car_gives_its_values() {
    let text = "Begin Map\nBegin Level\nBegin Actor Class=/Script/Engine.Pawn Name=Car\n\
        Begin Object Class=/Script/Racer.Driver Name=\"Driver\"\nEnd Object\n\
        Begin Object Name=\"Driver\"\nLookAheadBase=650.000000\nEnd Object\nEnd Actor\nEnd Level\nEnd Map\n";
    let Contents::Game(game) = jobs::open_pasted(text, None).unwrap().contents else {
        panic!("it has no road")
    };
    assert_eq!(game.follower().look_ahead_base, 650.0);
    assert!(
        jobs::open_pasted(&text[..text.find("650").unwrap()], None)
            .unwrap_err()
            .to_string()
            .contains("cut off")
    );
}

#[test]
fn a_half_written_level_is_waited_for() {
    let folder = Folder::new();
    let (path, larger) =
        (folder.write("Ring.umap", ring_level(1012, 5000.0)), ring_level(1012, 6000.0));
    let mut watch = Watch::new(vec![path], Default::default(), &Default::default());
    std::thread::sleep(Duration::from_millis(200));
    folder.write("Ring.umap", &larger[..larger.len() / 2]);
    assert!(!matches!(watch.next_within(Duration::from_millis(400)), Some(Reload::Fresh(..))));
    let fresh = (0..20).find_map(|_| {
        folder.write("Ring.umap", &larger);
        if let Some(Reload::Fresh(session, _)) = watch.next_within(Duration::from_secs(1)) {
            Some(session)
        } else {
            None
        }
    });
    assert_near(fresh.unwrap().scenario.network.length_m(), 1.2 * RING_M, 0.3);
}

#[test]
fn saving_in_unreal_updates_the_window_and_keeps_the_tuning_and_the_view() {
    let (mut window, folder) = (Window::new(Sample::FIRST), project());
    window.drop_file(folder.path("Racer/Content/Maps/Open.umap"));
    window.type_into("MaxYawDelta value", "21");
    window.press(Modifiers::NONE, Key::C);
    let save_until =
        |window: &mut Window, name: &str, bytes: Vec<u8>, done: &dyn Fn(&Window) -> bool| {
            let seen = (0..50).any(|_| {
                folder.write(name, &bytes);
                std::thread::sleep(Duration::from_millis(300));
                window.0.run_steps(2);
                done(window)
            });
            assert!(seen, "{name} was not reloaded");
        };
    let (mut ring, level) = actor_file();
    add_ring(&mut ring, level, "LandscapeSplineActor", 5100.0);
    let longer =
        |window: &Window| window.work().run().unwrap().road().unwrap().length_m > 1.01 * RING_M;
    save_until(
        &mut window,
        "Racer/Content/__ExternalActors__/Maps/Open/1/B/RING.uasset",
        ring.bytes(),
        &longer,
    );
    let pinned = |window: &Window| window.work().session().in_game.look_ahead_base == 700.0;
    save_until(
        &mut window,
        "Racer/Content/cars/BP_Car.uasset",
        car_blueprint("/Script/Racer.RacerPawn", 700.0),
        &pinned,
    );
    assert_eq!(
        (
            window.tuning().max_yaw_delta,
            window.tuning().look_ahead_base,
            window.work().view.follow_car
        ),
        (21.0, 800.0, true)
    );
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.0.run_steps(3);
    assert!(
        window.tuning().max_yaw_delta == 30.0 && longer(&window),
        "undo takes back the edit, and not the save"
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_package_never_panics(
        version in prop::sample::select(&VERSIONS[..]),
        is_level: bool,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[0, 1, 2, 7, 127, 128, 254, 255][..]), 1..5_usize), 1..4),
    ) {
        let mut bytes = if is_level { ring_level(version, 5000.0) } else { car_blueprint("/Script/Engine.Pawn", 800.0) };
        for (place, byte, length) in damage {
            // Half of the damage goes to the tables, which are at the end.
            let start = if length % 2 == 0 { place.index(bytes.len()) } else { bytes.len() - 1 - place.index(1500) };
            bytes.iter_mut().skip(start).take(length).for_each(|old| *old = byte);
        }
        let folder = Folder::new();
        match jobs::open(&folder.write("Map.umap", bytes), &Progress::default()).map(|opened| opened.contents) {
            Ok(Contents::Road(session)) => prop_assert!(session.scenario.network.length_m().is_finite()),
            Ok(_) => {}
            Err(error) => prop_assert!(error.to_string().contains("Map.umap: ")),
        }
    }

    #[test]
    fn damaged_text_never_panics(
        text in prop::sample::select(&[TOOL_COPY, HEADER, SOURCE][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, "([(){}=,;\"'\n.é]|nan|1e308|End Object\n){0,3}"), 1..5),
    ) {
        let mut text: Vec<char> = text.chars().collect();
        for (place, length, replacement) in damage {
            let start = place.index(text.len());
            text.splice(start..text.len().min(start + length), replacement.chars());
        }
        if let Ok(Contents::Road(session)) = jobs::open_pasted(&String::from_iter(text), None).map(|opened| opened.contents) {
            prop_assert!(session.scenario.network.length_m().is_finite());
        }
    }
}
