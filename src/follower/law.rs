//! What the follower does in one frame.

use super::FollowerParams;
use super::upgrades::{SHARP_SPAN_M, Upgrades};
use crate::math::{GRAVITY, Mask, Real, V3, interp_to};
use crate::road::{Edge, Path};

/// The frame rate that the stock advance budget assumes.
const ASSUMED_FPS: f64 = 60.0;
/// A turn of no more than this is a straight.
const STRAIGHT_RAD: f64 = 1e-4;
/// `FInterpTo` snaps within 1e-4 of its own unit, the cm/s.
const SNAP_MPS: f64 = 1e-6;

/// What the follower senses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose<R = f64> {
    pub position_m: V3<R>,
    pub yaw_rad: R,
    pub speed_mps: R,
}

/// What the follower asks of the car: steering from -1 to 1, and pedals from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Commands<R = f64> {
    pub steer: R,
    pub throttle: R,
    pub brake: R,
}

/// The commands of one frame, and all that led to them. Angles are positive to the right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decision<R: Real = f64> {
    pub commands: Commands<R>,
    /// The path edge that progress has reached.
    pub index: R,
    /// The end of an open path is reached, and the fields below mean nothing.
    pub ended: R::Mask,
    pub turn_here_rad: R,
    pub turn_ahead_rad: R,
    /// From 0 on a straight to 1 in a sharp bend.
    pub sharp: R,
    pub look_ahead_m: R,
    pub aim_m: [R; 2],
    /// The preview point, by its distance along the path.
    pub preview_along_m: R,
    pub pos_delta_rad: R,
    pub hdg_delta_rad: R,
    pub cross_err_m: R,
    /// HeadingWeight, after sharpness has had its say.
    pub heading_weight: R,
    /// The position, heading and cross-track terms. Their sum, clipped, is the steering.
    pub steer_terms: [R; 3],
    pub speed_limit_mps: R,
    pub target_speed_mps: R,
}

/// The parameters in metres, seconds and radians.
#[derive(Clone, Copy, Debug)]
struct Gains<R> {
    max_speed_mps: R,
    min_speed_mps: R,
    pedal_per_mps: R,
    decel_rate: R,
    accel_rate: R,
    look_ahead_base_m: R,
    look_ahead_time_s: R,
    steer_per_rad: R,
    heading_weight: R,
    steer_per_m: R,
    believed_grip_mps2: R,
    span_m: R,
    preview_m: R,
    /// The speed that buys one more move along the path each frame.
    speed_per_move_mps: R,
    sharp_per_rad: R,
    sharp_look_ahead_scale: R,
    sharp_heading_weight: R,
    coast_deadzone: R,
    brake_at_end: R,
}

/// The follower of one car, or of a car in each lane.
#[derive(Clone, Debug)]
pub struct Follower<R = f64> {
    gains: Gains<R>,
    upgrades: Upgrades<R>,
    /// The edge that progress has reached, and its row.
    index: R,
    edge: Edge<R>,
    /// MaxSpeed as it is set, whatever limit holds just now.
    top_speed_mps: R,
    target_speed_mps: R,
    steer: R,
}

impl<R: Real> Follower<R> {
    /// A follower at path point `index`, with the parameters of each lane in turn.
    pub fn new(lanes: &[&FollowerParams], path: &Path<R::Cell>, index: R) -> Self {
        let each =
            |field: fn(&FollowerParams) -> f32| index.per_lane(|lane| field(lanes[lane]).into());
        let metres = |field| each(field) / index.constant(100.0);
        let gains = Gains {
            max_speed_mps: metres(|p| p.max_speed),
            min_speed_mps: metres(|p| p.min_speed.min(p.max_speed)),
            pedal_per_mps: each(|p| p.throttle_gain) * 100.0,
            decel_rate: each(|p| p.decel_rate),
            accel_rate: each(|p| p.accel_rate),
            look_ahead_base_m: metres(|p| p.look_ahead_base),
            look_ahead_time_s: each(|p| p.look_ahead_speed_factor),
            steer_per_rad: index.constant(1.0_f64.to_degrees()) / each(|p| p.max_yaw_delta),
            heading_weight: each(|p| p.heading_weight),
            steer_per_m: each(|p| p.crosstrack_gain) * 100.0,
            believed_grip_mps2: each(|p| p.lateral_friction) * GRAVITY,
            span_m: metres(|p| p.curvature_sample_span),
            preview_m: metres(|p| p.brake_preview_dist),
            speed_per_move_mps: metres(|p| p.resample_spacing.max(1.0)) * ASSUMED_FPS,
            sharp_per_rad: each(|p| p.sharp_curve_sensitivity),
            sharp_look_ahead_scale: each(|p| p.sharp_curve_look_ahead_scale),
            sharp_heading_weight: each(|p| p.heading_weight_on_sharp_curve),
            coast_deadzone: each(|p| p.coast_deadzone),
            brake_at_end: each(|p| p.brake_at_end.into()),
        };
        let zero = index.constant(0.0);
        let mut follower = Self {
            gains,
            upgrades: Upgrades::new(lanes, zero),
            index,
            edge: path.edge(index),
            top_speed_mps: gains.max_speed_mps,
            target_speed_mps: gains.max_speed_mps,
            steer: zero,
        };
        if lanes[0].braking_distance_limit {
            let behind_m = each(|p| p.plan_span_behind) * gains.span_m;
            zero.vectorized(
                #[inline(always)]
                || {
                    let mut squares = Vec::with_capacity(path.point_count());
                    let mut demands = Vec::with_capacity(path.point_count());
                    for point in 0..path.point_count() {
                        let edge = path.edge(zero.constant(point as f64));
                        // A lap more keeps the distances on a loop above zero.
                        let lap_m = if path.closed() { path.length_m() } else { 0.0 };
                        let back_m =
                            -behind_m + zero.constant(lap_m).only_if(edge.start_m.less(behind_m));
                        let direction =
                            own_if_here(&edge, behind_m, path.at(edge.start_m + back_m).direction);
                        let turn_rad = follower.turn(path, &edge, zero, back_m, direction);
                        let turn_rad = turn_rad.only_if(edge.length_m.above(0.0));
                        let limit_mps = gains.speed_limit(turn_rad);
                        demands.push(turn_rad / (gains.span_m * gains.believed_grip_mps2));
                        squares.push(limit_mps * limit_mps);
                    }
                    follower.upgrades.plan_speeds(path, squares, &demands);
                },
            );
        }
        follower
    }

