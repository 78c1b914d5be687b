//! Each kind of finding is provoked, and its remedy is shown to work.

use glam::{DVec2, DVec3, dvec3};
use splinetune::analysis::{findings, findings_with_causes, findings_with_remedies};
use splinetune::course::Placement;
use splinetune::diagnosis::{Finding, FindingKind, Severity};
use splinetune::driver::follower::kinds;
use splinetune::formats::poses;
use splinetune::session::Sample;
use splinetune::sim::Scenario;
use splinetune::telemetry::Outcome;
use splinetune::vehicle::Preset;

use crate::sessions::open;
use crate::support::{Folder, circle, outside, placed, project, scenario, straight, wavy, with};

/// The stock follower on a road through `points`.
pub fn stock(points: impl IntoIterator<Item = DVec3>, preset: Preset, values: &str) -> Scenario {
    let mut scenario = scenario(points, false);
    (scenario.setup.tuning, scenario.setup.vehicle) = (Default::default(), preset.params());
    with(scenario, values)
}

/// A straight, a bend to the right, and 150 m more, with points about evenly spaced.
pub fn bend(straight_m: f64, radius_m: f64, turn_deg: f64) -> Vec<DVec3> {
    let (arc_m, step_m) = (radius_m * turn_deg.to_radians(), (radius_m / 4.0).min(2.0));
    let at = |along_m: f64| {
        let angle = (along_m - straight_m).clamp(0.0, arc_m) / radius_m;
        let on_arc = DVec2::new(
            along_m.min(straight_m) + radius_m * angle.sin(),
            radius_m * (1.0 - angle.cos()),
        );
        (on_arc + DVec2::from_angle(angle) * (along_m - straight_m - arc_m).max(0.0)).extend(0.0)
    };
    (0..((straight_m + arc_m + 150.0) / step_m) as u32)
        .map(|step| at(f64::from(step) * step_m))
        .collect()
}

/// Points 1 m apart, each up to 5 cm to one side.
pub fn noisy_straight() -> Vec<DVec3> {
    (0..600_u32)
        .map(|step| {
            dvec3(
                step.into(),
                f64::from(step.wrapping_mul(2_654_435_761).wrapping_mul(step) % 101) / 1000.0
                    - 0.05,
                0.0,
            )
        })
        .collect()
}

pub fn uneven() -> Vec<DVec3> {
    (0..=30)
        .map(|step| dvec3(f64::from(step) * 2.0, 0.0, 0.0))
        .chain([dvec3(60.0, 60.0, 0.0), dvec3(60.0, 120.0, 0.0)])
        .collect()
}

/// A recorded case's road, from its first pose.
pub fn case(name: &str) -> Scenario {
    let folder = project("tests/data/follower").join(name);
    let pose =
        poses::read(&std::fs::read_to_string(folder.join("poses.csv")).unwrap()).unwrap()[0].pose;
    let mut scenario = open(&folder.join("road.json")).0.scenario;
    scenario.route.start =
        Some(Placement { position_m: pose.position_m.into(), yaw_deg: pose.yaw_rad.to_degrees() });
    scenario
}

pub fn has(scenario: &Scenario, kind: FindingKind) -> bool {
    findings(&scenario.run().unwrap()).iter().any(|finding| finding.kind == kind)
}

/// Checks that the finding is there and says `words`, and gives it.
#[track_caller]
fn provoke(scenario: &Scenario, kind: FindingKind, words: &str) -> Finding {
    let found = findings_with_remedies(&scenario.run().unwrap(), Default::default());
    let finding = found
        .iter()
        .find(|finding| finding.kind == kind)
        .unwrap_or_else(|| panic!("no {kind:?} in {found:?}"));
    assert!(finding.message.contains(words), "{}", finding.message);
    finding.clone()
}

