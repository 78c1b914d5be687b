//! A driver file as the driver of runs, batches, findings and Auto-tune.

use glam::{DVec2, DVec3, dvec3};
use splinetune::analysis::findings;
use splinetune::analysis::tune::{self, Goal, TuneRequest};
use splinetune::diagnosis::{Finding, FindingKind};
use splinetune::driver::file::{Debugger, DriverFile, kinds};
use splinetune::driver::{Mark, Tuning};
use splinetune::formats::poses;
use splinetune::params::Value;
use splinetune::script::BuiltInDriver;
use splinetune::session::{Edit, Sample};
use splinetune::sim::{Batch, Param, Progress, Replay, Run, Scenario, Setup};
use splinetune::telemetry::{Outcome, Signal};
use splinetune::vehicle::Preset;

use crate::support::{assert_near, circle, placed, project, ring, rows, scenario, straight, wavy};
use crate::window::Window;

const EXAMPLE: &str = include_str!("../data/drivers/example.inl");

fn driven_by(mut scenario: Scenario, text: &str, values: &str) -> Scenario {
    let file = DriverFile::compile("mine.inl", text).unwrap_or_else(|error| panic!("{error}"));
    let setup = &mut scenario.setup;
    setup.tuning = Tuning::from(file).starting_for(&setup.vehicle);
    for (name, text) in values.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        let param = setup.param(name).unwrap();
        setup.set(param, param.spec().parse(text).unwrap());
    }
    scenario
}

fn on_a_straight(text: &str) -> Scenario {
    driven_by(scenario(straight(100), false), text, "")
}

fn finding(run: &Run, kind: FindingKind) -> Option<Finding> {
    findings(run).into_iter().find(|finding| finding.kind == kind)
}

fn column(run: &Run, name: &str) -> Vec<f64> {
    let signal = run.scenario.setup.tuning.signal_named(name).unwrap();
    run.frames.iter().map(|frame| run.frames.read(signal, frame).unwrap()).collect()
}

/// The recorded run, once a batch has been seen to end in the same way.
fn run_both_ways(scenario: &Scenario) -> Run {
    let run = scenario.run().unwrap();
    let batch =
        Batch::new(scenario).run(std::slice::from_ref(&scenario.setup), &|| false)[0].unwrap();
    assert_eq!(batch.ending.outcome, run.summary.ending.outcome);
    assert_eq!(batch.ending.fault, run.summary.ending.fault);
    assert_near(batch.ending.time_s, run.summary.ending.time_s, 0.002 * batch.ending.time_s + 0.04);
    assert_near(batch.max_error_m(), run.summary.max_error_m(), 0.05);
    run
}

#[test]
fn a_replay_gives_the_commands_of_gcc_on_a_spline_that_starts_at_the_first_point() {
    let road = rows(&project("tests/data/drivers/road.csv"));
    let mut points: Vec<_> =
        road.iter().map(|row| dvec3(row["World_X"], row["World_Y"], 0.0) / 100.0).collect();
    points.pop_if(|last| last.x == road[0]["World_X"] / 100.0);
    let scenario = driven_by(scenario(points.clone(), true), EXAMPLE, "");
    let poses = poses::read(include_str!("../data/drivers/poses.csv")).unwrap();
    let replay = Replay::new(&scenario, &poses).unwrap();
    let first = DVec3::from(replay.course.as_ref().unwrap().spline().location(0.0));
    assert!(first.distance(points[0] * 100.0) < 1e-6);

    let expected = rows(&project("tests/data/drivers/example.expected.csv"));
    for signal in [Signal::Steer, Signal::Throttle, Signal::Brake] {
        let ours = replay.frames.iter().map(|frame| replay.frames.read(signal, frame).unwrap());
        let squares = ours.zip(&expected).map(|(ours, row)| (ours - row[signal.column()]).powi(2));
        assert!((squares.sum::<f64>() / expected.len() as f64).sqrt() < 0.005, "{signal:?}");
    }
}

