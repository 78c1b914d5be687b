//! Avoiding obstacles: three probes, and a table of rules that says what to do about what they hit.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::math::M_PER_CM;
use crate::params::choice;
use crate::road::Hit;

/// Metres aside for each metre driven, unless the obstacle is too near for that.
const GENTLE_SLOPE: f64 = 0.1;
/// The move aside is over within this share of the distance, since the car follows it late.
const SWERVE_SHARE: f64 = 0.4;
/// A pass is not begun if it would be steeper than this.
const STEEPEST_SLOPE: f64 = 0.22;
/// A pass leaves so many probe spreads of road for the car's nose and its lag.
const NOSE_SPREADS: f64 = 4.0;
/// It leaves more if it begins during another pass, which takes longer to undo.
const NOSE_SPREADS_WHILE_PASSING: f64 = 10.0;
/// The car holds its new line until it is so many probe spreads past the obstacle.
const TAIL_SPREADS: f64 = 4.0;

/// How a driver that avoids obstacles looks for them, and how it passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avoidance {
    /// How far the probes reach from the car's centre.
    pub probe_length_m: f64,
    /// From the centre probe to each side one.
    pub probe_spread_m: f64,
    /// How far from an obstacle's edge the car's centre passes.
    pub pass_offset_m: f64,
    /// The speed while a rule acts.
    pub speed_mps: f64,
    /// False for a cart on a rail, which can only stop.
    pub can_swerve: bool,
}

impl Avoidance {
    /// The clear road that a pass needs beside an obstacle.
    pub fn passing_room_m(&self) -> f64 {
        self.pass_offset_m + self.probe_spread_m
    }
}

choice! {
    /// What a rule tells the car to do.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Action {
        Slow = "Slow",
        Stop = "Stop",
        Pass = "Pass",
    }
}

/// One row of the table of rules, in Unreal's units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    /// The least and the most distance to the obstacle.
    pub distance_cm: [f32; 2],
    /// The least and the most width of the obstacle.
    pub width_cm: [f32; 2],
    /// The most angle between the probes and the normal of the face, so 0 is head on.
    #[serde(rename = "most_angle_deg")]
    pub max_angle_deg: f32,
    pub action: Action,
}

/// What the probes make of the nearest obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// The obstacle, by its place in the scenery's list.
    pub obstacle: usize,
    /// Of the left, the centre and the right probe. One at least has hit.
    pub hits: [Option<Hit>; 3],
    /// The direction of the probes.
    pub facing: DVec2,
    /// The obstacle's left and right edges, as offsets to the right of the road's line.
    pub edges_m: [f64; 2],
    /// The clear road to its left and to its right.
    pub free_m: [f64; 2],
    /// Its length along the road.
    pub depth_m: f64,
}

/// Whether a rule fits a sighting, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleMatch {
    Fits,
    TooNear,
    TooFar,
    TooNarrow,
    TooWide,
    TooOblique,
    /// There is not enough road on either side to pass.
    NoRoom,
    /// The swerve would be too steep.
    TooLate,
}

impl Sighting {
    /// To the nearest hit.
    pub fn distance_m(&self) -> f64 {
        self.hits.iter().flatten().map(|hit| hit.distance_m).fold(f64::INFINITY, f64::min)
    }

    pub fn width_m(&self) -> f64 {
        let [left_m, right_m] = self.edges_m;
        right_m - left_m
    }

    /// Whether the probes have hit different faces.
    pub fn is_corner(&self) -> bool {
        let normals = || self.hits.iter().flatten().map(|hit| hit.normal);
        normals().zip(normals().skip(1)).any(|(one, other)| one.dot(other) < 0.99)
    }

    /// How far the face is from head on. A corner is met head on, however its two faces slant.
    pub fn angle_deg(&self) -> f64 {
        let face = self.hits.iter().flatten().next().filter(|_| !self.is_corner());
        face.map_or(0.0, |hit| self.facing.angle_to(-hit.normal).abs().to_degrees())
    }

    /// The offset at which to pass, on the side with room that is nearer to `now_m`.
    fn way_round_m(&self, avoidance: &Avoidance, now_m: f64) -> Option<f64> {
        let [left_m, right_m] = self.edges_m;
        let by_left_m = (left_m - avoidance.pass_offset_m).min(0.0);
        let by_right_m = (right_m + avoidance.pass_offset_m).max(0.0);
        [by_left_m, by_right_m]
            .into_iter()
            .zip(self.free_m)
            .filter(|&(_, free_m)| free_m >= avoidance.passing_room_m())
            .map(|(way_m, _)| way_m)
            .min_by(|a, b| (a - now_m).abs().total_cmp(&(b - now_m).abs()))
    }
}

impl Rule {
    pub const MAX_ROWS: usize = 200;
    /// As good as no upper end.
    pub const ANY_CM: f32 = 1e6;

    /// Pass what can be passed, stop short of the rest, and slow for anything in sight.
    pub fn usual(car_size: f32) -> Vec<Self> {
        let rule = |name: &str, within_cm: f32, action| Self {
            name: name.into(),
            distance_cm: [0.0, within_cm],
            width_cm: [0.0, Self::ANY_CM],
            max_angle_deg: 90.0,
            action,
        };
        vec![
            rule("GoRound", (4000.0 * car_size).round(), Action::Pass),
            rule("StopShort", (1500.0 * car_size).round(), Action::Stop),
            rule("SlowDown", Self::ANY_CM, Action::Slow),
        ]
    }

