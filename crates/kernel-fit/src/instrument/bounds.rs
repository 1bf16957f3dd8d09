//! Gives each pointer three companions, which say where it lies in the array or allocation that it came from.

use kernel_ir::{Binary, BlockId, Builder, Cast, Compare, Function, Op, Type, Value};
use rustc_hash::FxHashMap;

use super::helpers::{GLOBAL, Runtime};

/// All are `I64`.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// From the start. It wraps, so one comparison tests both ends.
    pub offset: Value,
    pub size: Value,
    /// In global memory, the address of the allocation's marks. In shared memory, where the array starts among the
    /// block's, in bytes.
    pub shadow: Value,
}

impl Bounds {
    pub fn from_values([offset, size, shadow]: [Value; 3]) -> Self {
        Self { offset, size, shadow }
    }

    pub fn values(self) -> [Value; 3] {
        [self.offset, self.size, self.shadow]
    }

    /// Of a pointer to the start of an array.
    pub fn fixed(function: &mut Function, size: u64, shadow: u64) -> Self {
        Self::from_values([0, size, shadow].map(|it| function.constant(Type::I64, it)))
    }

    pub fn add_params(function: &mut Function, block: BlockId) -> Self {
        Self::from_values([(); 3].map(|()| function.add_param(block, Type::I64)))
    }

    /// Whether this many bytes lie within.
    pub fn hold(self, b: &mut Builder, bytes: Value) -> Value {
        let rest = b.binary_with(Binary::Sub, bytes, 1);
        let rest = b.binary(Binary::UMin, rest, self.size);
        let starts = b.binary(Binary::Sub, self.size, rest);
        b.compare(Compare::ULt, self.offset, starts)
    }
}

/// The bounds of one function's pointers.
pub struct Tracker {
    known: FxHashMap<Value, Bounds>,
    /// For each block that the function had, the positions of its parameters that are pointers.
    merged: Vec<Vec<usize>>,
}

impl Tracker {
    /// Leaves the entry block's parameters to [`Self::insert`].
    pub fn new(function: &mut Function) -> Self {
        let mut tracker = Self { known: FxHashMap::default(), merged: vec![Vec::new(); function.blocks.len()] };
        for block in function.block_ids().skip(1) {
            for (position, param) in function[block].params.clone().into_iter().enumerate() {
                if function[param].ty.space().is_some() {
                    tracker.known.insert(param, Bounds::add_params(function, block));
                    tracker.merged[block.index()].push(position);
                }
            }
        }
        tracker
    }

    pub fn insert(&mut self, pointer: Value, bounds: Bounds) {
        self.known.insert(pointer, bounds);
    }

    /// Null lies in nothing.
    pub fn of(&self, function: &mut Function, pointer: Value) -> Bounds {
        self.known.get(&pointer).copied().unwrap_or_else(|| Bounds::fixed(function, 0, 0))
    }

    /// Follows an instruction that may give a pointer. `shared` has the size and place of each shared variable.
    pub fn follow(&mut self, b: &mut Builder, value: Value, runtime: Runtime, shared: &[[u64; 2]]) {
        let inst = b.function[value].clone();
        let bounds = match inst.op {
            Op::Alloca(layout) => Bounds::fixed(b.function, layout.size.into(), 0),
            Op::SharedVariable(index) if let Some(&[size, place]) = shared.get(index as usize) => {
                Bounds::fixed(b.function, size, place)
            }
            Op::Offset { scale } => {
                let (from, bytes) =
                    (self.of(b.function, inst.args[0]), b.binary_with(Binary::Mul, inst.args[1], scale.into()));
                Bounds { offset: b.binary(Binary::Add, from.offset, bytes), ..from }
            }
            Op::Select if inst.ty.space().is_some() => {
                let [x, y] = [1, 2].map(|arm| self.of(b.function, inst.args[arm]).values());
                Bounds::from_values(std::array::from_fn(|index| b.select(inst.args[0], x[index], y[index])))
            }
            Op::Cast(Cast::IntToPtr) if inst.ty == GLOBAL => runtime.look_up(b, inst.args[0]),
            _ => return,
        };
        self.insert(value, bounds);
    }

    /// Passes bounds along each edge that passes a pointer.
    pub fn finish(&self, function: &mut Function) {
        for block in function.block_ids() {
            let mut terminator = std::mem::take(&mut function[block].terminator);
            for edge in terminator.edges_mut() {
                for &position in self.merged.get(edge.target.index()).into_iter().flatten() {
                    edge.args.extend(self.of(function, edge.args[position]).values());
                }
            }
            function[block].terminator = terminator;
        }
    }
}
