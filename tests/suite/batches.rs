//! Batches against recorded runs.

use fearless_simd::Level;
use glam::DVec3;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use splinetune::analysis::findings;
use splinetune::course::CourseError;
use splinetune::diagnosis::FindingKind;
use splinetune::driver::Tuning;
use splinetune::formats::parameters;
use splinetune::params::{self, Value};
use splinetune::session::Sample;
use splinetune::sim::{Batch, Param, Run, Scenario, Setup, SimError, Summary};
use splinetune::telemetry::Outcome;
use splinetune::vehicle::Preset;

use crate::support::{
    AsFollower, assert_near, circle, outside_road, placed, scenario, straight, wavy, with,
};

fn batch(base: &Scenario, setups: &[Setup]) -> Vec<Summary> {
    let trials = Batch::new(base).run(setups, &|| false);
    trials.into_iter().map(Result::unwrap).collect()
}

fn recorded(base: &Scenario, setup: &Setup) -> Run {
    Scenario { setup: setup.clone(), ..base.clone() }.run().unwrap()
}

fn agree(summary: &Summary, run: &Run) -> bool {
    summary.ending.outcome == run.summary.ending.outcome
        && (summary.ending.time_s / run.summary.ending.time_s - 1.0).abs() <= 0.002
        && (summary.max_error_m() - run.summary.errors.unwrap().max_m).abs() <= 0.05
}

/// Tunings and cars scattered about the base's, each value by up to a factor of 1.5.
fn scattered(base: &Setup, count: usize) -> Vec<Setup> {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let varies = |param: &Param| {
        let spec = param.spec();
        (spec.reach == params::Reach::Stock && spec.group != "Path") || spec.name == "Mass"
    };
    let one = |_| {
        let mut setup = base.clone();
        for param in Param::all(&Tuning::default()).filter(varies) {
            let Some(number) = base.number(param) else { continue };
            setup.set(param, Value::Number(number * 1.5_f32.powf(random.random_range(-1.0..1.0))));
        }
        setup
    };
    (0..count).map(one).collect()
}

/// Of the runs that stay within 1 m, how many agree, and how many there are.
fn agreement(road: &Scenario, count: usize) -> [usize; 2] {
    let (mut sedan, mut counts) = (road.clone(), [0, 0]);
    sedan.setup = scenario(wavy(), true).setup;
    let mut sports = with(sedan.clone(), "MaxYawDelta=10 ThrottleGain=0.005");
    sports.setup.vehicle = Preset::Sports.params();
    let mut upgraded = sedan.clone();
    upgraded.setup.apply(
        parameters::read(&Tuning::default(), include_str!("../data/upgraded.toml")).unwrap().values,
    );
    let lagging = with(sedan.clone(), "FrameRate=30 Delay=0.03 Substeps=2");
    for base in [sedan, sports, upgraded, lagging] {
        let setups = scattered(&base.setup, count);
        for (setup, summary) in setups.iter().zip(batch(&base, &setups)) {
            let run = recorded(&base, setup);
            counts[0] += usize::from(run.passed() && agree(&summary, &run));
            counts[1] += usize::from(run.passed());
        }
    }
    counts
}

#[track_caller]
fn assert_98_in_100(counts: impl IntoIterator<Item = [usize; 2]>, least: usize) {
    let [agreeing, all] = counts.into_iter().fold([0, 0], |a, b| [a[0] + b[0], a[1] + b[1]]);
    println!("{agreeing} of {all} agree");
    assert!(all >= least && agreeing * 100 >= all * 98, "{agreeing} of {all}");
}

#[test]
fn lanes_agree_with_recorded_runs_on_loops_hills_and_open_roads_far_from_the_origin() {
    let far = scenario(wavy().into_iter().map(|at| at + DVec3::new(4e6, -7e5, 900.0)), true);
    let samples = [Sample::Circuit, Sample::FigureEight, Sample::Hill, Sample::OpenRoad];
    let roads = samples.map(|sample| sample.open().0.scenario).into_iter().chain([far]);
    assert_98_in_100(roads.map(|road| agreement(&road, 16)), 150);
}

#[test]
#[ignore = "needs the outside references"]
fn lanes_agree_with_recorded_runs_on_race_tracks() {
    let tracks =
        ["Monza", "Norisring", "Suzuka"].map(|name| outside_road(&format!("tracks/{name}.csv")));
    assert_98_in_100(tracks.iter().map(|track| agreement(track, 48)), 200);
}

