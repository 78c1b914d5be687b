//! What each car meets on its way. A lane is looked at by itself, and only when something may happen to it.

use glam::{DVec2, DVec3};

use super::{Clock, Jolt};
use crate::follower::{Action, Avoider, Follower, Pose};
use crate::math::{M_PER_CM, Mask, Real};
use crate::sim::rig::Grid;
use crate::sim::tracker::Spot;
use crate::sim::{Course, Setup};
use crate::vehicle::{Body, Controls};

/// After a pass, error counts again once a full-size car has had this far to settle.
const SETTLING_M: f64 = 20.0;

/// What held where the car was in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalConditions {
    pub friction: f32,
    /// Of a zone, or of a rule that slows the car. Infinite if there is none.
    pub limit_mps: f32,
    /// How far to the right of its path the follower had been sent as the frame began, and how far it was to go.
    pub shift_m: [f32; 2],
    pub action: Option<Action>,
}

impl LocalConditions {
    pub fn avoider(&self) -> Avoider {
        Avoider::between(self.shift_m.map(f64::from))
    }
}

impl Default for LocalConditions {
    fn default() -> Self {
        Self { friction: 1.0, limit_mps: f32::INFINITY, shift_m: [0.0; 2], action: None }
    }
}

/// One car's history.
struct Lane {
    setup: Setup,
    avoider: Avoider,
    /// How many upsets it has met.
    upsets: usize,
    handbrake_s: f64,
    excused_m: f64,
    under_way: bool,
    local: LocalConditions,
}

/// What a car senses, in the world's own coordinates.
struct Moment {
    position_m: DVec3,
    facing: DVec2,
    step_m: f64,
    progress_m: f64,
    dt_s: f64,
}

struct Effects {
    /// While its progress is between these and no box is in its scope, nothing changes.
    quiet_m: [f64; 2],
    friction: f64,
    limit_mps: f64,
    shove_mps: f64,
    collided: bool,
    /// The target speed is to drop to the limit at once: for a rule, or in the very first frame.
    urgent: bool,
}

/// All the cars' histories, in plain numbers.
struct Log<'a> {
    course: &'a Course,
    start_m: f64,
    /// In order, each by the progress at which it comes.
    upsets: Vec<(f64, Jolt)>,
    lanes: Vec<Lane>,
}

impl Log<'_> {
    #[inline(never)]
    fn meet(
        &mut self,
        lane: usize,
        Moment { position_m, facing, step_m, progress_m, dt_s }: Moment,
    ) -> Effects {
        let (lane, line, world) =
            (&mut self.lanes[lane], &self.course.centre_line, &self.course.surroundings);
        let (setup, along_m) = (&lane.setup, line.within_lap(self.start_m + progress_m));
        let stretch = world.stretch_at(along_m);

        let mut shove_mps = 0.0;
        lane.handbrake_s -= dt_s;
        while let Some(&(_, jolt)) =
            self.upsets.get(lane.upsets).filter(|(at_m, _)| *at_m <= progress_m)
        {
            lane.upsets += 1;
            match jolt {
                Jolt::ShoveMps(speed_mps) => shove_mps += speed_mps,
                Jolt::HandbrakeS(time_s) => lane.handbrake_s = time_s,
            }
        }

        let avoids = setup.follower.avoidance && !world.obstacles.is_empty();
        let sighting = avoids
            .then(|| world.sighting(setup, position_m, facing))
            .flatten()
            .map(|(_, sighting)| sighting);
        let shift_m = [lane.avoider.shift_m as f32, lane.avoider.goal_m as f32];
        let action =
            lane.avoider.step(&setup.follower, &world.scenery.rules, sighting.as_ref(), step_m);
        let settling_m = SETTLING_M * f64::from(setup.vehicle.size());
        lane.excused_m =
            if lane.avoider.shift_m == 0.0 { lane.excused_m - step_m } else { settling_m };

        let friction =
            stretch.friction.map_or(setup.conditions.surface_friction, |(friction, _)| friction);
        let slow_mps =
            action.map_or(f64::INFINITY, |_| f64::from(setup.follower.avoid_speed) * M_PER_CM);
        let limit_mps =
            stretch.limit_mps.map_or(slow_mps, |(limit_mps, _)| limit_mps.min(slow_mps));
        lane.local = LocalConditions { friction, limit_mps: limit_mps as f32, shift_m, action };

        let [from_m, to_m] = stretch.span_m.map(|end_m| end_m - along_m + progress_m);
        let next_m = self.upsets.get(lane.upsets).map_or(to_m, |(at_m, _)| to_m.min(*at_m));
        let busy = lane.handbrake_s > 0.0
            || action.is_some()
            || lane.excused_m > 0.0
            || shift_m != [0.0; 2];
        Effects {
            quiet_m: if busy { [0.0; 2] } else { [from_m, next_m] },
            friction: friction.into(),
            limit_mps,
            shove_mps,
            urgent: !std::mem::replace(&mut lane.under_way, true) || action.is_some(),
            collided: world.touched(setup, position_m, facing, step_m).is_some(),
        }
    }
}

fn scope_m(setup: &Setup) -> [f64; 3] {
    let (car, follower) = (setup.car(), &setup.follower);
    let probe_m = |cm: f32| if follower.avoidance { f64::from(cm) * M_PER_CM } else { 0.0 };
    let length_m = f64::from(car.length_m());
    [
        length_m,
        probe_m(follower.probe_length).max(length_m),
        probe_m(follower.probe_spread).max(f64::from(car.chassis_width) / 2.0),
    ]
}

