//! What each car meets on its way: zones, obstacles, upsets, uneven frames and noise.
//!
//! A lane is looked at by itself, and only when something may happen to it.

use glam::{DVec2, DVec3};

use super::Setup;
use super::clock::Clock;
use super::start::StartState;
use crate::course::{Action, Avoidance, Avoider, Course, Jolt, PlacedUpset};
use crate::driver::Controller;
use crate::math::{GRAVITY, Mask, Real};
use crate::telemetry::{Decision, LocalConditions, Pose};
use crate::vehicle::{Body, VehicleParams};

/// The tyres are taken to need this long to take up a shove, besides the time to stop it at 1 g.
const SHOVE_SETTLING_S: f64 = 0.5;

/// An upset, by the progress at which it comes.
#[derive(Clone, Copy)]
struct DueUpset {
    progress_m: f64,
    jolt: Jolt,
}

/// What all the lanes share.
struct World<'a> {
    course: &'a Course,
    /// How far along the centre line the cars started.
    start_m: f64,
    /// In order.
    upsets: Vec<DueUpset>,
}

/// One car's history, in plain numbers.
struct Lane {
    /// With its parts on.
    car: VehicleParams,
    surface_friction: f32,
    avoidance: Option<Avoidance>,
    avoider: Avoider,
    upsets_met: usize,
    /// How much longer the handbrake is held.
    handbrake_s: f64,
    /// How much longer its tyres are taking up a shove.
    shoved_s: f64,
    under_way: bool,
    local: LocalConditions,
}

/// Where one car is, in the world's own coordinates.
struct Whereabouts {
    position_m: DVec3,
    facing: DVec2,
    /// How far it goes in this frame.
    step_m: f64,
    progress_m: f64,
    dt_s: f64,
}

/// What a frame does to one car.
struct Effects {
    /// While its progress is between these and no box is in its scope, nothing changes.
    quiet_from_m: f64,
    quiet_to_m: f64,
    limit_mps: f64,
    /// The target speed is to drop to the limit at once: for a rule, or in the very first frame.
    urgent: bool,
    shove_mps: f64,
    collided: bool,
}

impl Lane {
    fn new(setup: &Setup) -> Self {
        Self {
            car: setup.car().into_owned(),
            surface_friction: setup.conditions.surface_friction,
            avoidance: setup.avoidance(),
            avoider: Avoider::default(),
            upsets_met: 0,
            handbrake_s: 0.0,
            shoved_s: 0.0,
            under_way: false,
            local: LocalConditions::default(),
        }
    }

    /// How far behind, ahead and aside a box can be touched or seen, at a standstill.
    fn scope_m(&self) -> [f64; 3] {
        let length_m = f64::from(self.car.length_m());
        let half_width_m = f64::from(self.car.chassis_width) / 2.0;
        let reach_m = self.avoidance.map_or(0.0, |avoidance| avoidance.probe_length_m);
        let spread_m = self.avoidance.map_or(0.0, |avoidance| avoidance.probe_spread_m);
        [length_m, reach_m.max(length_m), spread_m.max(half_width_m)]
    }

    /// Meets the upsets that are due, and gives the sum of their shoves.
    fn meet_upsets(&mut self, upsets: &[DueUpset], at: &Whereabouts) -> f64 {
        let mut shove_mps = 0.0;
        self.handbrake_s -= at.dt_s;
        self.shoved_s -= at.dt_s;
        for upset in
            upsets[self.upsets_met..].iter().take_while(|due| due.progress_m <= at.progress_m)
        {
            self.upsets_met += 1;
            match upset.jolt {
                Jolt::ShoveMps(speed_mps) => {
                    shove_mps += speed_mps;
                    self.shoved_s = SHOVE_SETTLING_S + speed_mps.abs() / GRAVITY;
                }
                Jolt::HandbrakeS(time_s) => self.handbrake_s = time_s,
            }
        }
        shove_mps
    }

    fn avoid(&mut self, course: &Course, at: &Whereabouts) -> Option<Action> {
        let surroundings = &course.surroundings;
        let avoidance = self.avoidance.as_ref().filter(|_| surroundings.has_obstacles())?;
        let sighting = surroundings.sighting(avoidance, at.position_m, at.facing);
        self.avoider.step(avoidance, &surroundings.scenery.rules, sighting.as_ref(), at.step_m)
    }

