//! What the follower does in one frame.

use super::speed_rule::{STRAIGHT_RAD, SpeedRule};
use super::upgrades::{OnTheLine, SHARP_SPAN_M, SteeringTerms, Upgrades};
use super::{FollowerParams, LimitCause, Reasoning};
use crate::math::{Mask, Real, V3, interp_to};
use crate::road::{Edge, Path};
use crate::telemetry::{Commands, Decision, Pose};

/// The frame rate that the stock advance budget assumes.
pub const ASSUMED_FPS: f64 = 60.0;
/// `FInterpTo` snaps within 1e-4 of its own unit, the cm/s.
const SNAP_MPS: f64 = 1e-6;

/// The parameters in metres, seconds and radians.
#[derive(Clone, Copy, Debug)]
struct Gains<R> {
    pedal_per_mps: R,
    decel_rate: R,
    accel_rate: R,
    look_ahead_base_m: R,
    look_ahead_time_s: R,
    steer_per_rad: R,
    heading_weight: R,
    steer_per_m: R,
    preview_m: R,
    /// The speed that buys one more move along the path each frame.
    speed_per_move_mps: R,
    sharpness_per_rad: R,
    sharp_look_ahead_scale: R,
    sharp_heading_weight: R,
    coast_deadzone: R,
    /// 1 or 0.
    brake_at_end: R,
}

/// The follower of one car, or of a car in each lane.
#[derive(Clone, Debug)]
pub struct Law<R = f64> {
    gains: Gains<R>,
    /// Its MaxSpeed is lowered by any zone or rule that holds.
    speed_rule: SpeedRule<R>,
    upgrades: Upgrades<R>,
    /// The edge that progress has reached, and its row of the path.
    index: R,
    edge: Edge<R>,
    /// MaxSpeed as it is set, whatever limit holds just now.
    top_speed_mps: R,
    target_speed_mps: R,
    /// The last steering, which holds once the follower has ended.
    steer: R,
}

/// How far the path turns where the follower looks at it.
#[derive(Clone, Copy)]
struct Turns<R> {
    here_rad: R,
    ahead_rad: R,
}

/// The steering half of a frame.
#[derive(Clone, Copy)]
struct Steering<R> {
    sharpness: R,
    look_ahead_m: R,
    aim: V3<R>,
    to_aim_rad: R,
    to_heading_rad: R,
    cross_track_m: R,
    heading_weight: R,
    terms: SteeringTerms<R>,
}

/// The two speed limits of a frame, of which the lower holds.
#[derive(Clone, Copy)]
struct SpeedLimits<R> {
    by_turns_mps: R,
    planned_mps: R,
}

impl<R: Real> Gains<R> {
    fn new(lanes: &[&FollowerParams], like: R) -> Self {
        let each =
            |field: fn(&FollowerParams) -> f32| like.per_lane(|lane| field(lanes[lane]).into());
        let metres = |field| each(field) / like.constant(100.0);
        Self {
            pedal_per_mps: each(|params| params.throttle_gain) * 100.0,
            decel_rate: each(|params| params.decel_rate),
            accel_rate: each(|params| params.accel_rate),
            look_ahead_base_m: metres(|params| params.look_ahead_base),
            look_ahead_time_s: each(|params| params.look_ahead_speed_factor),
            steer_per_rad: like.constant(1.0_f64.to_degrees())
                / each(|params| params.max_yaw_delta),
            heading_weight: each(|params| params.heading_weight),
            steer_per_m: each(|params| params.crosstrack_gain) * 100.0,
            preview_m: metres(|params| params.brake_preview_dist),
            speed_per_move_mps: metres(|params| params.resample_spacing.max(1.0)) * ASSUMED_FPS,
            sharpness_per_rad: each(|params| params.sharp_curve_sensitivity),
            sharp_look_ahead_scale: each(|params| params.sharp_curve_look_ahead_scale),
            sharp_heading_weight: each(|params| params.heading_weight_on_sharp_curve),
            coast_deadzone: each(|params| params.coast_deadzone),
            brake_at_end: each(|params| params.brake_at_end.into()),
        }
    }
}

impl<R: Real> Law<R> {
    /// A follower at path point `index`, with the parameters of each lane in turn.
    pub fn new(lanes: &[&FollowerParams], path: &Path<R::Cell>, index: R) -> Self {
        let zero = index.constant(0.0);
        let speed_rule = SpeedRule::new(lanes, zero);
        let mut law = Self {
            gains: Gains::new(lanes, zero),
            speed_rule,
            upgrades: Upgrades::new(lanes, zero),
            index,
            edge: path.edge(index),
            top_speed_mps: speed_rule.max_speed_mps,
            target_speed_mps: speed_rule.max_speed_mps,
            steer: zero,
        };
        if lanes[0].braking_distance_limit {
            let share_behind = zero.per_lane(|lane| lanes[lane].plan_span_behind.into());
            zero.vectorized(
                #[inline(always)]
                || law.plan_braking(path, share_behind * speed_rule.span_m),
            );
        }
        law
    }