#[test]
fn every_ending_is_that_of_the_recorded_run() {
    let ring = scenario(circle(30.0), true);
    for (base, outcome) in [
        (with(ring.clone(), "Laps=3"), Outcome::Finished),
        (with(ring.clone(), "SurfaceFriction=0.15"), Outcome::LeftRoad),
        (with(ring.clone(), "MaxDriveForce=0"), Outcome::Stalled),
        (placed(ring, 38.0, 0.0, 90.0), Outcome::Finished),
        (scenario(straight(300), false), Outcome::Finished),
        // Too far for 32 bits.
        (
            with(scenario(circle(500.0), true), "Laps=20 FrameRate=20 MaxSpeed=1500"),
            Outcome::Finished,
        ),
    ] {
        let (run, summary) =
            (base.run().unwrap(), batch(&base, std::slice::from_ref(&base.setup))[0]);
        assert_eq!(
            [run.summary.ending.outcome, summary.ending.outcome],
            [outcome; 2],
            "{:?}",
            base.route
        );
        assert!(agree(&summary, &run), "{summary:?} against {:?}", run.summary);
        assert!(summary.frames.abs_diff(run.frames.len()) <= 2 + run.frames.len() / 500);
        assert_near(summary.errors.unwrap().rms_m, run.summary.errors.unwrap().rms_m, 0.01);
        assert_near(summary.sideways_g, run.summary.sideways_g, 0.03);
    }
}

#[test]
fn a_result_depends_on_neither_its_neighbours_nor_the_threads() {
    let base = scenario(wavy(), true);
    let mut setups = scattered(&base.setup, 40);
    setups[3].conditions.surface_friction = 0.1;
    setups[5].conditions.frame_rate = 30.0;
    setups[8].tuning.follower_mut().resample_spacing = 80.0;
    let on = |threads: usize, setups: &[Setup]| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| batch(&base, setups))
    };
    let together = on(1, &setups);
    assert_eq!(together, on(3, &setups));
    for index in [0, 3, 5, 8, 21, 39] {
        assert_eq!(together[index], on(1, &setups[index..=index])[0]);
    }
}

#[test]
fn any_parameter_may_differ_between_neighbours() {
    let mut base =
        with(scenario(wavy().into_iter().take(25), false), "FeedForward=true MaxYawDelta=20");
    base.setup.vehicle = Preset::Sports.params();
    for param in Param::all(&Tuning::default()) {
        let other = match (base.setup.get(param).unwrap(), param.spec().kind) {
            (Value::Number(count), params::Kind::Count(_)) => Value::Number(count + 1.0),
            (Value::Number(number), _) => Value::Number(0.6 * number + 0.03),
            (Value::Switch(on), _) => Value::Switch(!on),
            (Value::Choice(_), params::Kind::Choice(names)) => Value::Choice(names[1]),
            (Value::List(numbers), _) => Value::List(numbers[1..].into()),
            (Value::Curve(points), _) => Value::Curve(points[..1].into()),
            _ => unreachable!(),
        };
        let mut setups = [base.setup.clone(), base.setup.clone()];
        setups[1].set(param, other);
        assert_eq!(
            batch(&base, &setups)[1],
            batch(&base, &setups[1..])[0],
            "{}",
            param.spec().name
        );
    }
}

#[test]
fn plain_instructions_drive_as_the_best_do() {
    let base = scenario(wavy(), true);
    let setups = scattered(&base.setup, 16);
    let plain = Batch::with_level(&base, Level::baseline()).run(&setups, &|| false);
    for (plain, best) in plain.into_iter().map(Result::unwrap).zip(batch(&base, &setups)) {
        assert_near(plain.ending.time_s, best.ending.time_s, 0.1);
        assert_near(plain.max_error_m(), best.max_error_m(), 0.05);
    }
}

#[test]
fn a_car_that_cannot_be_driven_spoils_no_other() {
    let base = with(scenario(wavy(), true), "UnlimitedProgress=true");
    let runaway = with(base.clone(), "YawInertia=0.001").setup;
    let too_fine = with(scenario(straight(9000), false), "ResampleSpacing=0.1");
    let trials = Batch::new(&base).run(&[runaway, base.setup.clone()], &|| false);
    assert!(matches!(trials[0], Err(SimError::Unstable(_))), "{trials:?}");
    assert_eq!(trials[1], Ok(batch(&base, std::slice::from_ref(&base.setup))[0]));
    let trials = Batch::new(&too_fine).run(std::slice::from_ref(&too_fine.setup), &|| false);
    assert!(matches!(trials[0], Err(SimError::Course(CourseError::Path(_)))));
}

#[test]
fn a_batch_sees_the_weaving_and_the_chatter_that_findings_do() {
    let calm = scenario(wavy(), true);
    let mut jerky = with(calm.clone(), "ThrottleGain=0.05 MaxYawDelta=12");
    jerky.setup.vehicle = Preset::Sports.params();
    for (base, weaves, chatters) in [
        (with(calm, "ThrottleGain=0.002"), false, false),
        (Sample::Weaving.open().0.scenario, true, false),
        (jerky, false, true),
    ] {
        let (summary, found) =
            (batch(&base, std::slice::from_ref(&base.setup))[0], findings(&base.run().unwrap()));
        let has = |kind| found.iter().any(|finding| finding.kind == kind);
        assert_eq!([summary.weaving > 0, has(FindingKind::WEAVING)], [weaves; 2]);
        assert_eq!([summary.chatter > 0, has(FindingKind::PEDAL_CHATTER)], [chatters; 2]);
    }
}