#[test]
fn every_built_in_driver_gets_round_a_circle_and_to_the_end_of_a_hill() {
    let hill = || {
        (0..40).map(|step| {
            dvec3(5.0 * f64::from(step), (f64::from(step) / 6.0).sin() * 4.0, 0.3 * f64::from(step))
        })
    };
    for driver in BuiltInDriver::ALL {
        let values = match driver {
            BuiltInDriver::TANGENT_HOP => "Throttle=0.4 FullSteerAngle=30 HopDistance=900",
            BuiltInDriver::LOOK_AHEAD => "SteeringGain=4",
            BuiltInDriver::FOLLOWER_EDITABLE => {
                "MaxSpeed=1200 HeadingWeight=0.2 MaxYawDelta=20 CrosstrackGain=0.0003"
            }
            _ => "",
        };
        for road in [scenario(circle(90.0), true), scenario(hill(), false)] {
            let run = run_both_ways(&driven_by(road, driver.text, values));
            assert_eq!(run.summary.ending.outcome, Outcome::Finished, "{}", driver.name);
        }
    }
}

#[test]
fn the_editable_follower_drives_as_the_native_one_does() {
    let mut native = scenario(wavy(), true);
    native.setup.set(native.setup.param("NoSeam").unwrap(), Value::Switch(true));
    let mut editable = driven_by(native.clone(), BuiltInDriver::FOLLOWER_EDITABLE.text, "");
    let defaults = Tuning::default();
    assert!(
        editable
            .setup
            .tuning
            .defaults()
            .values()
            .all(|(spec, value)| defaults.get(spec).is_none_or(|own| own == value))
    );
    editable.setup.tuning.apply(native.setup.tuning.values());
    let [native, editable] = [native, editable].map(|scenario| scenario.run().unwrap().summary);
    assert!(native.finished() && editable.finished());
    assert_near(editable.ending.time_s, native.ending.time_s, 0.01 * native.ending.time_s);
    assert_near(editable.max_error_m(), native.max_error_m(), 0.1);
}

#[test]
fn an_open_road_is_finished_by_reaching_its_end_or_stopping_near_it() {
    let stopping_at = |distance_cm: u32| {
        format!(
            "void Tick(float Dt) {{ const float Pedal = FMath::Min(({distance_cm} - Pawn->GetActorLocation().X) / 2, 800.0) - Movement->GetForwardSpeed();
            Movement->SetThrottleInput(Pedal / 100); Movement->SetBrakeInput(Pawn->GetActorLocation().X > {distance_cm} - 20 ? 1 : -Pedal / 100); }}"
        )
    };
    let flat_out =
        run_both_ways(&on_a_straight("void Tick(float Dt) { Movement->SetThrottleInput(1); }"));
    assert!(flat_out.passed() && flat_out.frames.last().unwrap().pose.speed_mps > 10.0);
    assert!(run_both_ways(&on_a_straight(&stopping_at(9950))).passed());
    assert_eq!(
        on_a_straight(&stopping_at(9700)).run().unwrap().summary.ending.outcome,
        Outcome::Stalled
    );
}

#[test]
fn a_fault_ends_the_run_with_its_line_and_frame() {
    let text = "int32 Frame; float Samples[30];\nvoid Tick(float Dt) {\nSamples[Frame++] = Dt; }";
    let run = run_both_ways(&on_a_straight(text));
    assert_eq!(run.summary.ending.outcome, Outcome::DriverError);
    let found = &findings(&run)[0];
    assert_eq!(
        found.message,
        "On line 3 of mine.inl, in frame 30, index 30 is out of range for an array of 30."
    );
    assert_eq!((found.frame, run.frames.len()), (30, 31));
}

#[test]
fn a_batch_drives_a_car_by_itself_if_its_whole_numbers_outgrow_a_lane() {
    let text = "int32 Seed = 1; void Tick(float Dt) { Seed = (Seed * 48271LL) % 2147483647; Movement->SetThrottleInput(Seed % 2); }";
    assert!(run_both_ways(&on_a_straight(text)).passed());
}

