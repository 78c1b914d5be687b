//! What passes, what fails, and that every command agrees.

use splinetune::analysis::findings;
use splinetune::diagnosis::{FindingKind, Severity};
use splinetune::session::Sample;
use splinetune::sim::{Batch, Failure, Run, Scenario};
use splinetune::vehicle::Preset;

use crate::support::{Folder, assert_near, circle, placed, scenario, straight, with};

fn severity_of(run: &Run, kind: FindingKind) -> Option<Severity> {
    findings(run).iter().find(|finding| finding.kind == kind).map(|finding| finding.severity)
}

/// Checks that a batch comes to the verdict of the recorded run, by the same figures.
#[track_caller]
fn run_in_both_ways(scenario: &Scenario) -> Run {
    let run = scenario.run().unwrap();
    let batched = Batch::new(scenario).run(std::slice::from_ref(&scenario.setup), &|| false);
    let batched = batched[0].unwrap();
    assert_eq!(batched.passes(&scenario.setup.conditions), run.passed());
    assert_near(batched.max_error_m(), run.summary.max_error_m(), 0.05);
    assert_near(batched.overshoot_m, run.summary.overshoot_m, 1.0);
    assert_eq!(batched.sliver, run.summary.sliver);
    run
}

fn straight_csv(length_m: u32) -> String {
    let rows = straight(length_m).into_iter().map(|point| format!("{},0\n", point.x));
    "x,y\n".to_string() + &rows.collect::<String>()
}

#[test]
fn a_car_that_needs_more_than_the_run_off_fails() {
    let on_ice = with(scenario(straight(600), false), "SurfaceFriction=0.1");
    let run = run_in_both_ways(&on_ice);
    let past_m = run.frames.last().unwrap().position().x - 600.0;
    assert!(past_m > 100.0);
    assert!(matches!(run.failure(), Some(Failure::Overshoots { run_off_m: 100.0, .. })));
    assert_near(run.summary.overshoot_m, past_m, 1e-6);
    assert_eq!(severity_of(&run, FindingKind::OVERSHOOTS_END), Some(Severity::Error));

    let roomy = run_in_both_ways(&with(on_ice, &format!("RunOff={}", past_m.ceil() + 2.0)));
    assert!(roomy.passed());
    assert!(roomy.reason(f64::INFINITY).contains(&format!("{past_m:.0} m past the end")));
}

#[test]
fn a_small_car_has_a_small_run_off() {
    let mut session = Sample::OpenRoad.open().0;
    session.choose_preset(Preset::Rc10);
    assert_near(session.scenario.setup.conditions.run_off.into(), 12.5, 0.1);
}

#[test]
fn a_placed_car_is_judged_from_where_it_joins_the_line() {
    let run = run_in_both_ways(&placed(scenario(straight(600), false), 20.0, -4.0, 0.0));
    let joins = run.frames.iter().position(|frame| frame.position().y.abs() <= 1.0).unwrap();
    let join = run.summary.join.unwrap();
    assert_near(join.start_offset_m, 4.0, 1e-9);
    assert_near(join.time_s.unwrap(), run.frames[joins].time_s, 1e-9);
    assert_near(join.distance_m.unwrap(), run.frames[joins].position().x - 20.0, 1e-6);
    assert!(run.frames[..joins].iter().all(|frame| frame.error_m() < 1e-9));
    assert_near(run.frames[joins].error_m(), run.frames[joins].position().y.abs(), 1e-9);
    assert!(run.passed() && run.summary.errors.unwrap().settled_m < 0.5);
    assert_eq!(severity_of(&run, FindingKind::STARTS_OFF_LINE), Some(Severity::Note));
}

#[test]
fn a_placed_car_answers_for_going_further_out_and_for_never_joining() {
    let outward = placed(scenario(straight(600), false), 20.0, 2.0, 60.0);
    let run = run_in_both_ways(&with(outward, "ErrorBound=0.5"));
    let furthest_m = run.frames.iter().map(|frame| frame.position().y).fold(0.0, f64::max);
    assert!(furthest_m > 2.5);
    assert_near(run.summary.max_error_m(), furthest_m - 2.0, 1e-6);

    let blind = "HeadingWeight=1 HeadingWeightOnSharpCurve=1 CrosstrackGain=0";
    let run =
        run_in_both_ways(&with(placed(scenario(straight(600), false), 20.0, 3.0, 0.0), blind));
    let worst = run.worst_frame().unwrap();
    assert!(matches!(run.failure(), Some(Failure::Strays { .. })));
    assert_near(worst.error_m(), 3.0, 1e-6);
    let first_counted = run.frames.iter().find(|frame| frame.error_m() > 0.01).unwrap();
    assert_near(first_counted.position().x, 120.0, 0.5);
    assert_eq!(severity_of(&run, FindingKind::STARTS_OFF_LINE), Some(Severity::Warning));
}

#[test]
fn a_car_that_starts_within_the_bound_has_no_grace() {
    let run = run_in_both_ways(&placed(scenario(straight(300), false), 20.0, 0.8, 0.0));
    assert_eq!(run.summary.join, None);
    assert_near(run.summary.max_error_m(), 0.8, 1e-9);
}