/// Checks also that its remedy makes it harmless, and gives the run that it promises.
#[track_caller]
fn cure(scenario: &Scenario, kind: FindingKind, words: &str, by_upgrade: bool) {
    let remedy =
        provoke(scenario, kind, words).remedy.unwrap_or_else(|| panic!("no remedy for {kind:?}"));
    let cured = scenario.with_values(&remedy.set);
    let run = cured.run().unwrap();
    assert!(!findings(&run).iter().any(|finding| finding.kind == kind && finding.does_harm()));
    assert_eq!(
        (run.summary.ending.outcome, run.summary.ending.time_s, remedy.upgrade),
        (Outcome::Finished, remedy.time_s, by_upgrade)
    );
}

#[test]
fn late_braking() {
    let scenario = stock(bend(200.0, 20.0, 90.0), Preset::Sedan, "");
    cure(&scenario, kinds::LATE_BRAKING, " km/h, and looks 50 m ahead", false);
}

#[test]
fn preview_gap() {
    cure(
        &stock(bend(200.0, 8.0, 90.0), Preset::Sedan, "BrakePreviewDist=10000 DecelRate=10"),
        kinds::PREVIEW_GAP,
        "then sped up",
        false,
    );
}

#[test]
fn grip_exceeded_and_left_road() {
    let scenario =
        stock(bend(200.0, 50.0, 90.0), Preset::Sedan, "MaxSpeed=2000 SurfaceFriction=0.3");
    cure(
        &scenario,
        FindingKind::GRIP_EXCEEDED,
        "assumes 0.8 g of grip and the car has 0.30 g",
        false,
    );
    cure(&scenario, FindingKind::LEFT_ROAD, "\"Grip exceeded\"", false);
    assert_eq!(findings(&scenario.run().unwrap())[0].kind, FindingKind::GRIP_EXCEEDED);
}

#[test]
fn progress_lag() {
    let scenario = stock(straight(1500), Preset::Sedan, "FrameRate=20");
    cure(&scenario, kinds::PROGRESS_LAG, "needs 30 fps", false);
    assert!(!has(&with(scenario, "FrameRate=30"), kinds::PROGRESS_LAG));
}

#[test]
fn corner_cutting() {
    cure(
        &stock(bend(100.0, 10.0, 90.0), Preset::Sports, "MaxSpeed=800"),
        FindingKind::CORNER_CUTTING,
        "m inside a bend of radius",
        false,
    );
}

#[test]
fn curvature_noise() {
    cure(
        &stock(noisy_straight(), Preset::Sports, ""),
        kinds::CURVATURE_NOISE,
        "The road is straight",
        false,
    );
}

#[test]
fn weaving() {
    for preset in [Preset::Sports, Preset::Sedan] {
        let scenario = placed(
            stock(straight(800), preset, "LookAheadBase=500 CrosstrackGain=0.005 Delay=0.15"),
            10.0,
            0.5,
            0.0,
        );
        cure(&scenario, FindingKind::WEAVING, "grows", false);
    }
}

#[test]
fn pedal_chatter() {
    cure(
        &stock(straight(800), Preset::Sports, "ThrottleGain=0.1 Delay=0.0167"),
        FindingKind::PEDAL_CHATTER,
        "full brake",
        false,
    );
}

#[test]
fn seam_spike() {
    let scenario = case("slow_frames");
    provoke(&scenario, kinds::SEAM_SPIKE, "90°");
    assert!(!has(&with(scenario, "NoSeam=true"), kinds::SEAM_SPIKE));
}

#[test]
fn overshoots_end() {
    cure(
        &stock(straight(150), Preset::Sports, ""),
        FindingKind::OVERSHOOTS_END,
        "m past the end",
        true,
    );
}

#[test]
fn starts_at_end() {
    let mut scenario = case("open_from_first_point");
    provoke(
        &scenario,
        FindingKind::STARTS_AT_END,
        "put the car at X -2764, Y -453 cm with a yaw of 17",
    );
    assert_eq!(
        placed(scenario.clone(), -27.64, -4.53, 175.0).run().unwrap().summary.ending.outcome,
        Outcome::Finished
    );
    scenario.route.start.as_mut().unwrap().yaw_deg += 180.0;
    cure(&scenario, FindingKind::STARTS_AT_END, "toward the car", true);
}

