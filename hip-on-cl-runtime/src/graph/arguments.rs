//! A kernel node's arguments, as the program reads them back.

use crate::code::Launch;

/// It is refreshed in place: programs keep the pointers, change a value through them, and set the node again.
#[derive(Default)]
pub struct ShownArguments {
    /// In units that align any argument.
    values: Vec<u128>,
    pointers: Vec<usize>,
}

impl ShownArguments {
    /// Gives the address of a list of pointers, one to each argument.
    pub fn show(&mut self, launch: &Launch) -> usize {
        self.values.clear();
        self.values.extend(launch.arguments.chunks(size_of::<u128>()).map(|bytes| {
            let mut unit = [0; size_of::<u128>()];
            unit[..bytes.len()].copy_from_slice(bytes);
            u128::from_ne_bytes(unit)
        }));
        let start = self.values.as_mut_ptr() as usize;
        self.pointers.clear();
        self.pointers.extend(launch.function.kernel().arguments.iter().map(|it| start + it.offset as usize));
        self.pointers.as_mut_ptr() as usize
    }
}