    /// Finds the limit at each point of the path, from a span that begins `behind_m` before it.
    #[inline(always)]
    fn plan_braking(&mut self, path: &Path<R::Cell>, behind_m: R) {
        let zero = behind_m.constant(0.0);
        let rule = self.speed_rule;
        // A lap more keeps the distances on a loop above zero.
        let lap_m = zero.constant(if path.closed() { path.length_m() } else { 0.0 });
        let mut squared_limits = Vec::with_capacity(path.point_count());
        let mut grip_demands = Vec::with_capacity(path.point_count());
        for point in 0..path.point_count() {
            let edge = path.edge(zero.constant(point as f64));
            let back_m = -behind_m + lap_m.only_if(edge.start_m.less(behind_m));
            let direction = own_if_here(&edge, behind_m, path.at(edge.start_m + back_m).direction);
            let turn_rad = self.turn(path, edge.start_m + back_m, direction);
            let turn_rad = turn_rad.only_if(edge.length_m.above(0.0));
            let limit_mps = rule.limit_mps(turn_rad);
            grip_demands.push(turn_rad / (rule.span_m * rule.grip_mps2));
            squared_limits.push(limit_mps * limit_mps);
        }
        self.upgrades.plan_speeds(path, squared_limits, &grip_demands);
    }

    /// Lowers one lane's MaxSpeed until the next call. The target eases down to it, unless it is `urgent`.
    #[inline(always)]
    pub fn limit_speed(&mut self, lane: usize, limit_mps: f64, urgent: bool) {
        let limit_mps = limit_mps.min(self.top_speed_mps.lane(lane));
        self.speed_rule.max_speed_mps.set_lane(lane, limit_mps);
        if urgent {
            self.target_speed_mps.set_lane(lane, self.target_speed_mps.lane(lane).min(limit_mps));
        }
    }

    /// Decides one frame. If `rows` is given, the first lane's [`Reasoning`] is added to it.
    #[inline(always)]
    pub fn step(
        &mut self,
        path: &Path<R::Cell>,
        pose: Pose<R>,
        dt_s: f64,
        rows: Option<&mut Vec<f64>>,
    ) -> Decision<R> {
        let end = if path.closed() { f64::INFINITY } else { (path.point_count() - 2) as f64 };
        pose.speed_mps.vectorized(
            #[inline(always)]
            || self.advance(path, &pose, end),
        );
        let ended = !self.index.below(end);
        let offset = pose.position_m - self.edge.origin;
        let on_edge_m = offset.dot(self.edge.direction).at_least(0.0).min(self.edge.length_m);
        let along_m = self.edge.start_m + on_edge_m;

        let turns = self.turns(path, along_m, rows.is_some());
        let steering = self.steering(path, &pose, along_m, turns.here_rad);
        self.steer.set_if(!ended, steering.terms.sum().within(-1.0, 1.0));

        let limits = self.speed_limits(path, on_edge_m, turns);
        self.ease_target_speed(limits, dt_s);
        let commands = self.commands(path, pose.speed_mps, ended);

        if let Some(rows) = rows {
            let reasoning = if ended.lane(0) {
                self.reasoning_when_ended()
            } else {
                let preview = path.at(along_m + self.gains.preview_m).point;
                self.reasoning(turns, &steering, limits, preview)
            };
            rows.extend_from_slice(&reasoning.to_row());
        }
        let zero = commands.steer.constant(0.0);
        Decision {
            commands,
            handbrake: zero,
            target_speed_mps: self.target_speed_mps.only_if(!ended),
            lane_offset_m: zero,
            ended,
            failed: zero.above(0.0),
        }
    }

    /// Moves progress past the edges that the car has passed, as far as the frame's budget allows.
    #[inline(always)]
    fn advance(&mut self, path: &Path<R::Cell>, pose: &Pose<R>, end: f64) {
        let mut moves_left = if self.upgrades.unlimited_progress {
            self.index.constant(path.point_count() as f64)
        } else {
            (pose.speed_mps / self.gains.speed_per_move_mps).ceil() + 1.0
        };
        loop {
            let edge = &self.edge;
            let passed = !(pose.position_m - edge.origin).dot(edge.direction).less(edge.length_m);
            let moves = passed & moves_left.above(0.0) & self.index.below(end);
            if !moves.any() {
                return;
            }
            let next = self.index + 1.0;
            self.index.set_if(moves, next.only_if(next.below(path.point_count() as f64)));
            self.edge = path.edge(self.index);
            moves_left = moves_left - 1.0;
        }
    }

