//! Variables, branches and loops, in terms of registers and masks.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::code::{CarInputs, Code, CodeProbe, Guard, ProbeKind, Purpose, Target};
use super::emitter::{Emitter, Origin};
use super::instruction::{Instruction, Op, Reg};
use crate::script::fault::FaultKind;
use crate::script::limits::MAX_REGISTERS;
use crate::script::source::Span;

/// One number of a variable. As code is written, it names the register that has its latest value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(usize);

#[derive(Clone, Copy)]
struct SlotState {
    value: Reg,
    /// Some code writes it, so a loop may.
    is_mutable: bool,
}

#[derive(Default)]
struct Slots {
    states: Vec<SlotState>,
    /// Each write, with the value before it, so that an arm of a branch can be undone.
    journal: Vec<(Slot, Reg)>,
    /// The slots that last from frame to frame, and the register that keeps each.
    kept: Vec<(Slot, Reg)>,
}

/// Writes code. It is shared by all the numbers that are made with it, so it changes through `&self`.
pub struct CodeBuilder {
    pub target: Target,
    /// The place in the text that a fault would be blamed on.
    pub span: Cell<Span>,
    /// The car's inputs, which hold until they are set again.
    pub command: CarInputs<Slot>,
    /// How many random numbers have been drawn.
    pub draws: Slot,
    emitter: RefCell<Emitter>,
    slots: RefCell<Slots>,
    /// The cars that reach this place.
    active: Cell<Reg>,
}

impl CodeBuilder {
    pub fn new(target: Target) -> Self {
        let mut builder = Self {
            target,
            span: Cell::default(),
            command: CarInputs::default(),
            draws: Slot::default(),
            emitter: RefCell::new(Emitter::new()),
            slots: RefCell::default(),
            active: Cell::new(Reg::ONE),
        };
        let [steer, throttle, brake, handbrake, draws] =
            [0.0; 5].map(|zero| builder.kept_slot(zero));
        builder.command = CarInputs { steer, throttle, brake, handbrake };
        builder.draws = draws;
        let [steer, throttle, brake, handbrake] =
            [steer, throttle, brake, handbrake].map(|slot| builder.read(slot));
        builder.emitter.get_mut().code.command = CarInputs { steer, throttle, brake, handbrake };
        builder
    }

    pub fn constant(&self, value: f64) -> Reg {
        self.emitter.borrow_mut().constant(value)
    }

    /// What a register holds, if that is known before the code runs.
    pub fn value_of(&self, reg: Reg) -> Option<f64> {
        self.emitter.borrow().value_of(reg)
    }

    /// A register that the machine fills once, before the first frame.
    pub fn fixed_register(&self, initial: f64) -> Reg {
        self.emitter.borrow_mut().register(Origin::Fixed, initial)
    }

    /// The code has outgrown its limit. It is of no use, and no more branches or loops are written.
    pub fn is_full(&self) -> bool {
        self.emitter.borrow().code.registers.len() > MAX_REGISTERS
    }

    pub fn arithmetic(&self, op: Op, narrow: bool, args: &[Reg]) -> Reg {
        self.emitter.borrow_mut().arithmetic(Instruction::new(op, args).narrowed(narrow))
    }

    pub fn select(&self, condition: Reg, yes: Reg, no: Reg) -> Reg {
        self.arithmetic(Op::Select, false, &[condition, yes, no])
    }

    pub fn not(&self, condition: Reg) -> Reg {
        self.arithmetic(Op::Not, false, &[condition])
    }

    /// The first result of a look-up along the spline.
    pub fn spline_query(&self, op: Op, argument: Reg) -> Reg {
        self.emitter.borrow_mut().pure(Instruction::new(op, &[argument]))
    }

    pub fn closest_key(&self, [x, y, z]: [Reg; 3]) -> Reg {
        let mut emitter = self.emitter.borrow_mut();
        let hint = emitter.code.hint_count;
        emitter.code.hint_count += 1;
        // An earlier query that is sure to have run was made for these cars or more.
        let key = Instruction::new(Op::ClosestKey, &[x, y, z]);
        let query = Instruction::new(Op::ClosestKey, &[x, y, z, self.active.get()]);
        emitter.once(key, query.with_extra(hint))
    }

