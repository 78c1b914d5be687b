//! Levels, Blueprints, C++ and text that several tests share.

use glam::DVec2;

use super::package_writer::Package;
use super::package_writer::Value::{
    Array, Bool, CurveKey, Enum, Float, Object, Rotator, Str, Struct, Vector,
};
use crate::support::Folder;

pub const RING_M: f64 = std::f64::consts::TAU * 50.0;

/// A level, and its `PersistentLevel`.
pub fn level(version: i32) -> (Package, i32) {
    let mut package = Package::new(version);
    let level = package.export("/Script/Engine.Level", 0, "PersistentLevel", Vec::new());
    (package, level)
}

/// A package for one actor of a World Partition level.
pub fn actor_file() -> (Package, i32) {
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

pub fn ring_level(version: i32, radius_cm: f64) -> Vec<u8> {
    let (mut package, level) = level(version);
    add_ring(&mut package, level, "LandscapeSplineActor", radius_cm);
    package.bytes()
}

/// On the ring, facing the way that it is walked. Gives the actor.
pub fn add_standing(package: &mut Package, level: i32, class: &str, label: &'static str) -> i32 {
    let actor = package.export(class, level, label, vec![("ActorLabel", Str(label))]);
    let pose = vec![
        ("RelativeLocation", Vector([6000.0, -100.0, 20.0])),
        ("RelativeRotation", Rotator([0.0, -90.0, 0.0])),
    ];
    let root = package.export("/Script/Engine.SceneComponent", actor, "Root", pose);
    package.set(actor, "RootComponent", Object(root));
    actor
}

pub const HEADER: &str = r#"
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

pub const SOURCE: &str = r#"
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

pub const MOVEMENT: &str = "/Script/ChaosVehicles.ChaosWheeledVehicleMovementComponent";
pub const FOLLOWER: &str = "/Script/Racer.SplineFollowerComponent";

/// A car Blueprint over `parent`, which sets a little of each component.
pub fn car_blueprint(parent: &str, look_ahead: f32) -> Vec<u8> {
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

/// A World Partition level with a ring, a PlayerStart, a car and some scenery, and a second level.
pub fn project() -> Folder {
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

/// A half circle of two segments with no sampled points, from the spline tool.
pub const TOOL_COPY: &str = r#"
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
