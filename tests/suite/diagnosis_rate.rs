//! Each fault is put into a run that passes without it, on random roads, and the named cause is counted.

use std::ops::Range;

use glam::{DVec2, DVec3};
use rand::Rng;
use rand_pcg::Pcg32;
use splinetune::analysis::findings_with_causes;
use splinetune::course::{Jolt, Upset};
use splinetune::diagnosis::{Finding, FindingKind};
use splinetune::driver::follower::kinds;
use splinetune::road::Pin;
use splinetune::sim::Scenario;

use crate::support::{placed, scenario, with};

const STEP_M: f64 = 3.0;
/// A fault that leaves a run passing is tried on another road, up to so many times.
const TRIES: u64 = 6;

/// What is done to a sound run, and the cause that should then be named.
struct Fault {
    kind: FindingKind,
    provoke: fn(&mut Pcg32, &[DVec3]) -> Scenario,
}

/// A straight, then three bends with straights between them.
fn random_road(random: &mut Pcg32) -> Vec<DVec3> {
    let steps = |length_m: f64| (length_m / STEP_M) as usize;
    let mut curvatures = vec![0.0; steps(random.gen_range(90.0..180.0))];
    for _ in 0..3 {
        let radius_m = random.gen_range(14.0..70.0);
        let turn_rad = random.gen_range(45.0..110.0_f64).to_radians();
        let side = if random.r#gen() { 1.0 } else { -1.0 };
        curvatures.extend(vec![side / radius_m; steps(radius_m * turn_rad)]);
        curvatures.extend(vec![0.0; steps(random.gen_range(40.0..100.0))]);
    }
    let mut points = vec![DVec3::ZERO];
    let mut heading_rad = 0.0;
    for curvature in curvatures {
        heading_rad += curvature * STEP_M;
        let step = DVec2::from_angle(heading_rad) * STEP_M;
        points.push(points[points.len() - 1] + step.extend(0.0));
    }
    points
}

/// The well-tuned sedan, with some values changed.
fn sound_but(points: &[DVec3], values: &str) -> Scenario {
    with(scenario(points.to_vec(), false), &format!("MaxSpeed=2400 {values}"))
}

fn late_braking(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let preview_cm = random.gen_range(200..1500);
    let rate = random.gen_range(0.2..1.0);
    sound_but(points, &format!("BrakePreviewDist={preview_cm} DecelRate={rate}"))
}

fn little_grip(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    sound_but(points, &format!("SurfaceFriction={}", random.gen_range(0.1..0.4)))
}

fn slow_frames(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    sound_but(points, &format!("FrameRate={}", random.gen_range(10..17)))
}

fn far_aim(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let base_cm = random.gen_range(1500..3000);
    let yaw_deg = random.gen_range(20..45);
    sound_but(points, &format!("LookAheadBase={base_cm} MaxYawDelta={yaw_deg}"))
}

fn nervous_steering(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let gain = random.gen_range(0.002..0.008);
    let delay_s = random.gen_range(0.08..0.2);
    sound_but(points, &format!("CrosstrackGain={gain} Delay={delay_s}"))
}

fn shove(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let mut scenario = sound_but(points, "");
    let index = random.gen_range(10..points.len() - 30);
    let pin = Pin { position_m: points[index], along_m: index as f64 * STEP_M };
    let side = if random.r#gen() { 1.0 } else { -1.0 };
    let jolt = Jolt::ShoveMps(side * random.gen_range(5.0..14.0));
    std::sync::Arc::make_mut(&mut scenario.scenery).upsets.push(Upset { jolt, pin });
    scenario
}

fn hill(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let foot = random.gen_range(0..points.len() / 2);
    let rise_m = STEP_M * random.gen_range(0.35..0.55);
    let raised =
        |(index, point): (usize, &DVec3)| point.with_z(rise_m * index.saturating_sub(foot) as f64);
    sound_but(&points.iter().enumerate().map(raised).collect::<Vec<_>>(), "")
}

/// The points after a place are left out, so that a short gap lies next to a long one.
fn uneven_points(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let from = random.gen_range(10..points.len() - 60);
    let to = from + random.gen_range(25..50);
    sound_but(&[&points[..from], &points[to..]].concat(), "")
}

