//! Functions, blocks and values.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Binary, Flags, Location, Module, Op, Type};

macro_rules! id_type {
    ($(#[$note:meta])* $name:ident indexes $owner:ident.$field:ident: $item:ident) => {
        $(#[$note])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$name> for $owner {
            type Output = $item;
            fn index(&self, id: $name) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$name> for $owner {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }
    };
}

id_type! { FunctionId indexes Module.functions: Function }
id_type! { BlockId indexes Function.blocks: Block }
id_type! {
    /// An instruction, and its result.
    Value indexes Function.values: Inst
}

impl FunctionId {
    pub const KERNEL: Self = Self(0);
}

impl BlockId {
    /// No edge leads to it.
    pub const ENTRY: Self = Self(0);
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub result: Type,
    /// Whether the driver should inline its calls, if it is not to choose.
    pub inline: Option<bool>,
    /// In no particular order, and some may be unreachable: see [`crate::analysis::Cfg`].
    pub blocks: Vec<Block>,
    /// Every value ever made. Those that no block lists are constants, or dead.
    pub values: Vec<Inst>,
    /// What a new instruction takes if it has no location. [`Function::rewrite`] keeps it at the one being rewritten.
    pub location: Option<Location>,
    constants: FxHashMap<(Type, u64), Value>,
}

pub type Operands = SmallVec<[Value; 3]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inst {
    pub op: Op,
    pub ty: Type,
    pub args: Operands,
    pub flags: Flags,
    pub location: Option<Location>,
}

impl Inst {
    pub fn new(op: Op, ty: Type, args: &[Value]) -> Self {
        Self { op, ty, args: args.into(), flags: Flags::empty(), location: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub params: Vec<Value>,
    pub body: Vec<Value>,
    pub terminator: Terminator,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Terminator {
    Jump(Edge),
    /// Takes the first edge if the condition holds.
    Branch(Value, [Edge; 2]),
    Return(Option<Value>),
    #[default]
    Unreachable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: BlockId,
    /// One for each parameter of the target.
    pub args: Vec<Value>,
}

impl Edge {
    pub fn new(target: BlockId, args: &[Value]) -> Self {
        Self { target, args: args.to_vec() }
    }
}

impl From<BlockId> for Edge {
    fn from(target: BlockId) -> Self {
        Self::new(target, &[])
    }
}

impl Terminator {
    pub fn edges(&self) -> &[Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_ref(edge),
            Self::Branch(_, edges) => edges,
            Self::Return(_) | Self::Unreachable => &[],
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_mut(edge),
            Self::Branch(_, edges) => edges,
            Self::Return(_) | Self::Unreachable => &mut [],
        }
    }

    /// The condition or the returned value.
    pub fn operand(&self) -> Option<Value> {
        match *self {
            Self::Branch(value, _) | Self::Return(Some(value)) => Some(value),
            _ => None,
        }
    }

    /// The operand, and the arguments of the edges.
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.operand().into_iter().chain(self.edges().iter().flat_map(|edge| edge.args.iter().copied()))
    }

    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        if let Self::Branch(value, _) | Self::Return(Some(value)) = self {
            *value = map(*value);
        }
        for arg in self.edges_mut().iter_mut().flat_map(|edge| &mut edge.args) {
            *arg = map(*arg);
        }
    }
}

impl Function {
    /// A function with an empty entry block.
    pub fn new(name: impl Into<String>, result: Type) -> Self {
        let (values, constants) = Default::default();
        Self {
            name: name.into(),
            result,
            inline: None,
            blocks: vec![Block::default()],
            values,
            location: None,
            constants,
        }
    }

    pub fn params(&self) -> &[Value] {
        &self[BlockId::ENTRY].params
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    /// The instructions of all blocks.
    pub fn body(&self) -> impl Iterator<Item = Value> {
        self.blocks.iter().flat_map(|block| block.body.iter().copied())
    }

    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// Copies blocks that are in order, and gives the copy of each. Edges among them lead to the copies.
    pub fn copy_blocks(&mut self, blocks: &[BlockId]) -> FxHashMap<BlockId, BlockId> {
        let copies: FxHashMap<BlockId, BlockId> = blocks.iter().map(|&block| (block, self.add_block())).collect();
        let mut values: FxHashMap<Value, Value> = FxHashMap::default();
        for original in blocks {
            let mut block = self[*original].clone();
            for value in block.params.iter_mut().chain(&mut block.body) {
                let mut inst = self[*value].clone();
                inst.args.iter_mut().for_each(|arg| *arg = *values.get(arg).unwrap_or(arg));
                let copy = self.add_value(inst);
                values.insert(std::mem::replace(value, copy), copy);
            }
            block.terminator.map_uses(|value| *values.get(&value).unwrap_or(&value));
            for edge in block.terminator.edges_mut() {
                edge.target = *copies.get(&edge.target).unwrap_or(&edge.target);
            }
            self[copies[original]] = block;
        }
        copies
    }

    pub fn add_param(&mut self, block: BlockId, ty: Type) -> Value {
        let param = self.add_value(Inst::new(Op::Param, ty, &[]));
        self[block].params.push(param);
        param
    }

    /// Makes a value that no block lists yet.
    pub fn add_value(&mut self, inst: Inst) -> Value {
        let is_instruction = !matches!(inst.op, Op::Param | Op::Const(_));
        self.values.push(Inst { location: inst.location.or(self.location).filter(|_| is_instruction), ..inst });
        Value(self.values.len() as u32 - 1)
    }

    /// Puts an instruction without operands at the start of the function.
    pub fn add_to_entry(&mut self, op: Op, ty: Type) -> Value {
        let value = self.add_value(Inst::new(op, ty, &[]));
        self[BlockId::ENTRY].body.insert(0, value);
        value
    }

    /// Equal constants are one value. Bits beyond the type's width are dropped.
    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        let bits = bits & ty.mask();
        if let Some(&known) = self.constants.get(&(ty, bits)) {
            return known;
        }
        let value = self.add_value(Inst::new(Op::Const(bits), ty, &[]));
        self.constants.insert((ty, bits), value);
        value
    }

    pub fn as_constant(&self, value: Value) -> Option<u64> {
        if let Op::Const(bits) = self[value].op { Some(bits) } else { None }
    }

    /// What a load, a store or an atomic reads or writes.
    pub fn accessed_bytes(&self, access: &Inst) -> u32 {
        access.args.get(1).map_or(access.ty, |&operand| self[operand].ty).bytes()
    }

    /// Whether an instruction is a division that has no quotient for some operands.
    pub fn may_trap(&self, inst: &Inst) -> bool {
        matches!(inst.op, Op::Binary(op) if op.is_integer_division())
            && self.as_constant(inst.args[1]).is_none_or(|bits| inst.ty.signed(bits) <= 0)
    }

    /// Whether an instruction costs little, and does no harm whatever its operands are.
    pub fn is_cheap_to_speculate(&self, value: Value) -> bool {
        let inst = &self[value];
        inst.op.is_pure() && !matches!(inst.op, Op::Binary(Binary::FDiv) | Op::Math(_)) && !self.may_trap(inst)
    }

    /// Passes every operand of every listed instruction and terminator through `map`.
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        for block in &mut self.blocks {
            for value in &block.body {
                for arg in &mut self.values[value.index()].args {
                    *arg = map(*arg);
                }
            }
            block.terminator.map_uses(&mut map);
        }
    }

    /// Replaces each use of a key with its value, following chains.
    pub fn substitute(&mut self, replacements: &FxHashMap<Value, Value>) {
        if !replacements.is_empty() {
            self.map_uses(|value| follow(replacements, value));
        }
    }

    /// The operands of a block's instructions and of its terminator.
    pub fn uses_in(&self, block: BlockId) -> impl Iterator<Item = Value> {
        let operands = self[block].body.iter().flat_map(|&value| self[value].args.iter().copied());
        operands.chain(self[block].terminator.uses())
    }

    /// How often each value is used, by its index.
    pub fn use_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.values.len()];
        for value in self.block_ids().flat_map(|block| self.uses_in(block)) {
            counts[value.index()] += 1;
        }
        counts
    }
}

pub(crate) fn follow(replacements: &FxHashMap<Value, Value>, mut value: Value) -> Value {
    while let Some(&next) = replacements.get(&value) {
        value = next;
    }
    value
}
