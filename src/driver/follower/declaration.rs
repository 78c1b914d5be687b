//! The follower as a [`Driver`]: its parameters, how it finds its road, and its component.

use std::sync::LazyLock;

use super::{FollowerParams, starting_values};
use crate::course::{Avoidance, PathRules};
use crate::driver::{Component, Driver, Featured, Navigation, Parameters};
use crate::math::M_PER_CM;
use crate::params::{Assignment, Row, Spec, Table, Value};
use crate::road::{Knots, PathOptions};
use crate::vehicle::{Mover, VehicleParams};

fn row_of(spec: &Spec) -> Option<&'static Row<FollowerParams>> {
    FollowerParams::ROWS.iter().copied().find(|row| row.spec.matches(spec))
}

fn metres(length_cm: f32) -> f64 {
    f64::from(length_cm) * M_PER_CM
}

impl Driver for FollowerParams {
    fn name(&self) -> &str {
        "follower"
    }

    fn component(&self) -> Component<'_> {
        Component {
            class: "SplineFollowerComponent",
            category: "SplineFollower",
            row_struct: "FSplineFollowerTuning",
            class_hint: "SplineFollow",
            section_hint: "Follow",
            common_names: const {
                &[
                    Self::ROW.max_speed.spec.name,
                    Self::ROW.min_speed.spec.name,
                    Self::ROW.search_radius.spec.name,
                    Self::ROW.accel_rate.spec.name,
                    Self::ROW.decel_rate.spec.name,
                ]
            },
            header: include_str!("follower.h.txt"),
            how_to_use_header: "The whole follower, upgrades included. Add it to your module as \
                                SplineTuneFollower.h, and call it as its first lines show.",
        }
    }
}

impl Parameters for FollowerParams {
    fn specs(&self) -> &[&'static Spec] {
        static SPECS: LazyLock<Vec<&Spec>> =
            LazyLock::new(|| FollowerParams::ROWS.iter().map(|row| &row.spec).collect());
        &SPECS
    }

    fn get(&self, spec: &Spec) -> Option<Value> {
        row_of(spec).map(|row| (row.get)(self))
    }

    fn set(&mut self, spec: &Spec, value: Value) {
        if let Some(row) = row_of(spec) {
            (row.set)(self, value);
        }
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn reset_for(&mut self, car: &VehicleParams) {
        *self = starting_values::for_car(car);
    }

    fn featured(&self) -> Vec<Featured> {
        let row = Self::ROW;
        let look_ahead = vec![&row.look_ahead_base.spec, &row.look_ahead_speed_factor.spec];
        let blend =
            vec![&row.max_yaw_delta.spec, &row.heading_weight.spec, &row.crosstrack_gain.spec];
        vec![
            Featured { heading: "Look-ahead", specs: look_ahead },
            Featured { heading: "Steering blend", specs: blend },
            Featured { heading: "Friction", specs: vec![&row.lateral_friction.spec] },
        ]
    }

    fn uses(&self, spec: &Spec) -> bool {
        let row = Self::ROW;
        if row.planned_deceleration.is(spec) {
            self.braking_distance_limit || self.stop_at_end
        } else if row.plan_span_behind.is(spec) || row.plan_brake_release.is(spec) {
            self.braking_distance_limit
        } else if Self::is_of_avoidance(spec) {
            self.avoidance
        } else if Self::describes_car(spec) || row.feed_forward_lead.is(spec) {
            self.feed_forward
        } else {
            true
        }
    }

    fn car_values(&self, car: &VehicleParams) -> Vec<Assignment> {
        let described = starting_values::describing(car);
        Self::OF_THE_CAR.iter().map(|row| (&row.spec, (row.get)(&described))).collect()
    }

    fn upgrades_on(&self) -> Vec<&'static str> {
        let row = Self::ROW;
        let upgrades = [
            (&row.unlimited_progress, self.unlimited_progress),
            (&row.braking_distance_limit, self.braking_distance_limit),
            (&row.stop_at_end, self.stop_at_end),
            (&row.steady_curvature, self.steady_curvature),
            (&row.no_seam, self.no_seam),
            (&row.direction_from_heading, self.direction_from_heading),
            (&row.resampling, self.resampling != Knots::Uniform),
            (&row.feed_forward, self.feed_forward),
            (&row.avoidance, self.avoidance),
        ];
        upgrades.into_iter().filter(|(_, is_on)| *is_on).map(|(row, _)| row.spec.name).collect()
    }

    fn warning(&self) -> Option<String> {
        let Self { min_speed, max_speed, .. } = self;
        (min_speed > max_speed).then(|| {
            format!(
                "MinSpeed ({min_speed}) is above MaxSpeed ({max_speed}), so MaxSpeed is used for both"
            )
        })
    }
}

impl Navigation for FollowerParams {
    fn path_rules(&self) -> PathRules {
        PathRules {
            search_radius_m: metres(self.search_radius),
            follows_heading: self.direction_from_heading,
            takes_whole_road: false,
            lane_offset_m: 0.0,
            path: PathOptions {
                spacing_m: metres(self.resample_spacing),
                knots: self.resampling,
                seamless: self.no_seam,
            },
        }
    }

    fn top_speed_mps(&self) -> f64 {
        metres(self.max_speed)
    }

    fn avoidance(&self, car: &VehicleParams) -> Option<Avoidance> {
        self.avoidance.then(|| Avoidance {
            probe_length_m: metres(self.probe_length),
            probe_spread_m: metres(self.probe_spread),
            pass_offset_m: metres(self.pass_offset),
            speed_mps: metres(self.avoid_speed),
            can_swerve: car.mover != Mover::Rail,
        })
    }

    fn enable_avoidance(&mut self) {
        self.avoidance = true;
    }
}