/// The driver asks for the same wheel angles as before, and the car has too few for the tightest bend.
fn little_lock(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let turn_rad = |[a, b, c]: &[DVec3; 3]| (b - a).angle_between(c - b);
    let sharpest = points.array_windows().map(turn_rad).fold(0.0, f64::max) / STEP_M;
    let setup = sound_but(points, "").setup;
    let needed_deg = (setup.vehicle.wheelbase_m() * sharpest as f32).atan().to_degrees();
    let lock_deg = needed_deg * random.gen_range(0.4..0.7);
    let yaw_deg = 45.0 * lock_deg / setup.vehicle.max_steer_angle;
    sound_but(points, &format!("MaxSteerAngle={lock_deg} MaxYawDelta={yaw_deg}"))
}

fn far_start(random: &mut Pcg32, points: &[DVec3]) -> Scenario {
    let values = format!("CrosstrackGain={} MaxSpeed=800", random.gen_range(0.008..0.02));
    let beside_m = random.gen_range(18.0..30.0);
    placed(sound_but(points, &values), random.gen_range(10.0..50.0), beside_m, 0.0)
}

const FAULTS: [Fault; 10] = [
    Fault { kind: kinds::LATE_BRAKING, provoke: late_braking },
    Fault { kind: FindingKind::GRIP_EXCEEDED, provoke: little_grip },
    Fault { kind: kinds::PROGRESS_LAG, provoke: slow_frames },
    Fault { kind: FindingKind::CORNER_CUTTING, provoke: far_aim },
    Fault { kind: FindingKind::WEAVING, provoke: nervous_steering },
    Fault { kind: FindingKind::UPSET, provoke: shove },
    Fault { kind: FindingKind::TOO_STEEP, provoke: hill },
    Fault { kind: kinds::SPLINE_OVERSHOOT, provoke: uneven_points },
    Fault { kind: FindingKind::TOO_TIGHT, provoke: little_lock },
    Fault { kind: kinds::CIRCLING, provoke: far_start },
];

/// The findings of a run that the fault makes fail, on a road where the run passes without it.
fn provoked(fault: &Fault, seed: u64) -> Option<Vec<Finding>> {
    (0..TRIES).find_map(|stream| {
        let mut random = Pcg32::new(seed, stream);
        let points = random_road(&mut random);
        let run = (fault.provoke)(&mut random, &points).run().unwrap();
        let strays = !run.summary.finished() || run.summary.max_error_m() > 1.0;
        let is_provoked = strays && sound_but(&points, "").run().unwrap().passed();
        is_provoked.then(|| findings_with_causes(&run, Default::default()))
    })
}

/// The share of the provoked runs whose named cause is the fault. To name none counts as wrong.
fn rate(seeds: Range<u64>) -> f64 {
    let mut all_right = 0;
    let mut all_runs = 0;
    for fault in &FAULTS {
        let mut right = 0;
        let mut runs = 0;
        let mut unnamed = 0;
        for seed in seeds.clone() {
            let Some(found) = provoked(fault, seed) else { continue };
            runs += 1;
            let cause = Finding::cause_among(&found);
            if cause.is_some_and(|cause| cause.kind.is_same_fault(&fault.kind)) {
                right += 1;
            } else {
                unnamed += u32::from(cause.is_none());
                let told: Vec<_> = found.iter().map(|finding| &finding.message).collect();
                println!("  {}, seed {seed}: {told:?}", fault.kind.id);
            }
        }
        println!("{}: {right} of {runs} right, {unnamed} with no cause", fault.kind.id);
        assert!(2 * runs >= seeds.end - seeds.start, "{} is seldom provoked", fault.kind.id);
        all_right += right;
        all_runs += runs;
    }
    println!("In all: {all_right} of {all_runs} right");
    f64::from(all_right) / all_runs as f64
}

#[test]
fn the_cause_is_named_rightly_on_random_roads() {
    let rate = rate(0..6);
    assert!(rate >= 0.95, "{rate}");
}

#[test]
#[ignore = "drives 400 faults, which takes a while"]
fn the_cause_is_named_rightly_on_many_more() {
    let rate = rate(1000..1040);
    assert!(rate >= 0.95, "{rate}");
}
