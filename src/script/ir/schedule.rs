//! Ordering instructions so that the processor can work on several at once.
//!
//! As written, code follows one long chain of results at a time, and each instruction waits for
//! the last. Sorted by their depth in those chains, neighbours do not depend on each other.

use rustc_hash::FxHashMap;

use super::code::CodeProbe;
use super::instruction::{Instruction, Op, Reg};

/// Reorders each stretch that has no jump and writes no variable.
pub fn schedule(section: &mut [Instruction], probes: &[CodeProbe]) {
    let is_barrier = |instruction: &Instruction| {
        matches!(instruction.op, Op::Skip | Op::Repeat | Op::EndRegion | Op::Charge | Op::Copy)
    };
    for stretch in section.split_mut(is_barrier) {
        let mut by_depth: Vec<_> =
            depths(stretch, probes).into_iter().zip(stretch.to_vec()).collect();
        by_depth.sort_by_key(|&(depth, _)| depth);
        for (place, (_, instruction)) in stretch.iter_mut().zip(by_depth) {
            *place = instruction;
        }
    }
}

/// Effects, and what they can change the result of, never pass each other.
fn depths(stretch: &[Instruction], probes: &[CodeProbe]) -> Vec<usize> {
    let mut ready_at: FxHashMap<Reg, usize> = FxHashMap::default();
    let mut last_in_order = 0;
    let depth_of = |instruction: &Instruction| {
        let Instruction { op, args, extra, .. } = *instruction;
        let observed = if op == Op::Observe { &probes[extra as usize].values[..] } else { &[] };
        let inputs = args.iter().chain(observed).filter_map(|reg| ready_at.get(reg));
        let mut depth = inputs.copied().max().unwrap_or(0);
        if op.has_effect() || op == Op::Load {
            depth = depth.max(last_in_order);
            last_in_order = depth;
        }
        ready_at.extend(instruction.results().map(|reg| (reg, depth + 1)));
        depth
    };
    stretch.iter().map(depth_of).collect()
}
