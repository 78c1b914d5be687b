//! Lowering a whole driver, or one constant.

use super::lowering::{Lowering, Lvalue};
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
    let lowering = Lowering::new(program, CodeBuilder::new(target));
    let builder = &lowering.builder;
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

    // `Tick` comes first, so that it is its loops that are written out.
    let delta_time = Num::input(builder, MachineInput::DeltaTime).to(Scalar::Float);
    builder.scope(|| {
        lowering.inline(
            &program.functions[program.tick],
            vec![lowering.temporary(&[delta_time.reg], true)],
        )
    });
    let tick = builder.end_section();
    if let Some(begin_play) = program.begin_play {
        builder.scope(|| lowering.inline(&program.functions[begin_play], Vec::new()));
    }
    let begin_play = builder.end_section();

    let mut code = lowering.builder.finish();
    code.sections.tick = tick;
    code.sections.begin_play = begin_play;
    let register = |home: &Home| if let Home::Register(reg) = home { Some(*reg) } else { None };
    let outputs: Vec<_> =
        outputs.iter().flat_map(|&id| &members[id]).filter_map(register).collect();
    prune(&mut code, &outputs);
    Lowered { code, members }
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
    lowering.builder.finish().guards.is_empty().then_some(numbers)
}
