//! Tells that a poll waits for an earlier block, as in the decoupled look-back of a scan or a radix sort:
//!
//! ```text
//! for (k = block; k-- > 0;) while (!state[k * 32 + thread]) {}     state[block * 32 + thread] = 1;
//! ```
//!
//! It reads below all that its own block writes. As for footprints, no address is taken to have wrapped.

use std::collections::BTreeMap;

use kernel_ir::analysis::Sources;
use kernel_ir::{Binary, Op, Value};

use crate::warps::analysis::{Root, Study};
use crate::warps::in_step::Tracer;

/// How far the arithmetic behind an address is followed.
const DEPTH: u32 = 12;

/// An address, as `root + Σ value * factor + offset`.
struct Address {
    /// The factors of what all threads have in common: block indices, arguments, or a ticket that the block has drawn.
    common: BTreeMap<Value, i64>,
    /// For each thread that may make the access.
    offsets: Vec<i64>,
    /// A loop's counter may have taken it lower.
    descends: bool,
}

pub fn reads_below(study: &Study, poll: Value, write: Value) -> bool {
    let [root, other] = [poll, write].map(|it| study.accesses[it.index()].map(|access| access.root));
    if root != other || !matches!(root, Some(Root::Parameter(_))) {
        return false;
    }
    let (Some(read), Some(written)) = (address(study, poll), address(study, write)) else { return false };
    let (Some(&last), Some(&first)) = (read.offsets.iter().max(), written.offsets.iter().min()) else { return false };
    let end = last.saturating_add(study.function[poll].ty.bytes().into());
    read.common == written.common && !written.descends && end <= first
}

fn address(study: &Study, access: Value) -> Option<Address> {
    let (function, tracer, sources) = (study.function, Tracer::new(study), Sources::new(study.function));
    let threads = study.threads_at(study.defining_block(access));
    let mut address = Address { common: BTreeMap::new(), offsets: vec![0; threads.len()], descends: false };
    let mut pending = vec![(function[access].args[0], 1i64, DEPTH)];
    while let Some((value, factor, depth)) = pending.pop() {
        let (inst, depth) = (&function[value], depth.checked_sub(1)?);
        let in_thread = |rank| study.thread_values().in_thread(function, value, rank);
        if in_thread(0).is_some() {
            for (offset, &rank) in address.offsets.iter_mut().zip(&threads) {
                *offset = offset.checked_add(inst.ty.signed(in_thread(rank)?).checked_mul(factor)?)?;
            }
        } else if let Some(parts) = tracer.linear_parts(value) {
            for (part, times) in parts {
                pending.push((part, factor.checked_mul(times)?, depth));
            }
        } else if study.is_fixed_for_block(value) {
            let sum = address.common.entry(value).or_default();
            *sum = sum.checked_add(factor)?;
        } else {
            let start = start_of_countdown(study, &sources, value).filter(|_| factor > 0)?;
            address.descends = true;
            pending.push((start, factor, depth));
        }
    }
    Some(address)
}

fn start_of_countdown(study: &Study, sources: &Sources, counter: Value) -> Option<Value> {
    let function = study.function;
    let (Op::Param, &[start, mut next]) = (function[counter].op, sources.of(counter)) else { return None };
    if let (Op::Param, &[only]) = (function[next].op, sources.of(next)) {
        next = only;
    }
    let (Op::Binary(Binary::Add), &[from, step]) = (function[next].op, &function[next].args[..]) else { return None };
    (from == counter && function[step].ty.signed(function.as_constant(step)?) < 0).then_some(start)
}