    /// Lowers one lane's MaxSpeed until the next call. The target eases down to it, unless it is `urgent`.
    #[inline(always)]
    pub fn limit_speed(&mut self, lane: usize, limit_mps: f64, urgent: bool) {
        let limit_mps = limit_mps.min(self.top_speed_mps.lane(lane));
        self.gains.max_speed_mps.set_lane(lane, limit_mps);
        if urgent {
            self.target_speed_mps.set_lane(lane, self.target_speed_mps.lane(lane).min(limit_mps));
        }
    }

    /// The turn over the span that starts `distance_m` ahead, where the path runs in `direction`.
    #[inline(always)]
    fn turn(
        &self,
        path: &Path<R::Cell>,
        edge: &Edge<R>,
        on_edge_m: R,
        distance_m: R,
        direction: V3<R>,
    ) -> R {
        if self.upgrades.steady_curvature {
            self.upgrades.steady_turn(
                path,
                edge.start_m + on_edge_m + distance_m,
                self.gains.span_m,
            )
        } else {
            let beyond =
                path.at(edge.start_m + on_edge_m + distance_m + self.gains.span_m).direction;
            angle(direction, beyond, path.is_level())
        }
    }

    #[inline(always)]
    pub fn step(&mut self, path: &Path<R::Cell>, pose: Pose<R>, dt_s: f64) -> Decision<R> {
        let end = if path.closed() { f64::INFINITY } else { (path.point_count() - 2) as f64 };
        pose.speed_mps.vectorized(
            #[inline(always)]
            || self.advance(path, &pose, end),
        );
        let (gains, edge) = (&self.gains, &self.edge);
        let ended = !self.index.below(end);

        let offset = pose.position_m - edge.origin;
        let on_edge_m = offset.dot(edge.direction).at_least(0.0).min(edge.length_m);
        let preview_along_m = edge.start_m + on_edge_m + gains.preview_m;
        let zero = on_edge_m.constant(0.0);
        let turn_here_rad = self.turn(path, edge, on_edge_m, zero, edge.direction);
        // With a plan it sets no speed, and only a recorded run has any use for it.
        let turn_ahead_rad = if R::LANES > 1 && !self.upgrades.plan.is_empty() {
            zero
        } else {
            let previewed = own_if_here(edge, gains.preview_m, path.at(preview_along_m).direction);
            self.turn(path, edge, on_edge_m, gains.preview_m, previewed)
        };

        let upgrades = &self.upgrades;
        let sharp_rad = if upgrades.steady_curvature {
            turn_here_rad * SHARP_SPAN_M / gains.span_m
        } else {
            turn_here_rad
        };
        let sharp = (sharp_rad * gains.sharp_per_rad).within(0.0, 1.0);
        let look_ahead_m = (gains.look_ahead_base_m + pose.speed_mps * gains.look_ahead_time_s)
            * sharp.constant(1.0).lerp(gains.sharp_look_ahead_scale, sharp);
        let aim = path.at(edge.start_m + on_edge_m + look_ahead_m);
        let [heading_rad, expected_rad, forward] = if upgrades.feed_forward {
            upgrades.on_the_line(path, edge.start_m + on_edge_m, aim.point, pose.speed_mps)
        } else {
            [own_if_here(edge, look_ahead_m, aim.direction).heading(), zero, zero]
        };
        let pos_delta_rad =
            ((aim.point - pose.position_m).heading() - expected_rad - pose.yaw_rad).wrap_angle();
        let hdg_delta_rad = (heading_rad - pose.yaw_rad).wrap_angle();
        let cross_err_m = edge.direction.x * offset.y - edge.direction.y * offset.x;
        let heading_weight = gains.heading_weight.lerp(gains.sharp_heading_weight, sharp);
        let steer_terms = [
            (-heading_weight + 1.0) * pos_delta_rad * gains.steer_per_rad,
            heading_weight * hdg_delta_rad * gains.steer_per_rad + forward,
            -cross_err_m * gains.steer_per_m,
        ];
        let steer_terms =
            if upgrades.feed_forward { upgrades.undo_squaring(steer_terms) } else { steer_terms };
        let steer = (steer_terms[0] + steer_terms[1] + steer_terms[2]).within(-1.0, 1.0);
        self.steer.set_if(!ended, steer);

        // The limit falls as the turn grows, so the larger turn gives the lower of the two limits.
        let by_turns_mps = if upgrades.plan.is_empty() {
            gains.speed_limit(turn_here_rad.max(turn_ahead_rad))
        } else {
            gains.max_speed_mps
        };
        let planned_mps =
            upgrades.planned_speed(path, self.index, edge, on_edge_m).unwrap_or(self.top_speed_mps);
        let speed_limit_mps = by_turns_mps.min(planned_mps);
        let rate = R::select(
            speed_limit_mps.less(self.target_speed_mps),
            gains.decel_rate,
            gains.accel_rate,
        );
        // A plan is smooth already, and easing toward it would only make it late.
        self.target_speed_mps =
            interp_to(self.target_speed_mps, speed_limit_mps, dt_s, rate, SNAP_MPS)
                .min(planned_mps);
        let pedal =
            ((self.target_speed_mps - pose.speed_mps) * gains.pedal_per_mps).within(-1.0, 1.0);
        let pedal = upgrades.keep_creeping(path, pedal, pose.speed_mps, self.target_speed_mps);
        let commands = Commands {
            steer: self.steer,
            throttle: pedal.only_if(gains.coast_deadzone.less(pedal) & !ended),
            brake: R::select(
                ended,
                gains.brake_at_end,
                (-pedal).only_if(pedal.less(-gains.coast_deadzone)),
            ),
        };

        Decision {
            commands,
            index: self.index,
            ended,
            turn_here_rad,
            turn_ahead_rad,
            sharp,
            look_ahead_m,
            aim_m: [aim.point.x, aim.point.y],
            preview_along_m,
            pos_delta_rad,
            hdg_delta_rad,
            cross_err_m,
            heading_weight,
            steer_terms,
            speed_limit_mps,
            target_speed_mps: self.target_speed_mps,
        }
    }

