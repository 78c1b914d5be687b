//! The interpreter of the compiled form.

use super::log::Log;
use crate::math::{Mask, Real, V3};
use crate::script::fault::FaultKind;
use crate::script::ir::{Code, Guard, Instruction, Op, evaluate};
use crate::script::limits::MAX_STEPS;
use crate::script::spline::{Hint, Spline};

/// All that changes as code runs.
#[derive(Clone, Debug)]
pub struct Processor<R: Real> {
    pub registers: Vec<R>,
    pub memory: Vec<R>,
    hints: Vec<Hint<R>>,
    /// The steps that each car has taken in this frame.
    pub steps: R,
    /// The cars that matter. No other turns a loop, searches the spline or fails.
    pub driving: R::Mask,
    /// The cars that have failed a guard, and the guard of each.
    pub failed: R::Mask,
    pub failures: Vec<Option<Guard>>,
    pub log: Log,
}

impl<R: Real> Processor<R> {
    pub fn new(code: &Code, zero: R) -> Self {
        let filled = |values: &[f64]| values.iter().map(|&value| zero.constant(value)).collect();
        Self {
            registers: filled(&code.registers),
            memory: filled(&code.memory),
            hints: vec![Hint::new(zero); code.hint_count],
            steps: zero,
            driving: zero.below(1.0),
            failed: zero.above(1.0),
            failures: vec![None; R::LANES],
            log: Log::default(),
        }
    }

    /// Runs one section. There is one copy of this for each kind of number.
    #[inline(never)]
    pub fn run(&mut self, section: &[Instruction], code: &Code, spline: &Spline<R::Cell>) {
        self.steps.vectorized(
            #[inline(always)]
            || self.interpret(section, code, spline),
        );
    }

    #[inline(always)]
    fn interpret(&mut self, section: &[Instruction], code: &Code, spline: &Spline<R::Cell>) {
        let Self { registers, memory, hints, steps, driving, failed, failures, log } = self;
        let registers = &mut registers[..];
        let mut next = 0;
        while let Some(instruction) = section.get(next) {
            next += 1;
            let out = instruction.out.index();
            let extra = instruction.extra as usize;
            let args = Arguments { instruction, registers, driving: *driving };
            match instruction.op {
                Op::KeyAtDistance => registers[out] = spline.key_at_distance(args.get(0)),
                Op::DistanceAtKey => registers[out] = spline.distance_at_key(args.get(0)),
                Op::LocationAtKey => {
                    set_vector(spline.location(args.get(0)), &mut registers[out..])
                }
                Op::TangentAtKey => set_vector(spline.tangent(args.get(0)), &mut registers[out..]),
                Op::DirectionAtKey => {
                    set_vector(spline.direction(args.get(0)), &mut registers[out..])
                }
                Op::ClosestKey => {
                    let point = V3::new(args.get(0), args.get(1), args.get(2));
                    registers[out] = spline.closest_key(point, args.cars(3), &mut hints[extra]);
                }
                Op::Load => registers[out] = load(&memory[code.arrays[extra].clone()], args.get(0)),
                Op::Store => store(
                    &mut memory[code.arrays[extra].clone()],
                    args.get(0),
                    args.get(1),
                    args.cars(2),
                ),
                Op::Clear => {
                    let others = !args.cars(0);
                    for element in &mut memory[code.arrays[extra].clone()] {
                        *element = element.only_if(others);
                    }
                }
                Op::Require => {
                    let value = args.get(0);
                    let failing = args.cars(3)
                        & !(args.get(1).less_or_equal(value) & value.less_or_equal(args.get(2)));
                    for lane in failing.lanes() {
                        failures[lane] = Some(with_value(code.guards[extra], value.lane(lane)));
                        *failed = *failed | failing;
                        *driving = *driving & !failing;
                    }
                }
                Op::Charge => {
                    let turning = args.cars(0);
                    *steps = *steps + args.get(1).only_if(turning);
                    let failing = turning & steps.above(MAX_STEPS as f64);
                    for lane in failing.lanes() {
                        failures[lane] = Some(code.guards[extra]);
                        *failed = *failed | failing;
                        *driving = *driving & !failing;
                    }
                    registers[out] = steps.constant(1.0).only_if(turning & !failing);
                }
                Op::Observe => {
                    if args.cars(0).lane(0) {
                        let values = code.probes[extra].values.iter();
                        log.push(
                            instruction.extra,
                            values.map(|reg| registers[reg.index()].lane(0)),
                        );
                    }
                }
                Op::Skip => {
                    if !args.cars(0).any() {
                        next = extra;
                    }
                }
                Op::Repeat => {
                    if args.cars(0).any() {
                        next = extra;
                    }
                }
                op => {
                    registers[out] = evaluate(
                        op,
                        instruction.narrow,
                        #[inline(always)]
                        |position| args.get(position),
                    )
                }
            }
        }
    }
}

/// Reads the arguments of one instruction as they are needed.
struct Arguments<'a, R: Real> {
    instruction: &'a Instruction,
    registers: &'a [R],
    driving: R::Mask,
}

impl<R: Real> Arguments<'_, R> {
    #[inline(always)]
    fn get(&self, position: usize) -> R {
        self.registers[self.instruction.args[position].index()]
    }

    /// The cars that are driving, and for which an argument is set.
    #[inline(always)]
    fn cars(&self, position: usize) -> R::Mask {
        self.get(position).above(0.0) & self.driving
    }
}

#[inline(always)]
fn set_vector<R: Real>(vector: V3<R>, registers: &mut [R]) {
    registers[..3].copy_from_slice(&[vector.x, vector.y, vector.z]);
}

/// The index that all lanes share, if they do. A guard has failed any car whose index is out of range.
#[inline(always)]
fn shared_index<R: Real>(index: R, length: usize) -> Option<usize> {
    let first = index.lane(0);
    let differs = !index.equals(index.constant(first));
    if differs.any() { None } else { Some((first as usize).min(length - 1)) }
}

#[inline(always)]
fn load<R: Real>(array: &[R], index: R) -> R {
    match shared_index(index, array.len()) {
        Some(shared) => array[shared],
        None => index.pick(array),
    }
}

#[inline(always)]
fn store<R: Real>(array: &mut [R], index: R, value: R, cars: R::Mask) {
    if let Some(shared) = shared_index(index, array.len()) {
        array[shared] = R::select(cars, value, array[shared]);
        return;
    }
    for lane in cars.lanes() {
        if let Some(element) = array.get_mut(index.lane(lane) as usize) {
            element.set_lane(lane, value.lane(lane));
        }
    }
}

/// The guard, with the value that failed it where its message has a place for one.
fn with_value(mut guard: Guard, value: f64) -> Guard {
    if let FaultKind::IndexOutOfRange { index, .. } = &mut guard.kind {
        *index = value as i32;
    }
    guard
}
