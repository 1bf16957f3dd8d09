//! Merges accesses to neighbouring elements into one of up to 16 bytes, which a GPU serves at the price of one.
//!
//! The IR is scalar, so this first of all puts `float4` together again. With the alignment that a launch proves, it
//! also merges what a compiler cannot, such as `p[2 * i]` and `p[2 * i + 1]`.

mod groups;
mod packing;

use formats::bundle::Parameter;
use kernel_ir::{Builder, Function, Layout, Module, Op, Space, Type, Value};
use opencl_devices::Target;
use rustc_hash::FxHashMap;

use crate::analysis::{Origins, Overlaps, ParameterSet};
use crate::specialise::{Facts, WIDE_ALIGNMENT};
use groups::{Finder, Group, Member};

pub fn run(module: &mut Module, parameters: &[Parameter], overlaps: &Overlaps, facts: &Facts, target: &Target) {
    let Module { functions, shared, .. } = module;
    let kernel = &mut functions[0];
    let origins = Origins::new(kernel);
    let mut runs: FxHashMap<Value, Vec<Member>> = FxHashMap::default();
    for group in groups(kernel, &origins, overlaps) {
        let root = group.address.root;
        if target.is_cpu && kernel[root].ty != Type::Ptr(Space::Global) {
            continue;
        }
        let is_root_aligned = match (kernel[root].op, kernel.params().iter().position(|&param| param == root)) {
            // A CPU gains only where threads step by whole vectors, as they do through an array of `float4`.
            _ if target.is_cpu => false,
            (Op::SharedVariable(index), _) => realign(&mut shared[index as usize]),
            (_, Some(index))
                if matches!(parameters.get(index), Some(Parameter::Segment(_) | Parameter::DynamicShared)) =>
            {
                true
            }
            (_, Some(index)) => facts.all_pointers(ParameterSet::of(index), |pointer| pointer.is_aligned),
            _ => false,
        };
        for run in split(kernel, &group, is_root_aligned) {
            let positions = run.iter().map(|member| (member.position, member.access));
            let place = if group.is_store { positions.max() } else { positions.min() };
            runs.insert(place.expect("a run has members").1, run);
        }
    }
    merge(kernel, &runs);
}

/// The pointer parameters through which more could be merged if they were known to be aligned.
pub fn would_gain_by_alignment(kernel: &Function) -> ParameterSet {
    let origins = Origins::new(kernel);
    let gains = |group: &Group| {
        let widths = |is_root_aligned| split(kernel, group, is_root_aligned).iter().map(Vec::len).collect::<Vec<_>>();
        widths(true) != widths(false)
    };
    let groups = groups(kernel, &origins, &Overlaps::none()).into_iter();
    groups.filter(gains).map(|group| origins.of(group.address.root)).collect()
}

fn groups(function: &Function, origins: &Origins, overlaps: &Overlaps) -> Vec<Group> {
    let finder = Finder { function, origins, overlaps };
    function.blocks.iter().flat_map(|block| finder.groups(&block.body)).collect()
}

/// Raises a variable's alignment if that takes no more memory, and tells whether it is now aligned.
fn realign(layout: &mut Layout) -> bool {
    if layout.size.is_multiple_of(WIDE_ALIGNMENT) {
        layout.align = layout.align.max(WIDE_ALIGNMENT);
    }
    layout.align >= WIDE_ALIGNMENT
}

/// Cuts a group into aligned runs without gaps, each sorted by offset.
fn split(function: &Function, group: &Group, is_root_aligned: bool) -> Vec<Vec<Member>> {
    let is_aligned = |first: &Member, width: u32| {
        let is_a_multiple = |distance: i64| distance % i64::from(width) == 0;
        let by_root = is_root_aligned && group.address.aligned_bits(function) >= width.ilog2();
        by_root && is_a_multiple(first.offset)
            || group.members.iter().any(|it| it.align >= width && is_a_multiple(it.offset.wrapping_sub(first.offset)))
    };
    let mut members = group.members.clone();
    members.sort_by_key(|member| member.offset);
    let (mut runs, mut rest) = (Vec::new(), &members[..]);
    while let [first, ..] = rest {
        let run_of = |width: u32| {
            let run = rest.get(..(width / group.size) as usize).filter(|run| run.len() > 1)?;
            let span = run[run.len() - 1].offset.wrapping_sub(first.offset);
            (span == (width - group.size).into() && is_aligned(first, width)).then_some(run)
        };
        let run = [16, 8, 4, 2].into_iter().find_map(run_of);
        runs.extend(run.map(<[Member]>::to_vec));
        rest = &rest[run.map_or(1, <[Member]>::len)..];
    }
    runs
}

/// `runs` has each run under the access in whose place it goes.
fn merge(function: &mut Function, runs: &FxHashMap<Value, Vec<Member>>) {
    let mut merged: FxHashMap<Value, Value> = runs.values().flatten().map(|it| (it.access, it.access)).collect();
    function.rewrite(|b, value| {
        if let Some(run) = runs.get(&value) {
            merged.extend(merge_run(b, value, run));
        }
        merged.get(&value).copied()
    });
}

/// Gives each load of the run with its new value.
fn merge_run(b: &mut Builder, place: Value, run: &[Member]) -> Vec<(Value, Value)> {
    let here = run.iter().find(|member| member.access == place).expect("the place is a member's");
    let pointer = b.offset_by(b.function[place].args[0], run[0].offset - here.offset);
    let accesses = run.iter().map(|member| member.access);
    if matches!(b.function[place].op, Op::Store { .. }) {
        let values: Vec<Value> = accesses.map(|store| b.function[store].args[1]).collect();
        let packed = packing::pack(b, &values);
        b.store(pointer, packed);
        return Vec::new();
    }
    let packed = b.load(packing::packed_type(b.ty(place), run.len()), pointer);
    accesses.enumerate().map(|(index, load)| (load, packing::unpack(b, packed, index as u32, b.ty(load)))).collect()
}
