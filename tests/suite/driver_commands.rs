//! Every driver through the built program: each command, its options, and its exports.

use serde_json::Value;
use splinetune::script::BuiltInDriver;

use crate::support::{Folder, project, rows};

/// It has a parameter of each type, and takes two names of the vehicle's and the conditions'.
pub const OWN_DRIVER: &str = r#"// A trade secret.
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 300, UIMax = 2000, Units = "cm"))
float LookAhead = 900.f;
UPROPERTY(EditAnywhere, Category = "Steering")
float MaxSteerAngle{LookAhead / 30.f}, Delay;
UPROPERTY(EditAnywhere, Category = "Steering")
double Gain = /* plain */ 1.0;
UPROPERTY(EditAnywhere, meta = (UIMin = 1, UIMax = 5))
int32 Steps = 2;
UPROPERTY(EditAnywhere)
bool bGentle = true;
UPROPERTY(EditAnywhere)
FVector Shift = FVector(0, 0, 1);
UPROPERTY(EditAnywhere)
float Pedals[2] = {0.3f, 0.4f};
UPROPERTY(VisibleAnywhere)
float Angle;

void Tick(float DeltaTime)
{
    const float Here = Spline->GetDistanceAlongSplineAtLocation(Pawn->GetActorLocation(), ESplineCoordinateSpace::World);
    const FVector Aim = Spline->GetLocationAtDistanceAlongSpline(Here + LookAhead, ESplineCoordinateSpace::World) + Shift;
    const FVector Local = Pawn->GetActorTransform().InverseTransformPosition(Aim);
    Angle = FMath::RadiansToDegrees(FMath::Atan2(Local.Y, Local.X));
    Movement->SetSteeringInput(Gain * Angle / MaxSteerAngle);
    Movement->SetThrottleInput(Pedals[bGentle ? 0 : Steps - 1]);
}
"#;

/// A folder with `mine.inl` and `road.csv`, which is 60 m of a gentle bend.
pub fn with_road_and_driver() -> Folder {
    let folder = Folder::new();
    let point = |step: i32| format!("{},{}\n", 5 * step, f64::from(step * step) / 40.0);
    folder.write("road.csv", format!("x,y\n{}", (0..=12).map(point).collect::<String>()));
    folder.write("mine.inl", OWN_DRIVER);
    folder
}

/// The driver's name and values that some options come to.
fn tuning(folder: &Folder, options: &str) -> (Value, Value) {
    let export = folder.json(&format!("export road.csv --format json {options}"));
    (export["driver"].clone(), serde_json::from_str(export["text"].as_str().unwrap()).unwrap())
}

fn every_command_works_with(driver: &str) {
    let folder = with_road_and_driver();
    folder.write("poses.csv", "t,dt,x,y,z,yaw,speed\n0,0.02,1,0,0,0,5\n0.02,0.02,1.1,0,0,0,5\n");
    let given = format!("road.csv --driver {driver} --vehicle sedan --fps 30");
    for command in
        ["info", "run --trace trace.csv", "replay --poses poses.csv", "export --format toml"]
    {
        assert_eq!(folder.json(&format!("{command} {given}"))["driver"], driver, "{command}");
    }
    assert!(rows(&folder.path("trace.csv")).last().unwrap()["x"] > 50.0);

    let listed = folder.json(&format!("parameters --driver {driver}"));
    let first = &listed["parameters"][0];
    let name = first["name"].as_str().unwrap();
    let default = first["default"].as_f64().unwrap();
    let vary = format!("{name}={default},{}", default * 1.5);
    assert_eq!(folder.json(&format!("sweep {given} -o s.csv --vary {vary}"))["runs"], 2);
    assert!(folder.read("s.csv").starts_with(name));
    let table = folder.json(&format!("table {given} --surfaces dry,wet --timings dedicated"));
    assert_eq!(table["cells"].as_array().unwrap().len(), 2);
    let checked = folder.json(&format!("check {given} --max-error 5 --set RunOff=1000"));
    assert_eq!(checked["results"][0]["driver"], driver);

    let tuned =
        folder.call(&format!("tune {given} -o t.toml --nominal --effort 0.01 --lock {name}"));
    assert!(matches!(tuned.code, Some(0 | 1)), "{}", tuned.stderr);
    assert_eq!(
        tuning(&folder, &format!("--driver {driver} --params t.toml")).1[name],
        first["default"]
    );

    // A fit may be refused, with 1, since the log is so short.
    let fitted = folder.call(&format!("fit {given} --log trace.csv -o car.toml --json"));
    assert!(fitted.stdout.contains("gap_after_m"), "{}", fitted.stderr);
    folder.json(&format!("convert {given} -o route.csv"));
    folder.json(&format!("clip {given} -o clip.gif --frames 0:3 --size 160x120"));
    folder.json(&format!("shot {given} -o window.png --size 320x180"));
    folder.json(&format!("report {given} -o report.html"));
    assert!(folder.read("report.html").contains(&format!("Driver: {driver}")));
}

