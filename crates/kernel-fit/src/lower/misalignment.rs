//! AMD's GPUs take an access at any address, and HIP code has come to count on that: `*(float4 *)(floats + 1)`. So does a
//! CPU, except by the instructions that its compiler picks once it is promised 16 bytes. The others are as fast.

use kernel_ir::Module;

pub fn run(module: &mut Module) {
    module.most_alignment = Some(8);
}