#[test]
fn wrong_direction() {
    let mut scenario = case("open_to_the_end");
    scenario.route.start.as_mut().unwrap().yaw_deg += 180.0;
    cure(&scenario, FindingKind::WRONG_DIRECTION, "order of the road's segments", true);
}

#[test]
fn no_road_in_reach() {
    let finding = provoke(
        &case("out_of_reach"),
        FindingKind::NO_ROAD_IN_REACH,
        "52.0 m from the car, and SearchRadius reaches 50.0 m",
    );
    assert!(!has(
        &case("out_of_reach").with_values(&finding.remedy.unwrap().set),
        FindingKind::NO_ROAD_IN_REACH
    ));
}

#[test]
fn junction_choice() {
    let mut scenario = case("junction");
    provoke(
        &scenario,
        FindingKind::JUNCTION_CHOICE,
        "At the junction P2 the walk takes its first unused segment, toward P1",
    );
    scenario = placed(scenario, 44.9, 1.0, -90.0);
    provoke(&scenario, FindingKind::JUNCTION_CHOICE, "never reaches 2 of the road's 10 segments");
}

#[test]
fn circling() {
    let scenario = placed(
        stock(straight(400), Preset::Sports, "CrosstrackGain=0.01 MaxSpeed=800"),
        10.0,
        20.0,
        0.0,
    );
    cure(&scenario, kinds::CIRCLING, "drowns", false);
}

#[test]
fn too_tight() {
    let tight = |radius_m| {
        stock(bend(50.0, radius_m, 180.0), Preset::Sports, "MaxSpeed=400 LookAheadBase=300")
    };
    let finding =
        provoke(&tight(2.0), FindingKind::TOO_TIGHT, "the car cannot turn tighter than 3.9 m");
    assert!(finding.remedy.is_none() && finding.advice.unwrap().contains("widen the bend"));
    assert!(!has(&tight(5.0), FindingKind::TOO_TIGHT));
}

#[test]
fn spline_overshoot() {
    let scenario = stock(uneven(), Preset::Sports, "MaxSpeed=500 LookAheadBase=400");
    cure(
        &scenario,
        kinds::SPLINE_OVERSHOOT,
        "a gap of 2.0 m between points lies next to one of 60 m",
        true,
    );
}

#[test]
fn a_run_that_is_only_off_line_is_explained_too() {
    cure(
        &with(scenario(circle(60.0), true), "MaxYawDelta=150 CrosstrackGain=0 HeadingWeight=0"),
        FindingKind::STRAYS,
        "wide in a bend of radius 60 m",
        false,
    );
}

#[test]
fn repeats_are_one_finding() {
    let found = findings(&Sample::FIRST.open().0.scenario.run().unwrap());
    let cuts: Vec<_> =
        found.iter().filter(|finding| finding.kind == FindingKind::CORNER_CUTTING).collect();
    assert!(
        cuts.len() == 1 && cuts[0].frames.len() > 1 && cuts[0].message.contains("the worst of")
    );
}

#[test]
fn a_good_run_has_no_warning() {
    let tuned = |sample: Sample| with(sample.open().0.scenario, "LookAheadBase=500 StopAtEnd=true");
    let samples = [Sample::Circuit, Sample::FigureEight, Sample::Hill, Sample::Town].map(tuned);
    for scenario in
        samples.into_iter().chain([scenario(wavy(), true), scenario(circle(80.0), true)])
    {
        let run = scenario.run().unwrap();
        let harmful: Vec<_> = findings(&run)
            .into_iter()
            .filter(|finding| finding.severity != Severity::Note)
            .collect();
        assert!(run.passed() && harmful.is_empty(), "{}: {harmful:?}", scenario.network.name);
    }
}

#[test]
fn each_sample_of_a_fault_shows_it_first() {
    for (sample, kind) in [
        (Sample::LateBraking, kinds::LATE_BRAKING),
        (Sample::Ice, FindingKind::GRIP_EXCEEDED),
        (Sample::Weaving, FindingKind::WEAVING),
        (Sample::SlowFrames, kinds::PROGRESS_LAG),
    ] {
        let scenario = sample.open().0.scenario;
        cure(&scenario, kind, "", false);
        assert_eq!(findings(&scenario.run().unwrap())[0].kind, kind);
    }
}

