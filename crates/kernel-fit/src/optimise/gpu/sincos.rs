//! A sine and a cosine of one angle share its reduction, which is most of their cost. nvcc pairs them, and NVIDIA's
//! OpenCL compiler does not.

use kernel_ir::{BlockId, Function, Math, Op, Type, Value};
use rustc_hash::FxHashSet;

pub fn run(function: &mut Function) {
    let angles = |of: Math| -> FxHashSet<(BlockId, Value)> {
        let all = function.block_ids().flat_map(|block| function[block].body.iter().map(move |&value| (block, value)));
        let calls = all.filter(|&(_, value)| function[value].op == Op::Math(of) && function[value].ty != Type::F16);
        calls.map(|(block, value)| (block, function[value].args[0])).collect()
    };
    let paired = &angles(Math::Sin) & &angles(Math::Cos);
    function.rewrite(|b, value| {
        let Op::Math(which @ (Math::Sin | Math::Cos)) = b.function[value].op else { return None };
        let (angle, ty) = (b.function[value].args[0], b.ty(value));
        // Simplification leaves one of the two.
        let is_paired = paired.contains(&(b.block, angle));
        is_paired.then(|| b.emit_several(Op::SineAndCosine, [ty; 2], &[angle])[usize::from(which == Math::Cos)])
    });
}