    /// The turn over the span that starts at `from_m`, where the path runs in `direction`.
    #[inline(always)]
    fn turn(&self, path: &Path<R::Cell>, from_m: R, direction: V3<R>) -> R {
        let span_m = self.speed_rule.span_m;
        if self.upgrades.steady_curvature {
            self.upgrades.steady_turn(path, from_m, span_m)
        } else {
            angle(direction, path.at(from_m + span_m).direction, path.is_level())
        }
    }

    #[inline(always)]
    fn turns(&self, path: &Path<R::Cell>, along_m: R, recorded: bool) -> Turns<R> {
        let here_rad = self.turn(path, along_m, self.edge.direction);
        // With a plan the preview point sets no speed, and only a recording has any use for it.
        if self.upgrades.has_plan() && !recorded {
            return Turns { here_rad, ahead_rad: along_m.constant(0.0) };
        }
        let preview_m = self.gains.preview_m;
        let direction = own_if_here(&self.edge, preview_m, path.at(along_m + preview_m).direction);
        Turns { here_rad, ahead_rad: self.turn(path, along_m + preview_m, direction) }
    }

    #[inline(always)]
    fn steering(
        &self,
        path: &Path<R::Cell>,
        pose: &Pose<R>,
        along_m: R,
        turn_rad: R,
    ) -> Steering<R> {
        let Self { gains, edge, upgrades, .. } = self;
        let sharp_rad = if upgrades.steady_curvature {
            turn_rad * SHARP_SPAN_M / self.speed_rule.span_m
        } else {
            turn_rad
        };
        let sharpness = (sharp_rad * gains.sharpness_per_rad).within(0.0, 1.0);
        let look_ahead_m = (gains.look_ahead_base_m + pose.speed_mps * gains.look_ahead_time_s)
            * sharpness.constant(1.0).lerp(gains.sharp_look_ahead_scale, sharpness);
        let aim = path.at(along_m + look_ahead_m);

        let wanted = if upgrades.feed_forward {
            upgrades.on_the_line(path, along_m, aim.point, pose.speed_mps)
        } else {
            let zero = along_m.constant(0.0);
            let yaw_rad = own_if_here(edge, look_ahead_m, aim.direction).heading();
            OnTheLine { yaw_rad, to_aim_rad: zero, steer: zero }
        };
        let bearing_rad = (aim.point - pose.position_m).heading();
        let to_aim_rad = (bearing_rad - wanted.to_aim_rad - pose.yaw_rad).wrap_angle();
        let to_heading_rad = (wanted.yaw_rad - pose.yaw_rad).wrap_angle();
        let offset = pose.position_m - edge.origin;
        let cross_track_m = edge.direction.x * offset.y - edge.direction.y * offset.x;
        let heading_weight = gains.heading_weight.lerp(gains.sharp_heading_weight, sharpness);
        let mut terms = SteeringTerms {
            position: (-heading_weight + 1.0) * to_aim_rad * gains.steer_per_rad,
            heading: heading_weight * to_heading_rad * gains.steer_per_rad + wanted.steer,
            cross_track: -cross_track_m * gains.steer_per_m,
        };
        if upgrades.feed_forward {
            terms = upgrades.undo_squaring(terms);
        }
        Steering {
            sharpness,
            look_ahead_m,
            aim: aim.point,
            to_aim_rad,
            to_heading_rad,
            cross_track_m,
            heading_weight,
            terms,
        }
    }

    #[inline(always)]
    fn speed_limits(&self, path: &Path<R::Cell>, on_edge_m: R, turns: Turns<R>) -> SpeedLimits<R> {
        let by_turns_mps = if self.upgrades.has_plan() {
            self.speed_rule.max_speed_mps
        } else {
            // The limit falls as the turn grows, so the larger turn gives the lower of the two limits.
            self.speed_rule.limit_mps(turns.here_rad.max(turns.ahead_rad))
        };
        let planned_mps = self.upgrades.planned_speed(path, self.index, &self.edge, on_edge_m);
        SpeedLimits { by_turns_mps, planned_mps: planned_mps.unwrap_or(self.top_speed_mps) }
    }

    #[inline(always)]
    fn ease_target_speed(&mut self, limits: SpeedLimits<R>, dt_s: f64) {
        let limit_mps = limits.by_turns_mps.min(limits.planned_mps);
        let slowing = limit_mps.less(self.target_speed_mps);
        let rate = R::select(slowing, self.gains.decel_rate, self.gains.accel_rate);
        let eased_mps = interp_to(self.target_speed_mps, limit_mps, dt_s, rate, SNAP_MPS);
        // A plan is smooth already, and easing toward it would only make it late.
        self.target_speed_mps = eased_mps.min(limits.planned_mps);
    }

