//! Removing the instructions that nothing needs, ordering the rest, and settling where jumps go.

use super::code::{Code, Sections};
use super::instruction::{Instruction, Op, Reg};
use super::schedule::schedule;

/// A region of no more than this many cheap instructions is always run.
const LONGEST_UNSKIPPED: usize = 6;

/// Leaves only what the commands, the effects and the registers of `outputs` depend on.
pub fn prune(code: &mut Code, outputs: &[Reg]) {
    // Once a region has lost its skip, its mask may be needed no more.
    for _ in 0..2 {
        let needed = needed_registers(code, outputs);
        let Sections { setup, begin_play, tick } = &mut code.sections;
        for section in [setup, begin_play, tick] {
            section.retain(|instruction| {
                let op = instruction.op;
                op.has_effect()
                    || op.results() == 0
                    || instruction.results().any(|reg| needed[reg.index()])
            });
            drop_short_regions(section);
        }
    }
    schedule(&mut code.sections.tick, &code.probes);
    resolve_jumps(&mut code.sections.begin_play);
    resolve_jumps(&mut code.sections.tick);
}

fn needed_registers(code: &Code, outputs: &[Reg]) -> Vec<bool> {
    let Sections { setup, begin_play, tick } = &code.sections;
    let mut pending = outputs.to_vec();
    pending.extend([code.command.steer, code.command.throttle, code.command.brake]);
    pending.push(code.command.handbrake);
    let mut writers = vec![Vec::new(); code.registers.len()];
    for instruction in setup.iter().chain(begin_play).chain(tick) {
        for reg in instruction.results() {
            writers[reg.index()].push(instruction);
        }
        if instruction.op.has_effect() || instruction.op == Op::Skip {
            pending.extend(instruction.args);
        }
        if instruction.op == Op::Observe {
            pending.extend(&code.probes[instruction.extra as usize].values);
        }
    }
    let mut needed = vec![false; code.registers.len()];
    while let Some(reg) = pending.pop() {
        if !std::mem::replace(&mut needed[reg.index()], true) {
            pending.extend(writers[reg.index()].iter().flat_map(|writer| writer.args));
        }
    }
    needed
}

/// Any region is safe to run for no car, since every effect has its own mask.
fn drop_short_regions(section: &mut Vec<Instruction>) {
    let mut starts = Vec::new();
    for instruction in std::mem::take(section) {
        if instruction.op == Op::Skip {
            starts.push(section.len());
        }
        if instruction.op == Op::EndRegion {
            let start = starts.pop().expect("each region was opened");
            let inside = &section[start + 1..];
            if inside.len() <= LONGEST_UNSKIPPED && inside.iter().all(|inner| inner.op.is_cheap()) {
                section.remove(start);
                continue;
            }
        }
        section.push(instruction);
    }
}

fn resolve_jumps(section: &mut Vec<Instruction>) {
    let mut starts = Vec::new();
    for instruction in std::mem::take(section) {
        match instruction.op {
            Op::Skip => {
                starts.push(section.len());
                section.push(instruction);
            }
            Op::Repeat => {
                let start = starts.last().expect("a loop is a region");
                section.push(instruction.with_extra(start + 1));
            }
            Op::EndRegion => {
                let start = starts.pop().expect("each region was opened");
                section[start] = section[start].with_extra(section.len());
            }
            _ => section.push(instruction),
        }
    }
}
