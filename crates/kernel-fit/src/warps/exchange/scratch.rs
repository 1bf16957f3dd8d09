//! Arrays that we add to a kernel's shared memory.

use kernel_ir::{Binary, Builder, Layout, Op, Space, Type, Value};

use crate::warps::shape::Shape;

/// That of the widest vector access, so that a CPU driver's loads do not straddle cache lines.
const ALIGNMENT: u32 = 64;

#[derive(Clone, Copy)]
pub struct Scratch {
    variable: u32,
    ty: Type,
}

impl Scratch {
    pub fn new(shared: &mut Vec<Layout>, ty: Type, length: u32) -> Self {
        let bytes = length * ty.bytes();
        shared.push(Layout::new(bytes, bytes.next_power_of_two().min(ALIGNMENT)));
        Self { variable: shared.len() as u32 - 1, ty }
    }

    pub fn address(self, b: &mut Builder, index: Value) -> Value {
        let start = b.emit(Op::SharedVariable(self.variable), Type::Ptr(Space::Shared), &[]);
        b.offset(start, index, self.ty.bytes())
    }

    pub fn load(self, b: &mut Builder, index: Value) -> Value {
        let address = self.address(b, index);
        b.load(self.ty, address)
    }

    pub fn store(self, b: &mut Builder, index: Value, value: Value) {
        let address = self.address(b, index);
        b.store(address, value);
    }

    /// The element of a lane of this warp, in an array that is indexed by rank.
    pub fn load_lane(self, b: &mut Builder, shape: Shape, lane: Value) -> Value {
        let (first, lane) = (shape.first_rank(b), b.resize(lane, Type::I64));
        let rank = b.binary(Binary::Add, first, lane);
        self.load(b, rank)
    }
}
