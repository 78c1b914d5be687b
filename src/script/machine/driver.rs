//! A driver as the rest of the program runs it: the car's state in, and commands out.

use std::sync::Arc;

use super::log::ProbeVisit;
use super::processor::Processor;
use super::shapes::DebugShape;
use super::trace::Trace;
use super::traps::{TrapFinder, Traps};
use crate::math::{M_PER_CM, Real, V3};
use crate::script::compiled::Script;
use crate::script::fault::Fault;
use crate::script::interface::{Property, Role};
use crate::script::ir::{CarInputs, MachineInput, ProbeKind, Purpose, Target};
use crate::script::limits::MAX_SHAPES;
use crate::script::lower::{Home, Lowered};
use crate::script::spline::Spline;
use crate::script::typed::WatchId;
use crate::script::types::Scalar;

const CM_PER_M: f64 = 1.0 / M_PER_CM;

/// What a driver is told of its car, in the spline's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CarState<R = f64> {
    pub position_m: V3<R>,
    pub yaw_rad: R,
    /// Positive with the nose up. On a level spline it is taken as zero.
    pub pitch_rad: R,
    /// In the car's own axes: forward, then to its right.
    pub forward_mps: R,
    pub rightward_mps: R,
}

/// The values of the members that have roles, in metres and seconds. `None` for a role that the file does not give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoleValues<R = f64> {
    pub aim_m: Option<V3<R>>,
    pub target_speed_mps: Option<R>,
    pub speed_limit_mps: Option<R>,
    pub lane_offset_m: Option<R>,
}

/// All that a machine is made from, but its parameters.
#[derive(Clone, Debug)]
pub struct MachineSetup<C = f64> {
    pub script: Arc<Script>,
    pub spline: Arc<Spline<C>>,
    pub purpose: Purpose,
    /// For `FRandRange` and `PerlinNoise1D`.
    pub seed: u32,
}

/// Where one number of a role is, and its size in metres or metres a second.
#[derive(Clone, Copy, Debug)]
struct RoleHome {
    home: Home,
    to_si: f64,
}

/// One driver with its state: for one car if `R` is `f64`, and else for a car in each lane.
#[derive(Clone, Debug)]
pub struct Machine<R: Real = f64> {
    setup: MachineSetup<R::Cell>,
    lowered: Arc<Lowered>,
    processor: Processor<R>,
    role_homes: RoleValues<RoleHome>,
    has_begun: bool,
    trap_finder: TrapFinder,
    traps: Traps,
}

impl<R: Real> Machine<R> {
    /// `value` gives a parameter's value in a lane, by its index in the script's interface and then the lane's.
    pub fn new(setup: MachineSetup<R::Cell>, value: impl Fn(usize, usize) -> f64, zero: R) -> Self {
        let MachineSetup { script, spline, purpose, seed } = &setup;
        let closed = spline.is_closed();
        let level = spline.is_level();
        let lowered =
            script.lowered(Target { purpose: *purpose, in_lanes: R::LANES > 1, closed, level });
        let code = &lowered.code;
        let mut processor = Processor::new(code, zero);
        for (index, parameter) in script.interface().parameters.iter().enumerate() {
            let Property { ty, member, component, .. } = parameter.property;
            let lanes = zero.per_lane(|lane| in_type(value(index, lane), ty));
            match lowered.members[member][component] {
                Home::Register(reg) => processor.registers[reg.index()] = lanes,
                Home::Memory(element) => processor.memory[element] = lanes,
            }
        }
        let fixed = [
            (MachineInput::SplineLength, spline.length_cm()),
            (MachineInput::SplinePoints, spline.point_count() as f64),
            // Lanes hold 24 bits of a seed, and one car has to draw the same numbers as many.
            (MachineInput::Seed, f64::from(seed % (1 << f32::MANTISSA_DIGITS))),
        ];
        for (input, value) in fixed {
            processor.registers[input.reg().index()] = zero.constant(value);
        }
        processor.run(&code.sections.setup, code, spline);
        Self {
            role_homes: role_homes(script, &lowered, *purpose),
            trap_finder: TrapFinder::new(code.probes.len(), spline.length_cm(), closed),
            setup,
            lowered,
            processor,
            has_begun: false,
            traps: Traps::default(),
        }
    }

    /// Runs one frame, after `BeginPlay` if it is the first. The commands are sound only for the
    /// cars that are `driving` and have not [failed](Self::failed).
    #[inline(always)]
    pub fn tick(
        &mut self,
        car: &CarState<R>,
        time_s: f64,
        dt_s: f64,
        driving: R::Mask,
    ) -> CarInputs<R> {
        self.sense(car, time_s, dt_s);
        let Self { setup, lowered, processor, .. } = self;
        let code = &lowered.code;
        processor.driving = driving & !processor.failed;
        processor.steps = car.yaw_rad.constant(0.0);
        processor.log.clear();
        if !std::mem::replace(&mut self.has_begun, true) {
            processor.run(&code.sections.begin_play, code, &setup.spline);
        }
        processor.run(&code.sections.tick, code, &setup.spline);
        if setup.purpose != Purpose::Batch {
            self.traps = self
                .trap_finder
                .next_frame(processor.log.entries(&code.probes), setup.script.source());
        }
        let Processor { registers, driving, .. } = processor;
        CarInputs {
            steer: registers[code.command.steer.index()].only_if(*driving),
            throttle: registers[code.command.throttle.index()].only_if(*driving),
            brake: registers[code.command.brake.index()].only_if(*driving),
            handbrake: registers[code.command.handbrake.index()].only_if(*driving),
        }
    }

