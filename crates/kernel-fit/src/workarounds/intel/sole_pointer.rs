//! Intel's CPU runtime takes a kernel's only pointer parameter for `restrict`, though a pointer that the kernel loads
//! or computes may lead to the same memory. A second one, which is always null, stops that.

use kernel_ir::{BlockId, Module, ParameterInfo, Space, Type, Value};

const GLOBAL: Type = Type::Ptr(Space::Global);

pub fn run(module: &mut Module) {
    let kernel = module.kernel();
    let may_alias = |&(&param, info): &(&Value, &ParameterInfo)| kernel[param].ty == GLOBAL && !info.no_alias;
    let count = kernel.params().iter().zip(&module.parameters).filter(may_alias).count();
    if count == 1 {
        module.parameters.push(ParameterInfo::default());
        module.kernel_mut().add_param(BlockId::ENTRY, GLOBAL);
    }
}