    pub fn is_valid(&self) -> bool {
        let rises = |[least, most]: [f32; 2]| 0.0 <= least && least <= most && most.is_finite();
        rises(self.distance_cm)
            && rises(self.width_cm)
            && (0.0..=180.0).contains(&self.max_angle_deg)
    }

    /// `avoider` is as the frame before left it.
    pub fn test(&self, sighting: &Sighting, avoidance: &Avoidance, avoider: &Avoider) -> RuleMatch {
        let distance_cm = sighting.distance_m() / M_PER_CM;
        let width_cm = sighting.width_m() / M_PER_CM;
        let [nearest_cm, furthest_cm] = self.distance_cm.map(f64::from);
        let [narrowest_cm, widest_cm] = self.width_cm.map(f64::from);
        if distance_cm < nearest_cm {
            RuleMatch::TooNear
        } else if distance_cm > furthest_cm {
            RuleMatch::TooFar
        } else if width_cm < narrowest_cm {
            RuleMatch::TooNarrow
        } else if width_cm > widest_cm {
            RuleMatch::TooWide
        } else if self.max_angle_deg < 90.0 && sighting.angle_deg() > self.max_angle_deg.into() {
            RuleMatch::TooOblique
        } else if self.action == Action::Pass {
            avoider.can_pass(sighting, avoidance)
        } else {
            RuleMatch::Fits
        }
    }

    /// The first row that fits.
    pub fn fired(
        rules: &[Self],
        sighting: &Sighting,
        avoidance: &Avoidance,
        avoider: &Avoider,
    ) -> Option<usize> {
        rules.iter().position(|rule| rule.test(sighting, avoidance, avoider) == RuleMatch::Fits)
    }
}

/// One car's way round the obstacles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Avoider {
    /// How far to the right of its line the driver is to drive.
    pub shift_m: f64,
    /// The shift that it is moving toward.
    pub goal_m: f64,
    /// It follows the shift at half its rate. No car can jump aside with its line, so it is on
    /// the line anywhere between the two.
    pub trailing_m: f64,
    /// Metres aside for each metre driven.
    slope: f64,
    /// What is left to drive before it turns back.
    hold_m: f64,
}

impl Avoider {
    /// Enough of one for a rule to judge by: where it is, and where it is going.
    pub fn between(shift_m: f64, goal_m: f64) -> Self {
        Self { shift_m, goal_m, ..Self::default() }
    }

    fn can_pass(&self, sighting: &Sighting, avoidance: &Avoidance) -> RuleMatch {
        let Some(goal_m) = sighting.way_round_m(avoidance, self.goal_m) else {
            return RuleMatch::NoRoom;
        };
        let spreads = if self.shift_m == 0.0 { NOSE_SPREADS } else { NOSE_SPREADS_WHILE_PASSING };
        let room_m = sighting.distance_m() - spreads * avoidance.probe_spread_m;
        let under_way = (goal_m - self.goal_m).abs() < 0.01;
        if under_way || (goal_m - self.shift_m).abs() <= STEEPEST_SLOPE * room_m {
            RuleMatch::Fits
        } else {
            RuleMatch::TooLate
        }
    }

    /// What the car is to do in a frame in which it goes `step_m`.
    pub fn step(
        &mut self,
        avoidance: &Avoidance,
        rules: &[Rule],
        sighting: Option<&Sighting>,
        step_m: f64,
    ) -> Option<Action> {
        let fired = sighting.and_then(|sighting| Rule::fired(rules, sighting, avoidance, self));
        let action = fired.map(|row| rules[row].action);
        let way_round_m = sighting.and_then(|seen| seen.way_round_m(avoidance, self.goal_m));
        self.hold_m -= step_m;
        if self.hold_m <= 0.0 {
            self.goal_m = 0.0;
            self.slope = GENTLE_SLOPE;
        }
        // An obstacle that lies beyond the one being passed waits its turn.
        if let Some((seen, goal_m)) = sighting.zip(way_round_m)
            && action == Some(Action::Pass)
            && (self.hold_m <= 0.0 || seen.distance_m() < self.hold_m)
        {
            let swerve_m = (SWERVE_SHARE * seen.distance_m()).max(0.01);
            self.goal_m = goal_m;
            self.slope = ((goal_m - self.shift_m).abs() / swerve_m).max(GENTLE_SLOPE);
            self.hold_m =
                seen.distance_m() + seen.depth_m + TAIL_SPREADS * avoidance.probe_spread_m;
        }
        let max_move_m = self.slope * step_m;
        self.shift_m += (self.goal_m - self.shift_m).clamp(-max_move_m, max_move_m);
        self.trailing_m +=
            (self.shift_m - self.trailing_m).clamp(-max_move_m / 2.0, max_move_m / 2.0);
        let passing = self.hold_m > 0.0 || self.shift_m != 0.0;
        action.or(passing.then_some(Action::Pass))
    }
}