#[test]
fn every_command_works_with_every_built_in_driver() {
    every_command_works_with("follower");
    for driver in BuiltInDriver::ALL {
        every_command_works_with(driver.name);
    }
}

#[test]
fn every_command_works_with_a_file() {
    every_command_works_with("mine.inl");
}

#[test]
fn the_drivers_are_listed_and_a_printed_one_drives_as_the_built_in_one() {
    let folder = with_road_and_driver();
    let listed = folder.json("drivers")["drivers"].as_array().unwrap().clone();
    assert_eq!(listed.len(), 1 + BuiltInDriver::ALL.len());
    assert_eq!((&listed[0]["name"], &listed[0]["default"]), (&"follower".into(), &true.into()));
    let manual = std::fs::read_to_string(project("docs/drivers.md")).unwrap();
    assert!(
        listed.iter().all(|row| manual.contains(&format!("`{}`", row["name"].as_str().unwrap())))
    );

    folder.write("copy.txt", folder.call("drivers stanley").stdout.replace('\n', "\r\n"));
    let error = |driver| {
        folder.json(&format!("run road.csv --no-remedies --driver {driver}"))["max_error_m"].clone()
    };
    assert_eq!(error("copy.txt"), error("stanley"));
    folder.refuses("drivers stanly", "there are follower, tangent-hop");
    folder.refuses("run --driver stanly", "neither a file nor one of follower");
}

#[test]
fn a_bad_file_gives_a_compilers_message_and_a_fault_its_line_and_frame() {
    let folder = with_road_and_driver();
    folder.write("bad.inl", OWN_DRIVER.replace("= Spline->GetDist", "= MySpline->GetDist"));
    for command in ["run", "check", "parameters"] {
        folder.refuses(&format!("{command} --driver bad.inl"), "--> bad.inl:21:24");
    }
    folder.refuses("run --driver road.csv", "it is not a driver file");
    folder.refuses("run mine.inl", "give it to --driver");
    folder.refuses("run road.csv --driver mine.inl --trace mine.inl", "it is an input");

    let faulty = "road.csv --driver mine.inl --set bGentle=false --set Steps=3";
    folder.write("poses.csv", "t,dt,x,y,z,yaw,speed\n0,0.02,1,0,0,0,5\n");
    for command in ["run", "replay --poses poses.csv"] {
        let fault = &folder.json(&format!("{command} {faulty}"))["driver_error"];
        assert_eq!((&fault["line"], &fault["frame"]), (&26.into(), &0.into()), "{command}");
        let text = folder.call(&format!("{command} {faulty}")).stdout;
        assert!(text.contains("line 26 of mine.inl, in frame 0"), "{text}");
    }
    assert_eq!(folder.call(&format!("check {faulty}")).code, Some(1));
}