#[test]
fn a_remedy_from_run_works_through_set() {
    let folder = Folder::new();
    let finding = folder.json("run")["findings"][0].clone();
    assert_eq!(
        (&finding["kind"], &finding["severity"]),
        (&"corner_cutting".into(), &"warning".into())
    );
    let set: String = finding["remedy"]["set"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| format!(" --set {name}={value}"))
        .collect();
    assert_eq!(folder.json(&format!("run{set}"))["passed"], true);
}

#[test]
#[ignore = "needs the outside references"]
fn the_reference_runs_within_a_metre_have_no_warning() {
    let folder = Folder::new();
    for (track, params) in [
        ("Monza", project("tests/data/baseline.toml")),
        ("Norisring", outside("logs/norisring_simulated.toml")),
    ] {
        folder.copy("road.csv", outside(&format!("tracks/{track}.csv")));
        folder.copy("params.toml", params);
        let found =
            folder.json("run road.csv --vehicle sedan --params params.toml")["findings"].clone();
        assert!(
            found.as_array().unwrap().iter().all(|finding| finding["severity"] == "note"),
            "{found}"
        );
    }
}

fn kinds(scenario: &Scenario) -> Vec<FindingKind> {
    findings(&scenario.run().unwrap()).iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_turn_in_before_the_bend_is_a_cut() {
    let scenario = stock(bend(60.0, 10.0, 90.0), Preset::Sedan, "MaxSpeed=800");
    assert_eq!(kinds(&scenario)[0], FindingKind::CORNER_CUTTING);
}

#[test]
fn one_fault_is_not_taken_for_another() {
    for preset in crate::support::CARS {
        let noisy = kinds(&stock(noisy_straight(), preset, "StopAtEnd=true ErrorBound=0.2"));
        assert!(
            noisy.contains(&kinds::CURVATURE_NOISE)
                && !noisy.contains(&FindingKind::CORNER_CUTTING),
            "{noisy:?}"
        );

        let mut circling = stock(straight(300), preset, "CrosstrackGain=0.01 MaxSpeed=800");
        circling.route.start =
            Some(Placement { position_m: dvec3(100.0, 20.0, 0.0), yaw_deg: 0.0 });
        let found = kinds(&circling);
        assert!(
            found.contains(&kinds::CIRCLING) && !found.contains(&FindingKind::WEAVING),
            "{found:?}"
        );
    }
}

#[test]
fn advice_that_was_taken_is_not_given_again() {
    let advice = |values| {
        provoke(&stock(noisy_straight(), Preset::Sports, values), kinds::CURVATURE_NOISE, "noise")
            .advice
    };
    assert!(advice("").is_some() && advice("SteadyCurvature=true").is_none());
}

#[test]
#[ignore = "needs the outside references"]
fn two_faults_in_one_bend_are_cured_together() {
    let mut scenario = open(&outside("tracks/Monza.csv")).0.scenario;
    scenario.setup.vehicle = Preset::Sedan.params();
    let run = scenario.run().unwrap();
    assert_eq!(run.summary.ending.outcome, Outcome::LeftRoad);
    let cause = findings_with_remedies(&run, Default::default()).swap_remove(0);
    assert_eq!(cause.kind, kinds::LATE_BRAKING);
    assert_eq!(cause.remedy.unwrap().outcome, Outcome::Finished);

    let planned = with(scenario, "BrakingDistanceLimit=true").run().unwrap();
    let found = findings_with_causes(&planned, Default::default());
    assert_eq!(found[0].kind, FindingKind::CORNER_CUTTING);
}

#[test]
#[ignore = "needs the outside references"]
fn a_seam_does_not_drop_a_planned_limit() {
    let mut scenario = open(&outside("tracks/Monza.csv")).0.scenario;
    scenario.setup.vehicle = Preset::Sedan.params();
    let planned = with(scenario, "BrakingDistanceLimit=true LookAheadBase=300 HeadingWeight=0.14");
    provoke(&planned, kinds::SEAM_SPIKE, "steered as if in a sharp bend");
}
