//! The variable or parameter that each access goes through.

use kernel_ir::analysis::Sources;
use kernel_ir::{Atomic, Flags, Function, Op, Space, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Root {
    /// No way to the pointer's definition is known yet.
    #[default]
    None,
    Variable(u32),
    Parameter(Value),
    Unknown,
}

impl std::ops::BitOr for Root {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, only) | (only, Self::None) => only,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

/// An access to memory that other threads see.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub space: Space,
    pub root: Root,
    pub writes: bool,
    pub is_atomic: bool,
    pub is_volatile: bool,
}

impl Access {
    pub fn may_share_root(self, other: Self) -> bool {
        self.space == other.space && (self.root == other.root || [self.root, other.root].contains(&Root::Unknown))
    }
}

/// By value.
pub fn accesses(function: &Function) -> Vec<Option<Access>> {
    let own_root = |inst: &kernel_ir::Inst| match inst.op {
        Op::SharedVariable(index) => Root::Variable(index),
        Op::Param | Op::Const(_) | Op::Offset { .. } | Op::Select => Root::None,
        _ if inst.ty.space().is_some() => Root::Unknown,
        _ => Root::None,
    };
    let mut roots: Vec<Root> = function.values.iter().map(own_root).collect();
    for &param in function.params().iter().filter(|&&param| function[param].ty.space().is_some()) {
        roots[param.index()] = Root::Parameter(param);
    }
    Sources::new(function).spread(&mut roots, |inst| matches!(inst.op, Op::Offset { .. } | Op::Select));

    let mut accesses = vec![None; function.values.len()];
    for value in function.body() {
        let inst = &function[value];
        let writes = match inst.op {
            Op::Load { .. } | Op::Atomic(Atomic::Load, _) => false,
            Op::Store { .. } | Op::Atomic(..) => true,
            _ => continue,
        };
        let space = function[inst.args[0]].ty.space().filter(|&space| space != Space::Private);
        accesses[value.index()] = space.map(|space| Access {
            space,
            root: roots[inst.args[0].index()],
            writes,
            is_atomic: matches!(inst.op, Op::Atomic(..)),
            is_volatile: inst.flags.contains(Flags::VOLATILE),
        });
    }
    accesses
}
