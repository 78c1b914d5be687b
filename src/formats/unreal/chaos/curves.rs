//! The keys of Unreal's curves, as the points of ours.

use glam::DVec2;

use crate::formats::unreal::property::Prop;

/// How wide a step in a curve is made, as a share of its time.
const STEP_WIDTH: f64 = 1e-4;
/// A parabola is drawn with so many straight pieces.
const PARABOLA_PIECES: u32 = 20;

/// A curve's keys as times and values that rise in time.
///
/// A saved curve may have a key twice. Two keys of one time and different values are a step, which is
/// kept as a very steep slope.
pub fn curve_points(keys: &[Prop]) -> Vec<DVec2> {
    let point = |key: &Prop| DVec2::new(key.number_at("Time"), key.number_at("Value"));
    let mut keys: Vec<_> = keys.iter().map(point).collect();
    keys.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut points = Vec::<DVec2>::new();
    for same_time in keys.chunk_by(|a, b| a.x as f32 == b.x as f32) {
        let arriving = same_time[0];
        let leaving = same_time[same_time.len() - 1];
        // Before the first key there is no curve to arrive by.
        let just_before = arriving.x - STEP_WIDTH * arriving.x.abs().max(1.0);
        if arriving.y != leaving.y && points.last().is_some_and(|last| last.x < just_before) {
            points.push(arriving.with_x(just_before));
        }
        points.push(leaving);
    }
    points
}

/// The points as the text that a curve parameter reads. No value is below 0.
pub fn curve_text(points: &[DVec2]) -> String {
    let pair = |point: &DVec2| format!("{} {} ", point.x as f32, point.y.max(0.0) as f32);
    points.iter().map(pair).collect()
}

/// The input curve that changes nothing.
pub fn straight() -> Vec<DVec2> {
    vec![DVec2::ZERO, DVec2::ONE]
}

/// The input curve that squares.
pub fn parabola() -> Vec<DVec2> {
    let inputs = (0..=PARABOLA_PIECES).map(|piece| f64::from(piece) / f64::from(PARABOLA_PIECES));
    inputs.map(|input| DVec2::new(input, input * input)).collect()
}

/// A LateralSlipGraph's slope at small angles, in the unit of CorneringStiffness.
/// `None` if it is empty, so that Chaos does not use it.
pub fn slip_graph_stiffness(points: &[DVec2]) -> Option<f64> {
    let first = points.iter().find(|point| point.x > 0.0 && point.y > 0.0)?;
    Some(first.y / first.x.to_radians())
}
