//! What Auto-tune may move, and where it starts. A search from the defaults can stick, so there
//! are several starts, each scaled to the car.

use super::FollowerParams;
use crate::driver::{Guess, GuessContext, Navigation, Parameters, Tunable};
use crate::math::{GRAVITY, M_PER_CM, MPS_PER_MPH, piecewise_linear};
use crate::params::{Assignment, Slider, Spec, Table};
use crate::road::Knots;

/// A manner of driving. All but the heading's weight are multiples of a usual value.
#[derive(Clone, Copy)]
struct Style {
    look_ahead: f32,
    steering_gain: f32,
    heading_weight: f32,
    span: f32,
}

/// A style, and which of two upgrades go with it.
struct UpgradedStyle {
    steady_curvature: bool,
    feed_forward: bool,
    style: Style,
}

const STOCK_STYLES: [Style; 5] = [
    Style { look_ahead: 1.2, steering_gain: 0.9, heading_weight: 0.35, span: 1.0 },
    Style { look_ahead: 0.7, steering_gain: 1.2, heading_weight: 0.05, span: 2.0 },
    Style { look_ahead: 1.0, steering_gain: 2.0, heading_weight: 0.1, span: 0.5 },
    Style { look_ahead: 0.6, steering_gain: 1.0, heading_weight: 0.2, span: 1.0 },
    Style { look_ahead: 0.45, steering_gain: 1.7, heading_weight: 0.1, span: 0.7 },
];

/// With both upgrades the car is surest. Without them it may use the room that it is given.
const UPGRADED_STYLES: [UpgradedStyle; 5] = [
    UpgradedStyle {
        steady_curvature: true,
        feed_forward: true,
        style: Style { look_ahead: 0.5, steering_gain: 1.0, heading_weight: 0.0, span: 0.6 },
    },
    UpgradedStyle {
        steady_curvature: true,
        feed_forward: true,
        style: Style { look_ahead: 0.7, steering_gain: 2.0, heading_weight: 0.1, span: 1.2 },
    },
    UpgradedStyle {
        steady_curvature: true,
        feed_forward: false,
        style: Style { look_ahead: 0.45, steering_gain: 2.0, heading_weight: 0.1, span: 1.0 },
    },
    UpgradedStyle {
        steady_curvature: false,
        feed_forward: false,
        style: Style { look_ahead: 0.6, steering_gain: 2.0, heading_weight: 0.1, span: 1.0 },
    },
    UpgradedStyle {
        steady_curvature: false,
        feed_forward: false,
        style: Style { look_ahead: 0.5, steering_gain: 1.5, heading_weight: 0.2, span: 2.0 },
    },
];

impl Tunable for FollowerParams {
    fn search_range(&self, spec: &Spec, slider: Slider) -> Result<Slider, &'static str> {
        let row = Self::ROW;
        // A search of the path's values would give each candidate a path of its own.
        let shapes_path = row.search_radius.is(spec) || row.resample_spacing.is(spec);
        if shapes_path || Self::is_of_avoidance(spec) || Self::describes_car(spec) {
            Err("it describes the path, the probes or the car")
        } else if row.max_speed.is(spec) {
            // The user's top speed is a wish of the game's design, so it may only fall.
            Ok(slider.between([slider.low.min(self.max_speed / 2.0), self.max_speed]))
        } else {
            Ok(slider)
        }
    }

    fn responds_to(&self, spec: &Spec) -> bool {
        let replaced_by_plan = self.braking_distance_limit && Self::ROW.brake_preview_dist.is(spec);
        self.uses(spec) && !replaced_by_plan
    }

    fn first_guesses(&self, context: &GuessContext) -> Vec<Guess> {
        let guess = |switched: Self, style: Style| Guess {
            numbers: switched.in_style(style, context).changes_from(&switched),
            switches: switched.changes_from(self),
        };
        if context.upgrades {
            let upgraded = UPGRADED_STYLES.iter();
            upgraded.map(|each| guess(self.upgraded(each, context), each.style)).collect()
        } else {
            STOCK_STYLES.iter().map(|&style| guess(self.clone(), style)).collect()
        }
    }

    fn reconcile(&mut self, may_set: &dyn Fn(&Spec, f32) -> bool) {
        // The follower would take the lower anyway, and warn of it.
        if self.min_speed > self.max_speed && may_set(&Self::ROW.min_speed.spec, self.max_speed) {
            self.min_speed = self.max_speed;
        }
    }

    fn frame_cost(&self) -> f64 {
        1.0 + f64::from(self.steady_curvature) + 3.0 * f64::from(self.avoidance)
    }

    fn heat_map_axes(&self) -> Option<[&'static Spec; 2]> {
        Some([&Self::ROW.max_yaw_delta.spec, &Self::ROW.look_ahead_base.spec])
    }
}