    /// Moves progress past the edges that the car has passed, as far as the frame's budget allows.
    #[inline(always)]
    fn advance(&mut self, path: &Path<R::Cell>, pose: &Pose<R>, end: f64) {
        let mut moves_left = match self.upgrades.unlimited_progress {
            true => self.index.constant(path.point_count() as f64),
            false => (pose.speed_mps / self.gains.speed_per_move_mps).ceil() + 1.0,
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
            (self.edge, moves_left) = (path.edge(self.index), moves_left - 1.0);
        }
    }
}

impl<R: Real> Gains<R> {
    #[inline(always)]
    fn speed_limit(&self, turn_rad: R) -> R {
        let by_grip =
            (self.believed_grip_mps2 * self.span_m / turn_rad.at_least(STRAIGHT_RAD)).sqrt();
        let in_bend = by_grip.max(self.min_speed_mps).min(self.max_speed_mps);
        R::select(turn_rad.above(STRAIGHT_RAD), in_bend, self.max_speed_mps)
    }
}

/// The direction that was `found` some distance beyond the car's foot. At no distance it is `edge`'s own.
#[inline(always)]
fn own_if_here<R: Real>(edge: &Edge<R>, distance_m: R, found: V3<R>) -> V3<R> {
    let (here, own) = (!distance_m.above(0.0), edge.direction);
    if !here.any() {
        return found;
    }
    V3::new(
        R::select(here, own.x, found.x),
        R::select(here, own.y, found.y),
        R::select(here, own.z, found.z),
    )
}

/// The stock code's acos of a dot product, in a form that keeps small turns in 32 bits.
/// The seam's direction is the zero vector, which reads as a right angle.
#[inline(always)]
fn angle<R: Real>(from: V3<R>, to: V3<R>, level: bool) -> R {
    let (normal, cosine) = (from.cross(to), from.dot(to));
    let sine = if level { normal.z.abs() } else { normal.dot(normal).sqrt() };
    R::select((sine + cosine.abs()).above(0.0), sine, sine.constant(1.0)).atan2(cosine)
}