    #[inline(always)]
    fn sense(&mut self, car: &CarState<R>, time_s: f64, dt_s: f64) {
        let (sin_yaw, cos_yaw) = car.yaw_rad.wrap_angle().sin_cos();
        let forward = car.forward_mps * CM_PER_M;
        let rightward = car.rightward_mps * CM_PER_M;
        let mut onward = forward;
        let mut upward = forward.constant(0.0);
        if !self.setup.spline.is_level() {
            let (sin_pitch, cos_pitch) = car.pitch_rad.sin_cos();
            onward = forward * cos_pitch;
            upward = forward * sin_pitch;
        }
        let registers = &mut self.processor.registers[..];
        registers[MachineInput::X.reg().index()] = car.position_m.x * CM_PER_M;
        registers[MachineInput::Y.reg().index()] = car.position_m.y * CM_PER_M;
        registers[MachineInput::Z.reg().index()] = car.position_m.z * CM_PER_M;
        registers[MachineInput::Yaw.reg().index()] = car.yaw_rad;
        registers[MachineInput::CosYaw.reg().index()] = cos_yaw;
        registers[MachineInput::SinYaw.reg().index()] = sin_yaw;
        registers[MachineInput::Pitch.reg().index()] = car.pitch_rad;
        registers[MachineInput::VelocityX.reg().index()] = onward * cos_yaw - rightward * sin_yaw;
        registers[MachineInput::VelocityY.reg().index()] = onward * sin_yaw + rightward * cos_yaw;
        registers[MachineInput::VelocityZ.reg().index()] = upward;
        registers[MachineInput::ForwardSpeed.reg().index()] = forward;
        registers[MachineInput::Time.reg().index()] = forward.constant(time_s);
        registers[MachineInput::DeltaTime.reg().index()] = forward.constant(dt_s);
    }

    #[inline(always)]
    fn read(&self, home: Home) -> R {
        match home {
            Home::Register(reg) => self.processor.registers[reg.index()],
            Home::Memory(element) => self.processor.memory[element],
        }
    }

    #[inline(always)]
    fn role(&self, role: Option<RoleHome>) -> Option<R> {
        let role = role?;
        Some(self.read(role.home) * role.to_si)
    }

    #[inline(always)]
    fn aim_m(&self) -> Option<V3<R>> {
        let V3 { x, y, z } = self.role_homes.aim_m?;
        Some(V3::new(self.role(Some(x))?, self.role(Some(y))?, self.role(Some(z))?))
    }

    /// The roles after the last frame. A batch has only the target speed and the lane offset.
    #[inline(always)]
    pub fn roles(&self) -> RoleValues<R> {
        let homes = &self.role_homes;
        RoleValues {
            aim_m: self.aim_m(),
            target_speed_mps: self.role(homes.target_speed_mps),
            speed_limit_mps: self.role(homes.speed_limit_mps),
            lane_offset_m: self.role(homes.lane_offset_m),
        }
    }

    /// The cars that have had a fault. They take no part in later frames.
    #[inline(always)]
    pub fn failed(&self) -> R::Mask {
        self.processor.failed
    }

    pub fn fault(&self, lane: usize) -> Option<Fault> {
        let guard = self.processor.failures[lane]?;
        Some(Fault {
            kind: guard.kind,
            line: self.setup.script.source().line_of(guard.span.start) as u32,
        })
    }
}

/// What is left of the first lane's last frame, unless the machine is for a [`Purpose::Batch`].
impl<R: Real> Machine<R> {
    /// In the order of the script's interface, each in its own unit.
    pub fn signals(&self) -> impl Iterator<Item = f64> {
        let signals = self.setup.script.interface().signals.iter();
        signals
            .map(|signal| self.read(self.lowered.members[signal.member][signal.component]).lane(0))
    }

    pub fn shapes(&self) -> impl Iterator<Item = DebugShape> {
        self.entries().filter_map(DebugShape::of).take(MAX_SHAPES)
    }

    pub fn traps(&self) -> Traps {
        self.traps
    }

    /// What each line did. Only a machine for [`Purpose::Debug`] knows.
    pub fn trace(&self) -> Trace {
        Trace::new(&self.setup.script, self.entries())
    }

    /// The last value that a watch saw, if it was reached. Only a machine for [`Purpose::Debug`] knows.
    pub fn watched(&self, watch: WatchId) -> Option<&[f64]> {
        let visits = self.entries().filter(|entry| entry.probe.kind == ProbeKind::Watch(watch));
        visits.last().map(|entry| entry.values)
    }

    fn entries(&self) -> impl Iterator<Item = ProbeVisit<'_>> {
        self.processor.log.entries(&self.lowered.code.probes)
    }
}

/// The nearest value that a type can hold.
fn in_type(value: f64, ty: Scalar) -> f64 {
    match ty {
        Scalar::Bool => (value != 0.0).into(),
        Scalar::Int32 => (value.round() as i32).into(),
        Scalar::Int64 => value.round(),
        Scalar::Float => (value as f32).into(),
        Scalar::Double => value,
    }
}

fn role_homes(script: &Script, lowered: &Lowered, purpose: Purpose) -> RoleValues<RoleHome> {
    let home = |role: Role, component: usize| {
        let binding = script
            .interface()
            .role(role)
            .filter(|_| purpose != Purpose::Batch || role.matters_in_batches())?;
        Some(RoleHome { home: lowered.members[binding.member][component], to_si: binding.to_si })
    };
    let aim =
        || Some(V3 { x: home(Role::Aim, 0)?, y: home(Role::Aim, 1)?, z: home(Role::Aim, 2)? });
    RoleValues {
        aim_m: aim(),
        target_speed_mps: home(Role::TargetSpeed, 0),
        speed_limit_mps: home(Role::SpeedLimit, 0),
        lane_offset_m: home(Role::LaneOffset, 0),
    }
}