    /// Makes an array with these values at the start, and gives its index.
    pub fn array(&self, initial: &[f64]) -> usize {
        let code = &mut self.emitter.borrow_mut().code;
        code.arrays.push(code.memory.len()..code.memory.len() + initial.len());
        code.memory.extend(initial);
        code.arrays.len() - 1
    }

    pub fn load(&self, array: usize, index: Reg) -> Reg {
        self.emitter.borrow_mut().push(Instruction::new(Op::Load, &[index]).with_extra(array))
    }

    pub fn store(&self, array: usize, index: Reg, value: Reg) {
        let store = Instruction::new(Op::Store, &[index, value, self.active.get()]);
        self.emitter.borrow_mut().push(store.with_extra(array));
    }

    pub fn clear(&self, array: usize) {
        let clear = Instruction::new(Op::Clear, &[self.active.get()]);
        self.emitter.borrow_mut().push(clear.with_extra(array));
    }

    /// A car fails here with `kind`, unless its `value` is within the bounds.
    pub fn require(&self, value: Reg, [low, high]: [f64; 2], kind: FaultKind) {
        if self.value_of(value).is_some_and(|value| (low..=high).contains(&value)) {
            return;
        }
        let args = [value, self.constant(low), self.constant(high), self.active.get()];
        let key = Instruction::new(Op::Require, &args);
        let guard = self.guard(kind);
        self.emitter.borrow_mut().once(key, key.with_extra(guard));
    }

    fn guard(&self, kind: FaultKind) -> usize {
        let guards = &mut self.emitter.borrow_mut().code.guards;
        guards.push(Guard { kind, span: self.span.get() });
        guards.len() - 1
    }

    /// Logs values when this place is reached, if the code's purpose calls for that.
    pub fn observe(&self, kind: ProbeKind, values: Vec<Reg>) {
        let wanted = match kind {
            ProbeKind::Statement | ProbeKind::Watch(_) => self.target.purpose == Purpose::Debug,
            _ => self.target.purpose != Purpose::Batch,
        };
        if wanted {
            let mut emitter = self.emitter.borrow_mut();
            let probe = emitter.code.probes.len();
            emitter.code.probes.push(CodeProbe { kind, span: self.span.get(), values });
            emitter.push(Instruction::new(Op::Observe, &[self.active.get()]).with_extra(probe));
        }
    }

    pub fn slot(&self, value: Reg, is_mutable: bool) -> Slot {
        let states = &mut self.slots.borrow_mut().states;
        states.push(SlotState { value, is_mutable });
        Slot(states.len() - 1)
    }

    /// A slot that keeps its value between frames. Outside a section it reads as the register that keeps it.
    pub fn kept_slot(&self, initial: f64) -> Slot {
        let reg = self.emitter.borrow_mut().register(Origin::Variable, initial);
        let slot = self.slot(reg, true);
        self.slots.borrow_mut().kept.push((slot, reg));
        slot
    }

    pub fn read(&self, slot: Slot) -> Reg {
        self.slots.borrow().states[slot.0].value
    }

    pub fn write(&self, slot: Slot, value: Reg) {
        let mut slots = self.slots.borrow_mut();
        let before = std::mem::replace(&mut slots.states[slot.0].value, value);
        slots.journal.push((slot, before));
    }