    #[inline(never)]
    fn meet(&mut self, world: &World, at: &Whereabouts) -> Effects {
        let Course { centre_line, surroundings, .. } = world.course;
        let along_m = centre_line.within_lap(world.start_m + at.progress_m);
        let stretch = surroundings.stretch_at(along_m);
        let shove_mps = self.meet_upsets(&world.upsets, at);

        let before = self.avoider;
        let action = self.avoid(world.course, at);
        let by_rule_mps = action.and(self.avoidance).map(|avoidance| avoidance.speed_mps);
        let limit_mps = stretch.limited(by_rule_mps.unwrap_or(f64::INFINITY));
        self.local = LocalConditions {
            friction: stretch.friction_or(self.surface_friction),
            limit_mps: limit_mps as f32,
            shift_m: before.shift_m as f32,
            shift_goal_m: before.goal_m as f32,
            action,
        };

        let was_passing = [before.shift_m, before.goal_m, before.trailing_m] != [0.0; 3];
        let is_busy =
            self.handbrake_s > 0.0 || action.is_some() || self.shoved_s > 0.0 || was_passing;
        let [from_m, to_m] = stretch.span_m.map(|end_m| end_m - along_m + at.progress_m);
        let next_upset_m =
            world.upsets.get(self.upsets_met).map_or(f64::INFINITY, |due| due.progress_m);
        let is_first_frame = !std::mem::replace(&mut self.under_way, true);
        Effects {
            quiet_from_m: from_m,
            quiet_to_m: if is_busy { from_m } else { to_m.min(next_upset_m) },
            limit_mps,
            urgent: is_first_frame || action.is_some(),
            shove_mps,
            collided: surroundings
                .touched(&self.car, at.position_m, at.facing, at.step_m)
                .is_some(),
        }
    }
}

/// The parts of a stepper that an encounter can change.
pub struct Affected<'a, R: Real> {
    pub controller: &'a mut Controller<R>,
    pub body: &'a mut Body<R>,
    pub friction: &'a mut R,
}

/// The effects that stand for each lane. A flag is 1 or 0.
pub struct Encounters<'a, R> {
    pub clock: Clock,
    world: World<'a>,
    lanes: Vec<Lane>,
    /// Where in the world the cars' coordinates count from.
    origin: DVec3,
    quiet_from_m: R,
    quiet_to_m: R,
    /// As [`Lane::scope_m`] gives it.
    scope_m: [R; 3],
    shift_m: R,
    trailing_m: R,
    stops: R,
    handbrake: R,
    shoved: R,
    collided: R,
}

impl<'a, R: Real> Encounters<'a, R> {
    /// `None` if every frame is alike and there is nothing to meet.
    pub fn new(
        setups: &[&Setup],
        course: &'a Course,
        start: StartState,
        zero: R,
    ) -> Option<Box<Self>> {
        let conditions = &setups[0].conditions;
        if course.surroundings.is_bare() && !conditions.is_random() {
            return None;
        }
        let due = |placed: &PlacedUpset| {
            let progress_m = course.centre_line.still_to_go_m(start.along_m, placed.along_m)?;
            Some(DueUpset { progress_m, jolt: placed.upset.jolt })
        };
        let mut upsets: Vec<_> = course.surroundings.upsets.iter().filter_map(due).collect();
        upsets.sort_by(|a, b| a.progress_m.total_cmp(&b.progress_m));
        let lanes: Vec<_> = setups.iter().map(|setup| Lane::new(setup)).collect();
        Some(Box::new(Self {
            clock: Clock::new(conditions),
            world: World { course, start_m: start.along_m, upsets },
            origin: start.origin,
            quiet_from_m: zero,
            quiet_to_m: zero,
            scope_m: std::array::from_fn(|side| zero.per_lane(|lane| lanes[lane].scope_m()[side])),
            lanes,
            shift_m: zero,
            trailing_m: zero,
            stops: zero,
            handbrake: zero,
            shoved: zero,
            collided: zero,
        }))
    }

    /// Of the first lane.
    pub fn local_conditions(&self) -> LocalConditions {
        self.lanes[0].local
    }

