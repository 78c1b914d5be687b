//! The interpreter of the compiled form.

use super::log::ProbeLog;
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
    pub log: ProbeLog,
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
            log: ProbeLog::default(),
        }
    }

    /// Runs one section. There is one copy of this for each kind of number.
    #[inline(never)]
    pub fn run(&mut self, section: &[Instruction], code: &Code, spline: &Spline<R::Cell>) {
        let mut registers = std::mem::take(&mut self.registers);
        let file = &mut registers[..];
        self.steps.vectorized(
            #[inline(always)]
            || self.interpret(section, file, &CodeAndSpline { code, spline }),
        );
        self.registers = registers;
    }

    /// Most instructions are arithmetic. The rest are done out of line, which keeps this loop tight.
    #[inline(always)]
    fn interpret(
        &mut self,
        section: &[Instruction],
        registers: &mut [R],
        tables: &CodeAndSpline<R::Cell>,
    ) {
        let mut rest = section.iter();
        while let Some(instruction) = rest.next() {
            if !evaluate(instruction, registers)
                && self.perform(instruction, registers, tables) == Next::Jump
            {
                rest = section[instruction.extra as usize..].iter();
            }
        }
    }

    #[inline(never)]
    fn perform(
        &mut self,
        instruction: &Instruction,
        registers: &mut [R],
        tables: &CodeAndSpline<R::Cell>,
    ) -> Next {
        self.steps.vectorized(
            #[inline(always)]
            || self.perform_inline(instruction, registers, tables),
        )
    }

    #[inline(always)]
    fn perform_inline(
        &mut self,
        instruction: &Instruction,
        registers: &mut [R],
        &CodeAndSpline { code, spline }: &CodeAndSpline<R::Cell>,
    ) -> Next {
        let out = instruction.out.index();
        let extra = instruction.extra as usize;
        let args = InstructionArgs { instruction, registers, driving: self.driving };
        match instruction.op {
            Op::KeyAtDistance => registers[out] = spline.key_at_distance(args.get(0)),
            Op::DistanceAtKey => registers[out] = spline.distance_at_key(args.get(0)),
            Op::LocationAtKey => set_vector(spline.location(args.get(0)), &mut registers[out..]),
            Op::TangentAtKey => set_vector(spline.tangent(args.get(0)), &mut registers[out..]),
            Op::DirectionAtKey => set_vector(spline.direction(args.get(0)), &mut registers[out..]),
            Op::ClosestKey => {
                let point = V3::new(args.get(0), args.get(1), args.get(2));
                registers[out] = spline.closest_key(point, args.cars(3), &mut self.hints[extra]);
            }
            Op::Load => {
                registers[out] = load(&self.memory[code.arrays[extra].clone()], args.get(0))
            }
            Op::Store => {
                let array = &mut self.memory[code.arrays[extra].clone()];
                store(array, args.get(0), args.get(1), args.cars(2));
            }
            Op::Clear => {
                let others = !args.cars(0);
                for element in &mut self.memory[code.arrays[extra].clone()] {
                    *element = element.only_if(others);
                }
            }
            Op::Require => {
                let value = args.get(0);
                let is_within = args.get(1).less_or_equal(value) & value.less_or_equal(args.get(2));
                self.fail(args.cars(3) & !is_within, &code.guards[extra], value);
            }
            Op::Charge => {
                let turning = args.cars(0);
                self.steps = self.steps + args.get(1).only_if(turning);
                self.fail(
                    turning & self.steps.above(MAX_STEPS as f64),
                    &code.guards[extra],
                    self.steps,
                );
                registers[out] = self.steps.constant(1.0).only_if(turning & self.driving);
            }
            Op::Observe if args.cars(0).lane(0) => {
                let values = code.probes[extra].values.iter();
                self.log.push(instruction.extra, values.map(|reg| registers[reg.index()].lane(0)));
            }
            Op::Skip if !args.cars(0).any() => return Next::Jump,
            Op::Repeat if args.cars(0).any() => return Next::Jump,
            _ => {}
        }
        Next::Following
    }

    #[inline(always)]
    fn fail(&mut self, cars: R::Mask, guard: &Guard, value: R) {
        for lane in cars.lanes() {
            self.failures[lane] = Some(with_value(*guard, value.lane(lane)));
            self.failed = self.failed | cars;
            self.driving = self.driving & !cars;
        }
    }
}

/// What instructions refer to.
struct CodeAndSpline<'a, C> {
    code: &'a Code,
    spline: &'a Spline<C>,
}

/// Which instruction comes next.
#[derive(PartialEq, Eq)]
enum Next {
    Following,
    /// The one that the last one's `extra` numbers.
    Jump,
}

/// Reads the arguments of one instruction as they are needed.
struct InstructionArgs<'a, R: Real> {
    instruction: &'a Instruction,
    registers: &'a [R],
    driving: R::Mask,
}

impl<R: Real> InstructionArgs<'_, R> {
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
