//! Saved values that are never needed at the same time take turns in one array. An unrolled kernel saves thousands, which
//! would otherwise fill the cache and the stack.

use std::collections::BTreeMap;

use kernel_ir::analysis::{Cfg, Definitions, flood};
use kernel_ir::linear_scan::{self, Interval};
use kernel_ir::{BlockId, Function, Type, Value};

use super::crossing::Crossings;
use crate::regions::Region;

/// For each saved value, the type of its array and which of those it is.
pub type Slots = BTreeMap<Value, (Type, u32)>;

pub fn allocate(kernel: &Function, regions: &[Region], crossings: &Crossings) -> Slots {
    let (cfg, definitions) = (Cfg::new(kernel), Definitions::new(kernel));
    // A region goes by its start.
    let mut owners = vec![BlockId::ENTRY; kernel.blocks.len()];
    let mut users = BTreeMap::<Value, Vec<BlockId>>::new();
    for (region, inputs) in regions.iter().zip(&crossings.inputs) {
        region.blocks.iter().for_each(|block| owners[block.index()] = region.start());
        for &input in inputs.iter().filter(|input| crossings.saved.contains(input)) {
            users.entry(input).or_default().push(region.start());
        }
    }
    let before = |start: BlockId| cfg.predecessors(start).iter().map(|from| owners[from.index()]);
    let interval = |(value, users): (Value, Vec<BlockId>)| {
        let home = owners[definitions.block(value).expect("a saved value has a place").index()];
        let mut live = flood(users, |start| before(start).filter(move |_| start != home));
        // The regions that lead to a parameter write it.
        live.extend(before(home).filter(|_| kernel[home].params.contains(&value)));
        let (first, last) = live.iter().fold((home, home), |(first, last), &it| (first.min(it), last.max(it)));
        Interval { value, ty: kernel[value].ty.stored(), first, last }
    };
    linear_scan::allocate(users.into_iter().map(interval).collect())
        .map(|(it, slot)| (it.value, (it.ty, slot)))
        .collect()
}