#[test]
fn during_a_pass_error_is_measured_from_the_shifted_line() {
    let folder = Folder::new();
    folder.write("road.csv", straight_csv(400));
    folder.write("good.toml", include_str!("../data/baseline.toml"));
    let passing = "run road.csv --vehicle sedan --params good.toml --set Avoidance=true --obstacle 200,0,1,2 --no-remedies";
    assert_eq!(folder.json(passing)["passed"], true);

    let shoved = folder.json(&format!("{passing} --shove 204:8 --trace trace.csv"));
    let rows = crate::support::rows(&folder.path("trace.csv"));
    // Between the box and the shove, the line stands still.
    let beside = rows.iter().filter(|row| (202.0..204.0).contains(&row["x"]));
    for row in beside {
        assert!(row["shift"].abs() > 2.0);
        assert_near(row["error"], (row["offset"] - row["shift"]).abs(), 0.01);
    }
    let while_passing = rows.iter().filter(|row| row["shift"] != 0.0);
    assert!(while_passing.map(|row| row["error"]).fold(0.0, f64::max) > 1.0);
    assert_eq!(shoved["passed"], false);
}

#[test]
fn a_sliver_of_a_road_is_no_pass() {
    let from = |x: f64| run_in_both_ways(&placed(scenario(straight(600), false), x, 0.0, 0.0));
    let near_the_end = from(570.0);
    assert!(near_the_end.summary.finished());
    let Some(Failure::Sliver(sliver)) = near_the_end.failure() else { panic!("it is no sliver") };
    assert_near(sliver.ahead_m, 30.0, 0.01);
    assert_near(sliver.road_m, 600.0, 0.01);
    assert_eq!(severity_of(&near_the_end, FindingKind::SLIVER_OF_ROAD), Some(Severity::Error));
    assert!(from(300.0).passed());
    assert!(placed(scenario(circle(50.0), true), 50.0, -1.0, 90.0).run().unwrap().passed());
}

#[test]
fn a_shove_does_not_count_against_the_sideways_cap() {
    let folder = Folder::new();
    folder.write("road.csv", straight_csv(400));
    folder.write("good.toml", include_str!("../data/baseline.toml"));
    let sweep = "sweep road.csv --vehicle sedan --params good.toml --vary Mass=1500 -o grid.csv";
    folder.json(&format!("{sweep} --shove 200:2"));
    let sideways_g: f64 =
        folder.read("grid.csv").trim().rsplit(',').next().unwrap().parse().unwrap();
    folder.json("run road.csv --vehicle sedan --params good.toml --set Mass=1500 --shove 200:2 --no-remedies --trace trace.csv");
    let rows = crate::support::rows(&folder.path("trace.csv"));
    let with_shove_g = rows.iter().map(|row| row["sideways_g"].abs()).fold(0.0, f64::max);
    assert!(sideways_g < 0.5 * with_shove_g, "{sideways_g} of {with_shove_g}");
}

#[test]
fn every_command_fails_an_overshoot_and_tune_offers_to_stop() {
    let folder = Folder::new();
    folder.write("road.csv", straight_csv(600));
    let icy = "road.csv --vehicle sedan --surface ice";
    let run = folder.json(&format!("run {icy} --no-remedies"));
    assert_eq!((&run["passed"], &run["failure"]["kind"]), (&false.into(), &"overshoots".into()));
    let check = folder.call(&format!("check {icy}"));
    assert!(check.code == Some(1) && check.stdout.contains("past the end"), "{}", check.stdout);
    let table =
        folder.json("table road.csv --vehicle sedan --surfaces dry,ice --timings standalone");
    assert_eq!(
        (&table["cells"][0]["passed"], &table["cells"][1]["passed"]),
        (&true.into(), &false.into())
    );

    let tune =
        folder.call(&format!("tune {icy} --max-error 1 --nominal --effort 0.05 -o tuned.toml"));
    assert!(tune.code == Some(1) && tune.stdout.contains("StopAtEnd"), "{}", tune.stdout);
    assert!(folder.read("tuned.toml").contains("MaxSpeed = "));
    let tuned = folder.json(&format!("run {icy} --params tuned.toml --no-remedies"));
    assert!(tuned["overshoot_m"].as_f64().unwrap() > 100.0, "the road was slowed for its end");

    let upgraded =
        folder.call(&format!("tune {icy} --upgrades --nominal --effort 0.05 -o tuned.toml"));
    assert_eq!(upgraded.code, Some(0), "{}", upgraded.stdout);
    assert_eq!(folder.call(&format!("check {icy} --params tuned.toml")).code, Some(0));
}

#[test]
fn tune_succeeds_only_with_a_tuning_that_check_passes() {
    let folder = Folder::new();
    for input in ["--sample zones", "--sample upsets"] {
        let tune = folder.call(&format!("tune {input} --nominal --effort 0.1 -o tuned.toml"));
        let check = folder.call(&format!("check {input} --params tuned.toml"));
        assert_eq!((tune.code, check.code), (Some(0), Some(0)), "{}{}", tune.stdout, check.stdout);
    }
}
