//! Renames functions. A user's name may be a keyword or a built-in of OpenCL (`kernel`, `dot`), may hold `$` or `.`,
//! and may be too long for the files that PoCL names after it.

use kernel_ir::Module;

const MAX_LENGTH: usize = 96;

pub fn run(module: &mut Module) {
    for (index, function) in module.functions.iter_mut().enumerate() {
        let kept = function.name.chars().filter(|&it| it.is_ascii_alphanumeric() || it == '_').take(MAX_LENGTH);
        function.name = format!("hip{index}_{}", kept.collect::<String>());
    }
}