#[test]
fn a_drivers_own_names_come_first_and_a_prefix_reaches_ours() {
    let folder = with_road_and_driver();
    let given = "road.csv --driver mine.inl";
    let set = |options: &str| tuning(&folder, &format!("--driver mine.inl --set {options}")).1;
    assert_eq!(set("MaxSteerAngle=5")["MaxSteerAngle"], 5);
    assert_eq!(set("Vehicle.MaxSteerAngle=5")["MaxSteerAngle"], 30);
    assert!(
        folder.call("parameters --driver mine.inl").stdout.contains("| Vehicle.MaxSteerAngle |")
    );

    folder.json(&format!(
        "sweep {given} -o s.csv --vary MaxSteerAngle=20,30 Vehicle.MaxSteerAngle=10,40"
    ));
    assert!(folder.read("s.csv").starts_with("MaxSteerAngle,Vehicle.MaxSteerAngle,"));
    folder
        .call(&format!("tune {given} -o t.toml --nominal --effort 0.01 --range LookAhead=400:500"));
    let tuned = tuning(&folder, "--driver mine.inl --params t.toml").1;
    assert!((400.0..=500.0).contains(&tuned["LookAhead"].as_f64().unwrap()));
}

#[test]
fn values_of_every_type_go_out_in_every_form_and_read_back() {
    let folder = with_road_and_driver();
    let set = "--driver mine.inl --set LookAhead=712.5 --set Delay=0.25 --set Gain=0.3 --set Steps=1 \
               --set bGentle=false --set Shift.Y=-1.5 --set Pedals[1]=0.35";
    let expected = tuning(&folder, set);
    for (form, lines) in [
        ("toml", &["\"Shift.Y\" = -1.5", "Steps = 1\n"][..]),
        ("json", &["\"bGentle\": false"]),
        ("line", &["splinetune(Driver=mine.inl, LookAhead=712.5,"]),
        ("cpp", &["int32 Steps = 1;", "double Gain = 0.3;", "float Pedals[2] = {0.3f, 0.35f};"]),
        ("ini", &["bGentle=False", "Shift=(X=0,Y=-1.5,Z=1)", "Pedals[1]=0.35"]),
        ("python", &["\"Steps\": 1,", "\"Shift\": unreal.Vector(x=0.0, y=-1.5, z=1.0),"]),
        ("paste", &[r#"["Steps","1"],["bGentle","False"]"#]),
        ("datatable", &[",Steps,bGentle,Shift,Pedals\n"]),
        ("header", &["// A trade secret.", "float MaxSteerAngle = 30.f, Delay = 0.25f;"]),
    ] {
        folder.json(&format!("export road.csv {set} --format {form} -o out"));
        let text = folder.read("out");
        assert!(lines.iter().all(|line| text.contains(line)), "{text}");
        assert_eq!(tuning(&folder, "--driver mine.inl --params out"), expected, "{form}");
    }
    assert_eq!(tuning(&folder, "--driver out").1, expected.1);
    assert_eq!(folder.call("export --driver mine.inl --format header").stdout, OWN_DRIVER);
}

#[test]
fn a_file_of_a_built_in_drivers_values_brings_its_driver_and_any_other_names_it() {
    let folder = with_road_and_driver();
    let set = "--driver stanley --set TopSpeed=70";
    for form in ["toml", "json", "line", "cpp", "ini", "python", "paste", "datatable"] {
        folder.json(&format!("export {set} --format {form} -o out"));
        assert_eq!(tuning(&folder, "--params out"), tuning(&folder, set), "{form}");
    }
    let cause = "values of the driver `stanley`, and the driver in use is `pid`";
    folder.refuses("run --driver pid --params out", cause);
    for form in ["toml", "line"] {
        folder.json(&format!("export --driver mine.inl --format {form} -o out"));
        folder.refuses("run --params out", "values of the driver `mine.inl`");
        folder.json(&format!("export --set LookAheadBase=600 --format {form} -o out"));
        folder.refuses("run --driver mine.inl --params out", "values of the driver `follower`");
    }
}

#[test]
fn the_tutorials_export_says_which_pin_gets_which_number() {
    let folder = Folder::new();
    let export = folder.call("export --driver tangent-hop --set FullSteerAngle=40 --format toml");
    for pin in
        ["500 into the pin that multiplies", "-40 into the In Range A", "0.5 into the pin of Set"]
    {
        assert!(export.stdout.contains(pin), "{}", export.stdout);
    }
}