#[test]
fn error_is_measured_from_the_lane_that_the_driver_means_to_keep() {
    let text = BuiltInDriver::LOOK_AHEAD.text;
    let run = run_both_ways(&driven_by(
        scenario(straight(200), false),
        text,
        "LaneOffset=250 SteeringGain=3",
    ));
    assert!(run.passed() && run.summary.max_error_m() < 0.05);
    assert_near(run.frames.last().unwrap().position().y, 2.5, 0.05);
}

#[test]
fn the_handbrake_holds_the_car() {
    let text = "void Tick(float Dt) { const bool bLate = GetWorld()->GetTimeSeconds() > 2;
        Movement->SetThrottleInput(!bLate); Movement->SetHandbrakeInput(bLate); }";
    let run = on_a_straight(text).run().unwrap();
    let [before, after] = [120, 300].map(|frame| run.frames[frame].pose.speed_mps);
    assert!(before > 3.0 && after < 0.1, "{before} and {after}");
}

#[test]
fn signals_keep_their_names_and_units_and_roles_also_have_ours() {
    let run = driven_by(scenario(circle(60.0), true), EXAMPLE, "TopSpeed=50").run().unwrap();
    assert_near(column(&run, "Wanted")[500], 3.6 * column(&run, "target_speed")[500], 1e-9);
    assert_near(column(&run, "Aim.X")[500], 100.0 * column(&run, "aim_x")[500], 1e-9);
    let wanted = run.scenario.setup.tuning.signal_named("Wanted").unwrap();
    assert_eq!(wanted.quantity().unit(), "km/h");
}

#[test]
fn a_drivers_own_names_come_first_and_its_car_values_follow_the_car() {
    let text = r#"UPROPERTY(EditAnywhere) float MaxSteerAngle = 5; UPROPERTY(EditAnywhere) FVector Offset;
        UPROPERTY(EditAnywhere, meta = (FromCar = Wheelbase, Units = "m")) float Base = 1; void Tick(float Dt) {}"#;
    let setup = on_a_straight(text).setup;
    let number = |setup: &Setup, name: &str| setup.number(setup.param(name).unwrap()).unwrap();
    assert_eq!(number(&setup, "MaxSteerAngle"), 5.0);
    assert_eq!(number(&setup, "Vehicle.MaxSteerAngle"), setup.vehicle.max_steer_angle);
    assert!(matches!(setup.param("Offset.Y"), Ok(Param::Driver(_))));

    let mut small = Setup { vehicle: Preset::Rc10.params(), ..setup.clone() };
    small.follow_car_since(&setup);
    assert_near(number(&small, "Base").into(), small.vehicle.wheelbase_m().into(), 1e-3);
}

#[test]
fn an_edit_of_the_file_keeps_the_values_whose_defaults_it_left_alone() {
    let tuning = driven_by(scenario(straight(50), false), EXAMPLE, "Kp=0.5 Ki=0.5").setup.tuning;
    let edited =
        DriverFile::compile("mine.inl", &EXAMPLE.replace("Ki = 0.01f", "Ki = 0.02f")).unwrap();
    let carried = Tuning::File(tuning.as_file().unwrap().carried_to(edited));
    let numbers: Vec<_> = carried.values().filter_map(|(_, value)| value.number()).collect();
    assert_eq!(numbers, [600.0, 0.5, 0.02, 75.0]);
}

#[test]
fn an_unwrapped_distance_is_found_at_the_joint_and_a_wrapped_one_is_not() {
    let run =
        |text: &str| driven_by(scenario(circle(60.0), true), text, "TopSpeed=50").run().unwrap();
    assert_eq!(finding(&run(EXAMPLE), kinds::UNWRAPPED_DISTANCE), None);
    let unwrapped = run(&EXAMPLE.replace("Wrapped(Here + LookAhead", "(Here + LookAhead"));
    let found = finding(&unwrapped, kinds::UNWRAPPED_DISTANCE).unwrap();
    assert!(found.message.starts_with("Line 31 asks for a distance"), "{}", found.message);
    assert_near(unwrapped.frames[found.frame].tracking.distance_m, 367.0, 3.0);
}

