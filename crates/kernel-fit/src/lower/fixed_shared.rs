//! Makes dynamic shared memory a static array of the size that the launch asks for. NVIDIA's driver gives such arrays
//! all that the GPU has, and an argument 48 KB. What is static can also [overflow](super::shared_overflow).

use kernel_ir::{BlockId, Layout, Module, Op, Space, Type};
use rustc_hash::FxHashMap;

const SHARED: Type = Type::Ptr(Space::Shared);
const ALIGNMENT: u32 = 16;

/// The parameter stays, as an `I64` that nobody reads.
pub fn run(module: &mut Module, bytes: u32) {
    let kernel = &mut module.functions[0];
    let Some(index) = kernel.params().iter().position(|&param| kernel[param].ty == SHARED) else { return };
    module.shared.push(Layout::new(bytes, ALIGNMENT));
    module.parameters[index] = Default::default();
    let array = kernel.add_to_entry(Op::SharedVariable(module.shared.len() as u32 - 1), SHARED);
    let param = kernel[BlockId::ENTRY].params[index];
    kernel.substitute(&FxHashMap::from_iter([(param, array)]));
    kernel[param].ty = Type::I64;
}