/// The effects that stand for each lane. A flag is 1 or 0.
pub struct Encounters<'a, R> {
    pub clock: Clock,
    log: Log<'a>,
    origin: DVec3,
    quiet_m: [R; 2],
    /// How far behind, ahead and aside a box can be touched or seen, at a standstill.
    scope_m: [R; 3],
    shift_m: R,
    stops: R,
    handbrake: R,
    excused: R,
    pub collided: R,
}

impl<'a, R: Real> Encounters<'a, R> {
    /// `None` if every frame is alike and there is nothing to meet.
    pub fn new(lanes: &[&Setup], course: &'a Course, grid: Grid, zero: R) -> Option<Box<Self>> {
        let (line, world, conditions) =
            (&course.centre_line, &course.surroundings, &lanes[0].conditions);
        if world.is_bare() && !conditions.is_random() {
            return None;
        }
        let mut upsets: Vec<_> = world
            .upsets
            .iter()
            .filter_map(|(upset, along_m)| {
                Some((line.still_to_go_m(grid.start_m, *along_m)?, upset.jolt))
            })
            .collect();
        upsets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let lane = |setup: &&Setup| Lane {
            setup: Setup { vehicle: setup.car().into_owned(), ..(*setup).clone() },
            avoider: Avoider::default(),
            upsets: 0,
            handbrake_s: 0.0,
            excused_m: 0.0,
            under_way: false,
            local: LocalConditions::default(),
        };
        Some(Box::new(Self {
            clock: Clock::new(conditions),
            log: Log {
                course,
                start_m: grid.start_m,
                upsets,
                lanes: lanes.iter().map(lane).collect(),
            },
            origin: grid.origin,
            quiet_m: [zero; 2],
            scope_m: [0, 1, 2].map(|way| zero.per_lane(|lane| scope_m(lanes[lane])[way])),
            shift_m: zero,
            stops: zero,
            handbrake: zero,
            excused: zero,
            collided: zero,
        }))
    }

    /// Of the first lane.
    pub fn local(&self) -> LocalConditions {
        self.log.lanes[0].local
    }

    /// Brings the cars that are `driving` up to date with where they are, and gives the pose that the follower sees.
    #[inline(always)]
    pub fn sense(
        &mut self,
        (pose, spot): (Pose<R>, &mut Spot<R>),
        driving: R::Mask,
        dt_s: f64,
        (follower, body, friction): (&mut Follower<R>, &mut Body<R>, &mut R),
    ) -> Pose<R> {
        let mut quiet =
            self.quiet_m[0].less(spot.progress_m) & spot.progress_m.less(self.quiet_m[1]);
        let (at, step_m, world) =
            (pose.position_m, pose.speed_mps * dt_s, &self.log.course.surroundings);
        let (mut sin, mut cos) = (step_m.constant(0.0), step_m.constant(1.0));
        if !world.obstacles.is_empty() {
            (sin, cos) = pose.yaw_rad.sin_cos();
            let [behind_m, ahead_m, aside_m] = self.scope_m;
            quiet = quiet
                & !world.in_scope(
                    self.origin.truncate(),
                    [at.x, at.y],
                    [cos, sin],
                    [behind_m + step_m, ahead_m, aside_m],
                );
        }
        for lane in (driving & !quiet).lanes() {
            let moment = Moment {
                position_m: self.origin
                    + DVec3::new(at.x.lane(lane), at.y.lane(lane), at.z.lane(lane)),
                facing: DVec2::new(cos.lane(lane), sin.lane(lane)),
                step_m: step_m.lane(lane),
                progress_m: spot.progress_m.lane(lane),
                dt_s,
            };
            let effects = self.log.meet(lane, moment);
            let (own, [from_m, to_m]) = (&self.log.lanes[lane], &mut self.quiet_m);
            let sideways_mps = body.sideways_mps.lane(lane) + effects.shove_mps;
            for (lanes, value) in [
                (from_m, effects.quiet_m[0]),
                (to_m, effects.quiet_m[1]),
                (&mut *friction, effects.friction),
                (&mut body.sideways_mps, sideways_mps),
                (&mut self.shift_m, own.avoider.shift_m),
                (&mut self.stops, (own.local.action == Some(Action::Stop)).into()),
                (&mut self.handbrake, (own.handbrake_s > 0.0).into()),
                (&mut self.excused, (own.excused_m > 0.0).into()),
                (&mut self.collided, effects.collided.into()),
            ] {
                lanes.set_lane(lane, value);
            }
            follower.limit_speed(lane, effects.limit_mps, effects.urgent);
        }
        spot.offset_m = spot.offset_m.only_if(!self.excused.above(0.0));

        // To drive to the right of its path, the follower is told that it is to the left of where it is.
        let (mut seen, noise) = (pose, self.clock.noise());
        (seen.position_m.x, seen.position_m.y) =
            (at.x + sin * self.shift_m, at.y - cos * self.shift_m);
        (seen.position_m.x, seen.position_m.y, seen.yaw_rad) =
            (seen.position_m.x + noise.x, seen.position_m.y + noise.y, seen.yaw_rad + noise.z);
        seen
    }

    /// A rule that stops the car overrides the follower's pedals.
    #[inline(always)]
    pub fn overrule(&self, controls: &mut Controls<R>) {
        let goes = !self.stops.above(0.0);
        (controls.throttle, controls.speed_mps) =
            (controls.throttle.only_if(goes), controls.speed_mps.only_if(goes));
        controls.brake = controls.brake.max(self.stops);
    }

    pub fn handbrake(&self) -> R {
        self.handbrake
    }
}
