//! The follower's parameters, under Unreal's names and in its units.

use crate::params::{Kind, Row, Spec, parameters};
use crate::road::Knots;

parameters! {
    /// The component's properties, the constants in its code, and our upgrades.
    FollowerParams {
        max_speed: f32 = 3000.0 => Spec::log("Speed", "MaxSpeed", 100.0, 8000.0).cm_per_s().stock()
            .help("The speed on a straight. Lower it if the car cannot slow down in time for a bend.");
        min_speed: f32 = 400.0 => Spec::log("Speed", "MinSpeed", 100.0, 1500.0).cm_per_s().stock()
            .help("No bend slows the car below this. Lower it if the car runs wide in a hairpin; raise it if it crawls.");
        throttle_gain: f32 = 0.002 => Spec::log("Speed", "ThrottleGain", 0.0005, 0.05).unit("s/cm").stock()
            .help("Pedal for each cm/s away from the target speed. Raise it if the speed lags its target; lower it if the pedals chatter.");
        decel_rate: f32 = 0.5 => Spec::log("Speed", "DecelRate", 0.2, 30.0).unit("1/s").stock()
            .help("How fast the target speed falls to the limit. Raise it if the car brakes late. At 0 it falls at once.");
        accel_rate: f32 = 1.0 => Spec::log("Speed", "AccelRate", 0.1, 30.0).unit("1/s").stock()
            .help("How fast the target speed rises to the limit. Lower it if the car speeds up again just before a bend; raise it if it is slow out of one.");

        look_ahead_base: f32 = 1500.0 => Spec::log("Steering", "LookAheadBase", 100.0, 3000.0).cm().stock()
            .help("How far ahead the car aims when at rest. Lower it if the car cuts bends; raise it if it weaves.");
        look_ahead_speed_factor: f32 = 0.3 => Spec::linear("Steering", "LookAheadSpeedFactor", 0.0, 1.5).unit("s").stock()
            .help("Seconds of travel added to the look-ahead. Raise it if the car weaves only at speed; lower it if it cuts fast bends.");
        max_yaw_delta: f32 = 40.0 => Spec::log("Steering", "MaxYawDelta", 3.0, 90.0).at_least(0.01).unit("°").stock()
            .help("The angle to the aim that gives full lock. Lower it if the car runs wide; raise it if it weaves or cuts in.");
        heading_weight: f32 = 0.7 => Spec::linear("Steering", "HeadingWeight", 0.0, 1.0).allowed(0.0, 1.0).stock()
            .help("The share of steering that matches the road's direction at the aim; the rest points at the aim. Lower it if the car turns in early and cuts bends.");
        crosstrack_gain: f32 = 0.0015 => Spec::log("Steering", "CrosstrackGain", 0.00001, 0.02).or_zero().unit("1/cm").stock()
            .help("Steering for each cm off the path. Raise it if the car stays off line; lower it if it weaves or circles.");

        lateral_friction: f32 = 0.8 => Spec::linear("Curvature", "LateralFriction", 0.1, 2.0).allowed(0.1, 2.0).unit("g").stock()
            .help("The grip that the follower believes in, which sets its speed in bends. Lower it if the car slides or runs wide; raise it if bends are slow.");
        curvature_sample_span: f32 = 50.0 => Spec::log("Curvature", "CurvatureSampleSpan", 50.0, 6000.0).at_least(0.1).cm().stock()
            .help("The length of path over which a turn is measured. Raise it if the speed limit flickers. A long span also makes every bend count as sharp.");
        brake_preview_dist: f32 = 5000.0 => Spec::log("Curvature", "BrakePreviewDist", 200.0, 15000.0).cm().stock()
            .help("How far ahead the follower looks for a bend. Raise it if the car brakes late; lower it if it slows and then speeds up again before the bend.");

        search_radius: f32 = 5000.0 => Spec::log("Path", "SearchRadius", 500.0, 50000.0).cm().stock()
            .help("How far from a placed car the nearest control point may be. Raise it if the car finds no road and never moves.");
        resample_spacing: f32 = 50.0 => Spec::log("Path", "ResampleSpacing", 10.0, 500.0).at_least(0.1).cm().stock()
            .help("The gap between the path's points. Raise it if progress falls behind the car at a low frame rate; lower it if steering is notchy.");

        sharp_curve_sensitivity: f32 = 3.0 => Spec::linear(FollowerParams::CONSTANTS, "SharpCurveSensitivity", 0.0, 10.0).unit("1/rad").code_change()
            .help("How soon a turn counts as sharp. Lower it if a long CurvatureSampleSpan makes look-ahead and HeadingWeight lose their effect.");
        sharp_curve_look_ahead_scale: f32 = 0.5 => Spec::linear(FollowerParams::CONSTANTS, "SharpCurveLookAheadScale", 0.1, 1.0).code_change()
            .help("The share of the look-ahead that is left in a sharp bend. Lower it if the car cuts hairpins; raise it if it weaves in them.");
        heading_weight_on_sharp_curve: f32 = 0.3 => Spec::linear(FollowerParams::CONSTANTS, "HeadingWeightOnSharpCurve", 0.0, 1.0).allowed(0.0, 1.0).code_change()
            .help("Takes the place of HeadingWeight in a sharp bend. Lower it if the car cuts hairpins.");
        coast_deadzone: f32 = 0.05 => Spec::linear(FollowerParams::CONSTANTS, "CoastDeadzone", 0.0, 0.5).allowed(0.0, 1.0).code_change()
            .help("A pedal below this is not pressed. Raise it if the pedals chatter; lower it if the speed settles short of its target.");
        brake_at_end: bool = true => Spec::new(FollowerParams::CONSTANTS, "BrakeAtEnd", Kind::Switch).code_change()
            .help("Full brake at the end of an open road. Turn it off if your car only lights its brake lamps there and rolls on.");

        unlimited_progress: bool = false => upgrade("UnlimitedProgress")
            .help("Progress keeps up with the car at any frame rate. It cures steering at a point behind the car.");
        braking_distance_limit: bool = false => upgrade("BrakingDistanceLimit")
            .help("The speed limit heeds every point within braking distance, in place of one preview point. It cures late braking, and speeding up into a bend.");
        stop_at_end: bool = false => upgrade("StopAtEnd")
            .help("The car slows down for the end of an open road, and does not overshoot it.");
        planned_deceleration: f32 = 0.3 => Spec::log(FollowerParams::UPGRADES, "PlannedDeceleration", 0.03, 1.5).allowed(0.001, 10.0).unit("g").upgrade()
            .help("How hard BrakingDistanceLimit and StopAtEnd plan to brake. Lower it if the car still arrives too fast.");
        plan_span_behind: f32 = 0.0 => Spec::linear(FollowerParams::UPGRADES, "PlanSpanBehind", 0.0, 1.0).allowed(0.0, 1.0).upgrade()
            .help("The share of CurvatureSampleSpan that lies behind each point of BrakingDistanceLimit's plan. Raise it toward 0.5 if the car is slow well before a bend and speeds up before it is over.");
        plan_brake_release: f32 = 0.0 => Spec::linear(FollowerParams::UPGRADES, "PlanBrakeRelease", 0.0, 1.0).allowed(0.0, 1.0).upgrade()
            .help("How far BrakingDistanceLimit lets off the brake as a bend takes up the grip. Raise it if the car runs wide while it brakes into a bend.");
        steady_curvature: bool = false => upgrade("SteadyCurvature")
            .help("Curvature is measured between chords, so the speed limit does not flicker, and sharpness does not depend on the span.");
        no_seam: bool = false => upgrade("NoSeam")
            .help("A loop has no kink and no empty edge at its joint. It cures the jolt there.");
        direction_from_heading: bool = false => upgrade("DirectionFromHeading")
            .help("The path runs the way that the car faces. It cures a car that turns round or never moves.");
        resampling: Knots = Knots::Uniform => Spec::new(FollowerParams::UPGRADES, "Resampling", Kind::Choice(Knots::NAMES)).upgrade()
            .help("The curve through the road's points. Centripetal and chordal do not overshoot where the points are unevenly spaced.");
        feed_forward: bool = false => upgrade("FeedForward")
            .help("The car steers for the bend that it is in, and the three terms correct only its errors. It cures turning in early and cutting bends.");
        feed_forward_lead: f32 = 0.06 => Spec::linear(FollowerParams::UPGRADES, "FeedForwardLead", 0.0, 0.5).allowed(0.0, 10.0).unit("s").upgrade()
            .help("How far ahead FeedForward reads the bend, to make up for the car's lag. Raise it if the car turns in late.");
        car_wheelbase: f32 = 264.2 => Spec::log(FollowerParams::UPGRADES, "CarWheelbase", 100.0, 800.0).cm().upgrade()
            .help("The wheelbase that FeedForward steers for. Raise it if the car runs wide in every bend.");
        car_lock: f32 = 33.2 => Spec::linear(FollowerParams::UPGRADES, "CarLock", 10.0, 60.0).allowed(1.0, 89.0).unit("°").upgrade()
            .help("The mean angle of the front wheels at full steering, as FeedForward takes it.");
        car_squares_steering: bool = true => upgrade("CarSquaresSteering")
            .help("The car squares its steering input, as Chaos does, so FeedForward takes the root.");
        car_scale_0: f32 = 1.0 => scale("CarScaleAt0Mph");
        car_scale_20: f32 = 0.8 => scale("CarScaleAt20Mph");
        car_scale_60: f32 = 0.4 => scale("CarScaleAt60Mph");
        car_scale_120: f32 = 0.3 => scale("CarScaleAt120Mph");
        avoidance: bool = false => upgrade("Avoidance")
            .help("Three probes look ahead, and a table of rules says whether to slow, stop or pass what they hit.");
        probe_length: f32 = 10000.0 => Spec::log(FollowerParams::UPGRADES, "ProbeLength", 500.0, 20000.0).cm().upgrade()
            .help("How far the probes reach from the car's centre. Raise it if the car cannot slow in time.");
        probe_spread: f32 = 110.0 => Spec::linear(FollowerParams::UPGRADES, "ProbeSpread", 50.0, 300.0).cm().upgrade()
            .help("From the centre probe to each side one. Raise it if the car clips what no probe has hit.");
        pass_offset: f32 = 200.0 => Spec::linear(FollowerParams::UPGRADES, "PassOffset", 100.0, 500.0).cm().upgrade()
            .help("How far from an obstacle's edge the car's centre passes. Raise it if the car clips it; lower it if the car finds no room.");
        avoid_speed: f32 = 700.0 => Spec::log(FollowerParams::UPGRADES, "AvoidSpeed", 100.0, 3000.0).cm_per_s().upgrade()
            .help("The speed while a rule slows the car, and during a pass. Lower it if the car swerves too wide or cannot stop.");
    }
}

