//! Lowering a whole driver, or one constant.

use super::lowering::{Lowering, Lvalue};
use crate::script::fault::FaultKind;
use crate::script::ir::{Code, CodeBuilder, MachineInput, Num, Purpose, Reg, Target, prune};
use crate::script::typed::{Expr, Program, VariableId};
use crate::script::types::{Scalar, Type};

/// Where one number of a member is kept between frames.
#[derive(Clone, Copy, Debug)]
pub enum Home {
    Register(Reg),
    /// An index into the memory of the arrays.
    Memory(usize),
}

/// A driver's code, and where its members are.
#[derive(Debug)]
pub struct Lowered {
    pub code: Code,
    /// For each member, the home of each of its numbers.
    pub members: Vec<Vec<Home>>,
}

/// Of the members, only those of `outputs` are sure to be up to date after a frame.
pub fn lower(program: &Program, target: Target, outputs: &[VariableId]) -> Lowered {
    let mut lowered = whole(program, target).unwrap_or_else(|| too_large(program, target));
    let register = |home: &Home| if let Home::Register(reg) = home { Some(*reg) } else { None };
    let homes = outputs.iter().flat_map(|&id| &lowered.members[id]);
    let outputs: Vec<_> = homes.filter_map(register).collect();
    prune(&mut lowered.code, &outputs);
    lowered
}

/// `None` if the code outgrows its limit.
fn whole(program: &Program, target: Target) -> Option<Lowered> {
    let lowering = Lowering::new(program, CodeBuilder::new(target));
    let builder = &lowering.builder;
    let members = declare_members(&lowering);

    // `Tick` comes first, so that it is its loops that are written out.
    let delta_time = Num::input(builder, MachineInput::DeltaTime).to(Scalar::Float);
    builder.scope(|| {
        let argument = lowering.temporary(&[delta_time.reg], true);
        lowering.inline(&program.functions[program.tick], vec![argument])
    });
    let tick = builder.end_section();
    if let Some(begin_play) = program.begin_play {
        builder.scope(|| lowering.inline(&program.functions[begin_play], Vec::new()));
    }
    let begin_play = builder.end_section();
    if builder.is_full() {
        return None;
    }
    let mut code = lowering.builder.finish();
    code.sections.tick = tick;
    code.sections.begin_play = begin_play;
    Some(Lowered { code, members })
}

/// Code that does nothing but fail in its first frame.
fn too_large(program: &Program, target: Target) -> Lowered {
    let lowering = Lowering::new(program, CodeBuilder::new(target));
    let members = declare_members(&lowering);
    lowering.builder.span.set(program.functions[program.tick].span);
    lowering.builder.require(Reg::ZERO, [1.0; 2], FaultKind::TooLarge);
    let tick = lowering.builder.end_section();
    let mut code = lowering.builder.finish();
    code.sections.tick = tick;
    Lowered { code, members }
}

/// Gives each member a place, and returns the homes of its numbers.
fn declare_members(lowering: &Lowering) -> Vec<Vec<Home>> {
    let Lowering { program, builder, .. } = lowering;
    let mut members = Vec::new();
    let mut memory_used = 0;
    for (id, member) in program.variables[..program.member_count].iter().enumerate() {
        if let Type::Array(_, length) = member.ty {
            lowering.array(id);
            members.push((memory_used..memory_used + length).map(Home::Memory).collect());
            memory_used += length;
            continue;
        }
        let slot = |initial: f64| {
            if member.is_written {
                builder.kept_slot(initial)
            } else if member.is_parameter {
                builder.slot(builder.fixed_register(initial), false)
            } else {
                builder.slot(builder.constant(initial), false)
            }
        };
        let place = Lvalue::Slots(lowering.initial(id).into_iter().map(slot).collect());
        members.push(lowering.read(&place).into_iter().map(Home::Register).collect::<Vec<_>>());
        lowering.places.borrow_mut().insert(id, place);
    }
    members
}

/// The value of an expression in which variables have their first values. `None` if it cannot be
/// known before a run, or would fail.
pub fn constant(program: &Program, expr: &Expr) -> Option<Vec<f64>> {
    let target = Target { purpose: Purpose::Batch, in_lanes: false, closed: false, level: false };
    let mut lowering = Lowering::new(program, CodeBuilder::new(target));
    lowering.is_before_run = true;
    let value = lowering.value(expr);
    let mut numbers =
        value.iter().map(|&reg| lowering.builder.value_of(reg)).collect::<Option<Vec<_>>>()?;
    numbers.resize(expr.ty.width(), 0.0);
    (!lowering.builder.is_full() && lowering.builder.finish().guards.is_empty()).then_some(numbers)
}
