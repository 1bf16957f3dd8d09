//! Takes global pointers as integers, for drivers that refuse a pointer argument which they did not allocate.
//!
//! Only a pointer parameter can promise not to alias. So a pointer that makes that promise is added to an anchor: a
//! new parameter, which is always null, and makes the promise for it.

use kernel_ir::{BlockId, Cast, Module, Space, Type};
use rustc_hash::FxHashMap;

const GLOBAL: Type = Type::Ptr(Space::Global);

/// As many 8-byte parameters as every device takes.
const MAX_PARAMETERS: usize = 128;

pub fn run(module: &mut Module) {
    let Module { functions, parameters, .. } = module;
    let kernel = &mut functions[0];
    let body = std::mem::take(&mut kernel[BlockId::ENTRY].body);
    let mut pointers = FxHashMap::default();
    for (index, param) in kernel.params().to_vec().into_iter().enumerate() {
        if kernel[param].ty != GLOBAL {
            continue;
        }
        let address = kernel.add_value(kernel[param].clone());
        kernel[address].ty = Type::I64;
        kernel[BlockId::ENTRY].params[index] = address;
        let promises = std::mem::take(&mut parameters[index]);
        let pointer = if promises.no_alias && parameters.len() < MAX_PARAMETERS {
            parameters.push(promises);
            let anchor = kernel.add_param(BlockId::ENTRY, GLOBAL);
            kernel.at(BlockId::ENTRY).offset(anchor, address, 1)
        } else {
            kernel.at(BlockId::ENTRY).cast(Cast::IntToPtr, address, GLOBAL)
        };
        pointers.insert(param, pointer);
    }
    kernel[BlockId::ENTRY].body.extend(body);
    kernel.substitute(&pointers);
}
