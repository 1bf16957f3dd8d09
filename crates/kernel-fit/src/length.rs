//! How long a kernel's threads can run at most.

use formats::bundle::Kernel;
use kernel_ir::analysis::Cfg;

/// A larger kernel is not read for this.
const MOST_BYTES: usize = 16 << 10;

/// The instructions of a short kernel without loops or calls, which can therefore wait for nothing outside its block.
pub fn straight_length(kernel: &Kernel) -> Option<u64> {
    let module = (kernel.code.spirv_size() <= MOST_BYTES).then(|| kernel_emit::stored::load(&kernel.code).ok())??;
    let is_straight = module.functions.len() == 1 && !Cfg::new(module.kernel()).has_loop();
    is_straight.then(|| module.instructions().count() as u64)
}