    #[inline(always)]
    fn commands(&self, path: &Path<R::Cell>, speed_mps: R, ended: R::Mask) -> Commands<R> {
        let gains = &self.gains;
        let pedal = ((self.target_speed_mps - speed_mps) * gains.pedal_per_mps).within(-1.0, 1.0);
        let pedal = self.upgrades.keep_creeping(path, pedal, speed_mps, self.target_speed_mps);
        let brake = (-pedal).only_if(pedal.less(-gains.coast_deadzone));
        Commands {
            steer: self.steer,
            throttle: pedal.only_if(gains.coast_deadzone.less(pedal) & !ended),
            brake: R::select(ended, gains.brake_at_end, brake),
        }
    }

    fn reasoning_when_ended(&self) -> Reasoning {
        Reasoning {
            edge: self.index.lane(0),
            limit_cause: LimitCause::Ended.code(),
            ..Reasoning::splat(f64::NAN)
        }
    }

    #[inline(always)]
    fn reasoning(
        &self,
        turns: Turns<R>,
        steering: &Steering<R>,
        limits: SpeedLimits<R>,
        preview: V3<R>,
    ) -> Reasoning {
        let turn_rad = turns.here_rad.max(turns.ahead_rad);
        let is_straight = turn_rad.lane(0) <= STRAIGHT_RAD;
        let by_grip_mps =
            if is_straight { f64::INFINITY } else { self.speed_rule.by_grip_mps(turn_rad).lane(0) };
        Reasoning {
            edge: self.index.lane(0),
            turn_here_rad: turns.here_rad.lane(0),
            turn_ahead_rad: turns.ahead_rad.lane(0),
            curvature: (turns.here_rad / self.speed_rule.span_m).lane(0),
            sharpness: steering.sharpness.lane(0),
            look_ahead_m: steering.look_ahead_m.lane(0),
            aim_x_m: steering.aim.x.lane(0),
            aim_y_m: steering.aim.y.lane(0),
            preview_x_m: preview.x.lane(0),
            preview_y_m: preview.y.lane(0),
            to_aim_deg: steering.to_aim_rad.lane(0).to_degrees(),
            to_heading_deg: steering.to_heading_rad.lane(0).to_degrees(),
            cross_track_m: steering.cross_track_m.lane(0),
            heading_weight: steering.heading_weight.lane(0),
            position_term: steering.terms.position.lane(0),
            heading_term: steering.terms.heading.lane(0),
            cross_track_term: steering.terms.cross_track.lane(0),
            by_grip_mps,
            speed_limit_mps: limits.by_turns_mps.min(limits.planned_mps).lane(0),
            limit_cause: self.limit_cause(turns, limits).code(),
            target_speed_mps: self.target_speed_mps.lane(0),
        }
    }

    /// Which of the values that went into the first lane's limit is the one that came out.
    #[inline(always)]
    fn limit_cause(&self, turns: Turns<R>, limits: SpeedLimits<R>) -> LimitCause {
        let by_turns_mps = limits.by_turns_mps.lane(0);
        if limits.planned_mps.lane(0) < by_turns_mps {
            LimitCause::Plan
        } else if by_turns_mps == self.top_speed_mps.lane(0) {
            LimitCause::MaxSpeed
        } else if by_turns_mps == self.speed_rule.max_speed_mps.lane(0) {
            LimitCause::Imposed
        } else if by_turns_mps == self.speed_rule.min_speed_mps.lane(0) {
            LimitCause::MinSpeed
        } else if turns.here_rad.lane(0) >= turns.ahead_rad.lane(0) {
            LimitCause::BendHere
        } else {
            LimitCause::BendAtPreview
        }
    }
}

/// The direction that was `found` some distance beyond the car's foot. At no distance it is `edge`'s own.
#[inline(always)]
fn own_if_here<R: Real>(edge: &Edge<R>, distance_m: R, found: V3<R>) -> V3<R> {
    let here = !distance_m.above(0.0);
    if !here.any() {
        return found;
    }
    V3::new(
        R::select(here, edge.direction.x, found.x),
        R::select(here, edge.direction.y, found.y),
        R::select(here, edge.direction.z, found.z),
    )
}

/// The stock code's acos of a dot product, in a form that keeps small turns in 32 bits.
/// The seam's direction is the zero vector, which reads as a right angle.
#[inline(always)]
fn angle<R: Real>(from: V3<R>, to: V3<R>, level: bool) -> R {
    let normal = from.cross(to);
    let cosine = from.dot(to);
    let sine = if level { normal.z.abs() } else { normal.dot(normal).sqrt() };
    R::select((sine + cosine.abs()).above(0.0), sine, sine.constant(1.0)).atan2(cosine)
}