#[test]
fn a_closest_point_that_jumps_at_a_crossing_is_found() {
    let eight = ring(120, |angle| DVec2::new(120.0 * angle.cos(), 60.0 * (2.0 * angle).sin()));
    let run = driven_by(scenario(eight, true), EXAMPLE, "TopSpeed=40 Kp=0.02").run().unwrap();
    let found = finding(&run, kinds::CLOSEST_JUMP).unwrap();
    assert!(run.frames[found.frame].position().length() < 3.0, "{}", found.message);
    assert!(found.message.contains("line 30"), "{}", found.message);
}

#[test]
fn a_car_placed_against_a_list_of_points_is_given_the_spline_the_other_way() {
    let scenario = placed(driven_by(scenario(straight(100), false), EXAMPLE, ""), 70.0, 0.0, 180.0);
    let run = scenario.run().unwrap();
    assert!(run.passed());
    assert_near(run.course.unwrap().spline().location(0.0).x, 10_000.0, 1e-6);
}

#[test]
fn any_frame_can_be_run_again_line_by_line_and_shows_what_it_drew() {
    let drawing =
        "DrawDebugPoint(GetWorld(), Aim, 5, FColor::Red); Movement->SetThrottleInput(Pedal);";
    let text = EXAMPLE.replace("Movement->SetThrottleInput(Pedal);", drawing);
    let run = driven_by(scenario(circle(60.0), true), &text, "TopSpeed=50 PositionNoise=0.05")
        .run()
        .unwrap();
    let Setup { tuning, conditions, .. } = &run.scenario.setup;
    let file = tuning.as_file().unwrap();
    let mut debugger =
        Debugger::new(file, run.course.as_ref().unwrap(), &run.frames, conditions.random_seed)
            .unwrap();
    let watches = file.file().script().watches();
    let watch = watches.iter().position(|watch| watch.name == "Wanted").unwrap();
    let wanted = column(&run, "Wanted");
    assert!(debugger.series(watch, 0).into_iter().map(f64::from).eq(wanted.iter().copied()));
    for frame in [700, 3, 400] {
        assert_eq!(
            debugger.trace(frame).unwrap().line(44).unwrap().values[0].numbers,
            [wanted[frame]]
        );
    }
    let marks = tuning.marks(run.moment(400).unwrap());
    assert_eq!(marks.iter().filter(|mark| matches!(mark, Mark::Debug(_))).count(), 1);
}

#[test]
fn auto_tune_moves_the_files_numbers_but_not_its_lane_or_its_car() {
    let lane = "UPROPERTY(EditAnywhere, meta = (Role = LaneOffset)) float Lane = 20;\n";
    let text = format!("{lane}{}", BuiltInDriver::PURE_PURSUIT.text);
    let before = driven_by(scenario(circle(30.0), true), &text, "Grip=1.2");
    assert!(!before.run().unwrap().passed());
    let goal = Goal::FastestLap { max_error_m: 1.0 };
    let request =
        TuneRequest { goal, robust: false, effort: 0.02, ..TuneRequest::new(vec![before.clone()]) };
    let tuned = tune::tune(&request, &Progress::default(), &|_| {}).unwrap();
    assert!(tuned.shortfall.is_none());
    let changed: Vec<_> =
        tuned.tuning.changes_from(&before.setup.tuning).map(|(spec, _)| spec).collect();
    assert!(
        !changed.is_empty()
            && changed.iter().all(|spec| spec.name != "Lane" && spec.group != "Car")
    );
}

#[test]
fn the_window_plots_a_driver_file_beside_its_last_run() {
    let mut window = Window::new(Sample::Circuit);
    let tuning = Tuning::from(DriverFile::built_in(BuiltInDriver::PURE_PURSUIT));
    let top_speed = Param::named(&tuning, "TopSpeed").unwrap();
    window.send(Edit::Tuning(tuning.into()).into());
    window.send(Edit::Set(top_speed, Value::Number(70.0)).into());
    window.picture("driver-file");
    assert!(window.work().run().unwrap().summary.finished());
    assert!(window.shows("LookAheadTime") && window.shows("Target speed"));
}
