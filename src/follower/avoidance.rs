//! The Avoidance upgrade: three probes, and a table of rules that says what to do about what they hit.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::FollowerParams;
use crate::math::M_PER_CM;
use crate::params::choice;
use crate::road::Hit;

/// Metres aside for each metre driven, unless the obstacle is too near for that.
const GENTLE_SLOPE: f64 = 0.1;
/// The move aside is over within this share of the distance, since the car follows it late.
const SWERVE_SHARE: f64 = 0.4;
/// A pass is not begun if it would be steeper than this, leaving so many ProbeSpreads for the car's nose and
/// its lag: from its line, and from another pass, which takes longer to undo.
const STEEPEST_SLOPE: f64 = 0.22;
const NOSE_SPREADS: [f64; 2] = [4.0, 10.0];
/// The car holds its new line until it is so many ProbeSpreads past the obstacle.
const TAIL_SPREADS: f64 = 4.0;

choice! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Action {
        Slow = "Slow",
        Stop = "Stop",
        Pass = "Pass",
    }
}

/// In Unreal's units. Each range is the least and the most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    pub distance_cm: [f32; 2],
    pub width_cm: [f32; 2],
    /// Between the probes and the normal of the face, so 0 is head on.
    pub most_angle_deg: f32,
    pub action: Action,
}

/// What the probes make of the nearest obstacle. Pairs are left, then right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// Left, centre and right. One at least has hit.
    pub hits: [Option<Hit>; 3],
    pub facing: DVec2,
    /// Its edges, as offsets to the right of the road's line.
    pub edges_m: [f64; 2],
    /// The clear road beside it.
    pub free_m: [f64; 2],
    /// Along the road.
    pub depth_m: f64,
}

/// What a row made of a sighting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Fits,
    TooNear,
    TooFar,
    TooNarrow,
    TooWide,
    TooOblique,
    NoRoom,
    TooLate,
}

impl Sighting {
    pub fn distance_m(&self) -> f64 {
        self.hits.iter().flatten().map(|hit| hit.distance_m).fold(f64::INFINITY, f64::min)
    }

    pub fn width_m(&self) -> f64 {
        self.edges_m[1] - self.edges_m[0]
    }

    /// The probes have hit different faces.
    pub fn is_corner(&self) -> bool {
        let normals = || self.hits.iter().flatten().map(|hit| hit.normal);
        normals().zip(normals().skip(1)).any(|(one, other)| one.dot(other) < 0.99)
    }

    /// A corner is met head on, however its two faces slant.
    pub fn angle_deg(&self) -> f64 {
        let face = self.hits.iter().flatten().next().filter(|_| !self.is_corner());
        face.map_or(0.0, |hit| self.facing.angle_to(-hit.normal).abs().to_degrees())
    }

    /// The offset at which to pass, on the side with room that is nearer to `now_m`.
    fn way_round_m(&self, params: &FollowerParams, now_m: f64) -> Option<f64> {
        let offset_m = f64::from(params.pass_offset) * M_PER_CM;
        let ways = [(self.edges_m[0] - offset_m).min(0.0), (self.edges_m[1] + offset_m).max(0.0)];
        let open = ways
            .into_iter()
            .zip(self.free_m)
            .filter(|&(_, free_m)| free_m >= params.passing_room_m());
        open.map(|(way_m, _)| way_m).min_by(|a, b| (a - now_m).abs().total_cmp(&(b - now_m).abs()))
    }
}

impl Rule {
    pub const MOST: usize = 200;
    /// As good as no upper end.
    pub const ANY_CM: f32 = 1e6;

    /// Pass what can be passed, stop short of the rest, and slow for anything in sight. `size` is the car's.
    pub fn usual(size: f32) -> Vec<Self> {
        let rule = |name: &str, within_cm: f32, action| Self {
            name: name.into(),
            distance_cm: [0.0, within_cm],
            width_cm: [0.0, Self::ANY_CM],
            most_angle_deg: 90.0,
            action,
        };
        vec![
            rule("GoRound", (4000.0 * size).round(), Action::Pass),
            rule("StopShort", (1500.0 * size).round(), Action::Stop),
            rule("SlowDown", Self::ANY_CM, Action::Slow),
        ]
    }

