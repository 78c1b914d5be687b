//! Noticing when a driver falls into one of the spline's traps.

use glam::DVec3;

use super::log::ProbeVisit;
use crate::math::M_PER_CM;
use crate::script::ir::ProbeKind;
use crate::script::source::Source;

/// A distance is off the spline once it is this far past an end. Less is only rounding.
const CLAMPED_FROM_CM: f64 = 1.0;
/// Inside a bend the closest point outruns the point that is asked about, but not by more than
/// this factor and this distance together.
const JUMP_FACTOR: f64 = 4.0;
const JUMP_FROM_CM: f64 = 500.0;

/// The traps of one frame. Of several of a kind, it keeps the largest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traps {
    pub clamped: Option<ClampedDistance>,
    pub jump: Option<ClosestJump>,
}

/// A loop was queried at a distance beyond its joint, which Unreal clamps and does not wrap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClampedDistance {
    pub line: u32,
    /// How far past the end the distance was. It is negative before the start.
    pub beyond_m: f32,
}

/// A closest point leapt along the spline between one frame and the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClosestJump {
    pub line: u32,
    /// Positive is onward. On a loop it is the shorter way round.
    pub along_m: f32,
}

/// The last answer of one closest-point query.
#[derive(Clone, Copy, Debug)]
struct ClosestAnswer {
    frame: usize,
    distance_cm: f64,
    point_cm: DVec3,
}

/// Follows the queries from frame to frame.
#[derive(Clone, Debug)]
pub struct TrapFinder {
    /// For each probe.
    answers: Vec<Option<ClosestAnswer>>,
    /// For each probe: it has been reached twice in one frame, so it asks about many points.
    in_loop: Vec<bool>,
    frame: usize,
    length_cm: f64,
    closed: bool,
}

impl TrapFinder {
    pub fn new(probe_count: usize, length_cm: f64, closed: bool) -> Self {
        Self {
            answers: vec![None; probe_count],
            in_loop: vec![false; probe_count],
            frame: 0,
            length_cm,
            closed,
        }
    }

    pub fn next_frame<'a>(
        &mut self,
        entries: impl Iterator<Item = ProbeVisit<'a>>,
        source: &Source,
    ) -> Traps {
        self.frame += 1;
        let mut traps = Traps::default();
        for entry in entries {
            let line = || source.line_of(entry.probe.span.start) as u32;
            match entry.probe.kind {
                ProbeKind::Distance => {
                    let beyond_cm = entry.values[0] - entry.values[0].clamp(0.0, self.length_cm);
                    let beyond_m = (beyond_cm * M_PER_CM) as f32;
                    let is_largest =
                        traps.clamped.is_none_or(|it| it.beyond_m.abs() < beyond_m.abs());
                    if beyond_cm.abs() > CLAMPED_FROM_CM && is_largest {
                        traps.clamped = Some(ClampedDistance { line: line(), beyond_m });
                    }
                }
                ProbeKind::Closest => {
                    if let Some(along_m) = self.jump_m(&entry)
                        && traps.jump.is_none_or(|it| it.along_m.abs() < along_m.abs())
                    {
                        traps.jump = Some(ClosestJump { line: line(), along_m });
                    }
                }
                _ => {}
            }
        }
        traps
    }

    fn jump_m(&mut self, entry: &ProbeVisit) -> Option<f32> {
        let point_cm = DVec3::from_slice(&entry.values[1..]);
        let now = ClosestAnswer { frame: self.frame, distance_cm: entry.values[0], point_cm };
        let last = self.answers[entry.index].replace(now)?;
        self.in_loop[entry.index] |= last.frame == now.frame;
        let mut along_cm = now.distance_cm - last.distance_cm;
        if self.closed && along_cm.abs() > self.length_cm / 2.0 {
            along_cm -= self.length_cm.copysign(along_cm);
        }
        let follows = !self.in_loop[entry.index] && last.frame + 1 == now.frame;
        let is_jump = along_cm.abs() > JUMP_FROM_CM
            && along_cm.abs() > JUMP_FROM_CM + JUMP_FACTOR * point_cm.distance(last.point_cm);
        (follows && is_jump).then_some((along_cm * M_PER_CM) as f32)
    }
}