    /// The slots that `work` makes end with it.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let count = self.slots.borrow().states.len();
        let result = work();
        self.slots.borrow_mut().states.truncate(count);
        result
    }

    /// `if (condition) yes(); else no();`. A slot that an arm makes outlives it, and is sound for
    /// the cars that took that arm.
    pub fn branch(&self, condition: Reg, yes: impl FnOnce(), no: impl FnOnce()) {
        match self.value_of(condition) {
            Some(0.0) => return no(),
            Some(_) => return yes(),
            None if self.is_full() => return no(),
            None => {}
        }
        let older = Slot(self.slots.borrow().states.len());
        let mut if_yes = self.arm(self.select(self.active.get(), condition, Reg::ZERO), older, yes);
        let others = self.select(condition, Reg::ZERO, self.active.get());
        let if_no = self.arm(others, older, no);
        for (slot, no) in if_no {
            let yes = if_yes.remove(&slot).unwrap_or(self.read(slot));
            self.write(slot, self.select(condition, yes, no));
        }
        for (slot, yes) in if_yes {
            self.write(slot, self.select(condition, yes, self.read(slot)));
        }
    }

    /// Writes `work` in a region for the cars of `mask`. Its writes to the slots before `older` are undone, and returned.
    fn arm(&self, mask: Reg, older: Slot, work: impl FnOnce()) -> BTreeMap<Slot, Reg> {
        let outer = self.active.replace(mask);
        let writes_before = self.slots.borrow().journal.len();
        let region = self.emitter.borrow_mut().open_region(mask);
        work();
        self.emitter.borrow_mut().close_region(region);
        self.active.set(outer);

        let Slots { states, journal, .. } = &mut *self.slots.borrow_mut();
        let mut written = BTreeMap::new();
        for (slot, before) in journal.drain(writes_before..).rev().filter(|(slot, _)| *slot < older)
        {
            let value = std::mem::replace(&mut states[slot.0].value, before);
            written.entry(slot).or_insert(value);
        }
        written
    }

    /// `if (condition) do {} while (turn());`, at a cost of `steps` for each turn.
    pub fn repeat(&self, condition: Reg, steps: usize, turn: impl FnOnce() -> Reg) {
        if self.is_full() {
            return;
        }
        let guard = self.guard(FaultKind::OutOfSteps);
        let states = self.slots.borrow().states.clone();
        let variable_from = |value: Reg| {
            let mut emitter = self.emitter.borrow_mut();
            let variable = emitter.register(Origin::Variable, 0.0);
            emitter.section.push(Instruction::new(Op::Copy, &[value]).writing(variable));
            variable
        };
        let mask = variable_from(self.select(self.active.get(), condition, Reg::ZERO));
        let carried: Vec<_> = (states.iter().enumerate())
            .filter(|(_, state)| state.is_mutable)
            .map(|(index, state)| (Slot(index), variable_from(state.value)))
            .collect();

        let mut changed = Vec::new();
        self.arm(mask, Slot(states.len()), || {
            for &(slot, variable) in &carried {
                self.write(slot, variable);
            }
            let goes_on = self.select(mask, turn(), Reg::ZERO);
            changed.extend(carried.iter().filter(|&&(slot, variable)| self.read(slot) != variable));
            let next = |&(slot, variable): &(Slot, Reg)| {
                (variable, self.select(mask, self.read(slot), variable))
            };
            let assignments = changed.iter().map(next).collect();
            let charge = Instruction::new(Op::Charge, &[goes_on, self.constant(steps as f64)]);
            let mut emitter = self.emitter.borrow_mut();
            emitter.assign_all(assignments);
            emitter.section.push(charge.writing(mask).with_extra(guard));
            emitter.push(Instruction::new(Op::Repeat, &[mask]));
        });
        for (slot, variable) in changed {
            self.write(slot, variable);
        }
    }

    /// Ends `BeginPlay` or `Tick`: keeps what lasts between frames, and gives the instructions.
    pub fn end_section(&self) -> Vec<Instruction> {
        let Slots { states, kept, .. } = &mut *self.slots.borrow_mut();
        let mut assignments = Vec::new();
        for &(slot, keeper) in kept.iter() {
            assignments.push((keeper, std::mem::replace(&mut states[slot.0].value, keeper)));
        }
        let mut emitter = self.emitter.borrow_mut();
        emitter.assign_all(assignments);
        emitter.take_section()
    }

    /// The tables and the setup. The other sections are the caller's to fill in.
    pub fn finish(self) -> Code {
        self.emitter.into_inner().code
    }
}
