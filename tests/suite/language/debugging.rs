//! What a machine can tell of a frame: its lines, its shapes and the traps that it fell into.

use glam::{DVec3, dvec3};
use splinetune::script::{DebugFigure, DebugShape, Purpose, Traps};

use super::harness::*;
use crate::support::assert_near;

const BRANCHING: &str = "float Twice(float X) { return 2 * X; }
void Tick(float Dt)
{
    // A comment.
    float Sum = 0;
    for (int32 I = 0; I < 3; ++I)
        Sum += Twice(I);
    if (Sum > 100)
        Movement->SetBrakeInput(1);
    else
        Movement->SetThrottleInput(Sum / 7);
}";

#[test]
fn a_trace_has_the_lines_that_ran_and_their_values() {
    let script = compiled(BRANCHING);
    let machine = after_frames(BRANCHING, Purpose::Debug, 2);
    let trace = machine.trace();
    let lines_with =
        |ran| (1..=12).filter(|&line| trace.line(line).unwrap().ran == ran).collect::<Vec<_>>();
    assert_eq!(lines_with(Some(true)), [1, 2, 5, 6, 7, 8, 11]);
    assert_eq!(lines_with(Some(false)), [9]);

    let shown = |line: usize| {
        let values = trace.line(line).unwrap().values.iter().map(|value| {
            let watch = &script.watches()[value.watch];
            format!("{} = {} ×{}", watch.name, value.text(watch), value.times)
        });
        values.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(shown(1), "X = 2 ×3, return = 4 ×3");
    assert_eq!(shown(7), "Sum = 6 ×3");
    assert_eq!(shown(8), "if = false ×1");
    assert_eq!(shown(11), "SetThrottleInput = 0.8571 ×1");
    assert_eq!(machine.watched(trace.line(7).unwrap().values[0].watch), Some(&[6.0][..]));
}

#[test]
fn shapes_are_those_of_the_last_frame_in_metres() {
    let text = "void Tick(float Dt) {
        DrawDebugLine(GetWorld(), FVector::ZeroVector, FVector(100, 0, 0), FColor::Red, false, -1.f, 0, 2.f);
        if (Dt > 1) DrawDebugPoint(GetWorld(), FVector::ZeroVector, 5, FColor::Blue);
        DrawDebugSphere(GetWorld(), FVector(0, 200, 0), 50, 12, FColor(1, 2, 3)); }";
    let shapes: Vec<_> = after_frames(text, Purpose::Record, 2).shapes().collect();
    let line = DebugFigure::Line { from_m: DVec3::ZERO, to_m: DVec3::X };
    let sphere = DebugFigure::Sphere { centre_m: DVec3::Y * 2.0, radius_m: 0.5 };
    assert_eq!(
        shapes,
        [
            DebugShape { figure: line, color: [255, 0, 0] },
            DebugShape { figure: sphere, color: [1, 2, 3] }
        ]
    );
}

const UNWRAPPED: &str = "void Tick(float Dt) {
    const float Here = Spline->GetDistanceAlongSplineAtLocation(Pawn->GetActorLocation(), ESplineCoordinateSpace::World);
    Spline->GetLocationAtDistanceAlongSpline(Here + 1000, ESplineCoordinateSpace::World); }";

/// The traps of each frame, on a loop of two straights that are 4 m apart. It starts halfway along one.
fn traps(closed: bool, positions: &[[f64; 2]]) -> Vec<Traps> {
    let out = (0..=10).map(|step| dvec3(f64::from(step) * 5.0, 0.0, 0.0));
    let back = (-10..=10).rev().map(|step| dvec3(f64::from(step) * 5.0, 4.0, 0.0));
    let home = (-10..0).map(|step| dvec3(f64::from(step) * 5.0, 0.0, 0.0));
    let spline = spline_through(&out.chain(back).chain(home).collect::<Vec<_>>(), closed);
    let mut machine = machine(&compiled(UNWRAPPED), &spline, Purpose::Record);
    let frame = |&[x, y]: &[f64; 2]| {
        machine.tick(&car_at(dvec3(x, y, 0.0)), 0.0, 0.1, true);
        machine.traps()
    };
    positions.iter().map(frame).collect()
}

#[test]
fn a_distance_past_the_joint_of_a_loop_is_noticed() {
    let found = traps(true, &[[-11.0, 0.0], [-6.0, 0.0], [1.0, 0.0]]);
    assert_eq!([found[0], found[2]], [Traps::default(); 2]);
    let clamped = found[1].clamped.unwrap();
    assert_eq!(clamped.line, 3);
    assert_near(clamped.beyond_m.into(), 4.0, 0.01);
    assert_eq!(traps(false, &[[-6.0, 0.0]]), [Traps::default()]);
}

#[test]
fn a_closest_point_that_changes_sides_is_noticed() {
    let found = traps(true, &[[20.0, 1.8], [20.2, 1.9], [20.4, 2.1]]);
    assert_eq!(found[1].jump, None);
    let jump = found[2].jump.unwrap();
    assert_eq!(jump.line, 2);
    assert_near(jump.along_m.into(), 63.5, 1.0);
}
