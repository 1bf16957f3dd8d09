//! A kernel, with all that it needs.

use crate::{Builder, Function, FunctionId, Inst, Layout, Locations, Op, Value};

/// One kernel, with the functions that it calls.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// The entry point comes first, and callers come before their callees.
    pub functions: Vec<Function>,
    /// One for each parameter of the entry point.
    pub parameters: Vec<ParameterInfo>,
    /// The statically sized `__shared__` variables.
    pub shared: Vec<Layout>,
    /// The only shape of work-group that the driver may be asked to run, if it is to be told one.
    pub work_group: Option<[u32; 3]>,
    /// How many threads a CPU's driver should run as one vector, if it is not to choose.
    pub vector_width: Option<u32>,
    /// A CPU's driver should not vectorise across threads at all.
    pub is_scalar: bool,
    /// SPIR-V says of each floating-point operation that it is strict, but for [`crate::Flags::CONTRACT`].
    pub states_float_modes: bool,
    /// The driver is told of no access that it is aligned to more bytes than this.
    pub most_alignment: Option<u32>,
    /// The parameters that OpenCL C takes as one struct, before the others. Each has its index, in the members' order.
    pub packed: Vec<usize>,
    /// What the instructions' locations stand for.
    pub locations: Locations,
}

impl Module {
    pub fn kernel(&self) -> &Function {
        &self[FunctionId::KERNEL]
    }

    pub fn kernel_mut(&mut self) -> &mut Function {
        &mut self[FunctionId::KERNEL]
    }

    /// [`Function::rewrite`] for each function.
    pub fn rewrite(&mut self, mut expand: impl FnMut(&mut Builder, Value) -> Option<Value>) {
        self.functions.iter_mut().for_each(|function| function.rewrite(&mut expand));
    }

    /// Drops the functions that the kernel does not reach.
    pub fn remove_uncalled(&mut self) {
        let mut is_reached = vec![false; self.functions.len()];
        is_reached[FunctionId::KERNEL.index()] = true;
        for (caller, function) in self.functions.iter().enumerate() {
            for value in function.body() {
                if let Op::Call(callee) = function[value].op {
                    is_reached[callee.index()] |= is_reached[caller];
                }
            }
        }
        let mut flags = is_reached.iter();
        self.functions.retain(|_| flags.next() == Some(&true));
        for inst in self.functions.iter_mut().flat_map(|function| &mut function.values) {
            if let Op::Call(callee) = &mut inst.op {
                callee.0 = is_reached.iter().take(callee.index()).filter(|&&is_kept| is_kept).count() as u32;
            }
        }
    }

    /// The size of sub-group that the kernel requires, if any.
    pub fn sub_group_size(&self) -> Option<u32> {
        let required = |inst: &Inst| if let Op::SubGroup { size, .. } = inst.op { Some(size) } else { None };
        self.instructions().find_map(required).or(self.vector_width)
    }

    /// The instructions in all blocks of all functions.
    pub fn instructions(&self) -> impl Iterator<Item = &Inst> {
        self.functions.iter().flat_map(|function| function.body().map(|value| &function[value]))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParameterInfo {
    /// The host passes a struct of this layout by value, and the parameter is a private pointer to it.
    pub by_value: Option<Layout>,
    /// `__restrict__`.
    pub no_alias: bool,
    /// Nothing is written through this pointer.
    pub read_only: bool,
}