impl FollowerParams {
    pub(super) fn changes_from(&self, other: &Self) -> Vec<Assignment> {
        let pairs = self.values().zip(other.values());
        pairs.filter(|(ours, theirs)| ours != theirs).map(|(ours, _)| ours).collect()
    }

    /// With each upgrade on that can do anything on these roads, and is not locked.
    fn upgraded(&self, style: &UpgradedStyle, context: &GuessContext) -> Self {
        let mut upgraded = Self {
            no_seam: self.no_seam || context.has_loop,
            stop_at_end: self.stop_at_end || context.has_open_road,
            direction_from_heading: self.direction_from_heading || context.has_placed_car,
            avoidance: self.avoidance || context.has_obstacles,
            unlimited_progress: true,
            braking_distance_limit: true,
            steady_curvature: style.steady_curvature,
            feed_forward: style.feed_forward,
            resampling: Knots::Centripetal,
            ..self.clone()
        };
        for (spec, value) in self.values().filter(|(spec, _)| (context.is_locked)(spec)) {
            upgraded.set(spec, value);
        }
        upgraded
    }

    /// The same switches, with numbers that suit the car.
    fn in_style(&self, style: Style, context: &GuessContext) -> Self {
        let car = context.car;
        let size = car.size();
        let top_mps = self.top_speed_mps();
        let braking_mps2 = context.braking_mps2.clamp(0.1, 1.2 * GRAVITY);
        let stopping_cm = (top_mps * top_mps / (2.0 * braking_mps2) / M_PER_CM) as f32;
        let lock_deg = car.max_steer_angle * car.steer_share_at_centre;
        // The wheel angle that a moderate input gives at speed, as if it were the full lock.
        let answer_deg = lock_deg
            * piecewise_linear(&car.steering_curve, 0.6 * top_mps / MPS_PER_MPH) as f32
            * if car.squared_steering { 0.6 } else { 1.0 };
        // Where any brake input is full brake, firm pedals chatter.
        let firmness = if car.reverse_as_brake { 0.2 } else { 1.0 };
        let planned = self.braking_distance_limit;
        let usual_span_cm = if planned { 800.0 * size } else { 0.3 * stopping_cm };
        let usual_yaw_delta_deg = if self.feed_forward { lock_deg } else { answer_deg };
        Self {
            min_speed: 200.0 * size.sqrt(),
            throttle_gain: 0.015 * firmness,
            decel_rate: 10.0 * firmness,
            accel_rate: if planned { 4.0 } else { 0.6 },
            look_ahead_base: 400.0 * style.look_ahead * size,
            look_ahead_speed_factor: 0.45 * style.look_ahead * size.sqrt(),
            max_yaw_delta: usual_yaw_delta_deg / style.steering_gain,
            heading_weight: style.heading_weight,
            crosstrack_gain: 0.0002 / size,
            lateral_friction: 0.7 * context.grip_g as f32,
            curvature_sample_span: style.span * usual_span_cm,
            brake_preview_dist: 0.7 * stopping_cm,
            planned_deceleration: (0.7 * braking_mps2 / GRAVITY) as f32,
            plan_span_behind: 0.2,
            plan_brake_release: 0.5,
            ..self.clone()
        }
    }
}
