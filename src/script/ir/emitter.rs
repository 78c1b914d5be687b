//! Writing instructions, and saving the work of those that need not run in every frame.
//!
//! Constants are folded, a result that is already known is used again, and whatever depends only
//! on parameters is hoisted to the setup.

use rustc_hash::FxHashMap;

use super::arithmetic::evaluate;
use super::code::{Code, MachineInput};
use super::instruction::{Instruction, Op, Reg};

/// What is known of a register before the code runs.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Constant,
    /// It is the same in every frame.
    Fixed,
    /// The machine or a [`Op::Copy`] writes it.
    Variable,
    /// It is a result of this instruction.
    Computed(Instruction),
}

pub struct Emitter {
    pub code: Code,
    /// The section that is being written.
    pub section: Vec<Instruction>,
    origins: Vec<Origin>,
    constants: FxHashMap<u64, Reg>,
    /// The results that are sure to have been worked out by this place.
    known: FxHashMap<Instruction, Reg>,
    /// The keys of `known` that last only to the end of their region, oldest first.
    known_in_order: Vec<Instruction>,
}

impl Emitter {
    pub fn new() -> Self {
        let mut emitter = Self {
            code: Code::default(),
            section: Vec::new(),
            origins: Vec::new(),
            constants: FxHashMap::default(),
            known: FxHashMap::default(),
            known_in_order: Vec::new(),
        };
        emitter.constant(0.0);
        emitter.constant(1.0);
        for _ in 0..MachineInput::COUNT {
            emitter.register(Origin::Variable, 0.0);
        }
        for input in MachineInput::FIXED {
            emitter.origins[input.reg().index()] = Origin::Fixed;
        }
        emitter
    }

    pub fn register(&mut self, origin: Origin, initial: f64) -> Reg {
        self.origins.push(origin);
        self.code.registers.push(initial);
        Reg(self.origins.len() as u32 - 1)
    }

    pub fn constant(&mut self, value: f64) -> Reg {
        if let Some(&reg) = self.constants.get(&value.to_bits()) {
            return reg;
        }
        let reg = self.register(Origin::Constant, value);
        self.constants.insert(value.to_bits(), reg);
        reg
    }

    pub fn origin(&self, reg: Reg) -> Origin {
        self.origins[reg.index()]
    }

    pub fn value_of(&self, reg: Reg) -> Option<f64> {
        matches!(self.origin(reg), Origin::Constant).then(|| self.code.registers[reg.index()])
    }

    /// The result of an operation that [`evaluate`] knows.
    pub fn arithmetic(&mut self, instruction: Instruction) -> Reg {
        if let [Some(a), Some(b), Some(c), Some(d)] = instruction.args.map(|arg| self.value_of(arg))
        {
            let mut scratch = [a, b, c, d];
            evaluate(
                &Instruction { args: [0, 1, 2, 3].map(Reg), out: Reg(0), ..instruction },
                &mut scratch,
            );
            return self.constant(scratch[0]);
        }
        self.simplified(instruction).unwrap_or_else(|| self.pure(instruction))
    }

    /// The same result by less work, or by fewer instructions.
    fn simplified(&mut self, instruction: Instruction) -> Option<Reg> {
        let [a, b, c, _] = instruction.args;
        let definition = |reg: Reg, op: Op| match self.origin(reg) {
            Origin::Computed(definition) if definition.op == op => Some(definition),
            _ => None,
        };
        let product =
            |reg| definition(reg, Op::Multiply).filter(|it| it.narrow == instruction.narrow);
        let (op, args) = match instruction.op {
            Op::Multiply if a == Reg::ONE => return Some(b),
            Op::Multiply | Op::Divide if b == Reg::ONE => return Some(a),
            Op::Subtract if b == Reg::ZERO => return Some(a),
            Op::Not => return definition(a, Op::Not).map(|not| not.args[0]),
            Op::Select if a == Reg::ONE || b == c => return Some(b),
            Op::Select if a == Reg::ZERO => return Some(c),
            Op::Select if b == Reg::ONE && (c == Reg::ZERO || c == a) => return Some(a),
            Op::Select if b == Reg::ZERO && c == Reg::ONE => (Op::Not, vec![a]),
            Op::Select if let Some(not) = definition(a, Op::Not) => {
                (Op::Select, vec![not.args[0], c, b])
            }
            Op::Select => {
                let less = definition(a, Op::Less)?;
                (Op::SelectIfLess, vec![less.args[0], less.args[1], b, c])
            }
            Op::Add if let Some(product) = product(b) => {
                (Op::MultiplyAdd, vec![product.args[0], product.args[1], a])
            }
            Op::Add => {
                let product = product(a)?;
                (Op::MultiplyAdd, vec![product.args[0], product.args[1], b])
            }
            _ => return None,
        };
        Some(self.arithmetic(Instruction::new(op, &args).narrowed(instruction.narrow)))
    }

    /// The first result of an operation that depends on nothing but its arguments and the spline.
    pub fn pure(&mut self, instruction: Instruction) -> Reg {
        let is_fixed = |&arg: &Reg| matches!(self.origin(arg), Origin::Constant | Origin::Fixed);
        if !instruction.args.iter().all(is_fixed) {
            return self.once(instruction, instruction);
        }
        if let Some(&known) = self.known.get(&instruction) {
            return known;
        }
        let out = self.results(instruction.op, Origin::Fixed);
        self.code.sections.setup.push(instruction.writing(out));
        self.known.insert(instruction, out);
        out
    }

    /// Writes an instruction, unless one with the same `key` is sure to have run.
    pub fn once(&mut self, key: Instruction, instruction: Instruction) -> Reg {
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let out = self.push(instruction);
        self.known.insert(key, out);
        self.known_in_order.push(key);
        out
    }

    /// Writes an instruction as it is, with new registers for its results.
    pub fn push(&mut self, instruction: Instruction) -> Reg {
        let out = self.results(instruction.op, Origin::Computed(instruction));
        self.section.push(instruction.writing(out));
        out
    }

    fn results(&mut self, op: Op, origin: Origin) -> Reg {
        let first = Reg(self.origins.len() as u32);
        for _ in 0..op.results() {
            self.register(origin, 0.0);
        }
        first
    }

    /// Gives each variable register its value, as if all at once.
    pub fn assign_all(&mut self, mut assignments: Vec<(Reg, Reg)>) {
        assignments.retain(|(variable, value)| variable != value);
        for (_, value) in &mut assignments {
            if matches!(self.origin(*value), Origin::Variable) {
                *value = self.push(Instruction::new(Op::Copy, &[*value]));
            }
        }
        for (variable, value) in assignments {
            self.section.push(Instruction::new(Op::Copy, &[value]).writing(variable));
        }
    }

    /// Opens a region that is skipped if no car is in `mask`. Give the result to [`Self::close_region`].
    pub fn open_region(&mut self, mask: Reg) -> usize {
        self.push(Instruction::new(Op::Skip, &[mask]));
        self.known_in_order.len()
    }

    pub fn close_region(&mut self, known_before: usize) {
        self.push(Instruction::new(Op::EndRegion, &[]));
        self.forget_after(known_before);
    }

    /// Ends the section, and gives its instructions.
    pub fn take_section(&mut self) -> Vec<Instruction> {
        self.forget_after(0);
        std::mem::take(&mut self.section)
    }

    fn forget_after(&mut self, count: usize) {
        for key in self.known_in_order.drain(count..) {
            self.known.remove(&key);
        }
    }
}