    /// Brings the cars that are `driving` up to date with where they are, and gives the pose that
    /// the driver senses.
    #[inline(always)]
    pub fn meet(
        &mut self,
        pose: Pose<R>,
        progress_m: R,
        driving: R::Mask,
        dt_s: f64,
        mut affected: Affected<R>,
    ) -> Pose<R> {
        let surroundings = &self.world.course.surroundings;
        let at = pose.position_m;
        let step_m = pose.speed_mps * dt_s;
        let mut quiet = self.quiet_from_m.less(progress_m) & progress_m.less(self.quiet_to_m);
        // Only obstacles need the heading, and it is slow to work out.
        let mut sin = step_m.constant(0.0);
        let mut cos = step_m.constant(1.0);
        if surroundings.has_obstacles() {
            (sin, cos) = pose.yaw_rad.sin_cos();
            let [behind_m, ahead_m, aside_m] = self.scope_m;
            let scope_m = [behind_m + step_m, ahead_m, aside_m];
            let origin = self.origin.truncate();
            quiet = quiet & !surroundings.in_scope(origin, [at.x, at.y], [cos, sin], scope_m);
        }
        for lane in (driving & !quiet).lanes() {
            let whereabouts = Whereabouts {
                position_m: self.origin
                    + DVec3::new(at.x.lane(lane), at.y.lane(lane), at.z.lane(lane)),
                facing: DVec2::new(cos.lane(lane), sin.lane(lane)),
                step_m: step_m.lane(lane),
                progress_m: progress_m.lane(lane),
                dt_s,
            };
            let effects = self.lanes[lane].meet(&self.world, &whereabouts);
            self.take_effects(lane, &effects, &mut affected);
        }

        // To drive to the right of its path, the driver is told that it is to the left of where it is.
        let noise = self.clock.noise();
        let mut sensed = pose;
        sensed.position_m.x = at.x + sin * self.shift_m + noise.x_m;
        sensed.position_m.y = at.y - cos * self.shift_m + noise.y_m;
        sensed.yaw_rad = pose.yaw_rad + noise.yaw_rad;
        sensed
    }

    #[inline(always)]
    fn take_effects(&mut self, lane: usize, effects: &Effects, affected: &mut Affected<R>) {
        let own = &self.lanes[lane];
        self.quiet_from_m.set_lane(lane, effects.quiet_from_m);
        self.quiet_to_m.set_lane(lane, effects.quiet_to_m);
        self.shift_m.set_lane(lane, own.avoider.shift_m);
        self.trailing_m.set_lane(lane, own.avoider.trailing_m);
        self.stops.set_lane(lane, (own.local.action == Some(Action::Stop)).into());
        self.handbrake.set_lane(lane, (own.handbrake_s > 0.0).into());
        self.shoved.set_lane(lane, (own.shoved_s > 0.0).into());
        self.collided.set_lane(lane, effects.collided.into());

        let sideways_mps = &mut affected.body.sideways_mps;
        sideways_mps.set_lane(lane, sideways_mps.lane(lane) + effects.shove_mps);
        affected.friction.set_lane(lane, own.local.friction.into());
        affected.controller.limit_speed(lane, effects.limit_mps, effects.urgent);
    }

    /// From an offset to the right of the centre line, to one from the line that a pass has shifted.
    #[inline(always)]
    pub fn deviation_m(&self, offset_m: R) -> R {
        let left_m = self.shift_m.min(self.trailing_m);
        let right_m = self.shift_m.max(self.trailing_m);
        offset_m - offset_m.max(left_m).min(right_m)
    }

    #[inline(always)]
    pub fn shoved(&self) -> R::Mask {
        self.shoved.above(0.0)
    }

    /// A rule that stops the car overrides the driver's pedals.
    #[inline(always)]
    pub fn overrule(&self, decision: &mut Decision<R>) {
        let goes = !self.stops.above(0.0);
        decision.target_speed_mps = decision.target_speed_mps.only_if(goes);
        decision.commands.throttle = decision.commands.throttle.only_if(goes);
        decision.commands.brake = decision.commands.brake.max(self.stops);
    }

    #[inline(always)]
    pub fn handbrake(&self) -> R {
        self.handbrake
    }

    #[inline(always)]
    pub fn collided(&self) -> R::Mask {
        self.collided.above(0.0)
    }
}
