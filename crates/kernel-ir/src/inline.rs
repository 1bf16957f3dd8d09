//! Copying one function's body into another.

use crate::{BlockId, Builder, Function, Op, Terminator, Type, Value};

/// Where the parts of a copied function went.
pub struct Copied {
    /// The copy of each block, by the original's index.
    pub blocks: Vec<BlockId>,
    /// The copy of each value, by the original's index.
    pub values: Vec<Value>,
}

impl Function {
    /// Adds all of `source`'s blocks, unconnected. Its returns and allocas stay as they are.
    pub fn append(&mut self, source: &Function) -> Copied {
        let copy_value = |inst: &crate::Inst| match inst.op {
            Op::Const(bits) => self.constant(inst.ty, bits),
            _ => self.add_value(inst.clone()),
        };
        let values: Vec<Value> = source.values.iter().map(copy_value).collect();
        let blocks: Vec<BlockId> = source.block_ids().map(|_| self.add_block()).collect();
        let renumber = |value: &mut Value| *value = values[value.index()];
        for (original, &id) in source.blocks.iter().zip(&blocks) {
            let mut block = original.clone();
            block.params.iter_mut().chain(&mut block.body).for_each(renumber);
            block.body.iter().for_each(|&value| self[value].args.iter_mut().for_each(renumber));
            block.terminator.map_uses(|value| values[value.index()]);
            block.terminator.edges_mut().iter_mut().for_each(|edge| edge.target = blocks[edge.target.index()]);
            self[id] = block;
        }
        Copied { blocks, values }
    }
}

impl Builder<'_> {
    /// Builds `callee`'s body here, and gives its result: some value if it has none.
    pub fn inline(&mut self, callee: &Function, args: &[Value]) -> Value {
        let copied = self.function.append(callee);
        let entry = copied.blocks[BlockId::ENTRY.index()];
        let (memory, rest) = self.function.split_entry_body(entry);
        self.function[entry].body = rest;
        self.function[BlockId::ENTRY].body.splice(0..0, memory);
        self.jump(entry, args);

        let after = self.function.add_block();
        for &block in &copied.blocks {
            if let Terminator::Return(result) = self.function[block].terminator {
                self.function.at(block).jump(after, result.as_slice());
            }
        }
        self.block = after;
        match callee.result {
            Type::Void => self.constant(Type::Bool, 0),
            ty => self.function.add_param(after, ty),
        }
    }
}