const fn upgrade(name: &'static str) -> Spec {
    Spec::new(FollowerParams::UPGRADES, name, Kind::Switch).upgrade()
}

const fn scale(name: &'static str) -> Spec {
    Spec::linear(FollowerParams::UPGRADES, name, 0.05, 1.0)
        .allowed(0.01, 100.0)
        .upgrade()
        .help("The car's SteeringCurve at this speed, which FeedForward divides by.")
}

impl FollowerParams {
    /// The group of the values that the stock component has no property for.
    pub const CONSTANTS: &'static str = "Code constants";
    pub const UPGRADES: &'static str = "Upgrades";

    /// The values that tell FeedForward how the car steers.
    pub(super) const OF_THE_CAR: [&'static Row<Self>; 7] = [
        &Self::ROW.car_wheelbase,
        &Self::ROW.car_lock,
        &Self::ROW.car_squares_steering,
        &Self::ROW.car_scale_0,
        &Self::ROW.car_scale_20,
        &Self::ROW.car_scale_60,
        &Self::ROW.car_scale_120,
    ];

    pub(super) fn describes_car(spec: &Spec) -> bool {
        Self::OF_THE_CAR.iter().any(|row| row.is(spec))
    }

    pub(super) fn is_of_avoidance(spec: &Spec) -> bool {
        let row = Self::ROW;
        let rows = [&row.probe_length, &row.probe_spread, &row.pass_offset, &row.avoid_speed];
        rows.iter().any(|row| row.is(spec))
    }

    /// Lanes share the switches that act in each frame, and differ only in numbers.
    pub fn shares_lanes_with(&self, other: &Self) -> bool {
        let switches = |params: &Self| {
            [
                params.unlimited_progress,
                params.braking_distance_limit,
                params.stop_at_end,
                params.steady_curvature,
                params.feed_forward,
                params.car_squares_steering,
            ]
        };
        switches(self) == switches(other)
    }
}