    pub fn is_valid(&self) -> bool {
        let rises = |[least, most]: [f32; 2]| 0.0 <= least && least <= most && most.is_finite();
        rises(self.distance_cm)
            && rises(self.width_cm)
            && (0.0..=180.0).contains(&self.most_angle_deg)
    }

    /// `car` is as the frame before left it.
    pub fn judge(&self, sighting: &Sighting, params: &FollowerParams, car: &Avoider) -> Verdict {
        let [distance_cm, width_cm] =
            [sighting.distance_m(), sighting.width_m()].map(|m| m / M_PER_CM);
        match () {
            () if distance_cm < self.distance_cm[0].into() => Verdict::TooNear,
            () if distance_cm > self.distance_cm[1].into() => Verdict::TooFar,
            () if width_cm < self.width_cm[0].into() => Verdict::TooNarrow,
            () if width_cm > self.width_cm[1].into() => Verdict::TooWide,
            () if self.most_angle_deg < 90.0
                && sighting.angle_deg() > self.most_angle_deg.into() =>
            {
                Verdict::TooOblique
            }
            () if self.action != Action::Pass => Verdict::Fits,
            () => sighting.way_round_m(params, car.goal_m).map_or(Verdict::NoRoom, |goal_m| {
                let room_m = sighting.distance_m()
                    - NOSE_SPREADS[usize::from(car.shift_m != 0.0)]
                        * f64::from(params.probe_spread)
                        * M_PER_CM;
                if (goal_m - car.goal_m).abs() < 0.01
                    || (goal_m - car.shift_m).abs() <= STEEPEST_SLOPE * room_m
                {
                    Verdict::Fits
                } else {
                    Verdict::TooLate
                }
            }),
        }
    }

    /// The first row that fits.
    pub fn fired(
        rules: &[Self],
        sighting: &Sighting,
        params: &FollowerParams,
        car: &Avoider,
    ) -> Option<usize> {
        rules.iter().position(|rule| rule.judge(sighting, params, car) == Verdict::Fits)
    }
}

/// One car's way round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Avoider {
    /// How far to the right of its path the follower is to drive.
    pub shift_m: f64,
    pub goal_m: f64,
    slope: f64,
    /// What is left to drive before it turns back.
    hold_m: f64,
}

impl Avoider {
    /// Enough of one for a rule to judge by: where it is, and where it is going.
    pub fn between([shift_m, goal_m]: [f64; 2]) -> Self {
        Self { shift_m, goal_m, ..Self::default() }
    }

    /// What the car is to do in a frame in which it goes `step_m`.
    pub fn step(
        &mut self,
        params: &FollowerParams,
        rules: &[Rule],
        sighting: Option<&Sighting>,
        step_m: f64,
    ) -> Option<Action> {
        let action = sighting
            .and_then(|sighting| Rule::fired(rules, sighting, params, self))
            .map(|row| rules[row].action);
        let way_m = sighting.and_then(|seen| seen.way_round_m(params, self.goal_m));
        self.hold_m -= step_m;
        if self.hold_m <= 0.0 {
            (self.goal_m, self.slope) = (0.0, GENTLE_SLOPE);
        }
        // One that lies beyond the obstacle being passed waits its turn.
        let due = sighting.filter(|seen| {
            action == Some(Action::Pass) && (self.hold_m <= 0.0 || seen.distance_m() < self.hold_m)
        });
        if let Some((seen, goal_m)) = due.zip(way_m) {
            self.goal_m = goal_m;
            self.slope = ((goal_m - self.shift_m).abs()
                / (SWERVE_SHARE * seen.distance_m()).max(0.01))
            .max(GENTLE_SLOPE);
            self.hold_m = seen.distance_m()
                + seen.depth_m
                + TAIL_SPREADS * f64::from(params.probe_spread) * M_PER_CM;
        }
        let most_m = self.slope * step_m;
        self.shift_m += (self.goal_m - self.shift_m).clamp(-most_m, most_m);
        action.or((self.hold_m > 0.0 || self.shift_m != 0.0).then_some(Action::Pass))
    }
}
