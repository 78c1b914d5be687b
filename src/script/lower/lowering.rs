//! The state of lowering, and the places that variables name.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use crate::script::ir::{CodeBuilder, Num, ProbeKind, Reg, Slot};
use crate::script::source::Span;
use crate::script::typed::{Program, VariableId, WatchId};
use crate::script::types::Type;

/// Something that can be read and written, which a reference may name.
#[derive(Clone, Debug)]
pub enum Lvalue {
    Slots(Vec<Slot>),
    /// A whole array, by the variable that owns its memory.
    Array(VariableId),
    Element {
        array: VariableId,
        index: Reg,
    },
    /// `Condition ? First : Second`.
    Either(Reg, Box<[Lvalue; 2]>),
}

impl Lvalue {
    /// One of the numbers of a vector or a rotator.
    pub fn field(self, field: usize) -> Self {
        match self {
            Self::Slots(slots) => Self::Slots(vec![slots[field]]),
            Self::Either(condition, arms) => {
                Self::Either(condition, arms.map(|arm| arm.field(field)).into())
            }
            Self::Array(_) | Self::Element { .. } => unreachable!("arrays have no fields"),
        }
    }
}

/// The two values that an assignment combines.
#[derive(Default)]
pub struct Operands {
    pub old: Vec<Reg>,
    pub right: Vec<Reg>,
}

/// Lowers one program. The closures of a branch share it, so it changes through `&self`.
pub struct Lowering<'p> {
    pub program: &'p Program,
    pub builder: CodeBuilder,
    /// What each variable names. No function is inside itself, so one place for each is enough.
    pub places: RefCell<FxHashMap<VariableId, Lvalue>>,
    /// The builder's index for each array.
    arrays: RefCell<FxHashMap<VariableId, usize>>,
    pub operands: RefCell<Operands>,
    /// No code has run, so every array holds its first values.
    pub is_before_run: bool,
    /// How many statements and expressions have been lowered.
    pub work: Cell<usize>,
}

impl<'p> Lowering<'p> {
    pub fn new(program: &'p Program, builder: CodeBuilder) -> Self {
        Self {
            program,
            builder,
            places: RefCell::default(),
            arrays: RefCell::default(),
            operands: RefCell::default(),
            is_before_run: false,
            work: Cell::new(0),
        }
    }

    pub fn constants(&self, values: &[f64]) -> Vec<Reg> {
        values.iter().map(|&value| self.builder.constant(value)).collect()
    }

    pub fn typed(&self, value: &[Reg], ty: Type) -> Vec<Num<'_>> {
        value.iter().map(|&reg| Num { builder: &self.builder, reg, ty: ty.component() }).collect()
    }

    /// A new place that holds `value`.
    pub fn temporary(&self, value: &[Reg], is_mutable: bool) -> Lvalue {
        Lvalue::Slots(value.iter().map(|&reg| self.builder.slot(reg, is_mutable)).collect())
    }

    /// In a constant expression nothing has been declared, and a variable has its first value.
    pub fn variable(&self, id: VariableId) -> Lvalue {
        let variable = &self.program.variables[id];
        match self.places.borrow().get(&id) {
            Some(place) => place.clone(),
            None if matches!(variable.ty, Type::Array(..)) => Lvalue::Array(id),
            None => self.temporary(&self.constants(&self.initial(id)), false),
        }
    }

    pub fn initial(&self, id: VariableId) -> Vec<f64> {
        let variable = &self.program.variables[id];
        variable.initial.clone().unwrap_or_else(|| variable.ty.zeroed())
    }

    pub fn array(&self, id: VariableId) -> usize {
        *self.arrays.borrow_mut().entry(id).or_insert_with(|| self.builder.array(&self.initial(id)))
    }

    /// A whole array has no value of its own.
    pub fn read(&self, place: &Lvalue) -> Vec<Reg> {
        match place {
            Lvalue::Slots(slots) => slots.iter().map(|&slot| self.builder.read(slot)).collect(),
            Lvalue::Array(_) => Vec::new(),
            &Lvalue::Element { array, index } => {
                let variable = &self.program.variables[array];
                let table = if self.is_before_run {
                    variable.initial.as_deref()
                } else {
                    variable.fixed_value()
                };
                let table = table.zip(self.builder.value_of(index));
                match table.and_then(|(table, index)| table.get(index as usize)) {
                    Some(&known) => vec![self.builder.constant(known)],
                    None => vec![self.builder.load(self.array(array), index)],
                }
            }
            Lvalue::Either(condition, arms) => {
                let pairs = self.read(&arms[0]).into_iter().zip(self.read(&arms[1]));
                pairs.map(|(yes, no)| self.builder.select(*condition, yes, no)).collect()
            }
        }
    }

    pub fn write(&self, place: &Lvalue, value: &[Reg]) {
        match place {
            Lvalue::Slots(slots) => {
                for (&slot, &reg) in slots.iter().zip(value) {
                    self.builder.write(slot, reg);
                }
            }
            Lvalue::Array(_) => unreachable!("an array is not assigned"),
            &Lvalue::Element { array, index } => {
                self.builder.store(self.array(array), index, value[0])
            }
            Lvalue::Either(condition, arms) => {
                self.builder.branch(
                    *condition,
                    || self.write(&arms[0], value),
                    || self.write(&arms[1], value),
                );
            }
        }
    }

    pub fn watch(&self, watch: WatchId, value: &[Reg]) {
        self.builder.observe(ProbeKind::Watch(watch), value.to_vec());
    }

    /// Notes that the code at `span` has been reached.
    pub fn reach(&self, span: Span) {
        self.builder.span.set(span);
        self.builder.observe(ProbeKind::Statement, Vec::new());
    }
}
