//! What comes before the functions: the extensions and the declarations that they use.

use std::collections::BTreeSet;

use kernel_ir::{Inst, Module, Op, Scope, Type};

use crate::opencl_c::types;

/// In OpenCL 1.2 `mem_fence` need not reach beyond the work-group, and PoCL's does nothing.
const DEVICE_FENCE: &str = "\
#if defined(__x86_64__) || defined(__aarch64__)
#define device_fence() __sync_synchronize()
#else
#define device_fence() mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)
#endif";

pub fn print(module: &Module) -> String {
    let mut extensions = BTreeSet::new();
    let mut declarations = BTreeSet::new();
    for function in &module.functions {
        let params = function.blocks.iter().flat_map(|block| &block.params).copied();
        let passed = function.blocks.iter().flat_map(|block| block.terminator.uses());
        for inst in function.body().chain(params).chain(passed).map(|value| &function[value]) {
            let operands: Vec<Type> = inst.args.iter().map(|&arg| function[arg].ty).collect();
            extensions.extend(operands.iter().chain([&inst.ty]).filter_map(|&ty| extension(inst.op, ty)).flatten());
            declarations.extend(declaration(inst, &operands, module.most_alignment));
        }
    }
    let mut lines = vec!["#pragma OPENCL FP_CONTRACT OFF".to_owned()];
    lines.extend(extensions.iter().map(|name: &&str| format!("#pragma OPENCL EXTENSION {name} : enable")));
    // Mesa has 64-bit atomics without saying so, and clang declares them only if these macros exist.
    let atomics = extensions.iter().filter(|name| name.ends_with("_atomics"));
    lines.extend(atomics.map(|name| format!("#ifndef {name}\n#define {name} 1\n#endif")));
    lines.extend(declarations);
    for (index, info) in module.parameters.iter().enumerate() {
        if let Some(layout) = info.by_value {
            lines.push(format!("typedef struct {{ {}; }} argument{index};", types::memory("bytes", layout)));
        }
    }
    if !module.packed.is_empty() {
        let kernel = module.kernel();
        let member = |&index: &usize| format!("{} p{index}; ", types::name(kernel[kernel.params()[index]].ty));
        lines.push(format!("typedef struct {{ {}}} arguments;", String::from_iter(module.packed.iter().map(member))));
    }
    lines.join("\n") + "\n"
}

fn extension(op: Op, ty: Type) -> Option<&'static [&'static str]> {
    match (op, ty) {
        (_, Type::F16) => Some(&["cl_khr_fp16"]),
        (_, Type::F64) => Some(&["cl_khr_fp64"]),
        (Op::Atomic(..), Type::I64) => Some(&["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]),
        _ => None,
    }
}

fn declaration(inst: &Inst, operands: &[Type], most_alignment: Option<u32>) -> Option<String> {
    let accessed = match inst.op {
        Op::Fence(Scope::Device | Scope::System) => return Some(DEVICE_FENCE.into()),
        Op::Load { .. } | Op::Store { .. } | Op::Atomic(..) => operands.get(1).copied().unwrap_or(inst.ty),
        _ => return None,
    };
    let alignment = most_alignment.filter(|&most| most < accessed.bytes()).map(|most| format!(", aligned({most})"));
    let alignment = alignment.unwrap_or_default();
    Some(format!(
        "typedef {} __attribute__((may_alias{alignment})) {};",
        types::name(accessed),
        types::aliasing(accessed)
    ))
}
